"""The lesson file's schema. docs/lesson-files.md describes it."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from playground.files.scene_format import ClassIndex, Count, Ends, Number, StoredSample
from playground.limits import MAX_CLASSES, MAX_MAGNITUDE, MAX_MODELS

VERSION = 4
MOST_PAGES, MOST_ADDED = 200, 20
MOST_TITLE, MOST_PROSE, MOST_FORMULA, MOST_NOTES = 80, 1500, 300, 8000
MOST_CHOICES, MOST_CHOICE, MOST_WORTH = 6, 120, 1000
WORDS = (
    "title",
    "text",
    "text_after",
    "ask",
    "answer",
    "notes",
)  # those of a page that may hold inline maths

Title = Annotated[str, Meta(max_length=MOST_TITLE)]
Prose = Annotated[str, Meta(max_length=MOST_PROSE)]
Token = Annotated[str, Meta(max_length=100)]  # something's identity
Choices = Annotated[
    list[Annotated[str, Meta(max_length=MOST_CHOICE)]], Meta(max_length=MOST_CHOICES)
]
Hidden = Literal["results", "panels", "model", "nothing"]
Play = Literal["run", "step", "solve", "none"]
Worth = Annotated[float, Meta(ge=0, le=MOST_WORTH)]
Kind = Literal["number", "choice", "sentence"]
Moment = Literal["optimum", "shown", "next_step"]
Changes = dict[str, Any]  # keys of a scene file's settings


class Strict(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """These files are typed by people, so a misspelt key is an error."""


class WrittenData(Strict):
    """Points, written out, generated or in a table, and the settings that go with them."""

    saved: str = ""  # a scene file's text
    like: str = ""  # another saved scene, which has the keys that this one lacks
    file: str = ""  # a table's
    table: str = ""  # or its text
    inputs: list[str] = []
    target: str = ""
    counts: str | None = None
    axes: Annotated[list[str], Meta(max_length=2)] = []  # one input is shown against the target
    sample: StoredSample | None = None
    seed: Count = 0
    points: list[tuple[Number, Number]] = []
    classes: list[ClassIndex] = []
    values: list[Number] = []
    held_out: list[Count] = []  # positions from 0
    class_names: Annotated[list[str], Meta(max_length=MAX_CLASSES)] = []
    column_names: tuple[str, str] | None = None
    frame: tuple[Ends, Ends] | None = None
    value_range: Ends | None = None
    view: tuple[Ends, Ends] | None = None
    equal_axes: bool | None = None
    settings: Changes = {}


class WrittenSetup(Strict):
    """What a page sets up, or changes when it is played."""

    scene: str = ""
    settings: Changes = {}  # and "start", for starting weights
    compare: Annotated[list[Changes], Meta(max_length=MAX_MODELS)] = []
    show: dict[str, bool | float | str] = {}
    panels: list[str] | None = None
    enlarged: bool = False  # the first of those panels
    panel_state: dict[str, bool | str] = {}
    probe: tuple[Number, Number] | None = None
    speed: Literal["auto", "max"] | Annotated[float, Meta(ge=1)] | None = None


class Goal(Strict):
    min: float = -float("inf")
    max: float = float("inf")


class WrittenSolution(Strict):
    """What the clicker changes to solve a challenge. The students' copy has none."""

    settings: Changes = {}  # and "start", for starting weights
    points: Annotated[list[tuple[Number, Number]], Meta(max_length=MOST_ADDED)] = []  # to add
    point_class: ClassIndex = 0  # of those points


class WrittenChallenge(Strict):
    task: Prose
    goal: Annotated[dict[str, Goal], Meta(min_length=1)]
    may_change: list[str] = []
    converged: bool = False
    solved: Prose = ""
    solution: WrittenSolution | None = None
    points: Worth = 1


class WrittenKey(Strict):
    """How a question is marked. The students' copy has none."""

    of: str = ""  # the quantity that a number is to be
    when: Moment = "optimum"
    term: str = ""  # whose weight it is
    output: str = ""  # the class, where each has its own weights
    at: str = ""  # the inputs of a prediction, between commas
    tolerance: Annotated[float, Meta(ge=0, le=MAX_MAGNITUDE)] = 0.01
    right: Count = 0  # which choice, from 1


class WrittenQuestion(Strict):
    task: Prose
    kind: Kind
    choices: Choices = []
    points: Worth = 1
    key: WrittenKey | None = None
    may_look: bool = False  # whether students may train the model, and see all that it shows
    asks: Token = ""  # in the students' copy, it stands for what the key asks for


class WrittenPage(WrittenSetup):
    title: Title = ""
    text: Prose = ""
    text_after: Prose = ""  # the click
    text_only: bool = False  # then it has no scene
    formula: Annotated[str, Meta(max_length=MOST_FORMULA)] = ""
    ask: Prose = ""
    choices: Choices = []  # for that vote
    right: Annotated[int, Meta(ge=0, le=MOST_CHOICES)] = 0  # which of them, from 1
    answer: Prose = ""
    notes: Annotated[str, Meta(max_length=MOST_NOTES)] = ""  # for the speaker
    hide: Hidden | None = None  # while it asks
    controls: list[str] = []
    rewind: bool = False  # to the starting weights, of a scene that was saved in mid-run
    steps: Annotated[int, Meta(ge=0, le=100)] = 0  # taken before the page is shown
    play: Play = "run"
    then: WrittenSetup | None = None
    challenge: WrittenChallenge | None = None
    question: WrittenQuestion | None = None


class WrittenLesson(Strict):
    version: int
    page: Annotated[list[WrittenPage], Meta(min_length=1, max_length=MOST_PAGES)]
    title: Title = ""
    id: Token = ""  # it tells this lesson from another week's
    summary: Prose = ""
    personal: bool = False  # whether each student gets data of their own
    drawn: list[str] = []  # saved scenes that are examples, and so are drawn afresh for each
    # Whether each choice of columns holds out other rows, as it did.
    splits_afresh: bool = field(default=False, name="deals_afresh")
    numpy_random: bool = False  # whether NumPy draws samples, folds and batches, as it did
    cover: Annotated[int, Meta(ge=1)] = 1  # the page that the thumbnail shows
    scenes: dict[str, WrittenData] = {}
