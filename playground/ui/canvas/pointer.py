"""The layer that follows the pointer: the readout, the regression tangent and the brush."""

from datetime import datetime
from typing import NamedTuple, cast

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from playground.geometry.curve import tangent_at
from playground.geometry.date_ticks import date_at
from playground.geometry.layout import shown_places
from playground.geometry.vectors import Arrow
from playground.model.arrays import Floats
from playground.model.linear import LinearModel
from playground.scene.settings import Task
from playground.training.frame import Progress
from playground.ui.canvas.picture import Picture
from playground.ui.canvas.vectors import Mark, draw_vectors
from playground.ui.plotting.markers import draw_marker
from playground.ui.plotting.painting import (
    draw_label,
    draw_lines,
    draw_plate,
    kept_inside,
    label_box,
    pen,
    point,
)
from playground.ui.state.view_state import Tool
from playground.ui.style.text import number, shorten, subscript
from playground.ui.style.theme import THEME, text_font, translucent

PROBE_SHAPE = 7
NARROW_PIXELS = 520
MARKER_INDENT = 16


class Row(NamedTuple):
    cells: tuple[str, ...]
    marker: int | None = None
    bold: bool = False


def readout_rows(picture: Picture, pixel: Floats) -> list[Row]:
    """What the model makes of the place under the pointer."""
    view, scene, progress = picture.view, picture.scene, picture.progress
    position = view.to_data(pixel)
    # Enough digits to tell neighbouring pixels apart.
    digits = np.log10(np.maximum(np.abs(position / view.units_per_pixel), 1)).astype(int) + 1
    x, y = map(
        number, np.where(np.abs(position / view.units_per_pixel) < 1e-6, 0, position), digits
    )
    rows = [Row((f"x = {x}" if scene.settings.inputs == 1 else f"x = ({x}, {y})",))]
    for origin, days in zip(scene.date_origins[: scene.settings.inputs], position, strict=False):
        if origin and (date := date_at(datetime.fromisoformat(origin), days)):
            rows.append(Row((date.date().isoformat(),)))
    if progress is None:
        return rows
    z = progress.model.logits(position[: scene.settings.inputs, None])
    z[np.abs(z) < 1e-13 * np.abs(progress.model.weights).max()] = 0  # rounding, on a boundary
    if picture.task is Task.REGRESSION:
        return [*rows, Row((f"y = {number(z[0, 0], max(digits[1], 3))}",), bold=True)]
    return rows + _class_rows(progress, z) if np.isfinite(z).all() else rows


def _class_rows(progress: Progress, z: Floats) -> list[Row]:
    problem, settings = progress.problem, progress.scene.settings
    y, chosen = settings.loss.predict(z)[:, 0], problem.choices(z, settings.cut)[:, 0]
    rows = []
    if binary := problem.task is Task.BINARY:
        rows.append(Row((f"z = {number(z[0, 0])}",)))
        steepness = (
            np.linalg.norm(progress.model.user_weights()[0, 1:]) if problem.degree == 1 else 0
        )
        if steepness:
            rows.append(Row((f"distance {number((z[0, 0] - settings.cut) / steepness)}",)))
        y, chosen = np.array([1 - y[0], y[0]]), np.array([not chosen[0], chosen[0]])
    for index, point_class in enumerate(problem.classes):
        name = shorten(progress.scene.class_names[point_class], 16)
        logit = [] if binary else [f"z{subscript(point_class + 1)} = {number(z[index, 0])}"]
        probability = [f"P = {y[index]:.3f}"] if settings.loss.gives_probabilities else []
        if probability or chosen[index]:
            rows.append(Row((name, *logit, *probability), point_class, bold=bool(chosen[index])))
    return rows


def draw_pointer(
    painter: QPainter, picture: Picture, pixel: Floats | None, reads_out: bool
) -> None:
    if pixel is None:
        return
    if picture.options.tool is not Tool.POINT:
        radius = picture.options.brush_radius
        painter.setPen(pen(THEME.ink, 1.2, dashed=picture.options.tool is Tool.SPRAY))
        painter.setBrush(translucent(THEME.card, 0.25))
        painter.drawEllipse(point(pixel), radius, radius)
    if not reads_out:
        return
    if picture.curve and picture.options.vectors:
        _draw_tangent(painter, picture, picture.curve, pixel)
    if picture.surface and picture.options.vectors:
        _draw_uphill(painter, picture, picture.surface, pixel)
    rows = readout_rows(picture, pixel)
    plate = _plate_for(rows).translated(8, 8)  # out of the way of clicking
    if plate.adjusted(-8, -8, 30, 30).contains(point(pixel)):
        plate.moveBottom(picture.view.height - 8)
    _draw_readout(painter, rows, plate)


def draw_probe(painter: QPainter, picture: Picture) -> None:
    """The marked place, with the model's answer beside it."""
    view, probe = picture.view, picture.options.probe
    if probe is None:
        return
    pixel = view.to_pixels(probe)
    if picture.scene.settings.inputs == 1:
        pixel[1] = view.height / 2
    if not view.contains(pixel):
        return
    rows = readout_rows(picture, pixel)
    if picture.scene.settings.inputs == 1:
        upright = np.array([[pixel[0], 0], [pixel[0], view.height]])
        draw_lines(painter, [upright], pen(THEME.accent, 1.4, dashed=True))
    if picture.curve:
        pixel[1] = np.clip(np.nan_to_num(tangent_at(picture.curve, probe[0], view)[0][1]), -9, 9999)
    if not picture.scene.is_along_axis:
        draw_marker(painter, point(pixel), PROBE_SHAPE, THEME.accent, 6.5)
    if view.width < NARROW_PIXELS and picture.scene.is_along_axis:
        rows = rows[:1]  # the curves say the rest, and a table would cover them
    elif view.width < NARROW_PIXELS:  # the logits' column goes
        rows = [row._replace(cells=row.cells[::2]) if len(row.cells) == 3 else row for row in rows]
    _draw_readout(painter, rows, _clearest_place(_plate_for(rows), pixel, picture))


def _clearest_place(plate: QRectF, pixel: Floats, picture: Picture) -> QRectF:
    """Beside the pixel or else in a corner: wherever it hides the fewest points."""
    places = shown_places(picture.scene)
    pixels = picture.view.to_pixels(places[:: len(places) // 500 + 1])
    offsets = (
        (12, 8),
        (-12 - plate.width(), 8),
        (-1e5, -1e5),
        (1e5, 1e5),
        (-1e5, 1e5),
        (1e5, -1e5),
    )
    boxes = [kept_inside(plate.translated(*(pixel + offset)), picture.area) for offset in offsets]

    def hidden(box: QRectF) -> int:
        left, top, right, bottom = cast(tuple[float, ...], box.adjusted(-4, -4, 4, 4).getCoords())
        inside = (pixels >= (left, top)) & (pixels <= (right, bottom))
        return int(inside.all(axis=1).sum()) + 1000 * box.contains(point(pixel))

    return min(boxes, key=hidden)


def draw_crosshair(painter: QPainter, pixel: Floats) -> None:
    """The keyboard's pointer."""
    arms = [pixel + np.outer([4, 14], way) for way in ((1, 0), (-1, 0), (0, 1), (0, -1))]
    draw_lines(painter, arms, pen(THEME.card, 4.5))
    draw_lines(painter, arms, pen(THEME.ink, 2))


def _draw_uphill(painter: QPainter, picture: Picture, surface: LinearModel, pixel: Floats) -> None:
    """The tangent to the contour through the pointer, and the gradient across it."""
    view = picture.view
    gradient = surface.slopes(view.to_data(pixel)[:, None])[:, 0, 0] * view.units_per_pixel
    steepness = float(np.hypot(*gradient))
    if 0 < steepness < np.inf:
        rise = steepness * view.width / np.ptp(picture.scene.value_range)
        arrow = Arrow(pixel, gradient / steepness, rise / (rise + 1), 0)
        name = "w" if surface.degree == 1 and view.has_equal_axes else "∇y"
        draw_vectors(painter, picture, Mark(arrow, 14, 90, 28, 2.8, QColor(THEME.accent), name, 0))


def draw_hint(painter: QPainter, picture: Picture, text: str) -> None:
    needed = QFontMetricsF(text_font(bold=True)).horizontalAdvance(text)
    font = text_font(float(np.clip((picture.view.width - 44) / needed, 0.6, 1.1)), bold=True)
    metrics = QFontMetricsF(font)
    box = QRectF(0, 0, metrics.horizontalAdvance(text) + 32, metrics.height() + 14)
    height = picture.view.height
    box.moveCenter(
        QPointF(picture.view.width / 2, height - 30 if len(picture.scene.points) else height / 2)
    )
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(translucent(THEME.ink, 0.82))
    painter.drawRoundedRect(box, box.height() / 2, box.height() / 2)
    painter.setFont(font)
    painter.setPen(QColor(THEME.card))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


def _draw_tangent(painter: QPainter, picture: Picture, curve: LinearModel, pixel: Floats) -> None:
    touch, direction, slope = tangent_at(curve, picture.view.to_data(pixel)[0], picture.view)
    if not (picture.view.contains(touch) and np.isfinite(direction).all()):
        return
    colour, font = QColor(THEME.accent), text_font(bold=True)
    draw_lines(painter, [touch + np.outer([-70, 70], direction)], pen(colour, 3))
    draw_marker(painter, point(touch), 0, THEME.accent, 4.5)
    text, above = f"slope {number(slope)}", np.array([direction[1], -direction[0]])
    box = label_box(text, font, touch + 14 * above, above)
    draw_label(painter, kept_inside(box, picture.area), text, font, colour)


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
