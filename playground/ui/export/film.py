"""A run as an animation. Each frame has layers: the ground, the lines under the points, the points
with the axes and the key, and what lies over them. The one with the points is drawn only once."""

from abc import ABC, abstractmethod
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage, QPainter

from playground.geometry.picture_size import PictureSize
from playground.training.frame import Frame, Progress
from playground.training.history import thinned
from playground.ui.export.offscreen import OffscreenCanvas
from playground.ui.export.tile import Depth
from playground.ui.style.theme import THEME

MOST_FRAMES = 80
FRAME_MILLISECONDS = 50  # 20 a second divides a GIF's 100 evenly
SHORTEST_MILLISECONDS = 3000  # a run of few steps shows each for longer
WIDEST = 1600  # every frame may be in memory at once


class Film(ABC):
    has_counter = True  # of the steps, in its pictures

    def __init__(self, canvas: OffscreenCanvas, frame: Frame, size: PictureSize) -> None:
        self.canvas, self.frame, self.size = canvas, frame, size.at_most(WIDEST)
        self._scale = self.size.width / canvas.width()
        canvas.has_counter = self.has_counter
        furthest = max(frame.progresses, key=lambda progress: progress.step)
        self.steps = [record.step for record in thinned(furthest.path, MOST_FRAMES)]
        # Pillow and NumPy let go of the GIL, so frames are packed while the next are drawn.
        self.packers = ThreadPoolExecutor(2, "film")

    @property
    def milliseconds_each(self) -> int:
        wanted = min(SHORTEST_MILLISECONDS // len(self.steps), 500)
        return FRAME_MILLISECONDS * max(wanted // FRAME_MILLISECONDS, 1)

    def shoot(self) -> Generator[int, None, None]:
        """Draws a frame at a time, and yields how many there are so far."""
        try:
            self.prepare(self.layer(Depth.STILL))
            for done, step in enumerate(self.steps, start=1):
                self.go_to(step)
                self.take(*self.moving_layers())
                yield done
        except GeneratorExit:
            self.packers.shutdown(cancel_futures=True)
            raise
        self.packers.shutdown()

    def go_to(self, step: int) -> None:
        progresses = [own.progress and _at(own.progress, step) for own in self.frame.models]
        self.canvas.show_moment(progresses, self._scale, is_last=step == self.steps[-1])

    def moving_layers(self) -> list[QImage]:
        return [self.layer(depth) for depth in Depth if depth is not Depth.STILL]

    def layer(self, depth: Depth) -> QImage:
        is_opaque, formats = depth is Depth.GROUND, QImage.Format
        kind = formats.Format_RGB32 if is_opaque else formats.Format_ARGB32_Premultiplied
        image, scale = QImage(*self.size, kind), self._scale
        image.fill(QColor(THEME.card if is_opaque else Qt.GlobalColor.transparent))
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(scale, scale)
            self.canvas.paint_depth(painter, scale, depth)
        return image

    @abstractmethod
    def prepare(self, still: QImage) -> None: ...

    @abstractmethod
    def take(self, ground: QImage, under: QImage, over: QImage) -> None: ...

    @abstractmethod
    def encoded(self) -> bytes:
        """The file, once every frame is shot. Any thread may ask for it."""


def _at(progress: Progress, step: int) -> Progress:
    records = progress.path
    return progress.at(next((r for r in reversed(records) if r.step <= step), records[0]))
