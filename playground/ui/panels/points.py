"""The table of points: what each adds to the gradient, and the step that follows from it."""

import numpy as np
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy

from playground.files.scene_format import Controls
from playground.names import counted
from playground.notation import number
from playground.scene.scene import Scene
from playground.scene.view_options import Veil
from playground.training.frame import Progress
from playground.training.loop_timing import LoopTiming, time_loops
from playground.training.pulls import Pulls
from playground.ui.panels.equation_html import MOST_PARAMETERS, note, update_lines
from playground.ui.panels.equations import LiveText
from playground.ui.panels.panel import Panel
from playground.ui.panels.parameters import parameter_name, parameters
from playground.ui.panels.point_table import MeansRow, PointTable
from playground.ui.panels.race import Race
from playground.ui.speech.run import listed, sentences
from playground.ui.state.job import Job
from playground.ui.state.session import Session
from playground.ui.style.keys import with_native_keys
from playground.ui.widgets.basic import STRETCH, DropDown, button, check_box, column, label, row

MOST_PRODUCTS = 3
SMALLER = 0.9  # so that an update fits on one line
TIMING_TIP = "Time z = Xw computed with Python loops, and as one matrix product."
TERMS_TIP = "Show the terms that the weights multiply, with the targets t and the scores z."
HOW_TO_TYPE = with_native_keys(
    "Type a point in the blank row, pressing Enter after each cell, or paste some rows."
)


class PointsPanel(Panel):
    key, title = "matrix", "Table of points"
    tip = "Type or edit points, and see how their errors add up to the gradient and the next step."
    terms = "target, prediction, error, pull, gradient, w b u α λ"
    is_for_reading = is_tall = True
    veiled_from = Veil.MODEL  # before that it keeps the points, which a question may need

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table = PointTable(session)
        self.means, self.update_text = MeansRow(self.table), LiveText("updateText", "The next step")
        self.output: DropDown[int] = DropDown("pointsOutput", {}, lambda _: self.refresh())
        self.output.describe("Class", "Each class has its own weights, and so its own errors.")
        self.shows_terms = check_box("As the matrix X", "showTerms", TERMS_TIP)
        self.shows_terms.toggled.connect(self.refresh)
        self.caption = label(role="caption", wrap=True)
        self.caption.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.time_button = button("Time it", "race", TIMING_TIP, "small", self._start_timing)
        self.job: Job[Progress, LoopTiming] = Job(session, lambda now, _: time_loops(now))
        self.job.answered.connect(self.refresh)
        self.race, self._unshown = Race(), label(role="caption")
        footer = row(self.output, STRETCH, self.put_away(self.time_button, self.shows_terms))
        self._below = (self._unshown, self.means, self.update_text, self.caption)
        layout = column(self.table, *self._below, self.race, STRETCH, footer, spacing=3)
        layout.setStretchFactor(self.table, 1000)
        self.setLayout(layout)
        self._outputs: list[str] = []
        self.table.entered.connect(lambda index: self._point_out(index.row()))
        session.view_state.hover_changed.connect(self._mark_row)
        session.follow_scene(self._show_scene)

    def showEvent(self, event: QShowEvent) -> None:
        self._show_scene(self.session.scene)
        super().showEvent(event)
        if not self.frame:  # typing need not wait for the first
            self.refresh()

    def apply_controls(self, controls: Controls) -> None:
        super().apply_controls(controls)
        if controls.get("race"):
            self._start_timing()

    def refresh(self) -> None:
        progress, rows, shows_terms = self.progress, self.table.rows, self.shows_terms.isChecked()
        veil = self.session.options.veil
        shows_terms &= veil < Veil.PANELS
        self._offer_outputs(progress)
        output = max(self.output.currentIndex(), 0)
        rows.show_model(progress, output, shows_terms)
        hardest = Pulls.of(progress.unveiled).hardest if progress and progress.is_paused else None
        is_marked = progress and hardest is not None and not shows_terms
        rows.hardest_row = (
            int(progress.problem.training.rows[hardest]) if progress and is_marked else None
        )
        self.table.fit_columns()
        self.table.fit_height()
        self.means.show_gradient(progress, output)
        for part in (self.means, self.update_text):
            part.setHidden(shows_terms or bool(veil))  # the class works it out
        answer = self.job.answer
        is_timed = shows_terms and progress and answer and answer[0].problem is progress.problem
        self.race.show_timing(answer[1] if answer and is_timed else None, self.is_staged)
        self.table.setHidden(self.is_staged and self.race.isVisible())
        self.retitled.emit("The same sums, timed" if self.table.isHidden() else self.title)
        self.caption.setVisible(shows_terms and not self.table.isHidden())
        self.time_button.setVisible(shows_terms and progress is not None)
        self.update_text.show_html(
            self._update_html(progress, output), SMALLER * self.magnification, progress is not None
        )
        self.table.viewport().update()  # not dataChanged, which would overwrite what is typed
        self._mark_row()
        self._fit_rows()

    def tell(self, progress: Progress) -> str:
        rows = self.table.rows
        titles = [" ".join(column.title.split()) for column in rows.columns]
        means = [f"{mean} for {titles[column]}" for column, mean in self.means.means.items()]
        return sentences(
            f"{counted(len(rows.scene.points), 'point')}, with the columns {listed(titles)}",
            f"The means, which are the gradient, are {listed(means)}" * self.means.isVisible(),
            *self.update_text.lines * self.update_text.isVisible(),
            self.race.verdict,
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_rows()

    def _fit_rows(self) -> None:
        """A presented page has no room for a row that is cut in half, or for a scroll bar."""
        room, points = None, len(self.table.rows.scene.points)
        if self.is_staged:
            shown = (each for each in (*self._below[1:], self.output) if not each.isHidden())
            heights = (max(e.heightForWidth(self.width()), e.minimumHeight(), 1) for e in shown)
            room = self.height() - sum(height + 3 for height in heights) - 6
        self.table.show_rows_within(room)
        if room is not None and self.table.rows.rowCount() < points:
            self.table.show_rows_within(room - self._unshown.sizeHint().height() - 3)
        unshown = points - self.table.rows.rowCount()
        self._unshown.setText(f"and {counted(unshown, 'more row')}")
        self._unshown.setVisible(unshown > 0 and not self.table.isHidden())

    def _show_scene(self, scene: Scene) -> None:
        if self.isVisible():
            self.table.rows.show_points(scene, self.table.rows.most)
            self.table.fit_height()
            self.table.viewport().update()

    def _offer_outputs(self, progress: Progress | None) -> None:
        names = progress.problem.output_names(progress.scene) if progress else []
        if names != self._outputs:
            self._outputs = names
            self.output.set_choices({n: f"For class {name}" for n, name in enumerate(names)})
        self.output.setVisible(len(names) > 1)

    def _update_html(self, progress: Progress | None, output: int) -> str:
        """Always as many lines, so that the table above keeps its height."""
        size, update = self.magnification, progress.next_update if progress else None
        if progress is None:
            return note(HOW_TO_TYPE, size)
        lines = [note(_why_no_step(progress), size)]
        if update and progress.is_paused:
            rule = progress.optimizer.rule(progress.problem.objective)
            heading = f"Step {progress.step + 1:,}, next: {rule}"
            lines = [note(heading, size), *update_lines(progress, update, output)]
        count = 1 + min(progress.now.weights.shape[1], MOST_PARAMETERS + 1)
        lines = [_weights_now(progress, output), *lines, *["&nbsp;"] * (count - len(lines))]
        return "".join(f"<p style='margin: 0 0 2px 0'>{line}</p>" for line in lines)

    def _point_out(self, row: int) -> None:
        self.session.view_state.hover(row if row < len(self.session.scene.points) else None)

    def _mark_row(self) -> None:
        """That of the point under the pointer, or else under the probe."""
        if not self.isVisible():
            return
        view_state, rows = self.session.view_state, self.table.rows
        marked, probe = view_state.hovered_point, view_state.options.probe
        if marked is None and probe:
            at_probe = np.flatnonzero(np.isclose(rows.scene.places, probe).all(axis=1))
            marked = int(at_probe[0]) if len(at_probe) else None
        if marked != rows.pointed_row:
            rows.pointed_row = marked
            self.table.viewport().update()
            if marked is not None and not self.table.underMouse():
                self.table.scrollTo(rows.index(marked, 0))
        if self.progress and self.shows_terms.isChecked():
            self.caption.setText(self._about_matrix(self.progress, marked))

    def _about_matrix(self, progress: Progress, row: int | None) -> str:
        if row is not None and (worked := self.table.rows.worked(row)):
            weights = progress.now.weights[max(self.output.currentIndex(), 0)]
            pairs = zip(worked.terms, weights, strict=True)
            products = [f"({number(x, 2)} × {number(w, 2)})" for x, w in pairs]
            total = " + ".join(
                products[:MOST_PRODUCTS] + (["…"] if len(products) > MOST_PRODUCTS else [])
            )
            return f"z = row · w = {total} = {number(worked.logit, 2)}"
        terms, points = progress.problem.objective.design.shape
        return f"X is {points:,} × {terms}"

    def _start_timing(self) -> None:
        if self.progress:
            self.job.ask(self.progress)


def _why_no_step(progress: Progress) -> str:
    """Each sentence is shorter than a step's heading, so in no font does it need more lines."""
    if not progress.has_arrived:
        return "Pause to see the next step worked out."
    why = "λ cancels this" if progress.scene.settings.lam else "the pulls cancel"
    return f"It has arrived: {why}. ↺ goes back."


def _weights_now(progress: Progress, output: int) -> str:
    problem, weights = progress.problem, progress.now.weights
    own = [each for each in parameters(problem) if each[0] == output]
    values = (
        f"<i>{parameter_name(problem, each)}</i> = <b>{number(weights[each], 4)}</b>"
        for each in own[:MOST_PRODUCTS]
    )
    return f"At step {progress.step:,}: {', '.join(values)}" + (
        " …" if len(own) > MOST_PRODUCTS else ""
    )
