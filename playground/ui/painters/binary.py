"""Two classes, and one boundary between them."""

import numpy as np
from PySide6.QtGui import QColor

from playground.model.arrays import Floats
from playground.notation import number
from playground.ui.painters.classifier import LOGIT_STRENGTH, ClassifierPainter
from playground.ui.painters.marks import Mark
from playground.ui.painters.painter import ColourKey, Row
from playground.ui.plotting.painting import Labels
from playground.ui.style.theme import THEME, mix, text_font


class BinaryPainter(ClassifierPainter):
    contour_levels, contour_darkening = (0.1, 0.25, 0.5, 0.75, 0.9), 0.8

    def labels_of(self, marks: list[Mark]) -> Labels:
        labels = super().labels_of(marks)
        if marks and None not in self.model.axes:
            base, out = marks[0].arrow.base, marks[0].arrow.direction
            labels.add("tangent", text_font(0.92), marks[0].colour, base - 3 * out, -out)
        return labels

    def answers(self, z: Floats, digits: int) -> list[Row]:
        settings, model = self.progress.scene.settings, self.progress.model
        y, lead = settings.loss.predict(z)[0, 0], z[0, 0] - settings.cut
        rows = [Row((f"z = {number(z[0, 0])}",))]
        if model.basis.is_linear and (norm := np.linalg.norm(model.in_user_units.feature_weights)):
            rows.append(Row((f"distance {number(lead / norm)}",)))
        chosen = np.array([lead < 0, lead >= 0])
        return [*rows, *self._class_rows([[], []], np.array([1 - y, y]), chosen)]

    def _output_colour(self, row: int, usual: str = "") -> QColor:
        return QColor(usual)

    def _levels(self) -> dict[float, str]:
        levels = super()._levels()
        if self.options.boundaries:
            levels.pop(self.scene.settings.cut, None)  # the boundary is that contour
        return levels

    def _winning(self, logits: Floats) -> Floats:
        return np.abs(logits[0])

    def _logit_key(self) -> ColourKey:
        colours, cut = (THEME.classes[0], THEME.card, THEME.classes[1]), self.scene.settings.cut
        stops = [mix(THEME.card, colour, LOGIT_STRENGTH) for colour in colours]
        return ColourKey(stops, cut - self._full_logit, cut + self._full_logit, "z")
