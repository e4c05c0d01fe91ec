"""What a canvas is drawn from."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF

from playground.geometry.viewport import Viewport
from playground.scene.scene import Scene
from playground.scene.view_options import ViewOptions
from playground.training.frame import Progress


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
    def contour_cell(self) -> float:
        return 2.5 if self.at_rest else 12.0

    @property
    def shading_cell(self) -> float:
        return 1.5 if self.at_rest else 8.0
