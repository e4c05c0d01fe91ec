"""A lettered button for each choice of a question or a vote."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from playground.lessons.lesson_format import MOST_CHOICES
from playground.lessons.prose import as_plain
from playground.ui.widgets.basic import button

SHORT_CHOICES = 70  # characters in all, which fit on one line
EVEN_CHOICES = 28  # characters, up to which all are as wide, so that width gives no hint


class ChoiceButtons(QWidget):
    def __init__(self, name: str, chosen: Callable[[str], None]) -> None:
        super().__init__()
        self._choices: Sequence[str] = ()
        self._chosen = chosen
        self.buttons = [
            button("", f"{name}{n + 1}", role="choice", run=partial(self._choose, n))
            for n in range(MOST_CHOICES)
        ]
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        for each in self.buttons:
            each.setCheckable(True)
            each.setParent(self)
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def offer(self, choices: Sequence[str]) -> None:
        self._choices = choices
        columns = len(choices) if sum(map(len, choices)) <= SHORT_CHOICES else 1
        for index, each in enumerate(self.buttons):
            self._grid.removeWidget(each)
            self._grid.setColumnStretch(index, 0)
            each.setVisible(index < len(choices))
        for index, (each, choice) in enumerate(zip(self.buttons, choices, strict=False)):
            each.setText(f"{'ABCDEF'[index]}.  {as_plain(choice)}".replace("&", "&&"))
            self._grid.addWidget(each, *divmod(index, columns))
            self._grid.setColumnStretch(index % columns, max(len(choice), EVEN_CHOICES))
        self.setVisible(bool(choices))
        self.show_chosen("")

    def show_chosen(self, text: str) -> None:
        for each, choice in zip(self.buttons, self._choices, strict=False):
            each.setChecked(choice.strip() == text.strip())

    def _choose(self, index: int, _checked: bool = False) -> None:
        self.show_chosen(self._choices[index])
        self._chosen(self._choices[index])
