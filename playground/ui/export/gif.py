"""The run as a GIF, with one palette for all its frames."""

import io
from concurrent.futures import Future
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from PySide6.QtGui import QColor, QImage, QPainter

from playground.ui.export.film import Film
from playground.ui.export.pixels import in_pillow, pixels_in
from playground.ui.style.theme import THEME

LAST_FRAME_MILLISECONDS = 2000
COMMON, FAR_FLUNG = 184, 70  # colours; then come the paper's own, and none for what has not changed
PAPER, UNCHANGED = 254, 255
Indices = NDArray[np.uint8]


class Gif(Film):
    def prepare(self, still: QImage) -> None:
        self._still, samples = still, []
        self._frames: list[Future[Indices]] = []
        for step in self.steps[:: max(len(self.steps) // 2, 1)][:2] + self.steps[-1:]:
            self.go_to(step)
            samples.append(self._whole(*self.moving_layers()))
        self._palette = self.packers.submit(Palette, samples, QColor(THEME.card))

    def take(self, ground: QImage, under: QImage, over: QImage) -> None:
        self._frames.append(self.packers.submit(self._indices, ground, under, over))

    def _whole(self, ground: QImage, under: QImage, over: QImage) -> QImage:
        with QPainter(ground) as painter:
            for layer in (under, self._still, over):
                painter.drawImage(0, 0, layer)
        return ground

    def _indices(self, *layers: QImage) -> Indices:
        return self._palette.result().indices(self._whole(*layers))

    def encoded(self) -> bytes:
        frames = [each.result() for each in self._frames]
        changes = (np.where(new == old, np.uint8(UNCHANGED), new) for old, new in pairwise(frames))
        first, *rest = pictures = [*map(Image.fromarray, (frames[0], *changes))]
        for picture in pictures:
            picture.putpalette(self._palette.result().colours)
        durations = [self.milliseconds_each] * len(rest) + [LAST_FRAME_MILLISECONDS]
        file = io.BytesIO()
        how = {"loop": 0, "optimize": False, "transparency": UNCHANGED, "disposal": 1}
        first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, **how)
        return file.getvalue()


class Palette:
    """It has an entry ready for every colour, to six bits of red, green and blue."""

    def __init__(self, samples: list[QImage], paper: QColor) -> None:
        sample = Image.fromarray(np.vstack([np.array(in_pillow(each)) for each in samples]))
        # Common colours keep the shading smooth, and far-flung ones keep a thin red ring red.
        common = sample.reduce(8).quantize(COMMON, Image.Quantize.MEDIANCUT)
        far_flung = sample.quantize(FAR_FLUNG, Image.Quantize.FASTOCTREE)
        found = [*(common.getpalette() or ()), *(far_flung.getpalette() or ())]
        own = [paper.red(), paper.green(), paper.blue()]
        self.colours = (found + own * 256)[: 3 * PAPER] + own * 2
        nearest = Image.new("P", (1, 1))
        nearest.putpalette(self.colours[: 3 * UNCHANGED])
        cube = 4 * np.indices((64, 64, 64), np.uint8).reshape(3, 512, 512).transpose(1, 2, 0)
        matched = Image.fromarray(cube).quantize(palette=nearest, dither=Image.Dither.NONE)
        self._entries = np.array(matched).ravel()
        self._entries[_cells(np.array([paper.rgb()], np.uint32))] = PAPER

    def indices(self, image: QImage) -> Indices:
        return self._entries.take(_cells(pixels_in(image)))


def _cells(pixels: NDArray[np.uint32]) -> NDArray[np.integer]:
    return pixels >> 6 & 0x3F000 | pixels >> 4 & 0xFC0 | pixels >> 2 & 0x3F
