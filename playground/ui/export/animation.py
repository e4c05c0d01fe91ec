"""The run as an animated GIF."""

import io
from collections.abc import Iterator

from PySide6.QtGui import QImage

from playground.model.optimum import Cancelled
from playground.training.frame import Frame, Progress
from playground.training.history import thinned
from playground.ui.export.offscreen import OffscreenCanvas
from playground.ui.export.pictures import image_of

MOST_FRAMES = 80
FRAME_MILLISECONDS, LAST_FRAME_MILLISECONDS = 50, 2000  # 20 a second divides a GIF's 100 evenly
SHORTEST_MILLISECONDS = 3000  # a run of few steps shows each for longer
WIDEST = 1600  # every frame is in memory at once


def chosen_steps(frame: Frame) -> list[int]:
    furthest = max(frame.progresses, key=lambda progress: progress.step)
    return [record.step for record in thinned(furthest.path, MOST_FRAMES)]


def frames(canvas: OffscreenCanvas, frame: Frame, width: int) -> Iterator[QImage]:
    for step in chosen_steps(frame):
        canvas.show_moment([own.progress and _at(own.progress, step) for own in frame.models])
        yield image_of(canvas, min(width, WIDEST)).convertToFormat(QImage.Format.Format_RGBX8888)


def _at(progress: Progress, step: int) -> Progress:
    records = progress.path
    return progress.at(next((r for r in reversed(records) if r.step <= step), records[0]))


def gif_bytes(images: list[QImage], cancelled: Cancelled = lambda: False) -> bytes:
    from PIL import Image  # not needed until now

    pictures = []
    for image in images:
        if cancelled():
            return b""
        picture = Image.frombytes("RGBX", (image.width(), image.height()), bytes(image.constBits()))
        picture = picture.convert("RGB")
        # Common colours keep the shading smooth, and far-flung ones keep a thin red ring red.
        common = picture.reduce(4).quantize(175, Image.Quantize.MEDIANCUT)
        far_flung = picture.quantize(80, Image.Quantize.MAXCOVERAGE)
        palette = Image.new("P", (1, 1))
        palette.putpalette([*(common.getpalette() or ()), *(far_flung.getpalette() or ())])
        pictures.append(picture.quantize(palette=palette, dither=Image.Dither.NONE))
    wanted = min(SHORTEST_MILLISECONDS // len(pictures), 500)
    each = FRAME_MILLISECONDS * max(wanted // FRAME_MILLISECONDS, 1)
    durations, file = [each] * (len(pictures) - 1) + [LAST_FRAME_MILLISECONDS], io.BytesIO()
    first, *rest = pictures
    first.save(
        file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0, optimize=False
    )
    return file.getvalue()
