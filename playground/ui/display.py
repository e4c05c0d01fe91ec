"""What is shown, and what a click does. None of it changes the model, so none of it is undone."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from PySide6.QtCore import QObject, Signal


class Shading(StrEnum):
    PROBABILITY = "Probability"
    REGIONS = "Hard regions"
    LOGIT = "Logit"
    NONE = "None"


class Tool(StrEnum):
    POINT = "Point"
    SPRAY = "Spray"
    ERASE = "Erase"


@dataclass(frozen=True)
class Options:
    shading: Shading = Shading.PROBABILITY
    boundaries: bool = True
    vectors: bool = True
    optimum: bool = True
    mistakes: bool = True
    residuals: bool = True
    tool: Tool = Tool.POINT
    brush_radius: int = 32  # pixels
    point_class: int = 0


class Display(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.options = Options()

    def set(self, **changes: Any) -> None:  # noqa: ANN401
        options = replace(self.options, **changes)
        if options != self.options:
            self.options = options
            self.changed.emit()
