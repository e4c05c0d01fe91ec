"""What is shown, and what a click does. None of it changes the model, so none of it is undone."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from PySide6.QtCore import QObject, Signal

from playground.files.scene_format import SAVED_SWITCHES, Arrangement
from playground.model.arrays import Floats


class Shading(StrEnum):
    PROBABILITY = "Probability"
    REGIONS = "Hard regions"
    LOGIT = "Logit"
    NONE = "None"


class Tool(StrEnum):
    POINT = "Point"
    SPRAY = "Spray"
    PAINT = "Paint"
    ERASE = "Erase"


@dataclass(frozen=True)
class ViewOptions:
    shading: Shading = Shading.PROBABILITY
    boundaries: bool = True
    vectors: bool = True
    optimum: bool = True
    mistakes: bool = True
    residuals: bool = True
    contours: bool = False
    truth: bool = False
    snap: bool = False
    tool: Tool = Tool.POINT
    brush_radius: int = 32  # pixels
    point_class: int = 0
    labels: int = 1
    value: float = 0.5
    probe: tuple[float, float] | None = None  # a marked place, at which the model is read out


class ViewState(QObject):
    changed = Signal()
    hover_changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.options = ViewOptions()
        self.hovered_point: int | None = None  # on the canvas, or by way of a panel
        self.held_point: int | None = None  # being dragged
        self.hovered_place: Floats | None = None

    def set(self, **changes: Any) -> None:  # noqa: ANN401
        options = replace(self.options, **changes)
        if options != self.options:
            self.options = options
            self.changed.emit()

    def hover(self, point: int | None, place: Floats | None = None) -> None:
        self.hovered_point, self.hovered_place = point, place
        self.hover_changed.emit()


def saved_options(options: ViewOptions) -> dict[str, bool | float | str]:
    return {"shading": options.shading.name.lower()} | {
        key: getattr(options, key) for key in SAVED_SWITCHES
    }


def restored_options(arrangement: Arrangement) -> dict[str, Any]:
    """The fields of Options that a file sets, with the default for any that it lacks."""
    saved = arrangement.show
    shading = Shading.__members__.get(str(saved.get("shading", "")).upper(), Shading.PROBABILITY)
    return {"shading": shading, "probe": arrangement.probe} | {
        key: bool(saved.get(key, getattr(ViewOptions(), key))) for key in SAVED_SWITCHES
    }
