"""The cost chart that is always in the sidebar. It shows the descent since the last edit."""

import numpy as np
from PySide6.QtGui import QPainter

from playground.model.arrays import Floats
from playground.training.frame import Progress
from playground.training.run import AUTOS_EDIT
from playground.ui.panels.cost import CostPanel
from playground.ui.plotting.painting import Labels
from playground.ui.state.session import Session

EVENLY_SPACED_STEPS = 10  # later steps are packed ever closer, since less happens in them
MOST_TICKS = 3  # beside that for step 0


class CostCurve(CostPanel):
    key, switch_pixels, spans_edits = "costCurve", 0, False

    def __init__(self, session: Session) -> None:
        self._since = 0
        super().__init__(session)
        self.logarithmic.hide()

    def refresh(self) -> None:
        progresses = self.frame.progresses if self.frame else []
        edits = (step for each in progresses for step in _users_edits(each) if step <= each.step)
        self._since = max(edits, default=0)
        self.chart.titles = ("since your change" if self._since else "step", "")
        super().refresh()

    def _curves_of(self, progress: Progress) -> Floats:
        """The cost that is kept for the step of an edit is from before that edit."""
        steps, since = progress.curves[0], self._since
        later_edits = (step for step in _users_edits(progress) if step > progress.step)
        until = min(later_edits, default=np.inf)
        curves = progress.curves[:, (steps >= since + bool(since)) & (steps <= until)]
        if not curves.size:
            curves = np.array([[since], [progress.cost], [progress.now.held_out_loss]])
        return curves - [[since], [0], [0]]

    def _step_of(self, progress: Progress) -> int:
        return max(progress.step - self._since, 0)

    def _across(self, steps: Floats) -> Floats:
        return np.log1p(steps / EVENLY_SPACED_STEPS)

    def _lay_out_steps(self, last: float) -> float:
        powers = range(1, int(np.log10(last)) + 1)
        stride = (len(powers) - 1) // MOST_TICKS + 1
        steps = [0, *(10**power for power in powers[::stride])]
        steps += [int(last)] if last < 100 else []
        places = self._across(np.array([*steps, last], float)).tolist()
        axis, ticks = self.chart.axes["bottom"], dict(zip(places, map(_short, steps), strict=False))
        if ticks != axis.named_ticks:
            axis.named_ticks, axis.picture = ticks, None
            axis.update()
        return places[-1]

    def _title_lift(self, gap: float) -> float:
        """The longer title would reach a low curve, so it then takes the corner at the top."""
        height = self.chart.view.height
        return height if self._since and gap < height / 2 else super()._title_lift(gap)

    def _mark_edits(self, painter: QPainter, edits: dict[int, str], labels: Labels) -> None:
        """It begins at the last one."""


def _short(step: int) -> str:
    return (
        f"{step // 10**6}M" if step >= 10**6 else f"{step // 1000}k" if step > 1000 else str(step)
    )


def _users_edits(progress: Progress) -> list[int]:
    return [step for step, what in progress.edits.items() if what != AUTOS_EDIT]
