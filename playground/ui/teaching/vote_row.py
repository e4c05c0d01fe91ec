"""The choices of a page's vote. A pick is for the student's own sake, and is not kept."""

from PySide6.QtWidgets import QWidget

from playground.ui.style.appearance import apply_appearance
from playground.ui.style.theme import TEXT_PIXELS
from playground.ui.teaching.choice_buttons import ChoiceButtons
from playground.ui.teaching.lesson_player import LessonPlayer, Phase
from playground.ui.widgets.basic import row


class VoteRow(QWidget):
    def __init__(self, player: LessonPlayer) -> None:
        super().__init__(visible=False)
        self._player, self._picked = player, ""
        self._choices: ChoiceButtons | None = None  # built on first use
        player.page_began.connect(self._begin)
        player.changed.connect(self._mark)

    def _begin(self) -> None:
        page, self._picked = self._player.page, ""
        choices = page.script.choices if page and page.script.ask else []
        self.setVisible(bool(choices))
        if choices and self._choices is None:
            self._choices = ChoiceButtons("vote", self._pick)
            policy = self._choices.sizePolicy()
            policy.setRetainSizeWhenHidden(True)  # or the canvas would jump under the pointer
            self._choices.setSizePolicy(policy)
            self.setLayout(row(self._choices))
            apply_appearance(self, self.font().pixelSize() / TEXT_PIXELS)
        if self._choices:
            self._choices.offer(choices)

    def _mark(self) -> None:
        player, page = self._player, self._player.page
        if self._choices and page:
            is_answered = player.phase is Phase.ANSWERED and not player.is_changed
            self._choices.show_right(page.script.right * is_answered)
            self._choices.setHidden(player.is_outdated)

    def _pick(self, choice: str) -> None:
        """Once the page is played, the pick stands."""
        assert self._choices
        if self._player.phase is Phase.OPENING:
            self._picked = choice
        self._choices.show_chosen(self._picked)
