"""The layers of lines: the model's curves or boundaries, and what it is compared with."""

import numpy as np
from PySide6.QtGui import QColor, QPainter

from playground.geometry.curve import curve_pixels, prediction_pixels, residual_segments
from playground.geometry.field import logit_field
from playground.geometry.layout import snap_spacing
from playground.scene.examples import true_curves
from playground.scene.settings import Task
from playground.training.frame import Progress
from playground.ui.canvas.contours import value_levels
from playground.ui.canvas.picture import Divider, Picture
from playground.ui.plotting.painting import draw_lines, draw_lines_quickly, draw_segments, pen
from playground.ui.style.theme import THEME, mix, translucent

FEW_RESIDUALS = 12


def draw_references(painter: QPainter, picture: Picture) -> None:
    """What does not move from step to step: the grid, the true function and the optimum."""
    if picture.options.snap:
        _draw_grid(painter, picture)
    if picture.options.truth:
        for curve in true_curves(picture.scene):
            segments = picture.view.clip_segments(picture.view.to_pixels(curve))
            draw_segments(painter, segments, pen(mix(THEME.card, THEME.good, 0.75), 2.2))
    if picture.options.optimum:
        _draw_optimum(painter, picture)


def draw_model(painter: QPainter, picture: Picture) -> None:
    draw, progress = draw_lines if picture.at_rest else draw_lines_quickly, picture.progress
    if progress is None:
        return
    if curve := picture.curve:
        if picture.options.residuals:
            trained_on = progress.scene.points.coordinates[progress.problem.training.rows]
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # upright, so sharp
            segments = residual_segments(curve, trained_on, picture.view)
            strength, width = (0.8, 2.0) if len(segments) <= FEW_RESIDUALS else (0.6, 1.0)
            draw_segments(painter, segments, pen(mix(THEME.card, THEME.danger, strength), width))
            painter.restore()
        draw(painter, curve_pixels(curve, picture.view), pen(THEME.ink, 2.6))
    if picture.options.boundaries:
        for divider in picture.dividers:
            width = 1.3 if picture.scene.is_along_axis else 2.4
            lines = [boundary.pixels for boundary in divider.boundaries]
            draw(painter, lines, pen(divider_colour(progress, divider, THEME.ink), width))
    if picture.scene.is_along_axis:
        curves = prediction_pixels(progress.model, progress.problem.objective.loss, picture.view)
        for row, lines in enumerate(curves):
            draw(painter, lines, pen(_curve_colour(progress, row, THEME.ink), 2.8))


def divider_colour(progress: Progress, divider: Divider, usual: str) -> QColor:
    return (
        QColor(usual) if divider.label_row is None else output_colour(progress, divider.label_row)
    )


def output_colour(progress: Progress, row: int) -> QColor:
    return mix(THEME.classes[progress.problem.output_classes[row]], THEME.ink, 0.25)


def _curve_colour(progress: Progress, row: int, usual: str) -> QColor:
    return QColor(usual) if progress.problem.task is Task.BINARY else output_colour(progress, row)


def _draw_optimum(painter: QPainter, picture: Picture) -> None:
    optimum, progress, view = picture.optimum, picture.progress, picture.view
    if optimum is None or progress is None:
        return
    dashes = pen(THEME.muted, 1.5, dashed=True)
    if picture.curve:
        draw_lines(painter, curve_pixels(optimum, view), dashes)
    elif picture.surface:
        field = logit_field(optimum, view, 4.0)
        for lines in field.lines_at(field.logits[0], value_levels(picture)):
            draw_lines(painter, lines, pen(THEME.muted, 1.1, dashed=True))
    elif picture.scene.is_along_axis:
        for row, lines in enumerate(
            prediction_pixels(optimum, progress.problem.objective.loss, view)
        ):
            dashes.setColor(_curve_colour(progress, row, THEME.muted))
            draw_lines(painter, lines, dashes)
    else:
        for divider in picture.divide(optimum, 4.0):
            dashes.setColor(divider_colour(progress, divider, THEME.muted))
            draw_lines(painter, [boundary.pixels for boundary in divider.boundaries], dashes)


def _draw_grid(painter: QPainter, picture: Picture) -> None:
    view = picture.view
    spacing = snap_spacing(view.units_per_pixel)
    first = view.to_pixels(np.ceil(np.array([view.left, view.top]) / spacing) * spacing)
    across, down = np.abs(spacing / view.units_per_pixel)
    segments = [(x, 0, x, view.height) for x in np.arange(first[0], view.width, across)]
    if not picture.scene.is_along_axis:
        segments += [(0, y, view.width, y) for y in np.arange(first[1], view.height, down)]
    draw_segments(painter, np.array(segments), pen(translucent(THEME.ink, 0.08)))
