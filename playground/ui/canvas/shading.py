"""The layer of colour behind everything."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath

from playground.geometry import shading
from playground.geometry.field import logit_field, with_a_logit_per_class
from playground.model.linear import LinearModel
from playground.ui.canvas.picture import Picture
from playground.ui.display import Shading
from playground.ui.painting import draw_grid_image, draw_plate, polygon
from playground.ui.theme import THEME, mix, rgb, text_font

REGION_STRENGTH, LOGIT_STRENGTH = 0.32, 0.5


def draw_shading(painter: QPainter, picture: Picture) -> None:
    progress, mode = picture.classifier, picture.options.shading
    if progress is None or mode is Shading.NONE:
        return
    colours = [THEME.classes[index] for index in progress.problem.classes]
    model = with_a_logit_per_class(progress.model)
    cell = 1.5 if picture.at_rest else 5.0
    if mode is Shading.PROBABILITY:
        field = logit_field(model, picture.view, cell)
        image = shading.probability_image(field, np.array([*map(rgb, colours)]), rgb(THEME.card))
        draw_grid_image(painter, image, picture.area)
        return

    if len(progress.model.weights) == 1 and not progress.model.weights.any():
        colours[0] = colours[1]  # z = 0 everywhere, which a binary model calls positive
    strength = LOGIT_STRENGTH if mode is Shading.LOGIT else REGION_STRENGTH
    _fill_regions(
        painter, picture, model, [mix(THEME.card, colour, strength) for colour in colours]
    )
    if mode is Shading.LOGIT:
        logits = logit_field(progress.model, picture.view, 2 * cell).logits
        winning = np.abs(logits[0]) if len(logits) == 1 else logits.max(axis=0)
        draw_grid_image(painter, shading.logit_veil(winning, rgb(THEME.card)), picture.area)


def draw_logit_scale(painter: QPainter, picture: Picture) -> None:
    """The key to logit shading, in the bottom right corner."""
    progress = picture.classifier
    if progress is None or picture.options.shading is not Shading.LOGIT:
        return
    full = f"{shading.LOGIT_AT_FULL_COLOUR:g}"
    if len(progress.model.weights) == 1:
        stops, texts = (
            [THEME.classes[0], THEME.card, THEME.classes[1]],
            [f"−{full}", "z", f"+{full}"],
        )
    else:
        stops, texts = [THEME.card, THEME.muted], ["0", "largest z", full]
    plate = QRectF(picture.view.width - 160, picture.view.height - 46, 152, 38)
    bar = plate.adjusted(8, 7, -8, -22)
    gradient = QLinearGradient(QPointF(bar.left(), 0), QPointF(bar.right(), 0))
    for index, colour in enumerate(stops):
        gradient.setColorAt(index / (len(stops) - 1), mix(THEME.card, colour, LOGIT_STRENGTH))
    draw_plate(painter, plate, 0.92)
    painter.fillRect(bar, gradient)
    painter.setFont(text_font(0.92))
    painter.setPen(QColor(THEME.ink))
    flag = Qt.AlignmentFlag
    for text, side in zip(texts, (flag.AlignLeft, flag.AlignHCenter, flag.AlignRight), strict=True):
        painter.drawText(plate.adjusted(8, 0, -8, -3), side | flag.AlignBottom, text)


def _fill_regions(
    painter: QPainter, picture: Picture, model: LinearModel, colours: list[QColor]
) -> None:
    field = logit_field(model, picture.view, picture.contour_cell)
    painter.fillRect(picture.area, colours[0])
    for rings, colour in zip(shading.region_outlines(field), colours[1:], strict=True):
        path = QPainterPath()
        for ring in rings:
            path.addPolygon(polygon(ring))
        painter.fillPath(path, colour)
