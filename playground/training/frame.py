"""One moment of training: all that the window needs in order to draw it."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from playground.model.arrays import Floats
from playground.model.linear import LinearModel
from playground.model.optimizers import Update
from playground.model.optimum import Optimum, Outcome
from playground.scene.scene import Scene
from playground.training.history import Checkpoint, Record
from playground.training.notices import Notice
from playground.training.problem import Problem, Score
from playground.training.run import Run
from playground.training.status import Status


@dataclass(frozen=True, eq=False)
class Progress:
    scene: Scene
    problem: Problem
    now: Record
    loss_gradient: Floats
    alpha: float
    training: Score
    held_out: Score | None
    history: list[Record]
    edited_steps: tuple[int, ...]
    optimum: Optimum | None  # None until it is known whether there is one
    next_update: Update | None  # when paused, and always for mini-batches
    checkpoint: Checkpoint

    @classmethod
    def of(
        cls,
        run: Run,
        optimum: Optimum | None,
        with_next: bool = False,
        scored: "Progress | None" = None,
    ) -> "Progress":
        """With `scored`, its scores stand in for this step's."""
        if scored:
            training, held_out = scored.training, scored.held_out
        else:
            training, held_out = run.problem.scores(run.now.weights, run.scene.settings.cut)
        return cls(
            scene=run.scene,
            problem=run.problem,
            now=run.now,
            loss_gradient=run.loss_gradient,
            alpha=run.alpha,
            training=training,
            held_out=held_out,
            history=run.history.records(),
            edited_steps=tuple(run.edited_steps),
            optimum=optimum,
            next_update=run.next_update() if with_next else None,
            checkpoint=run.checkpoint,
        )

    def at(self, record: Record) -> "Progress":
        """An earlier step's weights on the current points, for the canvas."""
        training, held_out = self.problem.scores(record.weights, self.scene.settings.cut)
        return replace(self, now=record, training=training, held_out=held_out, next_update=None)

    @property
    def step(self) -> int:
        return self.now.step

    @property
    def cost(self) -> float:
        return self.now.cost

    @cached_property
    def model(self) -> LinearModel:
        return self.problem.model(self.now.weights)

    @property
    def minimum(self) -> Optimum | None:
        """The optimum, if there is one."""
        return self.optimum if self.optimum and self.optimum.outcome is Outcome.FOUND else None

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
