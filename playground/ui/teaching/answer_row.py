"""Where a student answers a page's question. The answer is kept as it is typed."""

from PySide6.QtWidgets import QLineEdit, QWidget

from playground.lessons.attempts import MOST_ANSWER
from playground.lessons.lesson import Page
from playground.limits import MAX_MAGNITUDE
from playground.ui.style.appearance import apply_appearance
from playground.ui.style.text import parse_number
from playground.ui.style.theme import TEXT_PIXELS
from playground.ui.teaching.choice_buttons import ChoiceButtons
from playground.ui.teaching.lesson_player import LessonPlayer
from playground.ui.teaching.work import Work
from playground.ui.widgets.basic import label, restyle, row
from playground.ui.widgets.described import announce, has_listener

HINTS = {"number": "Type a number", "sentence": "Type your answer"}
KEPT = "kept for your hand-in"


class AnswerRow(QWidget):
    def __init__(self, player: LessonPlayer, work: Work) -> None:
        super().__init__()
        self._player, self._work = player, work
        self._page: Page | None = None
        self._is_built = False
        player.changed.connect(self._follow)
        work.brought_back.connect(self._show_again)
        self.hide()

    def take_focus(self) -> bool:
        """Returns False if it is left to the canvas. Only a listener is taken to the choices,
        since Space would then pick one."""
        if self.isHidden() or not self.isEnabled():
            return False
        if not self.box.isHidden():
            self.box.setFocus()
        elif has_listener():
            self.choices.buttons[0].setFocus()
        return not self.box.isHidden() or has_listener()

    def _build(self) -> None:
        """It is not built at launch, since few lessons ask anything."""
        self.box, self.state = QLineEdit(maxLength=MOST_ANSWER), label()
        self.box.setObjectName("yourAnswerBox")
        self.box.setAccessibleName("Your answer")
        self.box.textEdited.connect(self._answer)
        self.box.returnPressed.connect(self._finish_typing)
        self.choices = ChoiceButtons("choice", self._answer)
        self._row = row(self.box, self.choices, self.state, spacing=10)
        self.setLayout(self._row)
        apply_appearance(self, self.font().pixelSize() / TEXT_PIXELS)
        self._is_built = True

    def _finish_typing(self) -> None:
        announce(self, self.state.text())
        if self.state.property("tone") != "mistake":
            self._player.workspace.canvases.first.setFocus()

    def _show_again(self) -> None:
        self._page = None
        self._follow()

    def _follow(self) -> None:
        lesson, page = self._player.lesson, self._player.page
        if page is self._page:
            return
        self._page, question = page, page.script.question if page else None
        self.setVisible(question is not None)
        if not (lesson and question):
            return
        if not self._is_built:
            self._build()
        self.choices.offer(question.choices if question.kind == "choice" else [])
        self.box.setVisible(question.kind in HINTS)
        self.box.setPlaceholderText(HINTS.get(question.kind, ""))
        stretches = {"number": (1, 0, 3), "choice": (0, 4, 1), "sentence": (4, 0, 1)}
        for index, stretch in enumerate(stretches[question.kind]):
            self._row.setStretch(index, stretch)
        self.setEnabled(not lesson.lacks_student)
        self.box.setText(text := self._work.answer_here())
        self._show(text)

    def _answer(self, text: str) -> None:
        self._work.answer(text, self._number(text))
        self._show(text)

    def _number(self, text: str) -> float | None:
        assert self._page and self._page.script.question
        try:
            number = parse_number(text)
        except ValueError:
            return None
        is_wanted = self._page.script.question.kind == "number" and abs(number) <= MAX_MAGNITUDE
        return number if is_wanted else None

    def _show(self, text: str) -> None:
        assert self._page and self._page.script.question
        question = self._page.script.question
        self.choices.show_chosen(text)
        number, is_number = self._number(text), question.kind == "number"
        is_wrong = bool(text.strip()) and is_number and number is None
        if not self.isEnabled():
            state = "Enter your ID first."
        elif is_wrong:
            state = "That is not a number. Write it like 0.25."
        else:
            what = f"{number:.10g} is" if number is not None else "It is"
            state = f"{what} {KEPT}." if text.strip() else ""
        self.state.setText(state)
        restyle(self.state, "tone", "mistake" if is_wrong else "plain")
