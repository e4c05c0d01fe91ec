"""One moment of training: all that the window needs in order to draw it."""

from dataclasses import dataclass

from playground.model.arrays import Floats, Ints
from playground.model.linear import LinearModel
from playground.model.optimum import Optimum
from playground.scene.scene import Scene
from playground.training.notices import Notice
from playground.training.problem import Problem
from playground.training.status import Status


@dataclass(frozen=True, eq=False)
class Progress:
    problem: Problem
    model: LinearModel
    step: int
    cost: float
    score: float  # RMSE or accuracy
    mistakes: Floats  # where the misclassified points are
    alpha: float
    solved: bool
    steps: Ints  # the kept history
    costs: Floats
    optimum: Optimum | None


@dataclass(frozen=True, eq=False)
class Frame:
    scene: Scene
    status: Status
    playing: bool
    busy: bool  # whether more frames will follow without the user doing anything
    notices: tuple[Notice, ...]
    progress: Progress | None  # None while waiting
    revision: int = 0  # how many commands it reflects
