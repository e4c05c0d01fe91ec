"""The design matrix beside the targets and logits, and a race of loops against one product."""

import numpy as np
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

MOST_ROWS = 1000
TIMING_TIP = "Time z = Xw computed with Python loops, and as one matrix product."


class MatrixPanel(Panel):
    key, title = "matrix", "Matrix"
    tip = "The design matrix X, a row for each training point, with the targets t and logits z."
    is_for_reading = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table = self._figure = NumberTable()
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
        terms, points = design.shape
        cut_short = f"; the first {MOST_ROWS:,} rows" if points > MOST_ROWS else ""
        text = f"X is {points:,} × {terms}" + (cut_short)
        if self.job.answer and self.job.answer[0].problem is problem:
            text = _describe(self.job.answer[1])
        self.caption.setText(text)


def _describe(result: LoopTiming) -> str:
    loops, product = (number(1e6 * seconds) for seconds in (result.loops, result.product))
    ratio = number(result.loops / result.product, 2)
    return f"{result.points:,} rows: loops {loops} µs, product {product} µs, a ratio of {ratio}"
