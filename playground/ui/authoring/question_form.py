"""A page's question to hand in, and its key."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QLineEdit

from playground.lessons.lesson import Page
from playground.lessons.lesson_format import (
    MOST_CHOICE,
    MOST_CHOICES,
    MOST_PROSE,
    MOST_WORTH,
    WrittenKey,
    WrittenQuestion,
)
from playground.lessons.quantities import SCORES
from playground.limits import MAX_MAGNITUDE, Bounds, InputError
from playground.notation import PLAIN
from playground.training.problems import build_problem
from playground.ui.authoring.challenge_form import GOALS
from playground.ui.authoring.draft import Draft
from playground.ui.authoring.fields import AmountBox, WordsBox, choices_in
from playground.ui.authoring.page_form import PageForm
from playground.ui.authoring.trial import ChallengeCheck
from playground.ui.state.session import Session
from playground.ui.widgets.basic import STRETCH, DropDown, check_box, row, titled

KINDS = {"": "nothing", "number": "a number", "choice": "a choice", "sentence": "a sentence"}
QUANTITIES = {
    "weight": "a weight, in the data’s units",
    "trained_weight": "a weight, as trained on scaled inputs",
    "prediction": "a prediction",
} | {name: GOALS[name] for name in SCORES}
MOMENTS = {
    "optimum": "the best fit",
    "shown": "the model as the page opens",
    "next_step": "the model after one more step",
}
TAKEN = "This page has a challenge or a vote. Ask on a page of its own."


class QuestionForm(PageForm):
    def __init__(self, draft: Draft, session: Session) -> None:
        super().__init__(draft)
        self.kind = DropDown("questionKind", KINDS, self._take_kind)
        self.kind.setAccessibleName("Students hand in")
        self.points = AmountBox("worth", "Points", Bounds(0, MOST_WORTH), self._take_points)
        self._worth = titled("Points", self.points)
        self.form.addRow("Students hand in", row(self.kind, STRETCH, self._worth))
        hint = "Say how many decimals you want, if it is a number."
        self.add_box("question", "Question", 2, MOST_PROSE, hint, self._take_task)
        self.of, self.when = (
            self._list("of", "It is", QUANTITIES),
            self._list("when", "Of", MOMENTS),
        )
        self.term, self.output = self._list("term", "Term", {}), self._list("output", "Class", {})
        self.at = QLineEdit(maxLength=MOST_PROSE)
        self.at.setObjectName("atBox")
        self.at.setAccessibleName("At")
        self.at.textEdited.connect(lambda text: self._revise_key(self.at, at=text))
        self.form.addRow("At", self.at)
        bounds = Bounds(0, MAX_MAGNITUDE)
        self.tolerance = AmountBox("tolerance", "Right within ±", bounds, self._take_tolerance)
        self.form.addRow("Right within ±", self.tolerance)
        self.choices = WordsBox("choices", "Choices", 4, MOST_PROSE, self._take_choices)
        self.choices.setPlaceholderText(f"One on each line, up to {MOST_CHOICES}.")
        self.form.addRow("Choices", self.choices)
        self.right = self._list("right", "The right one", {})
        tip = "Otherwise Play, Step and Solve are off, and the model’s numbers are hidden."
        self.may_look = check_box("Students may train the model and read it", "mayLook", tip)
        self.may_look.clicked.connect(lambda may: self._revise(may_look=may))
        self.form.addRow(self.may_look)
        self.verdict = ChallengeCheck(session)
        self.form.addRow(self.verdict)

    def _list(self, name: str, title: str, choices: Mapping[Any, str]) -> DropDown[Any]:
        result = DropDown(f"key-{name}", choices, lambda value: self._revise_key(**{name: value}))
        result.setAccessibleName(title)
        self.form.addRow(title, result)
        return result

    def show_page(self, page: Page) -> None:
        question = page.script.question
        self.kind.show_value(question.kind if question else "")
        self.kind.rule_out(lambda kind: _why_not(kind, page))
        self._worth.setVisible(question is not None)
        for line in range(1, self.form.rowCount()):
            self.form.setRowVisible(line, question is not None)
        if question is None:
            return
        key, (terms, outputs) = question.key or WrittenKey(), _terms_and_outputs(page)
        self.boxes["question"].show_text(question.task, not self._is_typing)
        self.points.show_amount(question.points)
        self.may_look.setChecked(question.may_look)
        self.tolerance.show_amount(key.tolerance)
        if key.at != self.at.text():
            self.at.setText(key.at)
        self.at.setPlaceholderText(", ".join(page.opening.scene.input_names))
        if question.choices != choices_in(self.choices.toPlainText()):
            self.choices.show_text("\n".join(question.choices), replaces_excess=True)
        self.term.set_choices({term: "the bias" if term == "1" else term for term in terms})
        self.output.set_choices({name: name for name in outputs})
        self.right.set_choices(dict(enumerate(["choose…", *question.choices])))
        for name in ("of", "when", "term", "output", "right"):
            choice = getattr(self, name)
            if str(getattr(key, name)) in choice.keys:
                choice.show_value(getattr(key, name))
            else:
                choice.setCurrentIndex(-1)
        is_number, is_choice = question.kind == "number", question.kind == "choice"
        shown = {
            self.of: is_number, self.when: is_number, self.tolerance: is_number,
            self.term: is_number and key.of.endswith("weight"),
            self.output: is_number and key.of not in SCORES and len(outputs) > 1,
            self.at: is_number and key.of == "prediction",
            self.choices: is_choice, self.right: is_choice,
            self.may_look: not page.script.text_only,
        }  # fmt: skip
        for widget, is_shown in shown.items():
            self.form.setRowVisible(widget, is_shown)
        self.verdict.follow(*self.draft.state)

    def _take_kind(self, kind: Any) -> None:  # noqa: ANN401
        terms, outputs = _terms_and_outputs(self.page)
        keys = {
            "number": WrittenKey("weight", term="".join(terms[-1:]), output="".join(outputs[1:2])),
            "choice": WrittenKey(),
        }
        old = self.page.script.question or WrittenQuestion("", "sentence")
        choices = old.choices if kind == "choice" else []
        new = replace(old, kind=kind, choices=choices, key=keys.get(kind)) if kind else None
        self.change(question=new)

    def _take_task(self, field: object, question: str) -> None:
        self._revise(field, task=question)

    def _take_points(self, points: float) -> None:
        self._revise(self.points, points=points)

    def _take_tolerance(self, tolerance: float) -> None:
        self._revise_key(self.tolerance, tolerance=tolerance)

    def _take_choices(self, box: WordsBox, text: str) -> None:
        """The right one is followed if it moves, and keeps its place while it is reworded."""
        question, choices = self.page.script.question, choices_in(text)
        assert question
        key = question.key or WrittenKey()
        right = question.choices[key.right - 1] if 0 < key.right <= len(question.choices) else None
        place = key.right if len(choices) == len(question.choices) else 0
        place = choices.index(right) + 1 if right in choices else place
        self._revise(box, choices=choices, key=replace(key, right=place))
        if choices != [line.strip() for line in text.splitlines() if line.strip()]:
            limit = f"The limit is {MOST_CHOICES} choices, of {MOST_CHOICE} characters each."
            self.draft.message.emit(limit, True)

    def _revise(self, field: object = None, **changes: Any) -> None:  # noqa: ANN401
        if question := self.page.script.question:
            self.change(field, question=replace(question, **changes))

    def _revise_key(self, field: object = None, **changes: Any) -> None:  # noqa: ANN401
        if question := self.page.script.question:
            self._revise(field, key=replace(question.key or WrittenKey("weight"), **changes))


def _why_not(kind: str, page: Page) -> str | None:
    script = page.script
    if kind and (script.challenge or script.ask or script.answer):
        return TAKEN
    return "A number needs a page with a scene." if kind == "number" and script.text_only else None


def _terms_and_outputs(page: Page) -> tuple[list[str], list[str]]:
    scene = page.played.scene
    with suppress(InputError):
        problem = build_problem(scene)
        return problem.basis.term_names(scene.variable_names, PLAIN), problem.output_names(scene)
    return [], []
