"""One moment of training: all that the window needs in order to draw it."""

from bisect import bisect_left
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from playground.model.arrays import Floats
from playground.model.optimum import Optimum, Outcome
from playground.scene.scene import Scene
from playground.scene.view_options import Veil
from playground.training.history import Checkpoint, Record, curves_of
from playground.training.notices import Notice
from playground.training.problem import Score
from playground.training.run import Run
from playground.training.status import Status
from playground.training.verdict import CONVERGED_GAP, POOR_FIT_GAP

ROUNDING = 1e-24  # of a cost, as a share of the cost of predicting 0


class Progress:
    """One model's numbers at one step. It is never changed, so threads can share it."""

    veil = Veil.NOTHING
    _real: "Progress | None" = None
    _unveiled: "Progress | None" = None

    def __init__(
        self,
        run: Run,
        optimum: Optimum | None,
        with_next: bool = False,
        scored: "Progress | None" = None,
        playing: bool = False,
    ) -> None:
        """The optimum is None until it is known whether there is one. With `scored`, its scores
        stand in for this step's."""
        self.scene, self.problem, self.optimum = run.scene, run.problem, optimum
        self.loss_gradient, self.alpha, self.in_use = run.loss_gradient, run.alpha, run.in_use
        self.optimizer = run.optimizer
        self.history, self.edits, self.ghost = run.history.records(), run.edits, run.ghost
        self._diverged, verdict = run.has_diverged, run.verdict
        # It is at the optimum, or was, and is on its way after an edit.
        self.has_arrived = verdict is Status.CONVERGED or (
            playing and run.had_arrived and not verdict
        )
        self._stand_at(run.now, scored)
        self.next_update = run.next_update() if with_next else None
        self.is_paused = with_next and not playing

    def at(self, record: Record) -> "Progress":
        """An earlier step's weights on the current points, for the canvas."""
        earlier = copy(self)
        earlier._unveiled = self._unveiled and self._unveiled.at(record)
        earlier._stand_at(record, None)
        earlier.next_update, earlier.is_paused = None, False
        earlier.has_arrived = self.has_arrived and record is self.now
        return earlier

    def gliding_at(self, weights: Floats) -> "Progress":
        """A progress for the canvas to draw, on its way to this step. Numbers are to be read from
        `real`."""
        between = self.at(self.now._replace(weights=weights))
        between._real, between.has_arrived = self, self.has_arrived
        return between

    @property
    def real(self) -> "Progress":
        return self._real or self

    def veiled(self, veil: Veil) -> "Progress":
        """It has no optimum and no next step, so no view can show them by mistake."""
        hidden = copy(self)
        hidden.veil, hidden._unveiled = veil, self
        hidden.optimum = hidden.next_update = None
        hidden._real = self._real and self._real.veiled(veil)
        return hidden

    @property
    def unveiled(self) -> "Progress":
        """For laying a picture out, and for the clues that a class is meant to have."""
        return self._unveiled or self

    def _stand_at(self, now: Record, scored: "Progress | None") -> None:
        self.now, self.step, self.cost = now, now.step, now.cost
        self.model = self.problem.model(now.weights)
        scores = (scored.training, scored.held_out) if scored else None
        self.training: Score
        self.held_out: Score | None
        cut = self.scene.settings.cut
        self.training, self.held_out = scores or self.problem.scores(now.weights, cut)

    def predict(self, x: Floats) -> Floats:
        """y for inputs × points, as outputs × points."""
        return self.problem.objective.loss.predict(self.model.logits(x))

    @property
    def checkpoint(self) -> Checkpoint:
        edits = {step: what for step, what in self.edits.items() if step <= self.step}
        return Checkpoint(self.now, self._diverged, self.path[:-1], edits)

    @property
    def goal(self) -> Optimum | None:
        """The optimum, if there is one."""
        return self.optimum if self.optimum and self.optimum.outcome is Outcome.FOUND else None

    @property
    def edited_at(self) -> int:
        """The step from which it has descended on these points and settings."""
        return max((step for step in self.edits if step <= self.step), default=0)

    @property
    def last_stretch(self) -> Record:
        """The earliest kept step from which nothing but the optimizer has moved the weights."""
        path = self.path
        if any(step > self.step for step in self.edits):  # these weights are of other points
            return self.now
        solved = max((each.step for each in path if each.solved), default=0)
        since = max(self.edited_at + bool(self.edits), solved)
        return next((each for each in path if each.step >= since), self.now)

    @property
    def is_exact(self) -> bool:
        """Whether it fits every point, but for rounding and the last of its descent."""
        goal, problem = self.unveiled.goal, self.problem
        rounding = ROUNDING * problem.zero_cost
        has_exact_goal = goal is not None and abs(goal.cost) <= rounding
        return has_exact_goal and self.cost <= 2 * CONVERGED_GAP * problem.cost_scale + rounding

    @property
    def shown_cost(self) -> float:
        return 0.0 if self.is_exact else self.cost

    @property
    def has_settled(self) -> bool:
        """Whether what is left of the run would hardly show in the picture."""
        if not (self.step and self.optimum):
            return False
        return self.cost - self.optimum.cost <= POOR_FIT_GAP * self.problem.objective.scale

    @property
    def separates(self) -> bool:
        """Whether separable points are all right, as they are long before the run rests."""
        is_separable = self.optimum and self.optimum.outcome is Outcome.SEPARABLE
        return bool(is_separable and not self.training.wrong.any())

    @property
    def path(self) -> list[Record]:
        """The kept steps up to this one, since its classes were the same."""
        now = self.now
        return [*(r for r in self.history if r.step < now.step and r.classes == now.classes), now]

    def outline(self, most: int) -> Floats:
        """The weights at about this many steps of the path, all the first ones among them."""
        now, history = self.now, self.history
        before = history[: bisect_left(history, now.step, key=lambda each: each.step)]
        early = most // 2
        chosen = (*before[:early], *before[early :: len(before) // early + 1], now)
        return np.array([each.weights for each in chosen if each.classes == now.classes])

    @cached_property
    def route(self) -> list[Floats]:
        """The starting weights, those after 1, 2, 4, 8, … steps, and any optimum. It changes
        seldom, so that a picture which is laid out by it stands still."""
        history, classes, start = self.history, self.now.classes, self.scene.start
        first = next((each for each in history if each.classes == classes), self.now).weights
        if history[0].step:  # it was saved without its past
            first = np.array(start.weights) if start and start.classes == classes else 0 * first
        steps = (1 << power for power in range(history[-1].step.bit_length()))
        kept = (history[bisect_left(history, step, key=lambda each: each.step)] for step in steps)
        highest = self.usual_ceiling
        visited = [r.weights for r in kept if r.classes == classes and not r.cost > highest]
        return [first, *visited, *([self.goal.weights] if self.goal else [])]

    @property
    def usual_ceiling(self) -> float:
        """A cost that only a run which explodes, or a sudden edit, goes beyond."""
        floor = self.problem.objective.floor
        return floor + 2 * (max(self.history[0].cost, self.problem.zero_cost) - floor)

    @property
    def scores(self) -> list[Score]:
        return [self.training, self.held_out] if self.held_out else [self.training]

    @cached_property
    def curves(self) -> Floats:
        return curves_of(self.history)


@dataclass(frozen=True, eq=False)
class Frame:
    scene: Scene
    status: Status
    playing: bool
    busy: bool  # whether more frames will follow without the user doing anything
    notices: tuple[Notice, ...]
    progress: Progress | None  # None while waiting
    lacking: str = ""  # what it is waiting for
    revision: int = 0  # how many commands it reflects
    awaits_optimum: bool = False  # then the one shown, if any, is from a moment ago
    compared: tuple["Frame", ...] = ()  # every model's own frame, when some are pinned
    gliding: Progress | None = None  # while the picture is on its way to that progress
    veil: Veil = Veil.NOTHING
    _veiled_steps: tuple[int, int] | None = None

    @property
    def pictured(self) -> Progress | None:
        return self.gliding or self.progress

    def veiled(self, veil: Veil) -> "Frame":
        """Where the numbers are hidden it has no progress, but only a picture. Where the model is,
        it has not even that."""
        if not (veil and self.progress and self.pictured):
            return replace(self, veil=veil) if veil else self
        is_telling = self.status in (Status.STALLED, Status.SEPARABLE) and not self.playing
        has_picture = veil < Veil.MODEL and (veil is Veil.PANELS or self.gliding)
        return replace(
            self,
            status=Status.PAUSED if is_telling else self.status,
            notices=tuple(notice for notice in self.notices if notice.urgent),
            progress=self.progress.veiled(veil) if veil < Veil.PANELS else None,
            gliding=self.pictured.veiled(veil) if has_picture else None,
            compared=tuple(own.veiled(veil) for own in self.compared),
            veil=veil,
            _veiled_steps=self.steps,
        )

    @property
    def steps(self) -> tuple[int, int] | None:
        """The step that is shown and the last that is kept, unless there is nothing to learn."""
        progress = self.progress
        return (progress.step, progress.history[-1].step) if progress else self._veiled_steps

    @property
    def models(self) -> tuple["Frame", ...]:
        return self.compared or (self,)

    @property
    def progresses(self) -> list[Progress]:
        """The progress of each model that has something to learn."""
        return [frame.progress for frame in self.models if frame.progress]

    @property
    def furthest_steps(self) -> tuple[int, int]:
        """Its `steps`, over all the models."""
        shown, kept = zip(*(own.steps or (0, 0) for own in self.models), strict=True)
        return max(shown), max(kept)

    @property
    def is_moving(self) -> bool:
        return self.playing and self.busy

    @property
    def is_finished(self) -> bool:
        """Whether playing on would change nothing."""
        ended = all(own.status.is_final for own in self.models if own.steps)
        return ended and not self.busy and self.furthest_steps[0] > 0

    @property
    def scene_in_use(self) -> Scene:
        """The scene with the optimizer that Auto chose in Auto's place."""
        settings = self.progress.in_use.settings if self.progress else self.scene.settings
        return replace(self.scene, settings=settings)
