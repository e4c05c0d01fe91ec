"""A page's challenge, and a check that it starts unsolved and can be met."""

from collections.abc import Callable
from math import isfinite
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from playground.lessons.challenge import FREEDOMS, MEASURES
from playground.lessons.lesson import Page
from playground.lessons.lesson_format import MOST_PROSE, MOST_WORTH, Goal, WrittenChallenge
from playground.limits import Bounds
from playground.scene.scene import Scene
from playground.scene.settings import DECLARED, FILE_KEYS
from playground.ui.authoring.draft import Draft
from playground.ui.authoring.fields import AmountBox
from playground.ui.authoring.page_form import PageForm
from playground.ui.authoring.trial import ChallengeCheck
from playground.ui.state.session import Session
from playground.ui.style.appearance import apply_appearance
from playground.ui.style.text import parse_number
from playground.ui.style.theme import TEXT_PIXELS
from playground.ui.widgets.basic import (
    STRETCH,
    DropDown,
    check_box,
    column,
    row,
    set_available,
    titled,
)
from playground.ui.widgets.number_box import NumberBox

GOALS = {"": "and…"} | {name: measure.title for name, measure in MEASURES.items()}
GOALS |= {"score": "RMSE, or accuracy (0 to 1)", "held_out_score": "held-out RMSE or accuracy"}
GOALS |= {"cv_score": "cross-validated RMSE or accuracy", "terms": "terms, with the bias"}
OWN_FREEDOMS = {"weights": "The weights, by hand", "points": "Adding points"}
COLUMNS = 3
TAKEN = "A challenge needs a page with a scene, and with no question to hand in."
Limit = tuple[str, str, float]  # the measure, "min" or "max", and the number


class GoalRow(QWidget):
    def __init__(self, number: int, changed: Callable[..., None]) -> None:
        super().__init__()
        self.measure = DropDown(f"measure{number}", GOALS, changed)
        self.side = DropDown(f"side{number}", {"max": "at most", "min": "at least"}, changed)
        self.box = NumberBox("0")
        self.box.setObjectName(f"limit{number}Box")
        self.box.textEdited.connect(changed)
        for part, name in ((self.measure, "Measure"), (self.side, "Side"), (self.box, "Limit")):
            part.setAccessibleName(f"{name} of goal {number}")
        self.setLayout(row(self.measure, self.side, self.box))

    @property
    def limit(self) -> Limit:
        """Raises ValueError while the box has no number."""
        return self.measure.value, self.side.value, parse_number(self.box.text())

    def show_limit(self, limit: Limit) -> None:
        measure, side, value = limit
        self.measure.show_value(measure)
        self.side.show_value(side)
        self.box.setText(f"{value:.12g}")


class ChallengeForm(PageForm):
    def __init__(self, draft: Draft, session: Session) -> None:
        super().__init__(draft)
        self.is_set = check_box("This page sets a challenge", "hasChallenge")
        self.is_set.clicked.connect(self._toggle)
        self.points = AmountBox("points", "Points", Bounds(0, MOST_WORTH), self._take_points)
        self._worth = titled("Points", self.points)
        self.form.addRow(row(self.is_set, STRETCH, self._worth))
        self.add_box("task", "Task", 2, MOST_PROSE, "What the student is to do.", self._revise)
        self.add_box("solved", "Once solved", 1, MOST_PROSE, "What it shows.", self._revise)
        self.goals: list[GoalRow] = []
        self._goal_rows, self._shown_goal = column(spacing=2), object()
        self.converged = check_box("and training must have converged", "mustConverge")
        self.converged.clicked.connect(lambda wanted: self._revise(converged=wanted))
        self.form.addRow("Goal", column(self._goal_rows, self.converged))
        self._grid, self.freedoms = QGridLayout(), dict[str, QCheckBox]()
        for name in FREEDOMS:
            title = OWN_FREEDOMS.get(name) or DECLARED[FILE_KEYS[name]].label
            self.freedoms[name] = check_box(title, f"free-{name}")
            self.freedoms[name].setParent(self)
            self.freedoms[name].hide()
            self.freedoms[name].clicked.connect(self._take_freedoms)
        self.form.addRow("May change", self._grid)
        self.verdict = ChallengeCheck(session)
        self.form.addRow(self.verdict)

    def show_page(self, page: Page) -> None:
        challenge = page.script.challenge
        self.is_set.setChecked(challenge is not None)
        is_taken = page.script.text_only or page.script.question
        set_available(self.is_set, "", TAKEN if is_taken else None)
        self._worth.setVisible(challenge is not None)
        for line in range(1, self.form.rowCount()):
            self.form.setRowVisible(line, challenge is not None)
        if challenge is None:
            return
        self.show_words(challenge)
        self.points.show_amount(challenge.points)
        self.converged.setChecked(challenge.converged)
        self._show_goal(challenge.goal)
        offered = [
            n for n in FREEDOMS if n in challenge.may_change or _applies(n, page.played.scene)
        ]
        for name, box in self.freedoms.items():
            self._grid.removeWidget(box)
            box.setVisible(name in offered)
            box.setChecked(name in challenge.may_change)
        for index, name in enumerate(sorted(offered, key=lambda name: name not in OWN_FREEDOMS)):
            self._grid.addWidget(self.freedoms[name], *divmod(index, COLUMNS))
        self.verdict.follow(*self.draft.state)

    def _show_goal(self, goal: dict[str, Goal]) -> None:
        sides = (
            (name, side, getattr(each, side))
            for name, each in goal.items()
            for side in ("min", "max")
        )
        limits = [limit for limit in sides if isfinite(limit[2])]
        while len(self.goals) <= len(limits):
            self.goals.append(GoalRow(len(self.goals) + 1, self._take_goal))
            self._goal_rows.addWidget(self.goals[-1])
            apply_appearance(self.goals[-1], self.font().pixelSize() / TEXT_PIXELS)
        if goal is not self._shown_goal:  # what is being typed stays as it is
            self._shown_goal = goal
            for index, each in enumerate(self.goals):
                each.show_limit(limits[index] if index < len(limits) else ("", "max", 0))
        last = max((n for n, each in enumerate(self.goals) if each.measure.value), default=-1)
        for index, each in enumerate(self.goals):
            each.setVisible(index <= last + 1)
            for part in (each.side, each.box):
                part.setEnabled(bool(each.measure.value))

    def _toggle(self, is_wanted: bool) -> None:
        first = "mistakes" if self.page.played.scene.settings.task.has_classes else "score"
        challenge = WrittenChallenge("", {first: Goal(max=0.0)}, ["degree"])
        self.change(challenge=challenge if is_wanted else None)

    def _revise(self, field: object = None, **changes: Any) -> None:  # noqa: ANN401
        if challenge := self.page.script.challenge:
            self.change(field, challenge=replace(challenge, **changes))

    def _take_goal(self, *_: object) -> None:
        goal: dict[str, Goal] = {}
        try:
            for name, side, value in (each.limit for each in self.goals if each.measure.value):
                goal[name] = replace(goal.get(name, Goal()), **{side: value})
        except ValueError:
            self.draft.message.emit("Each goal needs a number.", True)
            return
        if not goal:
            self.draft.message.emit("A challenge needs at least one goal.", True)
            return
        self._shown_goal = goal
        self._revise(self._goal_rows, goal=goal)

    def _take_points(self, points: float) -> None:
        self._revise(self.points, points=points)

    def _take_freedoms(self) -> None:
        self._revise(may_change=[name for name, box in self.freedoms.items() if box.isChecked()])


def _applies(freedom: str, scene: Scene) -> bool:
    if freedom in (*OWN_FREEDOMS, "formula"):
        return True
    setting, settings = DECLARED[FILE_KEYS[freedom]], scene.settings
    is_offered = settings.task in setting.tasks and (setting.section or freedom == "drop")
    return bool(is_offered) and not settings.why_not(setting.name)
