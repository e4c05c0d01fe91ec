"""The lesson file's schema, version 1. docs/lesson-files.md describes it."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from playground.files.scene_format import ClassIndex, Count, Number, Range, SampleV1
from playground.limits import MAX_CLASSES, MAX_MODELS

VERSION = 1
MOST_PAGES = 200

Title = Annotated[str, Meta(max_length=80)]
Prose = Annotated[str, Meta(max_length=600)]
Changes = dict[str, Any]  # keys of a scene file's settings
Control = Literal[
    "task", "degree", "loss", "lambda", "penalty", "optimizer", "alpha", "holdout", "threshold",
    "shading", "points",
]  # fmt: skip


class Strict(Struct, forbid_unknown_fields=True):
    """These files are typed by people, so a misspelt key is an error."""


class Stamp(Struct):
    version: int = 0


class DataV1(Strict):
    """Points, written out or generated, and the settings that go with them."""

    sample: SampleV1 | None = None
    seed: Count = 0
    points: list[tuple[Number, Number]] = []
    classes: list[ClassIndex] = []
    values: list[Number] = []
    held_out: list[Count] = []  # positions from 0
    class_names: Annotated[list[str], Meta(max_length=MAX_CLASSES)] = []
    column_names: tuple[str, str] | None = None
    frame: tuple[Range, Range] | None = None
    value_range: Range | None = None
    view: tuple[Range, Range] | None = None
    equal_axes: bool | None = None
    settings: Changes = {}


class SetupV1(Strict):
    """What a page sets up, or changes when it is played."""

    scene: str = ""
    settings: Changes = {}  # and "start", for starting weights
    compare: Annotated[list[Changes], Meta(max_length=MAX_MODELS)] = []
    show: dict[str, bool | str] = {}
    panels: list[str] | None = None
    enlarged: bool = False  # the first of those panels
    panel_state: dict[str, bool | str] = {}
    probe: tuple[Number, Number] | None = None
    speed: Literal["auto", "max"] | Annotated[float, Meta(ge=1)] | None = None


class Bounds(Strict):
    min: float = -float("inf")
    max: float = float("inf")


class ChallengeV1(Strict):
    task: Prose
    goal: Annotated[dict[str, Bounds], Meta(min_length=1)]
    may_change: list[str] = []
    converged: bool = False
    solved: Prose = ""


class PageV1(SetupV1):
    title: Title = ""
    text: Prose = ""
    formula: Annotated[str, Meta(max_length=300)] = ""
    ask: Prose = ""
    answer: Prose = ""
    controls: list[Control] = []
    steps: Annotated[int, Meta(ge=0, le=100)] = 0  # taken before the page is shown
    play: Literal["run", "step", "solve", "none"] = "run"
    then: SetupV1 | None = None
    challenge: ChallengeV1 | None = None


class LessonV1(Strict):
    version: int
    pages: Annotated[list[PageV1], Meta(min_length=1, max_length=MOST_PAGES)] = field(name="page")
    title: Title = ""
    summary: Prose = ""
    cover: Annotated[int, Meta(ge=1)] = 1  # the page that the thumbnail shows
    scenes: dict[str, DataV1] = {}
