"""Which of a run's earlier steps are drawn behind the model.

They are the first steps since the last edit, and then ever fewer. So their spacing shows the
learning rate: a comb where it is small, and a zigzag where it is too large.
"""

from bisect import bisect_left
from typing import NamedTuple

import numpy as np

from playground.geometry.motion import Motion
from playground.model.arrays import Floats
from playground.training.frame import Progress

EVERY_STEP_UNTIL, THINNING = 12, 1.25
MOST_FOOTPRINTS = 24
LEAST_MOVE = 0.008  # of the picture, for a model of one line; closer lines would merge


class Footprint(NamedTuple):
    step: int
    weights: Floats
    overshot: bool  # whether the step after it went back


class Trail:
    """It follows one run, and only grows until that run is edited or wound back."""

    def __init__(self) -> None:
        self.footprints: list[Footprint] = []
        self._of: object = None
        self._motion: Motion | None = None
        self._since = self._next = self._passed = 0

    def follow(self, progress: Progress) -> None:
        history, now = progress.history, progress.now
        since = progress.edited_at
        run = (since, progress.problem.shape, progress.scene.held, history[0].weights.tobytes())
        if run != self._of or now.step < self._passed or now.solved:
            self.footprints, self._of, self._motion = [], run, None
            self._since = self._next = self._passed = since
        while self._next < now.step and len(self.footprints) < MOST_FOOTPRINTS and not now.solved:
            if not self._consider(progress):
                break

    def _consider(self, progress: Progress) -> bool:
        """Returns False if it is too early to say whether this step leaves a line."""
        history, now = progress.history, progress.now
        index = bisect_left(history, self._next, key=lambda each: each.step)
        if index == len(history) or history[index].step >= now.step:
            return False
        record = history[index]
        if record.classes == now.classes:
            self._motion = self._motion or Motion(progress.scene)
            other = self.footprints[-1] if self.footprints else now
            if (
                self._motion.of_lines(record.weights, other.weights)
                >= LEAST_MOVE * len(now.weights) ** 1.5
            ):
                # A turn at an edit is the edit's doing, so the steps before it do not count.
                nearby = history[max(index - 1, 0) : index + 2]
                around = [each.weights for each in nearby if each.step >= self._since]
                self.footprints.append(Footprint(record.step, record.weights, _turns_back(around)))
            elif not self.footprints:
                return False
        age = record.step - self._since
        self._passed = record.step + 1
        self._next = self._since + (age + 1 if age < EVERY_STEP_UNTIL else round(THINNING * age))
        return True


def _turns_back(weights: list[Floats]) -> bool:
    if len(weights) < 3 or len({each.shape for each in weights}) > 1:
        return False
    there, back = np.diff(weights, axis=0)
    return bool(np.vdot(there, back) < 0)
