"""What of a table goes into a file that may be passed on."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from playground.model.arrays import Mask
from playground.names import first_few
from playground.scene.column import Saving
from playground.scene.dataset import Dataset
from playground.scene.scene import Scene

MOST_NAMED = 8
FOR_ONESELF = (Saving.CHOSEN, Saving.AS_OPENED)
FOR_STUDENTS = (Saving.CHOSEN,)


class Shared(NamedTuple):
    scene: Scene
    columns: Sequence[str] = ()  # the names of those that were left out
    classes: Sequence[str] = ()  # and of those whose rows were


def with_saving(scene: Scene, columns: Iterable[int], saving: Saving) -> Scene:
    return replace(scene, data=scene.data.described({n: {"saving": saving} for n in columns}))


def needed_columns(data: Dataset) -> set[int]:
    """Those in use, and any that bands in use are cut from."""
    sources = (data.columns[index].cut_from for index in data.selection.in_use)
    return data.selection.in_use | {index for index in sources if index is not None}


def to_share(
    scene: Scene, kept: Sequence[Saving] = FOR_ONESELF, on_pages: Mask | None = None
) -> Shared:
    """The scene with only the columns and classes in use, and what is marked to keep. A lesson
    also needs the rows that are on its pages, and its students get no others."""
    if scene.table.is_sketch:
        return Shared(scene)
    data, columns = scene.data, scene.table.columns
    needed = needed_columns(data)
    wanted = needed | {n for n, column in enumerate(columns) if column.saving in kept}
    # Bands hold the edits that were made to them, and tell no more than their numbers do.
    wanted |= {n for n, c in enumerate(columns) if c.cut_from in wanted and not c.is_empty}
    names = [
        c.name for n, c in enumerate(columns) if n not in wanted and not (c.cuts and c.is_empty)
    ]
    unmarked = (n for n in wanted if columns[n].saving not in kept)
    data = _only(with_saving(scene, unmarked, Saving.AS_OPENED).data, wanted)
    is_shown = data.is_used if on_pages is None else on_pages
    if kept == FOR_STUDENTS:
        goes = ~is_shown
    else:
        goes = data.is_of_other_class & ~is_shown & (not data.table.saves_all_rows)
    target = data.targets[0]
    classes = [*map(target.label, np.unique(target.values[goes & data.is_of_other_class]).tolist())]
    data = data.with_table(data.table.only_rows(~goes)) if goes.any() else data
    return Shared(replace(scene, data=data), names, classes)


def _only(data: Dataset, columns: Collection[int]) -> Dataset:
    places = {index: place for place, index in enumerate(sorted(columns))}

    def moved(indices: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(places[index] for index in indices if index in places)

    old = data.selection
    selection = replace(
        old,
        inputs=moved(old.inputs),
        targets=moved(old.targets),
        categorical=moved(old.categorical),
        counts=None if old.counts is None else places[old.counts],
    )
    left = (data.table.columns[index] for index in places)
    left = (c if c.cut_from is None else c.described(cut_from=places.get(c.cut_from)) for c in left)
    return replace(data, table=replace(data.table, columns=tuple(left)), selection=selection)


def left_out_sentences(shared: Iterable[Shared], advice: str = "") -> str:
    """They name the columns and classes that were left out. There may be none."""
    shared = list(shared)
    columns = first_few([*dict.fromkeys(n for each in shared for n in each.columns)], MOST_NAMED)
    classes = first_few([*dict.fromkeys(n for each in shared for n in each.classes)], MOST_NAMED)
    sentences = (
        columns and f"Columns that are not in use were left out: {columns}.",
        classes and f"The rows of classes that are not in use were left out: {classes}.",
        (columns or classes) and advice,
    )
    return " ".join(filter(None, sentences))
