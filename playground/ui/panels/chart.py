"""A small plot in a panel. It picks its own ranges until the user moves them."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QAccessible, QColor, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QSizePolicy

from playground.model.arrays import Floats
from playground.scene.scene import Range
from playground.ui.plotting.cross import ARROWS, draw_crosshair
from playground.ui.plotting.key import ROW_PIXELS, Entry, draw_key
from playground.ui.plotting.painting import Labels
from playground.ui.plotting.plot import BEFORE_CLIPPING, Layer, Plot
from playground.ui.style.theme import SMALL_TEXT, THEME, text_font
from playground.ui.widgets.described import Described

FURTHEST_ZOOM, STRIDE_PIXELS, ON_TOP = 1e6, 8, 100
HOW_TO_PICK = "The arrow keys pick a place on it, finely with Shift."


class Chart(Described, Plot):
    """The wheel zooms, and a right-click goes back. A left drag pans, unless the chart `picks`.
    Then the arrow keys pick too, once Tab has reached it."""

    accessible_role = QAccessible.Role.Chart

    hovered = Signal(object)  # a pixel, or None
    picked = Signal(object, object)  # a pixel, and the drag that it is part of
    dropped = Signal()
    refit_asked = Signal()
    reshaped = Signal()  # for ranges that depend on the plotting area's shape

    def __init__(self, picks: bool = False, zooms: bool = True) -> None:
        super().__init__(widest_tick="0.0")
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        policy.setVerticalStretch(1)
        self.setSizePolicy(policy)
        self.setMinimumSize(120, 70)
        self.setAccessibleName("Chart")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if picks else Qt.FocusPolicy.NoFocus)
        self.board.set_margins(top=6, right=10)
        self.set_labels("", "")
        self.titles = ("", "")  # drawn inside, which leaves a low panel more height
        self.moved_by_user = False
        self._picks, self._zooms = picks, zooms
        self._home: tuple[Range, Range] = ((0, 1), (0, 1))
        self._drag: object = None
        self._panning_from: Floats | None = None
        self._is_reshaping = False
        self.view_box.sigResized.connect(self._reshape)
        self.marked: Callable[[], Floats | None] = lambda: None  # the place that picking moves
        self._key_pixel: Floats | None = None
        if picks:
            self.add_layer(self._draw_cross).setZValue(ON_TOP)

    def describe(self) -> str:
        """As its panel does."""
        owner = self.parentWidget()
        while owner and not isinstance(owner, Described):
            owner = owner.parentWidget()
        return f"{owner.describe() if owner else ''} {HOW_TO_PICK * self._picks}".strip()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(event.key() in ARROWS)
        if event.isAccepted():
            is_fine, view = event.modifiers() & Qt.KeyboardModifier.ShiftModifier, self.view
            stride = np.array(ARROWS[Qt.Key(event.key())]) * (1 if is_fine else STRIDE_PIXELS)
            self._key_pixel = np.clip(self._cross + stride, 0, (view.width, view.height))
            self.picked.emit(self._key_pixel, None)
            self.viewport().update()

    @property
    def _cross(self) -> Floats:
        view, place = self.view, self.marked()
        if place is not None:
            return view.to_pixels(place)
        middle = np.array([view.width, view.height]) / 2
        return middle if self._key_pixel is None else self._key_pixel

    def _draw_cross(self, painter: QPainter) -> None:
        if self.hasFocus():
            draw_crosshair(painter, self._cross)

    @property
    def is_dragged(self) -> bool:
        return self._drag is not None

    def suggest_ranges(self, x: Range, y: Range) -> None:
        if (x, y) != self._home:
            self._home = (x, y)
            if not self.moved_by_user:
                self.go_home()

    def go_home(self) -> None:
        self.moved_by_user = False
        if not self._is_reshaping:  # a new margin is a new shape, which could go on for ever
            self.reset_margin()
        self.view_box.setRange(xRange=self._home[0], yRange=self._home[1], padding=0)
        self.view_changed.emit()

    def _reshape(self) -> None:
        self._is_reshaping = True
        self.reshaped.emit()
        self._is_reshaping = False

    def add_key(
        self, entries: Callable[[], list[Entry]], spare: Callable[[], float] = float, rows: int = 1
    ) -> Layer:
        """Above the plot, with so many pixels left free at its right."""

        def draw(painter: QPainter) -> None:
            draw_key(painter, layer.boundingRect().adjusted(2, 1, -spare(), 0), entries())

        def place() -> None:
            layer.cover(QRectF(0, 0, self.board.rect().width(), rows * ROW_PIXELS + 1))

        layer = Layer(self.board, draw, cached=True)
        layer.setZValue(BEFORE_CLIPPING - 1)
        self.layers.append(layer)
        self.board.set_margins(top=rows * ROW_PIXELS + 8, right=14)
        self.board.geometryChanged.connect(place)
        return layer

    def draw_titles(
        self, painter: QPainter, lift: float = 0, titles: tuple[str, str] | None = None
    ) -> None:
        labels, view, colour = Labels(self.area), self.view, QColor(THEME.muted)
        corners = ((view.width, view.height - lift), (0, 0))
        for title, corner in zip(titles or self.titles, corners, strict=True):
            if title:
                labels.add(title, text_font(SMALL_TEXT), colour, np.array(corner))
        labels.draw(painter)

    def say(self, painter: QPainter, text: str) -> None:
        """Words in the middle, in place of a picture."""
        painter.setFont(text_font(SMALL_TEXT))
        painter.setPen(QColor(THEME.muted))
        flags = Qt.AlignmentFlag.AlignCenter.value | Qt.TextFlag.TextWordWrap.value
        painter.drawText(self.area.adjusted(8, 0, -8, 0), flags, text)

    def slide(self, pixels: Floats) -> None:
        if self._zooms:
            self.moved_by_user = True
            self.pan(pixels)

    def magnify(self, factor: float, pixel: Floats) -> None:
        view = self.view
        zoom = np.ptp(self._home[0]) / (view.right - view.left) * factor
        if self._zooms and 1 / FURTHEST_ZOOM < zoom < FURTHEST_ZOOM:
            self.moved_by_user = True
            self.view_box.scaleBy((1 / factor, 1 / factor), tuple(view.to_data(pixel)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        pixel = self.pixel_at(event.position())
        if event.button() is Qt.MouseButton.RightButton:
            self.go_home()
            self.refit_asked.emit()
        elif self._picks and event.button() is Qt.MouseButton.LeftButton:
            if self.view.contains(pixel):
                self._drag = object()
                self.picked.emit(pixel, self._drag)
        elif self._zooms:
            self._panning_from = pixel

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pixel, view = self.pixel_at(event.position()), self.view
        if self._drag is not None:
            self.picked.emit(np.clip(pixel, 0, (view.width, view.height)), self._drag)
        elif self._panning_from is not None:
            self.slide(pixel - self._panning_from)
            self._panning_from = pixel
        else:
            self.hovered.emit(pixel if view.contains(pixel) else None)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._drag = self._panning_from = None
        self.dropped.emit()

    def leaveEvent(self, event: QEvent) -> None:
        self.hovered.emit(None)
