"""The layer of tangents and arrows."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QFont, QPainter

from playground.geometry.vectors import Arrow, boundary_arrows, class_arrows
from playground.model.arrays import Floats
from playground.training.frame import Progress
from playground.ui.canvas.picture import Picture
from playground.ui.painting import draw_arrow, draw_label, draw_lines, kept_inside, label_box, pen
from playground.ui.text import subscript
from playground.ui.theme import THEME, mix, text_font

MOST_LABELLED_PAIRS = 3


class Labels:
    """Collects labels, and leaves out any that would cover an earlier one."""

    def __init__(self, area: QRectF) -> None:
        self._area = area
        self.placed: list[tuple[QRectF, str, QFont, QColor]] = []

    def add(
        self, text: str, font: QFont, colour: QColor, beside: Floats, direction: Floats
    ) -> None:
        box = kept_inside(label_box(text, font, beside, direction), self._area)
        if not any(box.intersects(other[0]) for other in self.placed):
            self.placed.append((box, text, font, colour))


def gradient_name(picture: Picture, progress: Progress) -> str:
    """The arrow is w itself only for a flat logit seen through equal axes."""
    return "w" if progress.model.degree == 1 and picture.view.has_equal_axes else "∇z"


def draw_vectors(painter: QPainter, picture: Picture) -> None:
    progress = picture.classifier
    if progress is None or not picture.options.vectors:
        return
    name, labels = gradient_name(picture, progress), Labels(picture.area)
    pairs = boundary_arrows(progress.model, picture.boundaries, picture.view)
    if len(progress.model.weights) == 1:
        _draw_binary(painter, picture, pairs, name, labels)
    else:
        tips = [_draw_pair(painter, pair, 12 + 22 * pair.strength, 14, 1.6) for pair in pairs]
        names = [name + subscript(index + 1) for index in progress.problem.classes]
        _draw_class_arrows(painter, picture, progress, names, labels)
        if len(pairs) <= MOST_LABELLED_PAIRS:
            for pair, tip in zip(pairs, tips, strict=True):
                text = f"{names[pair.toward]} − {names[pair.away_from or 0]}"
                labels.add(text, text_font(0.92), QColor(THEME.accent), tip, pair.direction)
    for label in labels.placed:
        draw_label(painter, *label)


def _draw_binary(
    painter: QPainter, picture: Picture, pairs: list[Arrow], name: str, labels: Labels
) -> None:
    reach = _longest_arrow(picture) * (1 if len(pairs) == 1 else 0.6)
    tangent_reach = 38 if len(pairs) == 1 else 28
    colour = QColor(THEME.accent)
    for pair in pairs:
        tip = _draw_pair(painter, pair, 14 + reach * pair.strength, tangent_reach, 2.8)
        labels.add(name, text_font(1.15, bold=True), colour, tip, pair.direction)
    for pair in pairs[:1]:
        labels.add(
            "tangent", text_font(0.92), colour, pair.base - 3 * pair.direction, -pair.direction
        )


def _draw_pair(
    painter: QPainter, pair: Arrow, length: float, tangent_reach: float, width: float
) -> Floats:
    """A tangent, the arrow at right angles to it, and the mark that says so. Returns the tip."""
    along, out, colour = pair.tangent, pair.direction, QColor(THEME.accent)
    tangent = pair.base + np.outer([-tangent_reach, tangent_reach], along)
    draw_lines(painter, [tangent], pen(THEME.card, width + 3))
    draw_lines(painter, [tangent], pen(colour, width + 0.8))
    corner = pair.base + (3 + 2.4 * width) * np.array([along, along + out, out])
    draw_lines(painter, [corner], pen(colour))
    tip = pair.base + length * out
    draw_arrow(painter, pair.base, tip, colour, width)
    return tip


def _draw_class_arrows(
    painter: QPainter, picture: Picture, progress: Progress, names: list[str], labels: Labels
) -> None:
    problem = progress.problem
    for arrow in class_arrows(progress.model, picture.boundaries, problem.centres, picture.view):
        if picture.view.contains(arrow.base):
            colour = mix(THEME.classes[problem.classes[arrow.toward]], THEME.ink, 0.25)
            tip = arrow.base + _longest_arrow(picture) * arrow.strength * arrow.direction
            draw_arrow(painter, arrow.base, tip, colour, 3.6)
            labels.add(
                names[arrow.toward], text_font(1.15, bold=True), colour, tip, arrow.direction
            )


def _longest_arrow(picture: Picture) -> float:
    return 0.24 * min(picture.view.width, picture.view.height)
