"""Two classes, and one boundary between them."""

import numpy as np
from PySide6.QtGui import QColor, QPainter

from playground.evaluation.inference import Inference
from playground.geometry.boundaries import trace_boundaries
from playground.model.arrays import Floats, Ints
from playground.notation import number
from playground.scene.scene import Scene
from playground.ui.artists.bands import draw_around_boundary
from playground.ui.artists.classifier import LOGIT_STRENGTH, ClassifierArtist
from playground.ui.artists.marks import Mark
from playground.ui.artists.picture import SCALE_STOPS, ColourKey, Row
from playground.ui.plotting.key import Entry
from playground.ui.plotting.painting import Labels, draw_lines, draw_segments, pen
from playground.ui.style.theme import SMALL_TEXT, THEME, mix, text_font

ON_MARGIN = 1.01  # descent brings a support vector only so near to 1


class BinaryArtist(ClassifierArtist):
    contour_levels, contour_darkening = (0.1, 0.25, 0.5, 0.75, 0.9), 0.8

    @classmethod
    def options_for(cls, scene: Scene) -> set[str]:
        return {
            *super().options_for(scene),
            "band",
            *(["margins"] if scene.settings.loss.has_margin else []),
        }

    @property
    def asked_key(self) -> list[Entry]:
        margins = [
            Entry("margin", "line", THEME.good, option="margins"),
            Entry("support vector", "ring", THEME.good, option="margins"),
        ]
        return super().asked_key + (
            margins if self.picture.progress and self.shows("margins") else []
        )

    @property
    def support_vectors(self) -> Ints:
        if not self.shows("margins"):
            return super().support_vectors
        score = self.progress.training
        margins = np.where(score.split.answers, score.logits, -score.logits)[0]
        return score.split.rows[margins <= ON_MARGIN]

    def draw_bands(self, painter: QPainter, inference: Inference) -> None:
        draw_around_boundary(painter, self, inference)

    def draw_contours(self, painter: QPainter, labels: Labels) -> None:
        super().draw_contours(painter, labels)
        for z in (-1, 1) if self.shows("margins") else ():
            traced = trace_boundaries(
                self.model.deciding_at(z), self.view, self.picture.contour_cell
            )
            draw_lines(painter, [each.pixels for each in traced], pen(THEME.good, 1.4))

    def draw_probe(self, painter: QPainter, pixel: Floats) -> Floats:
        """With the shortest way to a straight boundary, which is z / ‖w‖ long."""
        is_whole_plane = None not in self.scene.inputs_on_axes and not self.scene.hidden_inputs
        if self.picture.progress and self.model.basis.is_linear and is_whole_plane:
            place = self.view.to_data(pixel)
            w, z = self.model.slopes(place)[:, 0, 0], self._deciding.logits(place)[0, 0]
            way = np.array([pixel, self.view.to_pixels(place - z * w / (w @ w))])
            draw_segments(painter, self.view.clip_segments(way), pen(THEME.accent, 2.4))
        return super().draw_probe(painter, pixel)

    def label(self, marks: list[Mark], labels: Labels) -> None:
        super().label(marks, labels)
        if marks and None not in self.model.axes and not self.model.basis.is_linear:
            base, out = marks[0].arrow.base, marks[0].arrow.direction
            labels.add("tangent", text_font(SMALL_TEXT), marks[0].colour, base - 3 * out, -out)

    def answers(self, z: Floats, digits: int) -> list[Row]:
        settings, model = self.progress.scene.settings, self.progress.model
        y, lead = settings.loss.predict(z)[0, 0], z[0, 0] - settings.cut
        rows = [Row((f"z = {number(z[0, 0])}",))]
        has_distance = model.basis.is_linear and self.options.boundaries
        if has_distance and (norm := np.linalg.norm(model.in_user_units.feature_weights)):
            rows.append(Row((f"distance {number(lead / norm)}",)))
        chosen = np.array([lead < 0, lead >= 0])
        return [*rows, *self._class_rows([[], []], np.array([1 - y, y]), chosen)]

    def _arrow_name(self, row: int) -> str:
        return f"toward {super()._arrow_name(row)}"

    def _output_colour(self, row: int, usual: str = "") -> QColor:
        return QColor(usual)

    def _levels(self) -> dict[float, str]:
        levels = super()._levels()
        if self.options.boundaries:
            levels.pop(
                float(self.model.link.log_odds(np.array(self.scene.settings.cut))), None
            )  # the boundary is that contour
        return levels

    def _winning(self, logits: Floats) -> Floats:
        return np.abs(logits[0])

    def _probability_key(self) -> ColourKey:
        y = np.linspace(0, 1, SCALE_STOPS)
        name = f"probability of {self._class_name(0)}"
        return ColourKey(self._shades_of(np.array([1 - y, y])), 0, 1, name)

    def _logit_key(self) -> ColourKey:
        colours, cut = (THEME.classes[0], THEME.card, THEME.classes[1]), self.scene.settings.cut
        stops = [mix(THEME.card, colour, LOGIT_STRENGTH) for colour in colours]
        return ColourKey(stops, cut - self._full_logit, cut + self._full_logit, "z")
