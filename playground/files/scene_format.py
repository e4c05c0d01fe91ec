"""The .playground file's schema, version 1. docs/scene-files.md describes it.

These types are the format, apart from the app's own, so that a change to those cannot change it.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from playground.limits import MAX_CLASSES, MAX_MAGNITUDE, MAX_MODELS, MAX_POINTS

FORMAT, VERSION = "linear-playground-scene", 1
SHADINGS = ("probability", "regions", "logit", "none")
PANEL_KEYS = (
    "cost", "sweep", "confusion", "losses", "weightSpace", "feasible", "weights", "link",
    "equations", "matrix", "code",
)  # fmt: skip
SAVED_SWITCHES = (
    "boundaries", "vectors", "optimum", "mistakes", "residuals", "contours", "truth", "snap",
)  # fmt: skip

Number = Annotated[float, Meta(ge=-MAX_MAGNITUDE, le=MAX_MAGNITUDE)]
Share = Annotated[float, Meta(ge=0, lt=1)]
Count = Annotated[int, Meta(ge=0, le=2**62)]
ClassIndex = Annotated[int, Meta(ge=0, lt=MAX_CLASSES)]
Labels = Annotated[int, Meta(ge=0, lt=2**MAX_CLASSES)]
Inputs = Annotated[int, Meta(ge=1, le=500)]
Range = tuple[
    Annotated[float, Meta(ge=-1e120, le=1e120)], Annotated[float, Meta(ge=-1e120, le=1e120)]
]
Matrix = list[list[float]]


class Stamp(Struct):
    format: str = ""
    version: int = 0


class PointsV1(Struct):
    coordinates: Annotated[list[list[Number]], Meta(max_length=MAX_POINTS)]
    classes: list[ClassIndex]
    labels: list[Labels]
    values: list[list[Number]]
    lots: list[Share]


class SettingsV1(Struct):
    task: Literal["regression", "binary", "multiclass", "multilabel"]
    degree: Annotated[int, Meta(ge=0, le=15)]
    lam: Annotated[float, Meta(ge=0, le=MAX_MAGNITUDE)] = field(name="lambda")
    alpha: Annotated[float, Meta(gt=0, le=MAX_MAGNITUDE)] | None
    scale: Literal["unit", "none"]
    binary_loss: str
    penalty: str
    optimizer: str
    threshold: Number
    holdout: Share
    regression_inputs: Inputs
    classification_inputs: Inputs


class ViewV1(Struct):
    x: Range
    y: Range
    equal_axes: bool


class SampleV1(Struct):
    example: str
    size: Annotated[int, Meta(ge=1, le=MAX_POINTS)]
    noise: Annotated[float, Meta(ge=0, le=10)]


class StartV1(Struct):
    weights: Matrix
    classes: list[ClassIndex]


class RunV1(StartV1):
    step: Count
    last_move: Matrix | None = None
    solved: bool = False
    diverged: bool = False


class PinV1(Struct):
    settings: SettingsV1
    start: StartV1 | None
    run: RunV1 | None


class Arrangement(Struct):
    """How the window was arranged. What a release does not know here, it ignores."""

    show: dict[str, bool | float | str] = {}
    panels: list[str] = []  # the one in front on each card that is shown; none for the usual
    enlarged: str | None = None
    panels_shown: bool = True
    controls: dict[str, bool | str] = {}  # the panels' own
    speed: Literal["auto", "max"] | Annotated[float, Meta(ge=1)] = "auto"
    probe: tuple[Number, Number] | None = None  # a marked place, at which the model is read out


class SceneV1(Struct):
    format: str
    version: int
    title: str
    seed: Count
    settings: SettingsV1
    class_names: Annotated[list[str], Meta(min_length=2, max_length=MAX_CLASSES)]
    column_names: list[str]
    value_names: list[str]
    date_origins: Annotated[list[str], Meta(max_length=2)]
    frame: Annotated[list[Range], Meta(min_length=2)]
    value_range: Range
    view: ViewV1
    sample: SampleV1 | None
    start: StartV1 | None
    run: RunV1 | None
    workspace: Arrangement
    points: PointsV1
    pinned: Annotated[list[PinV1], Meta(max_length=MAX_MODELS - 1)] = []
    place: Count = 0
