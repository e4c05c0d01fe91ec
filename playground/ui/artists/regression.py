"""Regression: a curve through the points, or with two inputs a surface seen from above."""

from itertools import cycle

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from playground.evaluation.inference import Inference
from playground.geometry.curve import (
    clip_to_height,
    curve_pixels,
    pixel_on_curve,
    residual_segments,
    tangent_at,
    term_curves,
)
from playground.geometry.field import prediction_field
from playground.geometry.section import Section
from playground.geometry.shading import ramp_index, value_image
from playground.geometry.snapping import round_up
from playground.geometry.vectors import Arrow
from playground.model.arrays import Floats, Ints
from playground.notation import SCREEN, number
from playground.scene.scene import Scene
from playground.scene.slices import held_inputs
from playground.scene.view_options import Veil
from playground.ui.artists.artist import Artist, draw_levels
from playground.ui.artists.bands import draw_around_curves
from playground.ui.artists.marks import STUB, Mark, draw_marks
from playground.ui.artists.picture import ColourKey
from playground.ui.plotting import markers
from playground.ui.plotting.key import Entry
from playground.ui.plotting.painting import (
    Labels,
    draw_grid_image,
    draw_lines,
    draw_segments,
    fill_rings,
    pen,
)
from playground.ui.style.sprite import Sprite
from playground.ui.style.text import shorten, shorten_apart
from playground.ui.style.theme import THEME, mix, rgb, text_font, translucent, value_ramp

FEW_RESIDUALS, MOST_SQUARES = 12, 150
RESTING_SHARE = 0.6  # of the width: where the tangent is, without a pointer
SURFACE_STRENGTH = 0.55
TERM_COLOURS = (2, 3, 1, 5, 8)  # among those of the classes
MOST_TERMS_DRAWN = 30


class CurveArtist(Artist):
    @classmethod
    def options_for(cls, scene: Scene) -> set[str]:
        parts = "bumps" if scene.basis.local_terms else "terms"
        return {"residuals", "squares", "band", "prediction_band", "without_point", parts}

    @classmethod
    def marker_kinds(cls, scene: Scene) -> Ints:
        if scene.lined_input is None:
            return np.zeros_like(scene.points.classes)
        return scene.points.coordinates[:, scene.lined_input].astype(np.int64)

    @classmethod
    def marker_colour(cls, scene: Scene, kind: int) -> str:
        return THEME.classes[kind]

    @property
    def key(self) -> list[Entry]:
        if self.picture.progress is None:
            return []
        options, scene, lined = self.options, self.scene, self.scene.lined_input
        levels = [] if lined is None else shorten_apart(scene.levels[lined], 18)
        if lined is not None:
            levels[0] = f"{shorten(scene.input_names[lined], 14)}: {levels[0]}"
        square = mix(THEME.card, THEME.danger, 0.25).name()
        error = "error, with the point’s own inputs" if held_inputs(scene) else "error"
        return [
            *(Entry(name, n, THEME.classes[n]) for n, name in enumerate(levels)),
            *([] if levels else [Entry("the model now", "line", self.picture.ink)]),
            *super().key,
            Entry(error, "upright", THEME.danger, option="residuals"),
            *([Entry("error²", "patch", square, option="squares")] if options.squares else []),
        ]

    @property
    def tangent_key(self) -> list[Entry]:
        is_drawn = self.picture.progress and self.picture.model_number is None
        return [Entry("tangent", "line", THEME.accent, option="vectors")] if is_drawn else []

    @property
    def asked_key(self) -> list[Entry]:
        basis = self.scene.basis
        part = "bump" if basis.local_terms else "term"
        if not (self.picture.progress and self.shows(f"{part}s")):
            return super().asked_key
        names = basis.term_names(basis.coding.symbols(SCREEN), SCREEN)[basis.biases :]
        if basis.local_terms or len(names) > len(TERM_COLOURS):
            names = [part]
        return super().asked_key + [
            Entry(f"b + weight × {name}", "line", THEME.classes[colour])
            for name, colour in zip(names, TERM_COLOURS, strict=False)
        ]

    def draw_bands(self, painter: QPainter, inference: Inference) -> None:
        draw_around_curves(painter, self, inference)

    def draw_shading(self, painter: QPainter) -> None:
        if not (self.shows("bumps") or self.shows("terms")):
            return
        level, *curves = term_curves(self.model, self.view)
        draw_lines(painter, clip_to_height(level, self.view), pen(THEME.outline))
        for curve, index in zip(curves[:MOST_TERMS_DRAWN], cycle(TERM_COLOURS)):
            colour = THEME.classes[index]
            if self.model.basis.local_terms:
                fill_rings(painter, [np.vstack([curve, level[[-1, 0]]])], translucent(colour, 0.1))
            draw_lines(painter, clip_to_height(curve, self.view), pen(colour, 2))

    def draw_errors(self, painter: QPainter) -> None:
        if not (self.options.residuals or self.options.squares):
            return
        training = self.progress.problem.training
        segments = residual_segments(
            self.model, training.x, training.objective.targets[0], self.view
        )
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # upright, so sharp
        if self.options.squares:
            self._draw_squares(painter, segments[:: len(segments) // MOST_SQUARES + 1])
        if self.options.residuals:
            is_bold = len(segments) <= FEW_RESIDUALS and not self.pulls
            strength, width = (0.8, 2.0) if is_bold else (0.6, 1.0)
            draw_segments(painter, segments, pen(mix(THEME.card, THEME.danger, strength), width))
        painter.restore()

    def _draw_squares(self, painter: QPainter, segments: Floats) -> None:
        """Square on screen, so their areas are in proportion under any axes. They open inward."""
        painter.setPen(pen(translucent(THEME.danger, 0.45)))
        painter.setBrush(translucent(THEME.danger, 0.12))
        for x, y, _, on_curve in segments.tolist():
            side = abs(on_curve - y)
            left = x if x < self.view.width / 2 else x - side
            painter.drawRect(QRectF(left, min(y, on_curve), side, side))

    def draw_model(self, painter: QPainter) -> None:
        for model, level in self.by_level(self.model):
            colour = (
                self.picture.ink if level is None else mix(THEME.classes[level], THEME.ink, 0.2)
            )
            self._stroke(painter, curve_pixels(model, self.view), pen(colour, 2.6))

    def draw_fit(self, painter: QPainter, model: Section, line_pen: QPen) -> None:
        for of_level, _ in self.by_level(model):
            draw_lines(painter, curve_pixels(of_level, self.view), line_pen)

    def draw_tangent(self, painter: QPainter, pixel: Floats | None) -> None:
        if pixel is None and self.picture.model_number is not None:
            return  # a comparison's tiles have no room to spare
        if self.scene.levels_of(self.scene.axes[0]) or self.knobs:
            return  # there is no slope between levels, and no room between knobs
        x = self.view.to_data((RESTING_SHARE * self.view.width, 0) if pixel is None else pixel)[0]
        touch, direction, slope = tangent_at(self.model, x, self.view)
        if not (self.view.contains(touch) and np.isfinite(direction).all()):
            return
        colour, labels = QColor(THEME.accent), self.new_labels(self.mark_labels.boxes)
        draw_lines(painter, [touch + np.outer([-45, 45], direction)], pen(colour, 2.6))
        across = np.outer([-5, 5], (direction[1], -direction[0]))  # a dot would pass for a point
        draw_lines(painter, [touch + across], pen(colour, 2))
        if self.options.veil >= Veil.PANELS:
            return
        above = np.array([direction[1], -direction[0]])
        text = f"slope {number(slope)}"
        labels.add(text, text_font(bold=True), colour, touch + 14 * above, above)
        labels.draw(painter)

    def _cross_for(self, pixel: Floats) -> Floats:
        return pixel_on_curve(self.model, pixel, self.view) if self.picture.progress else pixel

    def draggable_lines(self) -> list[tuple[Floats, Floats]]:
        return [(line, np.ones(1)) for line in curve_pixels(self.model, self.view)]

    def level_at(self, place: Floats) -> float:
        """A curve that cannot go below 0 stops a pixel above it."""
        height = place[1:]
        if self.scene.settings.loss.why_not(height):
            height = np.abs(self.view.units_per_pixel[1:])
        return float(self.model.link.logit_of(height)[0])


class SurfaceArtist(Artist):
    @classmethod
    def marker_kinds(cls, scene: Scene) -> Ints:
        return ramp_index(scene.points.values[:, 0], scene.value_range, markers.VALUE_SHADES)

    @classmethod
    def marker(cls, scene: Scene, kind: int, radius: float, ratio: float, hollow: bool) -> Sprite:
        return markers.value_sprite(kind, radius, ratio, hollow)

    @classmethod
    def options_for(cls, scene: Scene) -> set[str]:
        return {"without_point"}

    @property
    def colour_key(self) -> ColourKey:
        stops = [QColor(*colour) for colour in value_ramp(9).astype(int).tolist()]
        return ColourKey(stops, *self.scene.value_range, shorten(self.scene.target_names[0], 10))

    @property
    def key(self) -> list[Entry]:
        level = Entry("equal prediction", "line", self.picture.ink)
        shade = Entry("prediction", "patch", self.marker_colour(self.scene, 40))
        target = Entry("true value", 0, shade.colour)
        return [target, shade, level, *super().key] if self.picture.progress else []

    @classmethod
    def marker_colour(cls, scene: Scene, kind: int) -> str:
        return markers.value_colour(kind)

    def draw_shading(self, painter: QPainter) -> None:
        values = prediction_field(self.model, self.view, self.picture.shading_cell).logits[0]
        background = rgb(THEME.card)
        ramp = background + SURFACE_STRENGTH * (value_ramp(256) - background)
        image = value_image(values, self.scene.value_range, ramp)
        draw_grid_image(painter, image, self.picture.area)

    def draw_contours(self, painter: QPainter, labels: Labels) -> None:
        field = prediction_field(self.model, self.view, 2 * self.picture.contour_cell)
        levels = {level: number(level, 6) for level in self._levels()}
        draw_levels(painter, labels, field, levels, QColor(self.picture.ink))

    def draw_fit(self, painter: QPainter, model: Section, line_pen: QPen) -> None:
        field = prediction_field(model, self.view, self.picture.fit_cell)
        line_pen.setWidthF(0.75 * line_pen.widthF())  # there are many
        for lines in field.lines_at(field.logits[0], self._levels()):
            draw_lines(painter, lines, line_pen)

    def draw_outline(self, painter: QPainter, model: Section, line_pen: QPen) -> None:
        field, levels = prediction_field(model, self.view, 6.0), self._levels()
        draw_lines(painter, field.lines_at(field.logits[0], [np.median(levels)])[0], line_pen)

    def draw_tangent(self, painter: QPainter, pixel: Floats | None) -> None:
        """To the contour through the pointer, with the gradient across it."""
        view = self.view
        pixel = np.array([view.width, view.height]) / 2 if pixel is None else pixel
        slopes = self.model.prediction_slopes(view.to_data(pixel))
        gradient = slopes[:, 0, 0] * view.units_per_pixel
        if 0 < (steepness := float(np.hypot(*gradient))) < np.inf:
            rise = steepness * view.width / np.ptp(self.scene.value_range)
            arrow = Arrow(pixel, gradient / steepness, rise / (rise + 1), 0)
            name = "uphill" + (" (w)" if self.model.basis.is_linear and view.has_equal_axes else "")
            mark = Mark(arrow, STUB, 90, 28, 2.8, QColor(THEME.accent), name, 0)
            draw_marks(painter, marks := [mark.kept_in(view)])
            labels = self.new_labels([*self.mark_labels.boxes, *self.line_labels.boxes])
            self.label(marks, labels)
            labels.draw(painter)

    def _levels(self) -> Floats:
        """Round values, about eight across the colour scale and as many beyond each end."""
        low, high = self.scene.value_range
        spacing = round_up((high - low) / 8, (1, 2, 2.5, 5))
        return spacing * (round((low + high) / 2 / spacing) + np.arange(-8.0, 9))
