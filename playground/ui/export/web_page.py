"""The run as a web page with a scrubber. The browser lays the pictures on one another: of the
ground, each frame adds only the blocks that have changed."""

import io
from base64 import b64encode
from collections.abc import Mapping
from concurrent.futures import Future
from html import escape
from pathlib import Path
from string import Template

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from PySide6.QtGui import QImage

from playground.ui.export.film import Film
from playground.ui.export.pixels import in_pillow, pixels_in
from playground.ui.export.tile import Depth

QUICKLY, FINELY = {"quality": 78, "method": 2}, {"quality": 92, "method": 2}
EXACTLY = {"lossless": True, "quality": 10, "method": 1}
LINE_COLOURS = 128  # with their opacities; lines in so few take least room if nothing more is lost
BLOCK = 16  # pixels, as in WebP itself, which then spends nothing on a clear one
UNSEEN = 5  # of 255: a change of colour for which a block is not stored again
SHIFTED_SHARE = 0.15  # of the pixels
FRAME = '<div data-step="{count}" style="display:{display}">{pictures}</div>'


class WebPage(Film):
    has_counter = False  # the scrubber has

    def prepare(self, still: QImage) -> None:
        self._still = self.packers.submit(self._tag, still, EXACTLY, Depth.STILL)
        self._frames: list[tuple[str, list[Future[str]]]] = []
        self._stored: NDArray[np.uint32] | None = None

    def take(self, ground: QImage, under: QImage, over: QImage) -> None:
        """The last frame is whole and finer, since it is looked at longest."""
        is_last, pack = len(self._frames) + 1 == len(self.steps), self.packers.submit
        picture = in_pillow(ground) if is_last else self._changes_in(ground)
        tags = [pack(self._tag, picture, FINELY if is_last else QUICKLY, Depth.GROUND)]
        for lines, depth in ((under, Depth.UNDER), (over, Depth.OVER)):
            tags.append(pack(self._tag, lines, EXACTLY, depth, None if is_last else LINE_COLOURS))
        self._frames.append((self.canvas.count, tags))

    def _changes_in(self, image: QImage) -> Image.Image:
        """Shading that shifts is stored whole, since blocks of it would show their seams."""
        picture, new = in_pillow(image), pixels_in(image)
        old = ~new if self._stored is None else self._stored
        first, second = new.view(np.uint8), old.view(np.uint8)
        differs = np.maximum(first, second) - np.minimum(first, second) > UNSEEN
        if differs.any() and np.count_nonzero(new != old) > SHIFTED_SHARE * new.size:
            self._stored = new.copy()
            return picture
        rows = np.logical_or.reduceat(differs, np.arange(0, picture.height, BLOCK), axis=0)
        blocks = np.logical_or.reduceat(rows, np.arange(0, 4 * picture.width, 4 * BLOCK), axis=1)
        is_changed = blocks.repeat(BLOCK, 0).repeat(BLOCK, 1)[: picture.height, : picture.width]
        np.copyto(old, new, where=is_changed)
        picture.putalpha(Image.fromarray(is_changed * np.uint8(255)))
        return picture

    def _tag(
        self,
        layer: Image.Image | QImage,
        how: Mapping[str, int],
        depth: Depth,
        colours: int | None = None,
    ) -> str:
        """A layer is cut down to the part that is not clear."""
        picture = in_pillow(layer) if isinstance(layer, QImage) else layer
        width, height = picture.size
        inked = picture.getbbox() if picture.has_transparency_data else (0, 0, width, height)
        if inked is None:
            return ""
        (left, top, right, _), file = inked, io.BytesIO()
        picture = picture.crop(inked)
        if colours:
            picture = picture.quantize(colours, Image.Quantize.FASTOCTREE).convert("RGBA")
        picture.save(file, "WEBP", **how)
        place = f"left:{left / width:.4%};top:{top / height:.4%};width:{(right - left) / width:.4%}"
        style = f"position:absolute;margin:0;{place};z-index:{depth.value}"
        source = f"data:image/webp;base64,{b64encode(file.getvalue()).decode()}"
        return f'<img alt="" class="{depth.name.lower()}" style="{style}" src="{source}">'

    def encoded(self) -> bytes:
        """Where scripts may not run, it shows the last step."""
        displays = ["none"] * (len(self._frames) - 1) + ["block"]
        frames = [
            FRAME.format(count=count, display=display, pictures="".join(map(Future.result, tags)))
            for (count, tags), display in zip(self._frames, displays, strict=True)
        ]
        template = Template(Path(__file__).with_name("player.html").read_text(encoding="utf-8"))
        page = template.substitute(
            title=escape(self._title),
            width=self.size.width,
            height=self.size.height,
            pictures="\n".join([*frames, self._still.result()]),
            last=len(frames) - 1,
            milliseconds=self.milliseconds_each,
        )
        return page.encode("ascii", "xmlcharrefreplace")  # it then survives being pasted anywhere

    @property
    def _title(self) -> str:
        scene = self.frame.scene
        names = scene.target_names
        if scene.settings.task.has_classes:
            names = tuple(scene.class_names[n] for n in self.frame.progresses[0].problem.classes)
        return f"Learning to predict {', '.join(names)} from {', '.join(scene.input_names)}"
