"""The layer of colour behind everything, and its key."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QLinearGradient, QPainter, QTransform

from playground.geometry import shading
from playground.geometry.field import decision_model, logit_field, with_a_logit_per_class
from playground.model.arrays import Floats
from playground.model.linear import LinearModel
from playground.scene.settings import Task
from playground.training.frame import Progress
from playground.ui.canvas.picture import Picture
from playground.ui.plotting.painting import (
    draw_grid_image,
    draw_plate,
    draw_segments,
    fill_rings,
    is_vector,
    pen,
)
from playground.ui.state.view_state import Shading
from playground.ui.style.sprite import sprite
from playground.ui.style.text import number
from playground.ui.style.theme import (
    THEME,
    mix,
    rgb,
    text_font,
    themed_cache,
    translucent,
    value_ramp,
)

REGION_STRENGTH, LOGIT_STRENGTH, SURFACE_STRENGTH = 0.32, 0.5, 0.55
HATCH_PIXELS = 10


def draw_shading(painter: QPainter, picture: Picture) -> None:
    progress, background = picture.progress, rgb(THEME.card)
    if (
        progress is None
        or picture.curve
        or (picture.classifier and picture.shading is Shading.NONE)
    ):
        return
    if picture.surface:
        values = logit_field(picture.surface, picture.view, picture.shading_cell).logits[0]
        ramp = background + SURFACE_STRENGTH * (value_ramp(256) - background)
        image = shading.value_image(values, picture.scene.value_range, ramp)
        draw_grid_image(painter, image, picture.area)
        return

    colours = [THEME.classes[index] for index in progress.problem.classes]
    deciding = decision_model(progress.model, picture.scene.settings.cut)
    if picture.shading is Shading.PROBABILITY:
        _draw_probabilities(painter, picture, progress, colours)
    else:
        strength = LOGIT_STRENGTH if picture.shading is Shading.LOGIT else REGION_STRENGTH
        fill = _fill_labels if picture.task is Task.MULTILABEL else _fill_regions
        fill(painter, picture, deciding, colours, strength)
    if picture.shading is Shading.LOGIT:
        logits = logit_field(deciding, picture.view, 2 * picture.shading_cell).logits
        winning = np.abs(logits[0]) if picture.task is Task.BINARY else logits.max(axis=0)
        veil = shading.logit_veil(winning / _logit_at_full_colour(picture), background)
        draw_grid_image(painter, veil, picture.area)
    if picture.task is Task.MULTILABEL and len(colours) > 1:
        field = logit_field(deciding, picture.view, picture.contour_cell)
        second_largest = np.partition(field.logits, -2, axis=0)[-2]
        _hatch(painter, picture, field.rings_above(second_largest, [0.0])[0])


def draw_colour_key(painter: QPainter, picture: Picture) -> None:
    """For values and for logits, in the bottom right corner."""
    cut, full = picture.scene.settings.cut, _logit_at_full_colour(picture)
    if picture.scene.is_surface:
        stops = [QColor(*colour) for colour in value_ramp(9).astype(int).tolist()]
        (low, high), name = picture.scene.value_range, "y"
    elif picture.classifier is None or picture.shading is not Shading.LOGIT:
        return
    elif picture.task is Task.BINARY:
        stops = [
            mix(THEME.card, c, LOGIT_STRENGTH)
            for c in (THEME.classes[0], THEME.card, THEME.classes[1])
        ]
        low, high, name = cut - full, cut + full, "z"
    else:
        stops = [QColor(THEME.card), mix(THEME.card, THEME.muted, LOGIT_STRENGTH)]
        low, high, name = cut, cut + full, "largest z"
    plate = QRectF(picture.view.width - 168, picture.view.height - 46, 160, 38)
    bar = plate.adjusted(8, 7, -8, -22)
    gradient = QLinearGradient(QPointF(bar.left(), 0), QPointF(bar.right(), 0))
    for index, colour in enumerate(stops):
        gradient.setColorAt(index / (len(stops) - 1), colour)
    draw_plate(painter, plate, 0.92)
    painter.fillRect(bar, gradient)
    painter.setFont(text_font(0.92))
    painter.setPen(QColor(THEME.ink))
    flag = Qt.AlignmentFlag
    texts = {flag.AlignLeft: number(low), flag.AlignHCenter: name, flag.AlignRight: number(high)}
    for side, text in texts.items():
        painter.drawText(plate.adjusted(8, 0, -8, -3), side | flag.AlignBottom, text)


def _logit_at_full_colour(picture: Picture) -> float:
    """Fixed for each loss, so that growing weights are seen to grow."""
    loss = picture.scene.settings.loss
    return 8.0 if loss.gives_probabilities else 1.0 if loss.smooth else 3.0


def _draw_probabilities(
    painter: QPainter, picture: Picture, progress: Progress, colours: list[str]
) -> None:
    model, blend = decision_model(progress.model, 0), shading.label_image
    if picture.task is not Task.MULTILABEL:
        model, blend = with_a_logit_per_class(model), shading.probability_image
    field = logit_field(model, picture.view, picture.shading_cell)
    image = blend(field, np.array([*map(rgb, colours)]), rgb(THEME.card))
    draw_grid_image(painter, image, picture.area)


def _fill_regions(
    painter: QPainter, picture: Picture, model: LinearModel, colours: list[str], strength: float
) -> None:
    pale = [mix(THEME.card, colour, strength) for colour in colours]
    tie_is_positive = picture.task is Task.BINARY and not model.weights.any()
    painter.fillRect(picture.area, pale[tie_is_positive])
    field = logit_field(with_a_logit_per_class(model), picture.view, picture.contour_cell)
    for rings, colour in zip(shading.region_outlines(field), pale[1:], strict=True):
        fill_rings(painter, rings, colour)


def _fill_labels(
    painter: QPainter, picture: Picture, model: LinearModel, colours: list[str], strength: float
) -> None:
    field = logit_field(model, picture.view, picture.contour_cell)
    for logits, colour in zip(field.logits, colours, strict=True):
        fill_rings(painter, field.rings_above(logits, [-1e-300])[0], translucent(colour, strength))


def _hatch(painter: QPainter, picture: Picture, rings: list[Floats]) -> None:
    if not is_vector(painter):
        fill_rings(painter, rings, _hatching(picture.pixel_ratio))
    elif rings:  # as lines, since Qt's SVG has neither textures nor nested clips
        draw_segments(
            painter,
            shading.hatch_segments(rings, HATCH_PIXELS),
            pen(translucent(THEME.card, 0.6), 1.6),
        )


@themed_cache
def _hatching(pixel_ratio: float) -> QBrush:
    def draw(painter: QPainter) -> None:
        painter.setPen(pen(translucent(THEME.card, 0.6), 1.6))
        for shift in (-side, 0, side):
            painter.drawLine(QPointF(shift - side, side), QPointF(shift + side, -side))

    side = 2 * round(HATCH_PIXELS * pixel_ratio / 2) / pixel_ratio  # whole pixels, so tiles join
    brush = QBrush(sprite(side - 1e-6, pixel_ratio, draw))
    brush.setTransform(QTransform.fromScale(1 / pixel_ratio, 1 / pixel_ratio))
    return brush
