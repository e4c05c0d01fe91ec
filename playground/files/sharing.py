"""What of a table goes into a file that may be passed on."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from playground.names import first_few
from playground.scene.dataset import Saving
from playground.scene.scene import Scene

MOST_NAMED = 8
FOR_ONESELF = (Saving.CHOSEN, Saving.AS_OPENED)
FOR_STUDENTS = (Saving.CHOSEN,)


def to_share(scene: Scene, kept: Sequence[Saving] = FOR_ONESELF) -> tuple[Scene, list[str]]:
    """The scene with only the columns in use and those marked to keep, and the names of the
    others."""
    dataset = scene.dataset
    if dataset is None:
        return scene, []
    unmarked = {n for n, column in enumerate(dataset.columns) if column.saving not in kept}
    left_out = sorted(unmarked - dataset.in_use)
    names = [dataset.columns[n].name for n in left_out]
    dataset = dataset.saving(unmarked, Saving.AS_OPENED)
    shared = dataset.only(set(range(len(dataset.columns))) - set(left_out))
    return replace(scene, dataset=shared), names


def left_out_sentence(names: Iterable[str]) -> str:
    """A sentence that names the columns left out. It is empty if there are none."""
    listed = first_few(list(dict.fromkeys(names)), MOST_NAMED)
    return f"Columns that are not in use were left out: {listed}." if listed else ""
