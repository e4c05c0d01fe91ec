"""What other samples would have given: the weights' spread, and bias against variance."""

import numpy as np
from PySide6.QtGui import QColor, QPainter

from playground.evaluation.inference import Inference, infer
from playground.evaluation.resampling import SPREAD, BiasVariance, ErrorParts, Resampling
from playground.evaluation.sweep import Swept
from playground.geometry.snapping import round_up
from playground.model.arrays import Floats
from playground.model.linear_model import LinearModel
from playground.notation import number
from playground.scene.examples import is_as_generated
from playground.scene.scene import Range, Scene
from playground.scene.span import extent
from playground.ui.panels.parameters import term_titles
from playground.ui.panels.study_panel import StudyPanel
from playground.ui.plotting.key import Entry
from playground.ui.plotting.painting import draw_lines, fill_rings, pen
from playground.ui.state.session import Session
from playground.ui.style.text import shorten_apart
from playground.ui.style.theme import THEME, mix
from playground.ui.widgets.basic import DropDown

BARS = 24
LEAST_FILLED = 0.2  # of the histogram's width
HIGHEST = 4  # times the lowest sum. A wild degree leaves the chart, or it would flatten the U


def _only_regression(scene: Scene) -> str | None:
    return "This is for regression." if scene.settings.task.has_classes else None


class SpreadPanel(StudyPanel[Floats]):
    key, title = "spread", "Other samples"
    terms = "standard error"
    tip = (
        "How much a weight varies from sample to sample: fresh samples of an example, or else "
        "bootstrap samples, which draw the points again with repeats."
    )
    why_not = staticmethod(_only_regression)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._titles: list[str] = []
        self._last_ends = (0.0, 0.0)
        self.term: DropDown[int] = DropDown("spreadOf", {}, self.restart)
        self.term.describe("Weight", "The term whose weight is shown.")
        self.values: Floats = np.empty(0)
        self.key_entries: list[Entry] = []
        self._key = self.chart.add_key(lambda: self.key_entries)
        self.bar.addWidget(self.term)
        self.bar.addStretch()
        self.bar.addWidget(self.stop)
        self.fan = self.option_box("fan", "Draw the fits")
        self.bar.addWidget(self.fan)

    def request(self, scene: Scene) -> tuple[Resampling, int]:
        if (titles := term_titles(scene)) != self._titles:
            self._titles = titles
            self.term.set_choices(dict(enumerate(shorten_apart(titles, 18))))
            self.term.setCurrentIndex(min(scene.basis.biases, len(titles) - 1))
        kind = "fresh" if is_as_generated(scene) else "bootstrap"
        self.chart.titles = ("", f"{SPREAD} {kind} samples")
        self.chart.set_labels("the weight that each sample gives", "")
        return Resampling.of(scene, SPREAD), SPREAD

    def refresh(self) -> None:
        super().refresh()
        self._show_key()

    def show_results(self, fits: list[Floats]) -> None:
        basis, self.values = self.session.scene.basis, np.empty(0)
        self.fan.setVisible(self.stop.isHidden())
        if fits and fits[0].shape[1] == basis.size:
            with np.errstate(all="ignore"):
                weights = LinearModel(np.vstack(fits), basis).in_user_units.weights
            self.values = np.clip(np.nan_to_num(weights[:, self.term.value]), -1e120, 1e120)
            low, high = extent(np.array([float(f"{v:.9g}") for v in extent(self.values)]))
            self._ends = self._ends_for(low, high, is_whole=len(fits) == SPREAD)
            tallest = round_up(max(np.histogram(self.values, BARS, self._ends)[0].max(), 10))
            margin = 0.06 * (self._ends[1] - self._ends[0])
            across = (self._ends[0] - margin, self._ends[1] + margin)
            self.chart.suggest_ranges(across, (0, 1.25 * tallest))
        self._show_key()

    def tell_results(self, fits: list[Floats]) -> str:
        if len(self.values) < 2:
            return ""
        values, (low, high) = self.values, np.percentile(self.values, [2.5, 97.5])
        return (
            f"Over {self.chart.titles[1]}, the weight of {self.term.currentText()} has a mean of "
            f"{number(values.mean())} and a spread of {number(values.std(ddof=1))}. In 95 % of "
            f"them it lies between {number(low)} and {number(high)}."
        )

    def _ends_for(self, low: float, high: float, is_whole: bool) -> Range:
        """The last histogram's if they suit, since only then is a spread seen to shrink."""
        left, right = self._last_ends
        is_lost = is_whole and high - low < LEAST_FILLED * (right - left)
        if left <= low and high <= right and not is_lost:
            return self._last_ends
        step = round_up((high - low) / 4)
        ends = (step * np.floor(low / step), step * np.ceil(high / step))
        self._last_ends = ends if is_whole else self._last_ends
        return ends

    def _show_key(self) -> None:
        entries, inference = [], infer(self.progress) if self.progress else None
        if len(self.values) > 1:
            spread = number(float(self.values.std(ddof=1)), 2)
            entries.append(Entry(f"spread {spread}", "patch", _bar_colour().name()))
            if isinstance(inference, Inference) and self.term.value < inference.basis.size:
                error = number(inference.coefficients.se[self.term.value], 2)
                entries.append(Entry(f"standard error by formula {error}"))
        if entries != self.key_entries:
            self.key_entries = entries
            self._key.update()

    def draw_results(self, painter: QPainter, fits: list[Floats]) -> None:
        if len(self.values):
            counts, edges = np.histogram(self.values, BARS, self._ends)
            steps = np.column_stack([edges.repeat(2), [0, *counts.repeat(2), 0]])
            fill_rings(painter, [self.chart.view.to_pixels(steps)], _bar_colour())
            self.chart.draw_titles(painter)


def _bar_colour() -> QColor:
    return mix(THEME.card, THEME.classes[1], 0.7)


class BiasVariancePanel(StudyPanel[ErrorParts]):
    key, title = "biasVariance", "Bias and variance"
    terms = "variance, degree, λ"
    tip = "An example’s expected squared error on new points, in its three parts. Click a value."
    why_not = staticmethod(_only_regression)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        choices = {Swept.DEGREE: "By degree", Swept.LAMBDA: "By λ"}
        self.swept = DropDown("splitBy", choices, self.restart)
        self.swept.describe("What varies", "What varies.")
        self.chart.axes["bottom"].whole_numbers = True
        self.chart.picked.connect(self._use)
        self.chart.add_key(lambda: [Entry(name, "line", colour) for name, colour in _parts()])
        self.bar.addWidget(self.swept)
        self.bar.addStretch()
        self.bar.addWidget(self.stop)

    def request(self, scene: Scene) -> tuple[BiasVariance, int]:
        self.split = BiasVariance.of(scene, self.swept.value)
        return self.split, self.split.count

    def _across(self, values: object) -> Floats:
        positions = np.array(values, dtype=float)
        return np.log10(positions + 1e-300) if self.split.swept is Swept.LAMBDA else positions

    def show_results(self, parts: list[ErrorParts]) -> None:
        is_lambda = self.split.swept is Swept.LAMBDA
        self.chart.axes["bottom"].powers_of_ten = is_lambda
        self.chart.set_labels("λ" if is_lambda else "degree", "squared error")
        left, right = self._across(self.split.values)[[0, -1]]
        sums = np.array([sum(each[1:]) for each in parts])
        sums = sums[sums < np.inf]
        top = min(sums.max(), max(HIGHEST * sums.min(), sums[0])) if len(sums) else 0
        top = float(np.clip(top or 1, 1e-12, 1e100))
        margin = 0.04 * (right - left) or 1
        self.chart.suggest_ranges((left - margin, right + margin), (-0.03 * top, 1.08 * top))

    def tell_results(self, parts: list[ErrorParts]) -> str:
        name = "λ" if self.split.swept is Swept.LAMBDA else "degree"

        def told(each: ErrorParts) -> str:
            value, bias, variance, noise = (number(part, 2) for part in each)
            return f"{name} {value}, bias² is {bias}, variance {variance} and noise {noise}"

        best = min(parts, key=lambda each: sum(each[1:]))
        return f"At {told(parts[0])}. At {told(parts[-1])}. Their sum is lowest at {told(best)}."

    def _use(self, pixel: Floats, drag: object) -> None:
        distances = np.abs(self._across(self.split.values) - self.chart.view.to_data(pixel)[0])
        if self.study.results:
            self.session.set(self.split.swept, self.split.values[distances.argmin()], drag)

    def draw_results(self, painter: QPainter, parts: list[ErrorParts]) -> None:
        view, (values, *errors) = self.chart.view, np.array(parts).T
        in_use = self.session.scene.settings[self.split.swept]
        self.draw_upright(painter, float(self._across(in_use)))
        for error, (_, colour) in zip([*errors, sum(errors)], _parts(), strict=True):
            heights = np.fmin(error, 20 * view.top)
            line = view.to_pixels(np.column_stack([self._across(values), heights]))
            draw_lines(painter, [line], pen(colour, 2))


def _parts() -> list[tuple[str, str]]:
    colours = (THEME.classes[0], THEME.classes[4], THEME.disabled, THEME.ink)
    return list(zip(("bias²", "variance", "noise", "their sum"), colours, strict=True))
