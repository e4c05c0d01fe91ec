"""Training and test error at the optimum, against degree, λ, the number of points, or the fold."""

import numpy as np
from PySide6.QtGui import QColor, QPainter, QResizeEvent
from PySide6.QtWidgets import QLineEdit

from playground.evaluation.sweep import Sweep, Swept, Trial
from playground.files.scene_format import Controls
from playground.geometry.snapping import round_up
from playground.limits import InputError
from playground.model.arrays import Floats
from playground.notation import number
from playground.scene.scene import Scene
from playground.training.hints import HOLD_OUT
from playground.ui.panels.sweep_values import read_values
from playground.ui.panels.tuning_panel import USUAL_FOLDS, TuningPanel, list_of_tests
from playground.ui.plotting.key import Entry
from playground.ui.plotting.markers import draw_marker, ring_sprite, stamp
from playground.ui.plotting.painting import Labels, draw_lines, pen, point
from playground.ui.state.session import Session
from playground.ui.style.text import percent
from playground.ui.style.theme import SMALL_TEXT, THEME, text_font
from playground.ui.widgets.basic import DropDown, button

TITLES = {Swept.DEGREE: "degree", Swept.LAMBDA: "λ", Swept.POINTS: "points", Swept.FOLD: "fold"}
AXIS_TITLES = TITLES | {
    Swept.LAMBDA: "regularization λ",
    Swept.POINTS: "training points",
    Swept.FOLD: "click a fold to see it",
}
EXACT = 1e-7  # an error that is this share of the worst is rounding
VALUES_PIXELS, MOST_TOLD = 104, 8


class SweepPanel(TuningPanel[Trial]):
    key, title = "sweep", "Try every value"
    terms = "RMSE, degree, λ"
    tip = "The optimum’s error as one setting varies, held out or cross-validated. Click a value."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._typed = {Swept.DEGREE: "", Swept.LAMBDA: ""}
        titles = {each: f"By {name}" for each, name in TITLES.items()}
        self.swept = DropDown("swept", titles, self._choose)
        tip = "What varies. By points, all those not trained on are held out."
        self.swept.describe("What varies", tip)
        self.tested = list_of_tests("tested", self._choose)
        tip = "To compare with, on unseen points."
        self.hold_out = button(HOLD_OUT.title, "holdOut", tip, "small")
        self.hold_out.clicked.connect(lambda: session.apply_remedy(HOLD_OUT))
        self.values = QLineEdit(self, placeholderText="your values")
        self.values.setObjectName("sweptValuesBox")
        self.values.setAccessibleName("Values to sweep")
        self.values.setToolTip(
            "The values to try: a list such as 1, 3, 9, or a range such as 0 to 6."
        )
        self.values.setStyleSheet("padding: 0 2px")
        self.values.editingFinished.connect(self._take_values)
        self.fill_bar(self.swept, self.tested, offers=(self.hold_out,))
        self.values.raise_()
        session.view_state.changed.connect(self.chart.viewport().update)

    def room_beside_key(self) -> int:
        return VALUES_PIXELS * self.values.isVisible()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        width, height = (round(side * self.magnification) for side in (VALUES_PIXELS, 20))
        self.values.setGeometry(self.width() - width, self.chart.y() + 2, width, height)

    def adopt_appearance(self, scale: float) -> None:
        super().adopt_appearance(scale)
        self.resizeEvent(None)

    def controls(self) -> Controls:
        return super().controls() | {f"{each}Values": text for each, text in self._typed.items()}

    def apply_controls(self, controls: Controls) -> None:
        self._typed = {each: str(controls.get(f"{each}Values", "")) for each in self._typed}
        self.tested.show_value(0)
        options = self.session.options
        super().apply_controls(controls)
        self._choose()
        self.session.view_state.set(folds=options.folds, fold=options.fold)

    def request(self, scene: Scene) -> tuple[Sweep, int]:
        swept = self.swept.value
        try:
            values = read_values(self._typed.get(swept, ""), swept, scene.terms.max_degree)
        except InputError:  # they suited another scene
            values = ()
        self.sweep = Sweep.of(scene, swept, values, self.tested.value)
        return self.sweep, self.sweep.count

    def refresh(self) -> None:
        super().refresh()
        self.values.setVisible(self.swept.value in self._typed and not self.is_staged)
        if self.swept.value is Swept.POINTS:
            self.chart.viewport().update()  # its mark follows the frame, not the scene

    def _choose(self, *_: object) -> None:
        swept = self.swept.value
        if swept is Swept.FOLD and not self.tested.value:
            self.tested.show_value(USUAL_FOLDS)
        self.tested.setVisible(swept is not Swept.POINTS)
        self.values.setVisible(swept in self._typed and not self.is_staged)
        self.values.setText(self._typed.get(swept, ""))
        self._show_fold(1 if swept is Swept.FOLD else 0)
        self.restart()

    def _show_fold(self, fold: int) -> None:
        folds = self.tested.value
        self.session.view_state.set(folds=-1 if folds == "all" else folds, fold=fold)

    def _take_values(self) -> None:
        swept, text = self.swept.value, self.values.text()
        if text == self._typed.get(swept, text):
            return
        try:
            read_values(text, swept, self.session.scene.terms.max_degree)
            self._typed[swept] = text
            self.restart()
        except InputError as refusal:
            self.session.document.refuse(str(refusal))

    def _across(self, positions: Floats | float) -> Floats:
        is_logarithmic = self.sweep.swept is Swept.LAMBDA
        return np.log10(np.maximum(positions, 1e-300)) if is_logarithmic else np.asarray(positions)

    def _heights(self, errors: Floats) -> Floats:
        if not self.session.scene.settings.task.has_classes:
            return np.log10(np.maximum(errors, 1e-300))
        return 100 * errors

    def pixels(self, trials: list[Trial], held_out: bool) -> Floats:
        view = self.chart.view
        errors = np.array([trial.held_out if held_out else trial.training for trial in trials])
        heights = np.clip(self._heights(errors), 0.97 * view.bottom + 0.03 * view.top, view.top)
        across = self._across(np.array([t.position for t in trials]))
        return view.to_pixels(np.column_stack([across, heights]))

    @property
    def _best(self) -> Trial | None:
        return None if self.sweep.swept is Swept.FOLD else self.sweep.best(self.study.results)

    @property
    def best_in_words(self) -> str:
        best = self._best if self.sweep.swept in self._typed else None
        return number(best.position) if best else ""

    def show_results(self, trials: list[Trial]) -> None:
        scene, sweep = self.session.scene, self.sweep
        swept, regression = sweep.swept, not scene.settings.task.has_classes
        is_untested = swept is not Swept.POINTS and not (scene.settings.holdout or sweep.folds)
        self.hold_out.setVisible(is_untested and self.stop.isHidden())
        self.chart.set_labels("", "RMSE, on a log scale" if regression else "% wrong")
        self.chart.titles = (AXIS_TITLES[swept], "")

        ends = (sweep.values[0], sweep.values[-1]) if swept in self._typed else (1, sweep.count)
        if swept is Swept.POINTS:
            ends = (0, max(0.8 * len(scene.points), 4))
        left, right = self._across(np.array(ends))
        errors = np.array([(trial.training, trial.held_out) for trial in trials]).ravel()
        errors = errors[np.isfinite(errors) & (errors > 0)]
        bottom, top = 0.0, round_up(max(100 * errors.max(initial=0), 10))
        if regression:
            # An exact fit's error of 0 has no logarithm, so it is drawn on the floor.
            worst = max((trial.training for trial in trials), default=1) or 1
            spread = np.log10(np.append(errors[errors > EXACT * worst], worst))
            bottom = np.floor(spread.min())
            top = max(np.log10(round_up(10 ** spread.max())), bottom + 1)
        self.chart.axes["left"].powers_of_ten = regression
        self.chart.axes["bottom"].powers_of_ten = swept is Swept.LAMBDA
        self.chart.axes["bottom"].whole_numbers = True
        wide, high = 0.04 * (right - left) or 1, 0.04 * (top - bottom)
        self.chart.suggest_ranges((left - wide, right + wide), (bottom - high, top + high))

    def tell_results(self, trials: list[Trial]) -> str:
        name, is_share = TITLES[self.sweep.swept], self.session.scene.settings.task.has_classes

        def told(trial: Trial) -> str:
            known = filter(np.isfinite, (trial.training, trial.held_out))
            errors = (percent(error) if is_share else number(error, 2) for error in known)
            return f"{name} {number(trial.position)}: {' and '.join(errors)}"

        some = [*trials[: -1 : len(trials) // MOST_TOLD + 1], trials[-1]]
        kinds = "training and test error" if np.isfinite(trials[0].held_out) else "training error"
        best = f" The best is at {told(self._best)}." if self._best else ""
        return f"The {kinds}, at {'; '.join(map(told, some))}.{best}"

    def key_entries(self) -> list[Entry]:
        if not any(np.isfinite(trial.held_out) for trial in self.study.results):
            return [
                Entry("training error", "line", THEME.ink),
                Entry("in use", "upright", THEME.accent),
            ]
        test = Entry("left out" if self.sweep.folds else "held out", "line", THEME.held_out)
        return [
            Entry("training", "line", THEME.ink),
            test,
            Entry("in use", "upright", THEME.accent),
        ]

    def take_best(self) -> None:
        if best := self._best:
            self.session.set(self.sweep.swept, best.setting)

    def pick(self, pixel: Floats, drag: object) -> None:
        if trials := self.study.results:
            nearest = trials[int(np.abs(self.pixels(trials, False)[:, 0] - pixel[0]).argmin())]
            if self.sweep.swept is Swept.FOLD:
                self._show_fold(int(nearest.setting))
            else:
                self.session.set(self.sweep.swept, nearest.setting, drag)

    def _in_use(self) -> float:
        if self.sweep.swept is Swept.POINTS:
            return self.progress.problem.objective.points if self.progress else 0
        is_fold = self.sweep.swept is Swept.FOLD
        return (
            self.session.options.fold if is_fold else self.session.scene.settings[self.sweep.swept]
        )

    def _mark_exact_fits(self, painter: QPainter, trials: list[Trial]) -> None:
        """A log scale has no place for 0, so the floor stands in for it."""
        worst = max(trial.training for trial in trials)
        exact = [trial for trial in trials if trial.training <= EXACT * worst]
        if exact and not self.session.scene.settings.task.has_classes:
            labels, pixels = Labels(self.chart.area), self.pixels(exact, False)
            way = np.array([-1.0 if pixels[0, 0] > self.chart.view.width / 2 else 1.0, 0])
            pixel = pixels[(pixels @ way).argmax()]
            words = "0: an exact fit"
            labels.add(words, text_font(SMALL_TEXT), QColor(THEME.ink), pixel + 14 * way, way)
            labels.draw(painter)

    def draw_results(self, painter: QPainter, trials: list[Trial]) -> None:
        view = self.chart.view
        self.draw_upright(painter, float(self._across(self._in_use())))
        lowest = max(self.pixels(trials[-3:], False)[:, 1])
        self.chart.draw_titles(
            painter, lift=view.height - lowest + 20 if lowest > view.height - 26 else 0
        )
        for held_out, colour in enumerate((THEME.ink, THEME.held_out)):
            line = self.pixels(trials, bool(held_out))
            line = line[np.isfinite(line[:, 1])]
            draw_lines(
                painter, [line] if self.sweep.swept is not Swept.FOLD else [], pen(colour, 2)
            )
            for pixel in line:
                draw_marker(painter, point(pixel), 0, colour, 3.2, bool(held_out))
        self._mark_exact_fits(painter, trials)
        if best := self._best:
            ratio = self.chart.pixel_ratio
            stamp(painter, ring_sprite(THEME.good, 8, ratio), self.pixels([best], True), ratio)
            labels, up = Labels(self.chart.area), np.array([0.0, -1.0])
            ring = self.pixels([best], True)[0]
            error = number(best.held_out, 2)
            labels.add(
                error, text_font(SMALL_TEXT, bold=True), QColor(THEME.good), ring + 9 * up, up
            )
            labels.draw(painter)
