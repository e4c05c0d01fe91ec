"""A pyqtgraph plot whose contents are layers painted in pixels."""

from collections.abc import Callable, Sequence
from datetime import datetime
from html import escape
from math import ceil

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QFontMetrics,
    QInputDevice,
    QKeyEvent,
    QNativeGestureEvent,
    QPainter,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QGraphicsGridLayout, QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from playground.geometry.date_ticks import date_ticks
from playground.geometry.snapping import round_up
from playground.geometry.viewport import Viewport
from playground.model.arrays import Floats
from playground.notation import SCREEN, number, power_of_ten
from playground.ui.plotting.painting import guarded, pen
from playground.ui.style.theme import SMALL_TEXT, THEME, text_font

CACHE, NO_CACHE = QGraphicsItem.CacheMode.DeviceCoordinateCache, QGraphicsItem.CacheMode.NoCache
BEFORE_CLIPPING = -1000  # what lies outside the plot is drawn first, or an SVG would clip it away


class Axis(pg.AxisItem):
    def __init__(self, side: str) -> None:
        super().__init__(side, maxTickLength=4)
        self.enableAutoSIPrefix(False)
        self.powers_of_ten = False  # whether the values are logarithms
        self.whole_numbers = False
        self.lowest_tick = -np.inf
        self.day_zero: datetime | None = None  # set when the values count days
        self.levels: Sequence[str] = ()  # set when the values are a category's
        self.named_ticks: dict[float, str] = {}  # set when the values are not evenly spaced
        self.setStyle(
            tickFont=text_font(SMALL_TEXT), maxTickLevel=0, tickAlpha=255, tickTextOffset=4
        )
        self.setStyle(hideOverlappingLabels=False)  # or those at the ends would go
        self.take_colours()
        self.label.setFont(text_font())
        self.setCacheMode(CACHE)

    def take_colours(self) -> None:
        self.setPen(pen(THEME.outline))
        self.setTickPen(pen(THEME.muted))
        self.setTextPen(pen(THEME.muted))

    def resizeEvent(self, event: object = None) -> None:
        super().resizeEvent(event)
        if self.label:  # pyqtgraph puts it so far out that some letters are cut
            self.label.moveBy(*((3, 0) if self.orientation == "left" else (0, -2)))

    def boundingRect(self) -> QRectF:
        """With room for the labels at its ends. pyqtgraph's own is slow."""
        sideways, upright = (15, 0) if self.orientation == "bottom" else (0, 15)
        return self.rect().adjusted(-sideways, -upright, sideways, upright)

    def drawPicture(self, painter: QPainter, *specs: object) -> None:
        super().drawPicture(painter, *specs)
        if self.scene():  # in an SVG its clip would otherwise stay on, for whatever comes next
            painter.setClipRect(self.mapRectFromScene(self.scene().sceneRect()))

    def _room_for(self, label_pixels: int) -> int:
        across = self.orientation == "bottom"
        room = self.size().width() / label_pixels if across else self.size().height() / 50
        return max(int(room), 2)

    def tickSpacing(self, low: float, high: float, pixels: float) -> list[tuple[float, float]]:
        """The smallest of 1, 2, 5, 10, … that leaves the labels room."""
        if not 0 < high - low < np.inf:
            return []
        # Its own length, because `pixels` counts any magnification too.
        pixels = self.size().width() if self.orientation == "bottom" else self.size().height()
        digits = np.log10(max(abs(low), abs(high)) / (high - low) + 1) + 4  # of a label, at most
        across = max(min(45 + pixels / 14, 80), 10 * digits)
        across = 42 if self.powers_of_ten else across
        room = across if self.orientation == "bottom" else 22 + pixels / 19
        least = (high - low) * room / max(pixels, 2 * room)
        if self.whole_numbers or self.powers_of_ten:
            least = max(least, 1)
        return [(round_up(least, (1, 2, 5) if 1 <= least < 10 else (1, 2, 2.5, 5)), 0)]

    def tickValues(self, low: float, high: float, pixels: float) -> list[tuple[float, list[float]]]:
        if self.named_ticks:
            return [(1.0, [*self.named_ticks])]
        if self.levels:
            shown = [float(n) for n in range(len(self.levels)) if low <= n <= high]
            room = self._room_for(8 * max(map(len, self.levels)) + 10)
            return [(1.0, shown[:: ceil(len(shown) / room) or 1])]
        if self.day_zero and (dates := date_ticks(self.day_zero, low, high, self._room_for(95))):
            return [(1.0, list(dates))]
        ticks = super().tickValues(low, high, pixels)
        return [(gap, [at for at in values if at >= self.lowest_tick]) for gap, values in ticks]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        if self.named_ticks:
            return [self.named_ticks.get(value, "") for value in values]
        if self.levels:
            return [self.levels[round(value)] for value in values]
        if self.day_zero and (dates := date_ticks(self.day_zero, *self.range, self._room_for(95))):
            return [dates.get(value, "") for value in values]
        if self.powers_of_ten:
            return [number(10.0**v) if abs(v) <= 3 else power_of_ten(round(v)) for v in values]
        largest = max(map(abs, values), default=0)
        if spacing >= 2e4 or (spacing < 1e-3 and largest < 1e-2):
            digits = int(np.log10(max(largest / spacing, 1))) + 2
            labels = [f"{round(value / spacing) * spacing:.{digits}g}" for value in values]
        else:
            written = np.format_float_positional(spacing, 3, fractional=False)
            decimals = len(written.rstrip("0").partition(".")[2])
            labels = [f"{round(value, decimals) + 0.0:.{decimals}f}" for value in values]
        return list(map(SCREEN.figure, labels))


class Layer(QGraphicsItem):
    """Covers the plotting area, and calls `draw` with a painter whose units are pixels."""

    def __init__(
        self, parent: pg.GraphicsWidget, draw: Callable[[QPainter], None], cached: bool = False
    ) -> None:
        super().__init__(parent)
        self._draw = draw
        self._area = parent.rect()
        self.set_cached(cached)

    def set_cached(self, cached: bool) -> None:
        self.setCacheMode(CACHE if cached else NO_CACHE)

    def cover(self, area: QRectF) -> None:
        self.prepareGeometryChange()
        self._area = area
        self.update()

    def boundingRect(self) -> QRectF:
        return self._area

    @guarded
    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._draw(painter)


class Board(pg.GraphicsWidget):
    """The plotting area with its two axes. pyqtgraph's PlotItem would also build a menu, a title
    and two more axes, which takes longer than all the rest of a plot."""

    def __init__(self, area: pg.ViewBox, bottom: Axis, left: Axis) -> None:
        super().__init__()
        self.grid = QGraphicsGridLayout(self)
        self.set_margins(top=8, right=20)
        self.grid.setSpacing(0)
        self.grid.addItem(area, 0, 1)
        for axis, cell in ((bottom, (1, 1)), (left, (0, 0))):
            axis.linkToView(area)
            axis.setZValue(BEFORE_CLIPPING)
            self.grid.addItem(axis, *cell)
        for bare in (self, area):
            bare.setFlag(QGraphicsItem.GraphicsItemFlag.ItemHasNoContents)

    def set_margins(self, top: float, right: float, bottom: float = 0) -> None:
        self.margins = top, right, bottom
        self.grid.setContentsMargins(0, top, right, bottom)


class Plot(pg.GraphicsView):
    """The axes move only when told to, and never rescale to what is drawn."""

    view_changed = Signal()

    def __init__(self, widest_tick: str = "−0.00") -> None:
        self.magnification = 1.0
        self.shows_vertical_axis = True
        self._export_ratio: float | None = None
        super().__init__(background=THEME.card)
        self.setCacheMode(self.CacheModeFlag.CacheNone)  # filling is quicker than copying
        self.view_box = pg.ViewBox(enableMouse=False, enableMenu=False, defaultPadding=0)
        self.view_box.disableAutoRange()
        self.setAcceptDrops(False)  # a dropped file is the window's
        self.viewport().setAcceptDrops(False)
        self.viewport().setAccessibleName("Plot")
        self.axes = {side: Axis(side) for side in ("bottom", "left")}
        self.board = Board(self.view_box, **self.axes)
        self.setCentralItem(self.board)
        self.layers: list[Layer] = []
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # no fill beneath it
        # Fixed sizes, or a longer tick label would shift the plot under the pointer.
        metrics = QFontMetrics(text_font())
        self._usual_tick_width = metrics.horizontalAdvance(widest_tick)
        self.reset_margin()
        self.view_box.sigRangeChanged.connect(self._view_moved)
        self.view_box.sigResized.connect(self._view_moved)

    def reset_margin(self) -> None:
        self._tick_width = 0
        self._make_room_for_ticks(self._usual_tick_width)

    def adopt_appearance(self, scale: float) -> None:
        """Draw everything at this size, text and lines too."""
        self.magnification = scale
        self.setBackground(THEME.card)
        for axis in self.axes.values():
            axis.take_colours()
        for layer in self.layers:
            layer.update()
        self.resizeEvent(None)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        if not self.closed:
            size = self.size().toSizeF() / self.magnification
            self.setRange(QRectF(QPointF(), size), padding=0, disableAutoPixel=False)

    def updateMatrix(self, propagate: bool = True) -> None:
        self.setSceneRect(self.range)
        self.setTransform(QTransform.fromScale(self.magnification, self.magnification))

    @property
    def pixel_ratio(self) -> float:
        """Device pixels to one of the layers' pixels."""
        return (self._export_ratio or self.devicePixelRatioF()) * self.magnification

    def paint_for_export(self, painter: QPainter, pixel_ratio: float) -> None:
        """At the widget's size, and afresh: a cache would put pixels into a vector file."""
        cached = [item for item in self.scene().items() if item.cacheMode() != NO_CACHE]
        self._export_ratio = pixel_ratio
        try:
            for item in cached:
                item.setCacheMode(NO_CACHE)
            self.prepare_export()
            self.scene().prepareForPaint()
            self.scene().render(painter, QRectF(self.rect()), self.range)
        finally:
            self._export_ratio = None
            for item in cached:
                item.setCacheMode(CACHE)

    def prepare_export(self) -> None:
        """Called just before painting for export."""

    def getViewBox(self) -> pg.ViewBox:
        return self.view_box

    def add_layer(self, draw: Callable[[QPainter], None], cached: bool = False) -> Layer:
        """Put a layer on top. A cached one is drawn again only after its own update()."""
        self.layers.append(Layer(self.view_box, draw, cached))
        self.layers[-1].setZValue(len(self.layers))
        return self.layers[-1]

    def set_labels(self, horizontal: str, vertical: str) -> None:
        for axis, text in zip(self.axes.values(), (horizontal, vertical), strict=True):
            if axis.labelText != escape(text):
                axis.setLabel(escape(text) or None, color=THEME.muted)
        if self.axes["left"].style["showValues"] != self.shows_vertical_axis:
            self.axes["left"].setStyle(showValues=self.shows_vertical_axis)
        line = QFontMetrics(text_font()).height()
        self.axes["bottom"].setHeight(2 * line + 10 if horizontal else line + 7)
        width, self._tick_width = self._tick_width, 0
        self._make_room_for_ticks(width)

    @property
    def area(self) -> QRectF:
        return self.view_box.rect()

    @property
    def view(self) -> Viewport:
        (left, right), (bottom, top) = self.view_box.viewRange()
        area = self.area
        return Viewport(left, right, bottom, top, max(area.width(), 1), max(area.height(), 1))

    def pixel_at(self, widget_position: QPointF) -> Floats:
        in_scene = self.viewportTransform().inverted()[0].map(widget_position)
        inside = self.view_box.mapFromScene(in_scene)
        return np.array([inside.x(), inside.y()])

    def pan(self, pixels: Floats) -> None:
        self.view_box.translateBy(tuple(-pixels * self.view.units_per_pixel))

    def slide(self, pixels: Floats) -> None:
        """What two fingers do when they move together."""

    def magnify(self, factor: float, pixel: Floats) -> None:
        """What the wheel does, and a pinch."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Windows sends a trackpad's pinch as the wheel with Ctrl, and its scroll as the wheel."""
        is_trackpad = event.deviceType() is QInputDevice.DeviceType.TouchPad
        scrolls = is_trackpad or event.phase() is not Qt.ScrollPhase.NoScrollPhase
        turn, zooms = event.angleDelta(), event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if (scrolls or turn.x()) and not zooms:
            shift = turn / 2 if event.pixelDelta().isNull() else event.pixelDelta()
            self.slide(np.array([shift.x(), shift.y()]) / self.magnification)
        elif turn.y():
            self.magnify(1.0015 ** turn.y(), self.pixel_at(event.position()))

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QNativeGestureEvent):
            return super().viewportEvent(event)
        if event.gestureType() is Qt.NativeGestureType.ZoomNativeGesture:
            self.magnify(max(1 + event.value(), 0.1), self.pixel_at(event.position()))
        elif event.gestureType() is Qt.NativeGestureType.PanNativeGesture:
            self.slide(np.array([event.delta().x(), event.delta().y()]) / self.magnification)
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()  # the window's keys work wherever a plot has the focus

    def _make_room_for_ticks(self, width: int) -> None:
        """The margin only grows: under equal axes, shrinking it could change the ticks back."""
        if width > self._tick_width:
            self._tick_width = width
            axis = self.axes["left"]
            title = QFontMetrics(text_font()).height() if axis.labelText else 0
            axis.setWidth(width + 10 + title if self.shows_vertical_axis else 10)

    def _view_moved(self) -> None:
        view, axis = self.view, self.axes["left"]
        metrics = QFontMetrics(text_font(SMALL_TEXT))
        for spacing, values in axis.tickValues(view.bottom, view.top, view.height):
            labels = axis.tickStrings(values, 1, spacing)
            self._make_room_for_ticks(max(map(metrics.horizontalAdvance, labels), default=0))
        for layer in self.layers:
            if layer.parentItem() is self.view_box:
                layer.cover(self.area)
        self.view_changed.emit()
