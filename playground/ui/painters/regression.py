"""Regression: a curve through the points, or with two inputs a surface seen from above."""

import numpy as np
from PySide6.QtGui import QColor, QPainter

from playground.geometry.curve import curve_pixels, residual_segments, tangent_at
from playground.geometry.field import logit_field
from playground.geometry.section import Section
from playground.geometry.shading import ramp_index, value_image
from playground.geometry.snapping import round_up
from playground.geometry.vectors import Arrow
from playground.model.arrays import Floats, Ints
from playground.notation import number
from playground.scene.scene import Scene
from playground.ui.painters.marks import STUB, Mark, draw_marks
from playground.ui.painters.painter import ColourKey, Painter, draw_levels
from playground.ui.plotting import markers
from playground.ui.plotting.painting import (
    Labels,
    draw_grid_image,
    draw_lines,
    draw_segments,
    pen,
    point,
)
from playground.ui.style.sprite import Sprite
from playground.ui.style.theme import THEME, mix, rgb, text_font, value_ramp

FEW_RESIDUALS = 12
SURFACE_STRENGTH = 0.55


class CurvePainter(Painter):
    @classmethod
    def marker_kinds(cls, scene: Scene) -> Ints:
        return np.zeros_like(scene.points.classes)

    def draw_model(self, painter: QPainter) -> None:
        if self.options.residuals:
            trained_on = self.progress.scene.places[self.progress.problem.training.rows]
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # upright, so sharp
            segments = residual_segments(self.model, trained_on, self.view)
            strength, width = (0.8, 2.0) if len(segments) <= FEW_RESIDUALS else (0.6, 1.0)
            draw_segments(painter, segments, pen(mix(THEME.card, THEME.danger, strength), width))
            painter.restore()
        self._stroke(painter, curve_pixels(self.model, self.view), pen(THEME.ink, 2.6))

    def draw_optimum(self, painter: QPainter, optimum: Section) -> None:
        draw_lines(painter, curve_pixels(optimum, self.view), pen(THEME.muted, 1.5, dashed=True))

    def draw_tangent(self, painter: QPainter, pixel: Floats) -> None:
        touch, direction, slope = tangent_at(self.model, self.view.to_data(pixel)[0], self.view)
        if not (self.view.contains(touch) and np.isfinite(direction).all()):
            return
        colour, labels = QColor(THEME.accent), Labels(self.picture.area)
        draw_lines(painter, [touch + np.outer([-70, 70], direction)], pen(colour, 3))
        markers.draw_marker(painter, point(touch), 0, THEME.accent, 4.5)
        above = np.array([direction[1], -direction[0]])
        text = f"slope {number(slope)}"
        labels.add(text, text_font(bold=True), colour, touch + 14 * above, above)
        labels.draw(painter)

    def draw_probe(self, painter: QPainter, pixel: Floats) -> Floats:
        if self.picture.progress:
            pixel = tangent_at(self.model, self.view.to_data(pixel)[0], self.view)[0]
        return super().draw_probe(painter, np.clip(np.nan_to_num(pixel), -9, 9999))

    def draggable_lines(self) -> list[tuple[Floats, Floats]]:
        return [(line, np.ones(1)) for line in curve_pixels(self.model, self.view)]

    def level_at(self, place: Floats) -> float:
        return place[1]


class SurfacePainter(Painter):
    @classmethod
    def marker_kinds(cls, scene: Scene) -> Ints:
        return ramp_index(scene.points.values[:, 0], scene.value_range, markers.VALUE_SHADES)

    @classmethod
    def marker(cls, scene: Scene, kind: int, radius: float, ratio: float, hollow: bool) -> Sprite:
        return markers.value_sprite(kind, radius, ratio, hollow)

    @classmethod
    def why_not(cls, scene: Scene) -> dict[str, str]:
        reason = "With two inputs, a residual is the colour of a point against its ground."
        return super().why_not(scene) | {"residuals": reason}

    @property
    def colour_key(self) -> ColourKey:
        stops = [QColor(*colour) for colour in value_ramp(9).astype(int).tolist()]
        return ColourKey(stops, *self.scene.value_range, "y")

    def draw_shading(self, painter: QPainter) -> None:
        values = logit_field(self.model, self.view, self.picture.shading_cell).logits[0]
        ground = rgb(THEME.card)
        ramp = ground + SURFACE_STRENGTH * (value_ramp(256) - ground)
        image = value_image(values, self.scene.value_range, ramp)
        draw_grid_image(painter, image, self.picture.area)

    def draw_contours(self, painter: QPainter, labels: Labels) -> None:
        field = logit_field(self.model, self.view, 2 * self.picture.contour_cell)
        levels = {level: number(level, 6) for level in self._levels()}
        draw_levels(painter, labels, field, levels, QColor(THEME.ink))

    def draw_optimum(self, painter: QPainter, optimum: Section) -> None:
        field = logit_field(optimum, self.view, 4.0)
        for lines in field.lines_at(field.logits[0], self._levels()):
            draw_lines(painter, lines, pen(THEME.muted, 1.1, dashed=True))

    def draw_tangent(self, painter: QPainter, pixel: Floats) -> None:
        """To the contour through the pointer, with the gradient across it."""
        view, labels = self.view, Labels(self.picture.area)
        gradient = self.model.slopes(view.to_data(pixel))[:, 0, 0] * view.units_per_pixel
        if 0 < (steepness := float(np.hypot(*gradient))) < np.inf:
            rise = steepness * view.width / np.ptp(self.scene.value_range)
            arrow = Arrow(pixel, gradient / steepness, rise / (rise + 1), 0)
            name = "w" if self.model.basis.is_linear and view.has_equal_axes else "∇y"
            mark = Mark(arrow, STUB, 90, 28, 2.8, QColor(THEME.accent), name, 0)
            draw_marks(painter, [mark], labels)
            labels.draw(painter)

    def _levels(self) -> Floats:
        """Round values, about eight across the colour scale and as many beyond each end."""
        low, high = self.scene.value_range
        spacing = round_up((high - low) / 8, (1, 2, 2.5, 5))
        return spacing * (round((low + high) / 2 / spacing) + np.arange(-8.0, 9))
