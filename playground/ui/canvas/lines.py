"""The layers of lines: the model's curve or boundaries, its residuals, and the optimum."""

from PySide6.QtGui import QPainter

from playground.geometry.boundaries import trace_boundaries
from playground.geometry.curve import curve_pixels, residual_segments
from playground.ui.canvas.picture import Picture
from playground.ui.painting import draw_lines, draw_lines_quickly, draw_segments, pen
from playground.ui.theme import THEME, mix


def draw_optimum(painter: QPainter, picture: Picture) -> None:
    optimum = picture.optimum
    if optimum is None or not picture.options.optimum:
        return
    if picture.classifier:
        lines = [boundary.pixels for boundary in trace_boundaries(optimum, picture.view, 4.0)]
    else:
        lines = curve_pixels(optimum, picture.view)
    draw_lines(painter, lines, pen(THEME.muted, 1.5, dashed=True))


def draw_model(painter: QPainter, picture: Picture) -> None:
    draw = draw_lines if picture.at_rest else draw_lines_quickly
    if curve := picture.curve:
        if picture.options.residuals:
            segments = residual_segments(curve, picture.scene.points.coordinates, picture.view)
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # upright, so sharp
            draw_segments(painter, segments, pen(mix(THEME.card, THEME.danger, 0.6)))
            painter.restore()
        draw(painter, curve_pixels(curve, picture.view), pen(THEME.ink, 2.6))
    elif picture.options.boundaries:
        lines = [boundary.pixels for boundary in picture.boundaries]
        draw(painter, lines, pen(THEME.ink, 2.4))
