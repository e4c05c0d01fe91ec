"""The run as an animated GIF, or as a web page with a scrubber."""

import io
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from pathlib import Path
from string import Template
from typing import TYPE_CHECKING

from PySide6.QtGui import QImage

from playground.geometry.picture_size import PictureSize
from playground.model.optimum import Cancelled
from playground.training.frame import Frame, Progress
from playground.training.history import thinned
from playground.ui.export.offscreen import OffscreenCanvas
from playground.ui.export.pictures import image_of

if TYPE_CHECKING:
    from PIL.Image import Image

KINDS = {".gif": "Animated GIF", ".html": "Web page"}
MOST_FRAMES = 80
FRAME_MILLISECONDS, LAST_FRAME_MILLISECONDS = 50, 2000  # 20 a second divides a GIF's 100 evenly
SHORTEST_MILLISECONDS = 3000  # a run of few steps shows each for longer
WIDEST = 1600  # every frame is in memory at once
WEBP_QUALITY = 90


@dataclass(frozen=True, eq=False)
class Film:
    frame: Frame
    images: list[QImage]  # one for each of its chosen steps
    suffix: str

    @property
    def milliseconds_each(self) -> int:
        wanted = min(SHORTEST_MILLISECONDS // len(self.images), 500)
        return FRAME_MILLISECONDS * max(wanted // FRAME_MILLISECONDS, 1)


def chosen_steps(frame: Frame) -> list[int]:
    furthest = max(frame.progresses, key=lambda progress: progress.step)
    return [record.step for record in thinned(furthest.path, MOST_FRAMES)]


def frames(canvas: OffscreenCanvas, frame: Frame, size: PictureSize) -> Iterator[QImage]:
    steps = chosen_steps(frame)
    for step in steps:
        progresses = [own.progress and _at(own.progress, step) for own in frame.models]
        canvas.show_moment(progresses)
        yield image_of(canvas, *size.at_most(WIDEST)).convertToFormat(QImage.Format.Format_RGBX8888)


def _at(progress: Progress, step: int) -> Progress:
    records = progress.path
    return progress.at(next((r for r in reversed(records) if r.step <= step), records[0]))


def encoded(film: Film, cancelled: Cancelled = lambda: False) -> bytes:
    return _gif(film, cancelled) if film.suffix == ".gif" else _page(film, cancelled)


def _in_pillow(image: QImage) -> "Image":
    from PIL import Image  # not needed until now

    size = (image.width(), image.height())
    return Image.frombytes("RGBX", size, bytes(image.constBits())).convert("RGB")


def _gif(film: Film, cancelled: Cancelled) -> bytes:
    from PIL import Image

    pictures = []
    for picture in map(_in_pillow, film.images):
        if cancelled():
            return b""
        # Common colours keep the shading smooth, and far-flung ones keep a thin red ring red.
        common = picture.reduce(4).quantize(175, Image.Quantize.MEDIANCUT)
        far_flung = picture.quantize(80, Image.Quantize.MAXCOVERAGE)
        palette = Image.new("P", (1, 1))
        palette.putpalette([*(common.getpalette() or ()), *(far_flung.getpalette() or ())])
        pictures.append(picture.quantize(palette=palette, dither=Image.Dither.NONE))
    durations = [film.milliseconds_each] * (len(pictures) - 1) + [LAST_FRAME_MILLISECONDS]
    file = io.BytesIO()
    first, *rest = pictures
    first.save(
        file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0, optimize=False
    )
    return file.getvalue()


def _page(film: Film, cancelled: Cancelled) -> bytes:
    """Where scripts may not run, it shows the last step."""
    steps, tags = chosen_steps(film.frame), []
    for step, image in zip(steps, film.images, strict=True):
        if cancelled():
            return b""
        file = io.BytesIO()
        _in_pillow(image).save(file, "WEBP", quality=WEBP_QUALITY)
        source = f"data:image/webp;base64,{b64encode(file.getvalue()).decode()}"
        shown = "block" if step == steps[-1] else "none"
        tags.append(f'<img alt="Step {step:,}" style="display:{shown};width:100%" src="{source}">')
    page = Template(Path(__file__).with_name("player.html").read_text(encoding="utf-8")).substitute(
        title=escape(_title(film.frame)),
        width=film.images[0].width(),
        pictures="\n".join(tags),
        last=len(tags) - 1,
        milliseconds=film.milliseconds_each,
    )
    return page.encode("ascii", "xmlcharrefreplace")  # it then survives being pasted anywhere


def _title(frame: Frame) -> str:
    scene = frame.scene
    if scene.settings.task.has_classes:
        predicted = ", ".join(scene.class_names[n] for n in frame.progresses[0].problem.classes)
    else:
        predicted = ", ".join(scene.target_names)
    return f"Learning to predict {predicted} from {', '.join(scene.input_names)}"
