"""One moment of training: all that the window needs in order to draw it."""

from copy import copy
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playground.model.arrays import Floats
from playground.model.optimum import Optimum, Outcome
from playground.scene.scene import Scene
from playground.training.history import Record
from playground.training.notices import Notice
from playground.training.problem import Score
from playground.training.run import Run
from playground.training.status import Status


class Progress:
    """One model's numbers at one step. It is never changed, so threads can share it."""

    def __init__(
        self,
        run: Run,
        optimum: Optimum | None,
        with_next: bool = False,
        scored: "Progress | None" = None,
    ) -> None:
        """The optimum is None until it is known whether there is one. With `scored`, its scores
        stand in for this step's."""
        self.scene, self.problem, self.optimum = run.scene, run.problem, optimum
        self.loss_gradient, self.alpha, self.checkpoint = (
            run.loss_gradient,
            run.alpha,
            run.checkpoint,
        )
        self.history, self.edited_steps = run.history.records(), tuple(run.edited_steps)
        self._stand_at(run.now, scored)
        self.next_update = run.next_update() if with_next else None

    def at(self, record: Record) -> "Progress":
        """An earlier step's weights on the current points, for the canvas."""
        earlier = copy(self)
        earlier._stand_at(record, None)
        earlier.next_update = None
        return earlier

    def _stand_at(self, now: Record, scored: "Progress | None") -> None:
        self.now, self.step, self.cost = now, now.step, now.cost
        self.model = self.problem.model(now.weights)
        scores = (scored.training, scored.held_out) if scored else None
        self.training: Score
        self.held_out: Score | None
        cut = self.scene.settings.cut
        self.training, self.held_out = scores or self.problem.scores(now.weights, cut)

    @property
    def minimum(self) -> Optimum | None:
        """The optimum, if there is one."""
        return self.optimum if self.optimum and self.optimum.outcome is Outcome.FOUND else None

    @property
    def path(self) -> list[Record]:
        """The kept steps up to this one, since its classes were the same."""
        now = self.now
        return [*(r for r in self.history if r.step < now.step and r.classes == now.classes), now]

    @property
    def scores(self) -> list[Score]:
        return [self.training, self.held_out] if self.held_out else [self.training]

    @cached_property
    def curves(self) -> Floats:
        """Three rows over the kept history: the step, the cost, and the held-out loss."""
        return np.array([(r.step, r.cost, r.held_out_loss) for r in self.history]).T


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

    @property
    def models(self) -> tuple["Frame", ...]:
        return self.compared or (self,)

    @property
    def progresses(self) -> list[Progress]:
        """Of those models that have something to learn."""
        return [frame.progress for frame in self.models if frame.progress]

    @property
    def is_moving(self) -> bool:
        return self.playing and self.busy
