"""The commands for running a course. What they open is built, and imported, on first use."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from playground.ui.state.preferences import Preferences
from playground.ui.state.session import Session
from playground.ui.storage.autosave import abandoned
from playground.ui.teaching.lesson_player import LessonPlayer
from playground.ui.teaching.work import Work
from playground.ui.widgets.action_set import ActionSet

if TYPE_CHECKING:
    from playground.ui.authoring.editor import LessonEditor


class AuthoringActions(ActionSet):
    def __init__(
        self,
        window: QWidget,
        session: Session,
        player: LessonPlayer,
        work: Work,
        preferences: Preferences,
    ) -> None:
        super().__init__(window)
        self._session, self._player, self._work = session, player, work
        self._preferences = preferences
        self._editor: LessonEditor | None = None
        self._marking: QWidget | None = None
        add = self.add
        add("editLesson", "Lesson e&ditor…", lambda: self.editor.present(), "Ctrl+Shift+E")
        add("addPage", "&Add this scene as a page", lambda: self.editor.add_page(), "Ctrl+E")
        add("publish", "P&ublish for students…", self._publish, tip="A copy without your notes.")
        add("handout", "Make a hand-&out…", self._hand_out)
        add("mark", "Mar&k hand-ins…", self._mark)
        add("handIn", "Save a hand-&in…", self._hand_in)
        player.end_reached.connect(self._hand_in_at_end)

    @property
    def editor(self) -> "LessonEditor":
        from playground.ui.authoring.editor import LessonEditor

        parts = (self._session, self._player, self._preferences, self._window)
        self._editor = self._editor or LessonEditor(*parts)
        return self._editor

    def may_discard(self) -> bool:
        return self._editor is None or self._editor.draft.may_discard()

    def recover(self) -> bool:
        """Whether a crash had left a lesson unsaved."""
        slots = abandoned(self._preferences.folder / "autosave", ".lesson")
        if (found := bool(slots)) and self.may_discard():
            self.editor.draft.recover(slots.pop(0))
            self.editor.present()
        for slot in slots:
            slot.let_go()
        return found

    def _publish(self) -> None:
        from playground.ui.authoring.publish_dialog import PublishDialog

        drafted = self._editor.draft.to_publish if self._editor else None
        shown = self._player.lesson
        # A page that is being tried is the draft's, and has no file of its own.
        lesson = shown if shown and (shown.path or not drafted) else drafted
        dialog = PublishDialog(self._session, lesson, self._preferences, self._window)
        dialog.published.connect(self._session.document.tell)
        dialog.open()

    def _hand_out(self) -> None:
        from playground.ui.authoring.handout_dialog import HandoutDialog

        HandoutDialog(self._session, self._player.lesson, self._preferences, self._window).open()

    def _mark(self) -> None:
        from playground.ui.authoring.marking_dialog import MarkingDialog

        parts = (self._session, self._preferences, self._window)
        self._marking = self._marking or MarkingDialog(*parts)
        self._marking.show()

    def _hand_in(self) -> None:
        from playground.ui.authoring.handin_dialog import HandInDialog

        lesson = self._player.lesson
        HandInDialog(self._work, lesson, self._preferences, self._window).open()

    def _hand_in_at_end(self) -> None:
        if self._window.isFullScreen():  # a lecturer's clicker has run out of pages
            self._session.document.tell("This is the last page.")
        else:
            self._hand_in()
