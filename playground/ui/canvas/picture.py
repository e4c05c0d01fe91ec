"""What the canvas's layers draw from."""

from dataclasses import dataclass
from functools import cached_property

from PySide6.QtCore import QRectF

from playground.geometry.boundaries import Boundary, trace_boundaries
from playground.geometry.field import decision_model, one_output
from playground.geometry.viewport import Viewport
from playground.model.linear import LinearModel
from playground.scene.scene import Scene
from playground.scene.settings import Task
from playground.training.frame import Progress
from playground.ui.state.view_state import Shading, ViewOptions


@dataclass(frozen=True, eq=False)
class Divider:
    """One model that divides the plane: the whole classifier, or one label's part of it."""

    model: LinearModel
    boundaries: list[Boundary]
    label_row: int | None


@dataclass(frozen=True, eq=False)
class Picture:
    scene: Scene
    progress: Progress | None
    options: ViewOptions
    view: Viewport
    pixel_ratio: float
    at_rest: bool  # nothing has moved for a moment, so there is time for finer grids

    @property
    def area(self) -> QRectF:
        return QRectF(0, 0, self.view.width, self.view.height)

    @property
    def task(self) -> Task:
        return self.scene.settings.task

    @property
    def classifier(self) -> Progress | None:
        """The progress, if it is that of a model dividing the plane."""
        return self.progress if self.task is not Task.REGRESSION else None

    @property
    def curve(self) -> LinearModel | None:
        return self.progress.model if self.progress and self.scene.is_curve else None

    @property
    def surface(self) -> LinearModel | None:
        return self.progress.model if self.progress and self.scene.is_surface else None

    @property
    def optimum(self) -> LinearModel | None:
        if self.progress and self.progress.minimum:
            return self.progress.problem.model(self.progress.minimum.weights)
        return None

    @property
    def shading(self) -> Shading:
        """Without a sigmoid there are no probabilities, and the prediction is the logit."""
        unavailable = not self.scene.settings.loss.gives_probabilities
        mode = self.options.shading
        return Shading.LOGIT if mode is Shading.PROBABILITY and unavailable else mode

    @property
    def contour_cell(self) -> float:
        return 2.5 if self.at_rest else 12.0

    @property
    def shading_cell(self) -> float:
        return 1.5 if self.at_rest else 8.0

    @cached_property
    def dividers(self) -> list[Divider]:
        return self.divide(self.classifier.model, self.contour_cell) if self.classifier else []

    def divide(self, model: LinearModel, cell: float) -> list[Divider]:
        deciding = decision_model(model, self.scene.settings.cut)
        parts: dict[int | None, LinearModel] = {None: deciding}
        if self.task is Task.MULTILABEL:
            parts = {row: one_output(deciding, row) for row in range(len(model.weights))}
        return [
            Divider(part, trace_boundaries(part, self.view, cell), row)
            for row, part in parts.items()
        ]
