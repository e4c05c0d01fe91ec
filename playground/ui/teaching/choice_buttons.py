"""A lettered button for each choice of a question or a vote."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QGridLayout,
    QPushButton,
    QSizePolicy,
    QStyle,
    QStyleOptionButton,
    QWidget,
)

from playground.lessons.lesson_format import MOST_CHOICES
from playground.lessons.prose import as_plain
from playground.ui.plotting.painting import guarded
from playground.ui.style.theme import THEME
from playground.ui.widgets.basic import restyle
from playground.ui.widgets.prose import ProseDocument

PADDING, GAP = 10, 6
ONE_LINE = 100_000  # a width at which nothing wraps


class ChoiceButton(QPushButton):
    """Its words are prose, so they may hold maths, and they wrap."""

    def __init__(self, name: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName(name)
        self.setProperty("role", "choice")
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._words = ""

    def show_words(self, words: str) -> None:
        self._words = words
        self.setText(as_plain(words).replace("&", "&&"))

    def document(self, width: float) -> ProseDocument:
        return ProseDocument(self._words, self.font(), width - 2 * PADDING)

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        look, document = QStyleOptionButton(), self.document(self.width())
        self.initStyleOption(look)
        look.text = ""
        ink = THEME.on_accent if self.isChecked() or self.property("tone") == "right" else THEME.ink
        corner = QPointF(PADDING, (self.height() - document.size().height()) // 2)
        with QPainter(self) as painter:
            self.style().drawControl(QStyle.ControlElement.CE_PushButton, look, painter, self)
            document.draw(painter, corner, QColor(ink if self.isEnabled() else THEME.disabled))


class ChoiceButtons(QWidget):
    def __init__(self, name: str, chosen: Callable[[str], None]) -> None:
        super().__init__()
        self._choices: Sequence[str] = ()
        self._chosen = chosen
        self.buttons = [ChoiceButton(f"{name}{n + 1}", self) for n in range(MOST_CHOICES)]
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(GAP)
        for index, each in enumerate(self.buttons):
            each.clicked.connect(partial(self._choose, index))

    def offer(self, choices: Sequence[str]) -> None:
        self._choices = choices
        for index, each in enumerate(self.buttons):
            each.setVisible(index < len(choices))
        for letter, each, choice in zip("ABCDEF", self.buttons, choices, strict=False):
            each.show_words(f"{letter}.\N{EN SPACE}{choice}")
        self._lay_out()
        self.setVisible(bool(choices))
        self.show_chosen("")

    def show_chosen(self, text: str) -> None:
        for each, choice in zip(self.buttons, self._choices, strict=False):
            each.setChecked(choice.strip() == text.strip())

    def show_right(self, number: int) -> None:
        """Counted from 1, and 0 for none."""
        for place, each in enumerate(self.buttons, start=1):
            restyle(each, "tone", "right" if place == number else "plain")
        self._lay_out()  # a new style drops the heights

    def adopt_appearance(self, scale: float) -> None:
        self._lay_out()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._lay_out()

    def _lay_out(self) -> None:
        """In a row if they fit, and then all as wide if they can be, so that width is no hint."""
        shown = self.buttons[: len(self._choices)]
        for index, each in enumerate(self.buttons):
            self._grid.removeWidget(each)
            self._grid.setColumnStretch(index, 0)
        needs = [ceil(each.document(ONE_LINE).idealWidth()) + 2 * PADDING + 2 for each in shown]
        room = self.width() - GAP * (len(shown) - 1)
        is_row = sum(needs) <= room
        is_even = not is_row or max(needs, default=0) * len(needs) <= room
        heights = [each.document(ONE_LINE if is_row else self.width()).size() for each in shown]
        for index, (each, need) in enumerate(zip(shown, needs, strict=True)):
            size = max(heights, key=lambda size: size.height()) if is_row else heights[index]
            each.setFixedHeight(ceil(size.height()) + 8)
            self._grid.addWidget(each, *((0, index) if is_row else (index, 0)))
            self._grid.setColumnStretch(index * is_row, 1 if is_even else need)

    def _choose(self, index: int, _checked: bool = False) -> None:
        self.show_chosen(self._choices[index])
        self._chosen(self._choices[index])
