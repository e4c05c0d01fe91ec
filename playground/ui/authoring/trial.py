"""The line under a challenge or a question that says whether it is fit to be set."""

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from playground.lessons.fairness import Finding, try_page
from playground.lessons.lesson import Lesson
from playground.lessons.questions import decimals_in_words
from playground.ui.state.job import Job
from playground.ui.state.session import Session
from playground.ui.widgets.basic import restyle


class ChallengeCheck(QLabel):
    def __init__(self, session: Session) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setObjectName("prompt")
        self._job: Job[tuple[Lesson, int], Finding] = Job(
            session, lambda page, cancelled: try_page(*page, cancelled)
        )
        self._job.answered.connect(self._show_finding)
        self._tried: object = None

    def follow(self, lesson: Lesson, index: int) -> None:
        """A change of wording needs no new trial, unless it may give a number away."""
        script = lesson.document.page[index]
        rules = replace(
            script,
            **dict.fromkeys(("title", "text", "text_after", "notes", "formula"), ""),
            challenge=script.challenge and replace(script.challenge, task="", solved="", points=1),
            question=script.question and replace(script.question, task="", points=1),
        )
        tried = (
            rules,
            decimals_in_words(script),
            lesson.document.personal,
            id(lesson.scenes.get(script.scene)),
        )
        if tried != self._tried:
            self._tried = tried
            self.setText("Trying it…")
            restyle(self, "tone", "answer")
            self._job.ask((lesson, index))

    def _show_finding(self) -> None:
        if self._job.answer and not self._job.is_busy:
            is_fair, text = self._job.answer[1]
            self.setText(text)
            restyle(self, "tone", "answer" if is_fair else "warning")
