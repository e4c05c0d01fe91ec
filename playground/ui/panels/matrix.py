"""The design matrix beside the targets and logits, and a race of loops against one product."""

import numpy as np
from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QSizePolicy

from playground.files.scene_format import Controls
from playground.notation import number, subscript
from playground.training.frame import Progress
from playground.training.loop_timing import LoopTiming, time_loops
from playground.ui.panels.number_table import NumberTable
from playground.ui.panels.panel import Panel
from playground.ui.panels.parameters import term_names
from playground.ui.state.job import Job
from playground.ui.state.session import Session
from playground.ui.widgets.basic import button, column, label, row, set_available

MOST_ROWS, MOST_PRODUCTS = 1000, 3
TIMING_TIP = "Time z = Xw computed with Python loops, and as one matrix product."


class MatrixPanel(Panel):
    key, title = "matrix", "Matrix"
    tip = "The design matrix X, a row for each training point, with the targets t and logits z."
    is_for_reading = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table = NumberTable()
        self.table.numbers.digits = 3  # so that a plane’s five columns fit
        self.table.setAccessibleName("Design matrix, targets and logits")
        self.caption = label(role="caption", wrap=True)
        self.caption.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.time_button = button("Time it", "race", role="small", run=self._start_timing)
        self.job: Job[Progress, LoopTiming] = Job(session, lambda now, _: time_loops(now))
        self.job.answered.connect(self.refresh)
        footer = row(self.caption, self.time_button)
        footer.setStretch(0, 1)
        self.setLayout(column(self.table, footer, spacing=2))
        self.table.setMouseTracking(True)
        self.table.entered.connect(self._point_out)
        session.view_state.hover_changed.connect(self._follow_pointer)

    def _point_out(self, index: QModelIndex) -> None:
        if self.progress:
            self.session.view_state.hover(int(self.progress.problem.training.rows[index.row()]))

    def _follow_pointer(self) -> None:
        if self.isVisible() and self.progress:
            self._mark_row(self.progress)

    def _mark_row(self, progress: Progress) -> None:
        """That of the point under the pointer, or else under the probe."""
        rows, view_state = progress.problem.training.rows[:MOST_ROWS], self.session.view_state
        is_marked = rows == view_state.hovered_point
        if not is_marked.any() and (probe := view_state.options.probe):
            is_marked = np.isclose(progress.scene.places[rows], probe).all(axis=1)
        marked = int(is_marked.argmax()) if is_marked.any() else None
        if marked != self.table.numbers.marked_row:
            self.table.numbers.marked_row = marked
            self.table.viewport().update()
            if marked is not None and not self.table.underMouse():
                self.table.scrollTo(self.table.numbers.index(marked, 0))
        self.caption.setText(
            self._summary(progress) if marked is None else _working(progress, marked)
        )

    def _summary(self, progress: Progress) -> str:
        if self.job.answer and self.job.answer[0].problem is progress.problem:
            return _describe(self.job.answer[1])
        terms, points = progress.problem.objective.design.shape
        return f"X is {points:,} × {terms}" + f"; the first {MOST_ROWS:,} rows" * (
            points > MOST_ROWS
        )

    def apply_controls(self, controls: Controls) -> None:
        if controls.get("race"):
            self._start_timing()

    def _start_timing(self) -> None:
        if self.progress:
            self.job.ask(self.progress)

    def refresh(self) -> None:
        progress = self.progress
        why_not = None if progress else "There is nothing to compute yet."
        set_available(self.time_button, TIMING_TIP, why_not)
        if progress is None:
            self.table.show_numbers(np.empty((0, 0)), ())
            self.caption.clear()
            return
        problem, logits = progress.problem, progress.training.logits
        design, targets = problem.objective.design, problem.objective.targets
        classes = problem.output_classes
        marks = [subscript(index + 1) for index in classes] if len(logits) > 1 else [""]
        titles = [*term_names(problem), *(letter + mark for letter in "tz" for mark in marks)]
        numbers = np.vstack([part[:, :MOST_ROWS] for part in (design, targets, logits)]).T
        self.table.show_numbers(numbers, titles)
        self._mark_row(progress)


def _working(progress: Progress, row: int) -> str:
    """The first logit of one point, as a line of code with its numbers."""
    pairs = zip(progress.problem.objective.design[:, row], progress.now.weights[0], strict=True)
    products = [f"({number(x, 2)} × {number(w, 2)})" for x, w in pairs]
    total = " + ".join(products[:MOST_PRODUCTS] + ["…"] * (len(products) > MOST_PRODUCTS))
    return f"z = row @ w = {total} = {number(progress.training.logits[0, row], 2)}"


def _describe(result: LoopTiming) -> str:
    loops, product = (number(1e6 * seconds, 2) for seconds in (result.loops, result.product))
    ratio = number(result.loops / result.product, 2)
    return f"Loops {loops} µs, product {product} µs: a second’s work becomes {ratio} seconds."
