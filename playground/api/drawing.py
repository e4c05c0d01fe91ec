"""Pictures of a fit, for `playground render` and for notebooks."""

import os
import pickle
import subprocess
import sys

from playground.files.scene_file import Saved
from playground.geometry.picture_size import PictureSize
from playground.limits import InputError
from playground.system import describe_missing, missing_libraries
from playground.training.fit import fit_all

MOST_ANIMATED_STEPS = 20_000
ANIMATIONS = (".gif", ".html")
NOTEBOOK_SIZE = PictureSize.of(800)
REFUSED = 2


def draw(saved: Saved, steps: int | None, suffix: str, size: PictureSize) -> bytes:
    if missing := missing_libraries(x11=False):
        raise InputError(describe_missing(missing))
    if suffix in ANIMATIONS and steps is None:
        frame = fit_all(saved.scene, MOST_ANIMATED_STEPS, (), rests=True)
    else:
        frame = fit_all(saved.scene, steps, saved.checkpoints)

    from playground.ui.export.headless import render

    return render(saved, frame, suffix, size)


def draw_apart(saved: Saved, steps: int | None, suffix: str) -> bytes:
    """Draw the picture in another process. A Qt that was started here without a display could never
    open a window later, for `show` or for matplotlib."""
    child = subprocess.run(
        [sys.executable, "-P", "-m", __name__],
        input=pickle.dumps((saved, steps, suffix, NOTEBOOK_SIZE)),
        capture_output=True,
        env=child_environment(),
    )
    complaint = child.stderr.decode(errors="replace").strip()
    if child.returncode == REFUSED:
        raise InputError(complaint.splitlines()[-1])
    if child.returncode:
        raise RuntimeError(f"The picture could not be drawn.\n{complaint}")
    return child.stdout


def child_environment() -> dict[str, str]:
    """An environment in which Python finds the same packages as here."""
    folders = os.pathsep.join(str(folder or ".") for folder in sys.path)
    return os.environ | {"PYTHONPATH": folders, "PYTHONIOENCODING": "utf-8"}


if __name__ == "__main__":
    try:
        sys.stdout.buffer.write(draw(*pickle.load(sys.stdin.buffer)))
    except InputError as refusal:
        print(refusal, file=sys.stderr)
        sys.exit(REFUSED)
