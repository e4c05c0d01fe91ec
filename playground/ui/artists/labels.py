"""Several labels at once: a boundary for each, hatching where they overlap, and names."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QBrush, QColor, QPainter, QTransform

from playground.geometry.field import logit_field
from playground.geometry.section import Section
from playground.geometry.shading import (
    STRONGEST,
    Image,
    contested_regions,
    hatch_segments,
    label_image,
)
from playground.model.arrays import Floats, Ints
from playground.scene.scene import Scene
from playground.scene.view_options import Shading
from playground.ui.artists.classifier import ClassifierArtist
from playground.ui.artists.picture import ColourKey
from playground.ui.plotting.markers import labels_sprite
from playground.ui.plotting.painting import Labels, draw_segments, fill_rings, is_vector, pen
from playground.ui.style.sprite import Sprite, sprite
from playground.ui.style.text import shorten
from playground.ui.style.theme import THEME, mix, text_font, themed_cache, translucent

HATCH_PIXELS, NAMING_CELL = 10, 16


class LabelsArtist(ClassifierArtist):
    contour_levels, ring_size = (0.1, 0.9), 2.5

    @classmethod
    def marker_kinds(cls, scene: Scene) -> Ints:
        return scene.points.labels

    @classmethod
    def marker(cls, scene: Scene, kind: int, radius: float, ratio: float, hollow: bool) -> Sprite:
        return labels_sprite(kind, radius, ratio, hollow)

    @classmethod
    def marker_colour(cls, scene: Scene, kind: int) -> str:
        return THEME.classes[kind.bit_length() - 1] if kind.bit_count() == 1 else THEME.disabled

    def draw_shading(self, painter: QPainter) -> None:
        super().draw_shading(painter)
        if self._shading is Shading.NONE or len(self.model.weights) == 1:
            return
        field = logit_field(self._deciding, self.view, self.picture.contour_cell)
        (rings,) = field.rings_above(np.partition(field.logits, -2, axis=0)[-2], [0.0])
        if not is_vector(painter):
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, self.picture.at_rest)
            fill_rings(painter, rings, _hatching(self.picture.pixel_ratio))
            painter.restore()
        elif rings:  # as lines, since Qt's SVG has neither textures nor nested clips
            segments = hatch_segments(rings, HATCH_PIXELS)
            draw_segments(painter, segments, pen(translucent(THEME.card, 0.6), 1.6))

    def draw_contours(self, painter: QPainter, labels: Labels) -> None:
        super().draw_contours(painter, labels)
        if self._shading is Shading.NONE or not self.picture.at_rest:
            return
        field = logit_field(self._deciding, self.view, NAMING_CELL)
        outputs = self.progress.problem.output_names(self.progress.scene)
        names = [shorten(name, 12) for name in outputs]
        points = self.view.to_pixels(self.places(self.scene))
        places = contested_regions(field)
        places |= contested_regions(field, points[self.view.contains(points)])
        for claimed, pixel in places.items():
            claimants = [name for row, name in enumerate(names) if claimed >> row & 1]
            text = " + ".join(claimants) if len(claimants) <= 3 else f"{len(claimants)} labels"
            labels.add(text or "no label", text_font(bold=True), QColor(THEME.muted), pixel)

    def _parts(self, deciding: Section) -> list[Section]:
        return [deciding.with_weights(row[None]) for row in deciding.weights]

    def _line_colour(self, row: int, usual: str) -> QColor:
        return self._output_colour(row)

    def _probability_key(self) -> ColourKey:
        full = mix(THEME.card, THEME.classes[self.progress.problem.classes[0]], STRONGEST)
        return ColourKey([QColor(THEME.card), full], 0, 1, "probability")

    def _probability_image(self, colours: Floats, background: Floats) -> Image:
        field = logit_field(self.model, self.view, self.picture.shading_cell)
        field = replace(field, logits=self.model.link.log_odds(field.logits))
        return label_image(field, colours, background)

    def _fill(self, painter: QPainter, colours: list[str], strength: float) -> None:
        field = logit_field(self._deciding, self.view, self.picture.contour_cell)
        for logits, colour in zip(field.logits, colours, strict=True):
            rings = field.rings_above(logits, [-1e-300])[0]
            fill_rings(painter, rings, translucent(colour, strength))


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
