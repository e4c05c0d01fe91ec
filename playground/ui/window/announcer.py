"""Tells a screen reader what has happened: an edit, a pause, a step, the end of a run, a new page.
Of a playing run it says only that it has begun."""

from collections.abc import Callable

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from playground.lessons.prose import as_plain
from playground.training.frame import Frame
from playground.ui.canvas.grid import CanvasGrid
from playground.ui.state.session import Session
from playground.ui.teaching.lesson_bar import LessonBar
from playground.ui.teaching.lesson_player import LessonPlayer
from playground.ui.widgets.basic import timer
from playground.ui.widgets.described import announce, has_listener
from playground.ui.window.status_sentence import StatusSentence

Words = str | Callable[[], str]  # a function is for what is worked out only when it is told
GATHERING_SECONDS = 0.25  # so that a drag, or an edit and its result, are told at once


class Announcer(QObject):
    def __init__(
        self, window: QWidget, session: Session, canvases: CanvasGrid, status: StatusSentence
    ) -> None:
        super().__init__(window)
        self._window, self._session = window, session
        self._canvases, self._status = canvases, status
        self._news: dict[object, Words] = {}  # the latest of each kind
        self._told: dict[object, object] = {}
        self._soon = timer(self, GATHERING_SECONDS, self._speak)
        self._scene, self._options, self._undone = session.scene, session.options, 0  # as last told
        session.document.changed.connect(lambda: self._note("edit", self._edit))
        session.document.message.connect(lambda text, _: self._note("message", text))
        session.view_state.changed.connect(lambda: self._note("options", self._new_options))
        session.playback.readout_due.connect(self._note_frame)

    def follow_lesson(self, player: LessonPlayer, bar: LessonBar) -> None:
        def note_words() -> None:
            if not (has_listener() and player.page):
                return
            frame = self._session.playback.frame
            is_on_its_way = frame and frame.is_moving and player.shortfall  # to a challenge's goal
            for part in (bar.title, bar.text, bar.prompt)[: 2 if is_on_its_way else 3]:
                self._note_change(part, part.text(), as_plain(part.text().removeprefix("## ")))

        bar.refreshed.connect(note_words)
        self._session.playback.readout_due.connect(note_words)
        player.page_began.connect(self._forget_edit)
        player.left.connect(self._forget_edit)
        player.left.connect(lambda: self._note("lesson", "Left the lesson"))

    def _forget_edit(self) -> None:
        """Another scene has taken this one's place, which is nobody's edit."""
        stack = self._session.document.undo_stack
        self._scene, self._undone = self._session.scene, stack.count() - stack.index()
        self._news.pop("edit", None)

    def _note(self, kind: object, text: Words) -> None:
        if text and has_listener():
            self._news[kind] = text
            self._soon.start()

    def _note_change(self, kind: object, state: object, text: Words) -> None:
        if state != self._told.get(kind):
            self._told[kind] = state
            self._note(kind, text)

    def _note_frame(self, frame: Frame) -> None:
        if not (has_listener() and self._session.playback.scheduler.is_up_to_date):
            return
        if frame.is_moving:
            self._note_change("run", "playing", "Playing")
        elif not frame.busy:
            steps = frame.furthest_steps, [each.cost for each in frame.progresses]
            self._note_change("run", (steps, frame.status), self._state)

    def _edit(self) -> str:
        from playground.ui.speech.changes import describe_edit

        stack, before, undone_before = self._session.document.undo_stack, self._scene, self._undone
        self._forget_edit()
        name = f"Undone: {stack.redoText()}" if self._undone > undone_before else stack.undoText()
        return describe_edit(name, before, self._scene)

    def _new_options(self) -> str:
        from playground.ui.speech.changes import describe_options

        before, self._options = self._options, self._session.options
        return describe_options(before, self._options, self._session.scene)

    def _state(self) -> str:
        from playground.ui.speech.picture import describe_model

        if not self._canvases.isVisible():  # on a page of words alone
            return ""
        frame = self._session.playback.frame
        notice = frame.notices[0] if frame and frame.notices else None
        offer = f" There is a button: {notice.remedy.title}" if notice and notice.remedy else ""
        words = notice.text + offer if notice else ""
        is_new, self._told["notice"] = words != self._told.get("notice"), words
        model = describe_model(self._canvases.current.artist)
        return f"{self._status.accessibleName()}. {model} {words * is_new}"

    def _speak(self) -> None:
        from playground.ui.speech.run import sentences

        news, self._news = self._news.values(), {}
        announce(self._window, sentences(*(text() if callable(text) else text for text in news)))
