"""What is shown, and what a click does. None of it changes the model, so none of it is undone."""

from dataclasses import dataclass, field, fields
from enum import StrEnum


class Shading(StrEnum):
    PROBABILITY = "probability"
    REGIONS = "regions"
    LOGIT = "logit"
    NONE = "none"


class Tool(StrEnum):
    POINT = "Point"
    SPRAY = "Spray"
    PAINT = "Paint"
    ERASE = "Erase"


def _switch(is_on: bool, label: str, tip: str, is_rare: bool = False) -> bool:
    """It gets a box in the sidebar, is saved with the scene, and can be set by a lesson."""
    return field(default=is_on, metadata={"label": label, "tip": tip, "is_rare": is_rare})


@dataclass(frozen=True)
class ViewOptions:
    shading: Shading = Shading.PROBABILITY
    boundaries: bool = _switch(True, "Decision boundaries", "Where the predicted class changes.")
    vectors: bool = _switch(
        True,
        "Tangent vectors",
        "A tangent along the boundary and, at right angles to it, the logit’s gradient: longer "
        "where it is steeper. In regression, the tangent at the pointer.",
    )
    optimum: bool = _switch(True, "Optimum (dashed)", "The fit that descent is heading for.")
    mistakes: bool = _switch(True, "Mistakes", "Ring the points that are given the wrong class.")
    residuals: bool = _switch(
        True, "Residuals", "A line from each training point to its prediction."
    )
    contours: bool = _switch(False, "Probability contours", "Lines of equal probability.")
    truth: bool = _switch(
        False,
        "True function",
        "The noise-free curve that the example was drawn from, in green.",
        True,
    )
    snap: bool = _switch(False, "Snap to grid", "Place and move points at round numbers.", True)
    tool: Tool = Tool.POINT
    brush_radius: int = 32  # pixels
    point_class: int = 0
    labels: int = 1
    value: float = 0.5
    probe: tuple[float, float] | None = None  # a marked place, at which the model is read out

    @property
    def saved(self) -> dict[str, bool | float | str]:
        return {key: getattr(self, key) for key in ("shading", *SWITCHES)}


SWITCHES = {each.name: each.metadata for each in fields(ViewOptions) if each.metadata}
