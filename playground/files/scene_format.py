"""The .playground file's schema. docs/scene-files.md describes it.

Up to version 3 the points were stored in another way, which `old_points.py` reads.
"""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from playground.limits import MAX_CLASSES, MAX_LEVELS, MAX_MAGNITUDE, MAX_MODELS, MAX_POINTS
from playground.scene.column import Kind, Saving
from playground.scene.dataset import Selection
from playground.scene.span import KeptRanges, Span
from playground.scene.view_options import COUNTS, SWITCHES, Perspective, Shading, ViewOptions

FORMAT, VERSION = "linear-playground-scene", 4
MOST_SAVED_STEPS = 150
PANEL_KEYS = (
    "formula", "cost", "sweep", "rates", "grid", "confusion", "roc", "precisionRecall", "losses",
    "errors", "residualPlot", "quantiles", "leverage", "weightSpace", "slope", "feasible",
    "weights", "ridgePath", "lassoPath", "link", "spread", "biasVariance", "equations", "summary",
    "newCase", "matrix", "code",
)  # fmt: skip
FIRST_PANELS = ("cost", "weightSpace", "equations")  # which the first releases opened with
Shown = dict[str, bool | float | str]
WEIGHT_ARROWS: Shown = {"weight_arrows": True, "normals": False}
STILL_PICTURE: Shown = {"trail": False, "pulls": False} | WEIGHT_ARROWS
REQUIRED_SETTINGS = (
    "task", "degree", "lambda", "alpha", "scale", "binary_loss", "penalty", "optimizer",
    "threshold", "holdout", "regression_inputs", "classification_inputs",
)  # fmt: skip
KEYS_OF_OLD_LABELS = {  # version 1 stored a list's choice by its label
    "By degree": "degree", "By λ": "lambda", "By points": "holdout",
    "Plain loops": "loops", "NumPy": "numpy", "scikit-learn": "sklearn", "PyTorch": "torch",
}  # fmt: skip

Number = Annotated[float, Meta(ge=-MAX_MAGNITUDE, le=MAX_MAGNITUDE)]
Share = Annotated[float, Meta(ge=0, lt=1)]
Count = Annotated[int, Meta(ge=0, le=2**62)]
ClassIndex = Annotated[int, Meta(ge=0, lt=MAX_CLASSES)]
LabelBits = Annotated[int, Meta(ge=0, lt=2**MAX_CLASSES)]
End = Annotated[float, Meta(ge=-1e120, le=1e120)]
Ends = tuple[End, End]
Matrix = list[list[float]]
Controls = dict[str, bool | str]  # the states of a panel's own switches and lists


class Stamp(Struct):
    format: str = ""
    version: int = 0


class StoredColumn(Struct, omit_defaults=True):
    name: str
    kind: Kind = Kind.NUMBERS
    spellings: dict[float, str] = {}
    is_identifier: bool = False
    why_not: str = ""
    saving: Saving = Saving.NO
    levels: Annotated[tuple[Number, ...], Meta(max_length=MAX_LEVELS)] = ()
    origin: Number = 0.0
    span: Span = Span()
    cut_from: Count | None = None
    cuts: Annotated[tuple[Number, ...], Meta(max_length=MAX_CLASSES - 1)] = ()


class StoredRows(Struct):
    ids: list[Annotated[int, Meta(ge=0, le=2**50)]]
    split_keys: list[Share] = field(name="lots")
    further_split_keys: tuple[list[Number], list[Share]] = field(name="further_lots")
    cells: list[list[Number | None]]  # a list for each column, which is empty if all its cells are


class StoredTable(Struct):
    columns: Annotated[list[StoredColumn], Meta(min_length=2)]
    is_sketch: bool
    selection: Selection | None  # none if the task chooses among a sketch's columns
    spans: tuple[tuple[str, Span], ...] = ()
    kept_ranges: tuple[KeptRanges, ...] = field(default=(), name="kept_frames")
    saves_all_rows: bool = False


class StoredView(Struct):
    x: Ends
    y: Ends
    equal_axes: bool


class StoredSample(Struct, omit_defaults=True):
    example: str
    size: Annotated[int, Meta(ge=1, le=MAX_POINTS)]
    noise: Annotated[float, Meta(ge=0, le=10)]
    is_steady: bool = False


class StoredStart(Struct):
    weights: Matrix
    classes: list[ClassIndex]


class StoredStep(StoredStart, omit_defaults=True):
    step: Count
    memory: list[Matrix] = []  # the optimizer's
    solved: bool = False
    cost: float | None = None
    held_out_loss: float | None = None
    last_move: Matrix | None = None  # before version 4, in place of the memory


class StoredRun(StoredStep):
    diverged: bool = False
    past: Annotated[list[StoredStep], Meta(max_length=MOST_SAVED_STEPS)] = []
    edits: dict[Count, Annotated[str, Meta(max_length=40)]] = {}


class StoredPin(Struct):
    settings: dict[str, Any]
    start: StoredStart | None
    run: StoredRun | None


class Arrangement(Struct):
    """How the window was arranged. What a release does not know here, it ignores."""

    show: Shown = {}
    panels: list[str] = []  # those that are open
    enlarged: str | None = None
    panels_shown: bool = True
    controls: Controls = {}
    speed: Literal["auto", "max"] | Annotated[float, Meta(ge=1)] = "auto"
    probe: tuple[Number, Number] | None = None  # a marked place, at which the model is read out

    def __post_init__(self) -> None:
        for name in self.controls.keys() & {"swept", "codeStyle"}:
            label = str(self.controls[name])
            self.controls[name] = KEYS_OF_OLD_LABELS.get(label, self.controls[name])

    @property
    def view_options(self) -> dict[str, Any]:
        """The fields of ViewOptions that a file sets, with the default for any that it lacks."""
        show = ViewOptions().saved | self.show
        shading = Shading.__members__.get(str(show["shading"]).upper(), Shading.PROBABILITY)
        switches = {key: bool(show[key]) for key in SWITCHES}
        view = Perspective.__members__.get(str(show["view"]).upper(), Perspective.FLAT)
        stated = (key for key in ("turn", "tilt") if isinstance(show.get(key), int | float))
        angles = {"turn": None} | {key: show[key] for key in stated}
        counts = {key: _count(show[key]) for key in COUNTS}
        return {"shading": shading, "view": view, "probe": self.probe} | angles | switches | counts


def _count(value: object) -> int:
    return int(value) if isinstance(value, int | float) and -1 <= value <= MAX_POINTS else 0


class StoredSetup(Struct, kw_only=True):
    """What every version has, or has a default for."""

    format: str
    version: int
    title: str
    seed: Count
    settings: dict[str, Any]
    view: StoredView
    sample: StoredSample | None
    start: StoredStart | None
    run: StoredRun | None
    workspace: Arrangement
    pinned: Annotated[list[StoredPin], Meta(max_length=MAX_MODELS - 1)] = []
    place: Count = 0
    axes: tuple[int, int] = (0, 1)
    held: tuple[Number, ...] = ()
    lines_by: int | None = None
    is_steady: bool = False


class StoredScene(StoredSetup):
    table: StoredTable
    rows: StoredRows
