"""Every weight against λ: the ridge path and the lasso path."""

import numpy as np
from PySide6.QtGui import QColor, QPainter

from playground.evaluation.paths import Stop, WeightPath
from playground.geometry.snapping import round_up
from playground.model.arrays import Floats
from playground.notation import number
from playground.scene.scene import Scene
from playground.ui.panels.parameters import weight_names
from playground.ui.panels.study_panel import StudyPanel
from playground.ui.plotting.painting import (
    Labels,
    draw_lines_quickly,
    draw_segments,
    label_size,
    pen,
)
from playground.ui.speech.run import sentences
from playground.ui.state.session import Session
from playground.ui.style.text import shorten_apart
from playground.ui.style.theme import SMALL_TEXT, THEME, mix, text_font
from playground.ui.widgets.basic import label

MOST_NAMED = 8


class RidgePathPanel(StudyPanel[Stop]):
    key, title = "ridgePath", "Ridge path"
    tip = "Each weight’s optimum, as trained, against λ under the L2 penalty. Click to use a λ."
    family, penalty = "Ridge and lasso paths", "l2"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.chart.axes["bottom"].powers_of_ten = True
        self.chart.picked.connect(self._use)
        self.chart.set_labels("", "each input’s weight")
        self.bar.addStretch()
        self.bar.addWidget(self.stop)
        self.in_use = label(wrap=True)
        self.in_use.setContentsMargins(0, 6, 0, 0)
        self.rows.addWidget(self.in_use)

    @staticmethod
    def why_not(scene: Scene) -> str | None:
        lacks_one = scene.settings.loss.only_separates
        return "The perceptron has no optimum under λ." if lacks_one else StudyPanel.why_not(scene)

    def request(self, scene: Scene) -> tuple[WeightPath, int]:
        return WeightPath.of(scene, self.penalty), WeightPath.count

    def _curves(self, stops: list[Stop]) -> Floats:
        """stops × outputs × penalized terms"""
        return np.array([stop.weights for stop in stops])[..., self.session.scene.basis.biases :]

    def show_results(self, stops: list[Stop]) -> None:
        if len(stops) > 1:
            first, second = (np.log10(stop.lam) for stop in stops[:2])
            curves = self._curves(stops)
            ends = np.array([-curves.min(initial=0), curves.max(initial=0)])
            below, above = (round_up(max(end, ends.max() / 10, 1e-12)) for end in ends)
            margin, last = (above + below) / 16, first + (second - first) * (WeightPath.count - 1)
            across = (round(last) - 0.05, first + 0.05)
            self.chart.suggest_ranges(across, (-below - margin, above + margin))

    def tell_results(self, stops: list[Stop]) -> str:
        scene, sizes = self.session.scene, np.abs(self._curves(stops)).max(axis=1)
        names, told = weight_names(scene)[scene.basis.biases :], []
        for term in np.argsort(-sizes[-1])[: min(MOST_NAMED, len(names))].tolist():
            zeros = [stop.lam for stop, size in zip(stops, sizes[:, term], strict=True) if not size]
            fate = f"is 0 from λ = {number(min(zeros), 2)}" if zeros else "shrinks, but never to 0"
            told.append(f"{names[term]} starts at a size of {number(sizes[-1, term])}, and {fate}")
        return sentences(f"Each weight, as λ grows from {number(stops[-1].lam, 2)}", *told)

    def _use(self, pixel: Floats, drag: object) -> None:
        if self.study.results:
            lam = float(f"{10 ** self.chart.view.to_data(pixel)[0]:.2g}")
            self.session.document.set("Change λ", drag, lam=lam, penalty=self.penalty)

    def draw_results(self, painter: QPainter, stops: list[Stop]) -> None:
        scene, view, curves = self.session.scene, self.chart.view, self._curves(stops)
        level = view.to_pixels((0, 0))[1]
        draw_segments(painter, np.array([(0, level, view.width, level)]), pen(THEME.outline))
        if scene.settings.lam and scene.settings.penalty == self.penalty:
            self.draw_upright(painter, np.log10(scene.settings.lam))
        across = np.log10([stop.lam for stop in stops])
        names = shorten_apart(weight_names(scene)[scene.basis.biases :], 18)
        outputs, terms = curves.shape[1:]
        largest_first = np.argsort(-np.abs(curves[-1]).ravel()).tolist()
        named: list[tuple[Floats, str, QColor]] = []
        for output, term in (divmod(index, terms) for index in largest_first):
            colour = THEME.classes[output if outputs > 1 else term % len(THEME.classes)]
            line = view.to_pixels(np.column_stack([across, curves[:, output, term]]))
            draw_lines_quickly(painter, [np.clip(line, -9999, 9999)], pen(colour, 1.8))
            if len(named) < MOST_NAMED and term < len(names):
                named.append((line[-1], names[term], mix(colour, THEME.ink, 0.35)))
        self._name_lines(painter, named)
        self.chart.draw_titles(painter, titles=("λ", ""))

    def refresh(self) -> None:
        super().refresh()
        self.in_use.setText(self._weights_in_use())
        self.in_use.setVisible(bool(self.in_use.text()))
        self.chart.viewport().update()

    def _weights_in_use(self) -> str:
        """A line near 0 cannot be told from one at 0 without its number."""
        assert self.frame
        best, scene = self.progress and self.progress.goal, self.frame.scene
        if not (best and scene.settings.lam and scene.settings.penalty == self.penalty):
            return ""
        names = shorten_apart(weight_names(scene)[scene.basis.biases :], 18)
        weights = best.weights[:, scene.basis.biases :]
        if weights.shape != (1, len(names)) or len(names) > MOST_NAMED:
            return ""
        each = (f"{name} = {number(w, 2)}" for name, w in zip(names, weights[0], strict=True))
        stated = ",  ".join(words.replace(" ", "\N{NO-BREAK SPACE}") for words in each)
        return f"Weights at λ = {number(scene.settings.lam)}:  {stated}"

    def _name_lines(self, painter: QPainter, named: list[tuple[Floats, str, QColor]]) -> None:
        """Above each one's end. Lines that lie together have their names in one row."""
        labels, font = Labels(self.chart.area), text_font(SMALL_TEXT)
        left, level, last = 0.0, 0.0, -np.inf
        for (x, y), name, ink in sorted(named, key=lambda each: each[0][1]):
            width, height = label_size(name, font)
            if y - last > height:
                left, level = x, y - height / 2 - 2
            elif left + width > self.chart.view.width:
                left, level = x, level - height
            labels.add(name, font, ink, np.array([left + width / 2, level]))
            left, last = left + width + 3, y
        labels.draw(painter)


class LassoPathPanel(RidgePathPanel):
    key, title, penalty = "lassoPath", "Lasso path", "l1"
    tip = "Each weight’s optimum, as trained, against λ under the L1 penalty. Click to use a λ."
