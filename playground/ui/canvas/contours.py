"""The layer of contours: of probability, or of a regression surface. It also names regions."""

import numpy as np
from PySide6.QtGui import QColor, QPainter

from playground.geometry.field import Field, decision_model, logit_field
from playground.geometry.layout import shown_places
from playground.geometry.shading import contested_regions
from playground.model.arrays import Floats
from playground.scene.settings import Task
from playground.training.frame import Progress
from playground.ui.canvas.picture import Picture
from playground.ui.plotting.painting import Labels, draw_lines, pen
from playground.ui.state.view_state import Shading
from playground.ui.style.text import number, shorten
from playground.ui.style.theme import THEME, mix, text_font

PROBABILITIES = {
    Task.BINARY: (0.1, 0.25, 0.5, 0.75, 0.9),
    Task.MULTICLASS: (0.5, 0.75, 0.9),
    Task.MULTILABEL: (0.1, 0.9),
}
SHORTEST_LABELLED_PIXELS = 90


def value_levels(picture: Picture) -> Floats:
    """Round values, about eight across the colour scale and as many beyond each end."""
    low, high = picture.scene.value_range
    power = 10 ** np.floor(np.log10((high - low) / 8))
    spacing = next(step * power for step in (1, 2, 2.5, 5, 10) if step * power >= (high - low) / 8)
    return spacing * (round((low + high) / 2 / spacing) + np.arange(-8, 9))


def draw_contours(painter: QPainter, picture: Picture) -> None:
    progress, labels = picture.progress, Labels(picture.area)
    if progress is None or picture.curve:
        return
    if picture.surface:
        field = logit_field(picture.surface, picture.view, 2 * picture.contour_cell)
        levels = {level: number(level, 6) for level in value_levels(picture)}
        _draw_levels(painter, labels, field, field.logits[0], levels, QColor(THEME.ink))
    elif picture.options.contours and picture.scene.settings.loss.gives_probabilities:
        _draw_probabilities(painter, picture, progress, labels)
    if picture.task is Task.MULTILABEL and picture.shading is not Shading.NONE:
        _name_regions(picture, progress, labels)
    labels.draw(painter)


def _draw_probabilities(
    painter: QPainter, picture: Picture, progress: Progress, labels: Labels
) -> None:
    field = logit_field(decision_model(progress.model, 0), picture.view, 1.5 * picture.contour_cell)
    levels = {float(np.log(p / (1 - p))): number(p) for p in PROBABILITIES[picture.task]}
    if picture.task is Task.BINARY and picture.options.boundaries:
        levels.pop(picture.scene.settings.cut, None)  # the boundary is that contour
    for row, point_class in enumerate(progress.problem.output_classes):
        log_odds = field.logits[row]  # smoother to trace than the probability itself
        if picture.task is Task.MULTICLASS:
            others = np.delete(field.logits, row, axis=0)
            largest = others.max(axis=0)
            log_odds = log_odds - largest - np.log(np.exp(others - largest).sum(axis=0))
        darkening = 0.8 if picture.task is Task.BINARY else 0.3
        colour = mix(THEME.classes[point_class], THEME.ink, darkening)
        _draw_levels(painter, labels, field, log_odds, levels, colour)


def _draw_levels(
    painter: QPainter,
    labels: Labels,
    field: Field,
    values: Floats,
    levels: dict[float, str],
    colour: QColor,
) -> None:
    for text, lines in zip(levels.values(), field.lines_at(values, levels), strict=True):
        draw_lines(painter, lines, pen(colour, 0.9))
        for line in lines:
            if np.ptp(line, axis=0).max() > SHORTEST_LABELLED_PIXELS:
                # Toward the upper end, which leaves the middle to the arrows.
                downward = line if line[0, 1] <= line[-1, 1] else line[::-1]
                labels.add(text, text_font(0.87), colour, downward[len(line) // 6])


def _name_regions(picture: Picture, progress: Progress, labels: Labels) -> None:
    field = logit_field(
        decision_model(progress.model, picture.scene.settings.cut), picture.view, 16
    )
    names = [shorten(progress.scene.class_names[label], 12) for label in progress.problem.classes]
    places = contested_regions(field)
    if picture.at_rest:
        points = picture.view.to_pixels(shown_places(picture.scene))
        places |= contested_regions(field, points[picture.view.contains(points)])
    for claimed, pixel in places.items():
        claimants = [name for row, name in enumerate(names) if claimed >> row & 1]
        text = " + ".join(claimants) if len(claimants) <= 3 else f"{len(claimants)} labels"
        labels.add(text or "no label", text_font(bold=True), QColor(THEME.muted), pixel)
