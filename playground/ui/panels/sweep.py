"""Training and held-out error at the optimum, against degree, λ or the number of points."""

import numpy as np
from PySide6.QtGui import QPainter

from playground.geometry.snapping import round_up
from playground.model.arrays import Floats
from playground.model.optimum import Cancelled
from playground.notation import number
from playground.scene.scene import Scene
from playground.training.hints import HOLD_OUT
from playground.training.sweep import LAMBDAS, Sweep, Swept, Trial
from playground.ui.panels.chart import Chart
from playground.ui.panels.panel import Panel
from playground.ui.plotting.key import Entry
from playground.ui.plotting.markers import draw_marker, ring_sprite, stamp
from playground.ui.plotting.painting import draw_lines, draw_segments, pen, point
from playground.ui.state.job import Job
from playground.ui.state.session import Session
from playground.ui.style.theme import THEME
from playground.ui.widgets.basic import STRETCH, Choice, button, column, label, row

TITLES = {Swept.DEGREE: "degree", Swept.LAMBDA: "λ", Swept.POINTS: "points"}
AXIS_TITLES = TITLES | {Swept.LAMBDA: "regularization λ", Swept.POINTS: "training points"}


class SweepPanel(Panel):
    key, title = "sweep", "Sweep"
    tip = "The optimum’s error as one setting varies. Click a value to use it."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.job: Job[Sweep, None] = Job(session, self._run)
        self.trials: list[Trial] = []
        self.sweep: Sweep | None = None
        self._count = 0
        titles = {each: f"By {name}" for each, name in TITLES.items()}
        self.swept = Choice("swept", titles, self._restart)
        tip = "What varies. By points, all those not trained on are held out."
        self.swept.describe("What varies", tip)
        self.caption = label(role="caption")
        tip = "To compare with, on unseen points."
        self.hold_out = button(HOLD_OUT.title, "holdOut", tip, "small")
        self.hold_out.clicked.connect(lambda: session.apply_remedy(HOLD_OUT))
        self.chart = Chart(picks=True, zooms=False)
        self.chart.picked.connect(self._apply)
        self._layer = self.chart.add_layer(self._draw)
        self._key = self.chart.add_key(self._entries)
        self.job.answered.connect(self._show_trials)
        self.job.progressed.connect(self._add_trial)
        session.document.changed.connect(self._restart)
        top = row(self.swept, STRETCH, self.caption, self.hold_out)
        self.setLayout(column(top, self.chart, spacing=0))

    @staticmethod
    def why_not(scene: Scene) -> str | None:
        loss = scene.settings.loss
        return f"The {loss.title} loss has no optimum to sweep." if loss.flat else None

    def refresh(self) -> None:
        if self.sweep is None or self.job.asked is None:
            self._restart()
        elif self.sweep.swept is Swept.POINTS:
            self._layer.update()  # its mark follows the frame, not the scene

    def _restart(self, *_: object) -> None:
        scene = self.session.scene
        if not self.isVisible() or self.why_not(scene):
            self.job.cancel()
            self.sweep = None
            return
        sweep = Sweep.of(scene, self.swept.value)
        if sweep != self.sweep or self.job.asked is None:
            self.sweep, self.trials, self._count = sweep, [], len(sweep.settings())
            self.job.ask(sweep)
        self._show_trials()

    def _run(self, sweep: Sweep, cancelled: Cancelled) -> None:
        for trial in sweep.run(cancelled):
            self.job.report(sweep, trial)

    def _add_trial(self, trial: Trial) -> None:
        self.trials.append(trial)
        self._show_trials()

    def _across(self, positions: Floats | float) -> Floats:
        is_logarithmic = self.swept.value is Swept.LAMBDA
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

    def _show_trials(self) -> None:
        if self.sweep is None:
            return
        scene, swept, trials = self.session.scene, self.sweep.swept, self.trials
        regression, best = not scene.settings.task.has_classes, self.sweep.best(trials)
        lacks_held_out = swept is not Swept.POINTS and not scene.settings.holdout
        self.hold_out.setVisible(lacks_held_out and not self.job.is_busy)
        if self.job.is_busy:
            self.caption.setText(f"{len(trials)} of {self._count}…")
        else:
            self.caption.setText(f"best at {number(best.position)}" if best else "")
        self.chart.set_labels("", "RMSE" if regression else "% wrong")
        self.chart.titles = (AXIS_TITLES[swept], "")

        ends = {Swept.DEGREE: (0, self._count - 1), Swept.LAMBDA: (LAMBDAS[0], LAMBDAS[-1])}
        left, right = self._across(np.array(ends.get(swept, (0, max(0.8 * len(scene.points), 4)))))
        errors = np.array([(trial.training, trial.held_out) for trial in trials]).ravel()
        errors = errors[np.isfinite(errors) & (errors > 0)]
        bottom, top = 0.0, round_up(max(100 * errors.max(initial=0), 10))
        if regression:
            # An exact fit has no logarithm, and a wild one no limit: stay near the worst fit.
            worst = np.log10(max((trial.training for trial in trials), default=1) or 1)
            spread = np.clip(np.log10(np.append(errors, 10**worst)), worst - 2, worst + 1)
            bottom, top = np.floor(spread.min()), np.floor(spread.max()) + 1
        self.chart.axes["left"].powers_of_ten = regression
        self.chart.axes["bottom"].powers_of_ten = swept is Swept.LAMBDA
        self.chart.axes["bottom"].whole_numbers = True
        wide, high = 0.04 * (right - left), 0.04 * (top - bottom)
        self.chart.suggest_ranges((left - wide, right + wide), (bottom - high, top + high))
        self._layer.update()
        self._key.update()

    def _entries(self) -> list[Entry]:
        has_held_out = bool(self.sweep and self.sweep.best(self.trials))
        held_out = [Entry("held out", "line", THEME.held_out)] * has_held_out
        training = Entry("error in training" if not has_held_out else "training", "line", THEME.ink)
        return [training, *held_out, Entry("in use", "upright", THEME.accent)]

    def _apply(self, pixel: Floats, drag: object) -> None:
        if self.sweep and (trials := self.trials):
            nearest = trials[int(np.abs(self.pixels(trials, False)[:, 0] - pixel[0]).argmin())]
            self.session.set(self.sweep.swept, nearest.setting, drag)

    def _draw(self, painter: QPainter) -> None:
        trials, view = self.trials, self.chart.view
        if self.sweep is None or not trials:
            if not self.job.is_busy:
                self.chart.say(painter, "There is not enough to train on yet.")
            return
        scene = self.session.scene
        in_use = scene.settings[self.sweep.swept]
        if self.sweep.swept is Swept.POINTS:
            in_use = self.progress.problem.objective.points if self.progress else 0
        x = max(view.to_pixels((float(self._across(in_use)), 0))[0], 1)
        upright = np.array([(x, 0, x, view.height)])
        draw_segments(painter, upright, pen(THEME.accent, 1.2))
        best = self.sweep.best(trials)
        lowest = max(self.pixels(trials[-3:], False)[:, 1])
        self.chart.draw_titles(painter, lift=view.height - 18 if lowest > view.height - 26 else 0)
        for held_out, colour in enumerate((THEME.ink, THEME.held_out)[: 2 if best else 1]):
            line = self.pixels(trials, bool(held_out))
            line = line[np.isfinite(line[:, 1])]
            draw_lines(painter, [line], pen(colour, 2))
            for pixel in line:
                draw_marker(painter, point(pixel), 0, colour, 3.2, bool(held_out))
        if best:
            ratio = self.chart.pixel_ratio
            stamp(painter, ring_sprite(THEME.good, 8, ratio), self.pixels([best], True), ratio)
