"""The sentence that says how the run is going."""

from math import ceil, floor, inf

import numpy as np
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAccessible, QColor, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from playground.model.arrays import Floats
from playground.model.optimum import Outcome
from playground.training.frame import ROUNDING, Frame, Progress
from playground.training.status import Status
from playground.ui.plotting.painting import guarded
from playground.ui.state.session import Session
from playground.ui.style.text import score_parts, steady_number
from playground.ui.style.theme import SMALL_TEXT, THEME, text_font
from playground.ui.widgets.described import Described

SEPARATOR = "  ·  "
COST = f"{SEPARATOR}cost "
# Each clause is at its usual longest.
CLAUSES = ("Converged at step 00,000", "cost 0.00000", "typical error 0.0000")
TURN_CLAUSES = ("Your cost 0.00000", "the best 0.00000", "within 00 %")
BOLDER = 1.05  # the numbers' bold type is this much wider
SMALLEST_SHARE = 0.75  # of the usual size of type
NEGLIGIBLE_COST = 1e-12


def status_parts(frame: Frame) -> list[str]:
    """The status sentence in pieces, of which every second is a number to stand out."""
    progress = frame.progress
    if frame.steps is None:
        return [f"Waiting for {frame.lacking}"]
    word = frame.status.capitalize()
    if frame.is_moving and any(notice.kind == "ill-conditioned" for notice in frame.notices):
        word = "Crawling"
    when = "after" if frame.status is Status.DIVERGED else "at"
    opening = [f"{word} {when} step ", f"{frame.steps[0]:,}"]
    if progress is None:
        return opening
    if progress.now.solved:
        is_iterated = (optimum := progress.unveiled.optimum) and optimum.steps
        opening = ["Solved ", "by iteration" if is_iterated else "directly"]
    measure, *scores = score_parts(progress)
    return [
        *opening,
        COST,
        steady_number(progress.shown_cost),
        SEPARATOR + measure,
        *scores,
    ]


def race_parts(frame: Frame) -> list[str]:
    """The same, for a page's comparison, where each heading has its own model's verdict."""
    word = "Running" if frame.is_moving else "Finished" if frame.is_finished else "Paused"
    return [f"{word} at step ", f"{frame.furthest_steps[0]:,}"]


def turn_parts(progress: Progress) -> list[str]:
    """The same, for a line that the user is placing."""
    yours, best = ["Your cost ", steady_number(progress.shown_cost)], progress.goal
    if best is None:
        is_separable = progress.optimum and progress.optimum.outcome is Outcome.SEPARABLE
        return [*yours, f"{SEPARATOR}the best is near ", "0"] if is_separable else yours
    least = best.cost - progress.problem.objective.floor
    excess = (progress.cost - best.cost) / least if least > NEGLIGIBLE_COST else inf
    remark = [] if excess > 0.25 else [f"{SEPARATOR}within ", f"{ceil(100 * excess) or 1} %"]
    lowest = best.cost if abs(best.cost) > ROUNDING * progress.problem.zero_cost else 0
    return [*yours, f"{SEPARATOR}the best ", steady_number(lowest), *remark]


class StatusSentence(Described, QWidget):
    """Painted by hand: a QLabel would lay the whole window out again at every frame. Each clause
    has its own place, so that none is pushed about by the one before."""

    accessible_role = QAccessible.Role.StatusBar

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("status")
        self._session = session
        self._parts: list[str] = []
        self._status = Status.WAITING
        self._scale, self._clauses = 1.0, CLAUSES
        session.view_state.changed.connect(self._show_again)

    def adopt_appearance(self, scale: float) -> None:
        self._scale = scale
        self.updateGeometry()

    def text(self) -> str:
        return "".join(self._parts)

    def accessibleName(self) -> str:
        return self.text().replace(SEPARATOR, ", ")

    def words(self) -> str:
        return self.text()

    def show_frame(self, frame: Frame) -> None:
        progress, is_turn = frame.progress, self._session.options.is_users_turn
        parts = turn_parts(progress) if progress and is_turn else status_parts(frame)
        is_race = frame.compared and frame.steps and self._session.document.is_in_lesson
        parts = race_parts(frame) if is_race else parts
        if parts != self._parts:
            self._parts = parts
            self._status = Status.PAUSED if is_race else frame.status
            tested = ", held out 0.0000" if progress and progress.held_out else ""
            score = "accuracy 100 %" if frame.scene.settings.task.has_classes else CLAUSES[2]
            self._clauses = TURN_CLAUSES if is_turn else (*CLAUSES[:2], score + tested)
            self.update()

    def _show_again(self) -> None:
        if frame := self._session.playback.frame:
            self.show_frame(frame)

    def sizeHint(self) -> QSize:
        width = self.fontMetrics().horizontalAdvance(SEPARATOR.join(CLAUSES)) * BOLDER
        return QSize(round(width) + 40, self.fontMetrics().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(300, self.sizeHint().height())

    def _fitted(self, clauses: tuple[str, ...]) -> tuple[Floats, float]:
        """Where each clause begins, and by what factor they must shrink so that none is cut off."""
        metrics = QFontMetrics(text_font(self._scale))
        stops = np.cumsum([0.0, *(metrics.horizontalAdvance(f"{each}   ") for each in clauses)])
        return stops, min(floor(25 * self.width() / (stops[-1] * BOLDER)) / 25, 1)

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        parts = self._parts
        stops, shrink = self._fitted(self._clauses if len(parts) > 2 else self._clauses[:1])
        smallest = SMALLEST_SHARE if self._scale == 1 else SMALL_TEXT  # large type is for a reason
        if shrink < smallest and COST in parts:  # the scores matter more than the cost
            parts = parts[: parts.index(COST)] + parts[parts.index(COST) + 2 :]
            stops, shrink = self._fitted(self._clauses[::2])
        verdict = THEME.good if self._status.is_success else THEME.ink
        verdict = THEME.danger if self._status.is_alarming else verdict
        left, places = 0, iter((stops[1:] * BOLDER * shrink).astype(int).tolist())
        with QPainter(self) as painter:
            for index, part in enumerate(parts):
                if part.startswith(SEPARATOR):
                    left = max(next(places), left + 16)
                font, text = (
                    text_font(self._scale * max(shrink, 0.5), index % 2 == 1),
                    part.removeprefix(SEPARATOR),
                )
                painter.setFont(font)
                painter.setPen(QColor(verdict if index < 2 else THEME.ink))
                area = self.rect().adjusted(left, 0, 0, 0)
                painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, text)
                left += QFontMetrics(font).horizontalAdvance(text)
