"""Pictures of a fit, for `playground render` and for notebooks."""

from collections.abc import Callable
from typing import NamedTuple

from playground.files.scene_file import Saved
from playground.geometry.picture_size import PictureSize
from playground.limits import InputError
from playground.system import describe_missing, missing_libraries
from playground.training.fit import fit_all

MOST_ANIMATED_STEPS = 20_000
ANIMATIONS = (".gif", ".html")
Report = Callable[[int, int], None]  # with how many frames are drawn, and of how many


class PictureOrder(NamedTuple):
    saved: Saved
    steps: int | None
    suffix: str
    size: PictureSize


def draw(order: PictureOrder, report: Report) -> bytes:
    if missing := missing_libraries(x11=False):
        raise InputError(describe_missing(missing))
    saved, steps, suffix, size = order
    if suffix in ANIMATIONS and steps is None:
        frame = fit_all(saved.scene, MOST_ANIMATED_STEPS, (), rests=True)
    else:
        frame = fit_all(saved.scene, steps, saved.checkpoints)

    from playground.ui.export.headless import render

    return render(saved, frame, suffix, size, report)
