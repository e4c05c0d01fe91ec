"""What the canvas's layers draw from."""

from dataclasses import dataclass
from functools import cached_property

from PySide6.QtCore import QRectF

from playground.geometry.boundaries import Boundary, trace_boundaries
from playground.geometry.viewport import Viewport
from playground.model.linear import LinearModel
from playground.model.optimum import Outcome
from playground.scene.scene import Scene
from playground.training.frame import Progress
from playground.ui.display import Options


@dataclass(frozen=True, eq=False)
class Picture:
    scene: Scene
    progress: Progress | None
    options: Options
    view: Viewport
    pixel_ratio: float
    at_rest: bool  # nothing has moved for a moment, so there is time for finer grids

    @property
    def area(self) -> QRectF:
        return QRectF(0, 0, self.view.width, self.view.height)

    @property
    def classifier(self) -> Progress | None:
        """The progress, if it is that of a model dividing the plane."""
        return self.progress if self.progress and self.progress.problem.classes else None

    @property
    def curve(self) -> LinearModel | None:
        """The model, if it is a regression curve."""
        return self.progress.model if self.progress and not self.classifier else None

    @property
    def optimum(self) -> LinearModel | None:
        progress = self.progress
        if progress and progress.optimum and progress.optimum.outcome is Outcome.FOUND:
            return progress.problem.model(progress.optimum.weights)
        return None

    @property
    def contour_cell(self) -> float:
        return 2.5 if self.at_rest else 7.0

    @cached_property
    def boundaries(self) -> list[Boundary]:
        if self.classifier is None:
            return []
        return trace_boundaries(self.classifier.model, self.view, self.contour_cell)
