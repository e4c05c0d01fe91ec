"""Telling whether a model has moved by enough to be seen."""

from time import perf_counter

import numpy as np

from playground.limits import MAX_MODELS
from playground.live import timing
from playground.training.frame import Progress
from playground.ui.painters.painter import Painter

SAMPLED_POINTS = 48
UNSEEN = 0.012  # of the logits' spread over the points, which is some 150 pixels' worth


class Anchor:
    """A model as it was when the slower layers were last drawn."""

    def __init__(self, kind: Painter) -> None:
        self.kind, progress = kind, kind.progress
        design = progress.problem.objective.design
        self._design = design[:, :: design.shape[1] // SAMPLED_POINTS + 1]
        self._progress, self._until = progress, perf_counter() + timing.STILL_LAG
        with np.errstate(all="ignore"):
            self._slack = UNSEEN * (progress.now.weights @ self._design).std()

    def holds(self, progress: Progress, tile: int | None) -> bool:
        """The tiles of a comparison also take turns, one in each tick."""
        was = self._progress
        is_alike = progress.problem.classes == was.problem.classes and (
            progress.scene is was.scene or progress.scene.without_points == was.scene.without_points
        )
        if not is_alike or perf_counter() > self._until:
            return False
        if tile is not None and int(perf_counter() / timing.TICK) % MAX_MODELS != tile:
            return True
        with np.errstate(all="ignore"):
            moves = (progress.now.weights - was.now.weights) @ self._design
            return bool(np.abs(moves).max() <= self._slack)
