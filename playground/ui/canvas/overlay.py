"""What lies over a picture: the probe and its readout, the brush and the hint."""

from datetime import datetime
from itertools import product

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPixmap

from playground.model.arrays import Floats
from playground.notation import number
from playground.scene.days import date_at
from playground.scene.view_options import Tool, Veil, ViewOptions
from playground.ui.artists.artist import Artist
from playground.ui.artists.kinds import shown_places
from playground.ui.artists.picture import Picture, Row
from playground.ui.plotting.markers import draw_marker
from playground.ui.plotting.painting import (
    draw_lines,
    draw_plate,
    kept_inside,
    pen,
    point,
    points_under,
)
from playground.ui.style.text import shorten
from playground.ui.style.theme import THEME, text_font, themed_cache, translucent

NARROW_PIXELS = 520
MARKER_INDENT = 16


def readout_rows(artist: Artist, pixel: Floats) -> list[Row]:
    """What the model makes of the place under the pointer."""
    scene, place = artist.scene, artist.view.to_data(pixel)
    # Enough digits to tell neighbouring pixels apart.
    in_pixels = np.abs(place / artist.view.units_per_pixel)
    digits = np.log10(np.maximum(in_pixels, 1)).astype(int) + 1
    x, y = map(number, np.where(in_pixels < 1e-6, 0, place), digits)
    shown = 1 if None in scene.inputs_on_axes else 2
    rows = [Row((f"x = {x}" if shown == 1 else f"x = ({x}, {y})",))]
    for axis, days in zip(scene.axes[:shown], place, strict=False):
        if (levels := scene.levels_of(axis)) and 0 <= round(days) < len(levels):
            rows.append(Row((shorten(levels[round(days)]),)))
        if (origin := scene.origin_of(axis)) and (
            date := date_at(datetime.fromisoformat(origin), days)
        ):
            rows.append(Row((date.date().isoformat(),)))
    if artist.picture.progress is None or artist.options.veil >= Veil.PANELS:
        return rows
    z = artist.model.with_weights(artist.progress.real.now.weights).logits(place)
    z[np.abs(z) < 1e-13 * np.abs(artist.model.weights).max()] = 0  # rounding, on a boundary
    return rows + artist.answers(z, digits[1]) if np.isfinite(z).all() else rows


def draw_brush(painter: QPainter, options: ViewOptions, pixel: Floats) -> None:
    if options.tool is not Tool.POINT:
        painter.setPen(pen(THEME.ink, 1.2, dashed=options.tool is Tool.SPRAY))
        painter.setBrush(translucent(THEME.card, 0.25))
        painter.drawEllipse(point(pixel), options.brush_radius, options.brush_radius)


def draw_probe(painter: QPainter, artist: Artist) -> None:
    """The marked place, with the model's answer beside it."""
    view, picture, is_upright = artist.view, artist.picture, None in artist.scene.inputs_on_axes
    if artist.options.probe is None:
        return
    pixel = view.to_pixels(artist.options.probe)
    if is_upright:
        pixel[1] = view.height / 2
    if not view.contains(pixel):
        return
    rows = readout_rows(artist, pixel)
    if is_upright:
        upright = np.array([[pixel[0], 0], [pixel[0], view.height]])
        draw_lines(painter, [upright], pen(THEME.accent, 1.4, dashed=True))
    pixel = artist.draw_probe(painter, pixel)
    if view.width < NARROW_PIXELS and artist.fixed_heights(artist.scene):
        rows = rows[:1]  # the curves say the rest, and a table would cover them
    elif view.width < NARROW_PIXELS:
        rows = [row.brief for row in rows]
    _draw_readout(painter, rows, _clearest_place(_plate_for(rows), pixel, picture))


def _clearest_place(plate: QRectF, pixel: Floats, picture: Picture) -> QRectF:
    """Beside the pixel or else in a corner: wherever it hides the fewest points."""
    places = shown_places(picture.scene)
    pixels = picture.view.to_pixels(places[:: len(places) // 500 + 1])
    corners = ((-1e5, -1e5), (1e5, 1e5), (-1e5, 1e5), (1e5, -1e5))
    offsets = ((12, 8), (-12 - plate.width(), 8), *corners)
    boxes = [kept_inside(plate.translated(*(pixel + offset)), picture.area) for offset in offsets]

    return min(boxes, key=lambda box: points_under(box, pixels) + 1000 * box.contains(point(pixel)))


class Invitation:
    """It remembers its place, which takes longer to find than a boundary takes to draw."""

    def __init__(self) -> None:
        self._placed_for: object = None
        self._corner = QPointF()

    def draw(self, painter: QPainter, picture: Picture, text: str) -> None:
        scene, pill = picture.scene, _pill(text, picture.view.width, picture.pixel_ratio)
        size = pill.deviceIndependentSize()
        if (wanted := (scene.points, scene.axes, picture.view, size)) != self._placed_for:
            self._placed_for, self._corner = wanted, hint_box(picture, size).topLeft()
        painter.drawPixmap(self._corner, pill)


def hint_box(picture: Picture, size: QSizeF) -> QRectF:
    """In the middle of an empty canvas, and else at the edge where it hides the fewest points."""
    view, places = picture.view, shown_places(picture.scene)
    pixels = view.to_pixels(places[:: len(places) // 500 + 1])
    centred = QRectF(QPointF(view.width - size.width(), view.height - size.height()) / 2, size)
    moves = product((0, -view.width, view.width), (view.height, -view.height))
    room = picture.area.adjusted(10, 10, -10, -10)
    boxes = (kept_inside(centred.translated(*move), room) for move in moves)
    return min(boxes, key=lambda box: points_under(box, pixels)) if len(places) else centred


@themed_cache
def _pill(text: str, room: float, pixel_ratio: float) -> QPixmap:
    needed = QFontMetricsF(text_font(bold=True)).horizontalAdvance(text)
    font = text_font(float(np.clip((room - 44) / needed, 0.6, 1.1)), bold=True)
    metrics = QFontMetricsF(font)
    box = QRectF(0, 0, metrics.horizontalAdvance(text) + 32, metrics.height() + 14)
    pill = QPixmap((box.size() * pixel_ratio).toSize())
    pill.setDevicePixelRatio(pixel_ratio)
    pill.fill(Qt.GlobalColor.transparent)
    with QPainter(pill) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(translucent(THEME.ink, 0.82))
        painter.drawRoundedRect(box, box.height() / 2, box.height() / 2)
        painter.setFont(font)
        painter.setPen(QColor(THEME.card))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
    return pill


def _column_widths(rows: list[Row]) -> list[float]:
    metrics = QFontMetricsF(text_font(bold=True))
    table = [row.cells for row in rows if row.marker is not None]
    return [max(map(metrics.horizontalAdvance, column)) + 10 for column in zip(*table, strict=True)]


def _plate_for(rows: list[Row]) -> QRectF:
    metrics = QFontMetricsF(text_font(bold=True))
    lone = max(metrics.horizontalAdvance(row.cells[0]) for row in rows if row.marker is None)
    widest = max(lone, MARKER_INDENT + sum(_column_widths(rows)) - 10)
    width = 20 * np.ceil(widest / 20)  # in steps, or it would quiver
    return QRectF(0, 0, width + 16, (metrics.height() + 2) * len(rows) + 10)


def _draw_readout(painter: QPainter, rows: list[Row], plate: QRectF) -> None:
    metrics, widths = QFontMetricsF(text_font(bold=True)), _column_widths(rows)
    line = metrics.height() + 2
    draw_plate(painter, plate, 0.9)
    for index, row in enumerate(rows):
        left, top = plate.left() + 8, plate.top() + 6 + line * index
        if row.marker is not None:
            centre = QPointF(left + 5, top + metrics.height() / 2)
            draw_marker(painter, centre, row.marker, THEME.classes[row.marker], 4.2)
            left += MARKER_INDENT
        painter.setFont(text_font(bold=row.bold))
        painter.setPen(QColor(THEME.ink))
        for column, cell in enumerate(row.cells):
            painter.drawText(QPointF(left + sum(widths[:column]), top + metrics.ascent()), cell)
