"""What a scene file had up to version 3: its points, and beside them any table that they came
from. Each of those versions only added what has a default."""

from typing import Annotated

from msgspec import Meta, Struct, field

from playground.files.scene_format import ClassIndex, Ends, LabelBits, Number, Share, StoredSetup
from playground.limits import MAX_CLASSES, MAX_LEVELS, MAX_POINTS
from playground.scene.column import Saving
from playground.scene.span import Extremes


class OldPoints(Struct):
    coordinates: Annotated[list[list[Number]], Meta(max_length=MAX_POINTS)]
    classes: list[ClassIndex]
    labels: list[LabelBits]
    values: list[list[Number]]
    split_keys: list[Share] = field(name="lots")
    # Of the table with a row for each point that a row stands for; −1 for a point that was added.
    rows: list[Annotated[int, Meta(ge=-1, le=2**31)]] | None = None


class OldColumn(Struct):
    name: str
    values: list[Number | None]
    kind: Annotated[str, Meta(pattern="^(numbers|dates|words)$")] = "numbers"
    spellings: dict[float, str] = {}
    is_identifier: bool = False
    why_not: str = ""
    saving: Saving = Saving.AS_OPENED


class OldSelection(Struct):
    inputs: tuple[int, ...]
    targets: tuple[int, ...]
    categorical: tuple[int, ...] = ()
    classes: tuple[str, ...] = ()
    positive: str = ""
    counts: int | None = None
    response: str = ""
    transforms: tuple[str, ...] = ()


class OldTable(Struct):
    columns: Annotated[list[OldColumn], Meta(min_length=2)]
    selection: OldSelection


class OldRanges(Struct):
    extremes: tuple[Extremes, ...]  # for each coordinate
    whole_at: tuple[float, ...] = ()  # shares at which saved weights use the whole table's ranges
    transformed: tuple[tuple[str, Extremes], ...] = ()  # by their text, in terms of x1, x2, …


class OldScene(StoredSetup, kw_only=True):
    class_names: Annotated[tuple[str, ...], Meta(min_length=2, max_length=MAX_CLASSES)]
    column_names: tuple[str, ...]
    value_names: tuple[str, ...]
    date_origins: tuple[str, ...]
    frame: Annotated[tuple[Ends, ...], Meta(min_length=2)]
    value_range: Ends
    points: OldPoints
    levels: tuple[Annotated[tuple[str, ...], Meta(max_length=MAX_LEVELS)], ...] = ()
    dataset: OldTable | None = None
    framing: OldRanges | None = None
    centres_only_whole_models: bool = False
