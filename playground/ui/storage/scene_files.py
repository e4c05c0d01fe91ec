"""The window's files: open, paste, save, recent files, and asking before work is lost."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from playground.files.disk import read_bytes
from playground.files.scene_file import SUFFIX, Saved, decode, save_scene
from playground.limits import InputError
from playground.model.optimum import Cancelled
from playground.scene.edits import reopened
from playground.scene.scene import UNDRAWABLE
from playground.scene.slices import with_telling_axes
from playground.ui.state.document import Origin
from playground.ui.state.file_dialogs import ANYTHING, FileDialogs
from playground.ui.state.job import Job
from playground.ui.state.preferences import Preferences
from playground.ui.state.session import Session
from playground.ui.storage.autosave import Autosave, Slot, abandoned
from playground.ui.storage.questions import ask_to_save, save_unless_changed
from playground.ui.style.text import rows_used, shorten
from playground.ui.teaching.lesson_player import LessonPlayer
from playground.ui.widgets.basic import timer

if TYPE_CHECKING:
    from playground.ui.storage.loading import Preview
    from playground.ui.storage.table_dialog import TableDialog

PROGRESS_AFTER_SECONDS = 0.2  # a scene usually opens sooner, and needs no dialog
RETRY_SECONDS = 0.1
QUESTION = "Save the changes to this scene?"
KEEPING_COLUMNS = "To keep some, tick them under Columns."


class SceneFiles(QObject):
    def __init__(
        self, session: Session, window: QWidget, preferences: Preferences, player: LessonPlayer
    ) -> None:
        super().__init__(window)
        self._session, self._document, self._window = session, session.document, window
        self._preferences, self._player, self._workspace = preferences, player, player.workspace
        self.autosave = Autosave(session, preferences.folder / "autosave", self._workspace.snapshot)
        self.dialog: TableDialog | None = None
        self.recover_lesson: Callable[[], bool] = lambda: False  # the editor's, if there is one
        self._job: Job[Preview, None] = Job(session, self._read)
        self._job.progressed.connect(self._show_waiting)
        self._grace = timer(self, PROGRESS_AFTER_SECONDS, self._show_waiting)
        self._job.answered.connect(self._show_result)
        self._job.failed.connect(self._close_dialog)
        self._retry = timer(self, RETRY_SECONDS, self._show_result)
        self.recent_menu = QMenu("Open &recent", window)
        self.recent_menu.setObjectName("recent")
        self.recent_menu.aboutToShow.connect(self._list_recent)
        self.recover_action = QAction("Recover unsaved &work", self)
        self.recover_action.setObjectName("recover")
        self.recover_action.triggered.connect(self._recover_newest)
        session.may_replace_file = self.may_discard

    def ask_to_open(self) -> None:
        FileDialogs(self._window, self._preferences).ask_for_file(ANYTHING, self.open)

    def paste(self) -> None:
        content = QApplication.clipboard().mimeData()
        if content and content.hasUrls() and content.urls()[0].isLocalFile():
            self.open(Path(content.urls()[0].toLocalFile()))
        elif content and content.text().strip():
            self.open(content.text().encode(errors="replace"))
        else:
            self._document.refuse("The clipboard holds no table. Copy some cells first.")

    def open(self, source: Path | bytes) -> None:
        """Nothing in the window changes until the file has been read and accepted."""
        from playground.ui.storage.loading import Preview

        self._grace.start()
        if self.dialog:
            self.dialog.clear()
        self._job.ask(Preview(source))

    def save(self, *, waits: bool = False) -> bool:
        """Whether it is saved by now. Unless it `waits`, a dialog may still be open."""
        save_as = partial(self.save_as, waits=waits)
        origin = self._document.origin
        if origin.path is None:
            return save_as()
        save = partial(self._save_to, origin.path)
        return save_unless_changed(self._window, origin.path, origin.fingerprint, save, save_as)

    def save_as(self, *, waits: bool = False) -> bool:
        path = self._document.origin.path
        stem = path.name if path else Path(self._session.scene.title or "scene").stem
        saved: list[bool] = []
        FileDialogs(self._window, self._preferences).ask_where_to_save(
            stem, {SUFFIX: "Scene"}, lambda chosen: saved.append(self._save_to(chosen)), waits
        )
        return any(saved)

    def make_way(self) -> bool:
        """Before the user's own scene is replaced or closed: out of any lesson, and then ask."""
        return self._player.leave() and self.may_discard()

    def may_discard(self) -> bool:
        save = partial(self.save, waits=True)
        return not self._document.has_unsaved_work or ask_to_save(self._window, QUESTION, save)

    def recover(self, slot: Slot) -> None:
        try:
            saved = decode(slot.path.name, read_bytes(slot.path))
        except InputError as refusal:
            slot.let_go()
            self._document.refuse(f"Unsaved work could not be recovered. {refusal}")
            return
        self.autosave.adopt(slot)
        self._show_saved(saved, Origin(None))
        self._document.tell("Recovered the scene that was open when the app last stopped.")

    def _recover_newest(self) -> None:
        slots = abandoned(self.autosave.folder)
        if not (slots or self.recover_lesson()):
            self._document.tell("There is no unsaved work to recover.")
        elif slots and self.make_way():
            self.recover(slots.pop(0))
        for slot in slots:
            slot.let_go()

    def _save_to(self, path: Path) -> bool:
        try:
            lacks = save_scene(path, self._workspace.snapshot(), KEEPING_COLUMNS)
        except InputError as refusal:
            self._document.refuse(str(refusal))
            return False
        self._document.mark_saved(path)
        self._preferences.remember(path)
        self._document.tell(f"Saved {path.name}. {lacks}".rstrip())
        return True

    def _list_recent(self) -> None:
        self.recent_menu.clear()
        for path in self._preferences.recent:
            title = f"{shorten(path.name, 50)}  ({shorten(path.parent.name, 30)})"
            title = title.replace("&", "&&")
            self.recent_menu.addAction(title, partial(self.open, path))
        if self.recent_menu.isEmpty():
            self.recent_menu.addAction("Nothing yet").setEnabled(False)

    def _open_dialog(self) -> "TableDialog":
        from playground.ui.storage.table_dialog import TableDialog

        if self.dialog is None:
            self.dialog = TableDialog(self._window)
            self.dialog.clear()
            self.dialog.asked.connect(self._ask_again)
            self.dialog.accepted.connect(self._take_table)
            self.dialog.rejected.connect(self._job.cancel)
        self.dialog.open()
        return self.dialog

    def _close_dialog(self) -> None:
        if self.dialog:
            self.dialog.reject()

    def _ask_again(self, preview: "Preview") -> None:
        self._grace.start()
        self._job.ask(preview)
        self._open_dialog().open_button.setEnabled(False)

    def _is_asking(self) -> bool:
        """A load must not change the scene from under a question about it."""
        return QApplication.activeModalWidget() not in (None, self.dialog)

    def _read(self, preview: "Preview", cancelled: Cancelled) -> None:
        from playground.ui.storage.loading import work_out

        work_out(preview, cancelled, partial(self._job.report, preview))

    def _show_waiting(self, share_done: float = 0.0) -> None:
        is_slow = self._job.is_busy and not self._grace.isActive()
        if is_slow and self._job.asked and not self._is_asking():
            self._open_dialog().show_waiting(self._job.asked, share_done)

    def _show_result(self) -> None:
        preview = self._job.asked
        if preview is None or self._job.is_busy:
            return
        if self._is_asking():
            self._retry.start()
            return
        self._retry.stop()
        if preview.can_be_settled:
            self._open_dialog().show_preview(preview)
            return
        self._close_dialog()
        if preview.lesson:
            self._player.open(preview.lesson)
            self._remember(preview)
        elif preview.saved is None or not preview.saved.scene.is_drawable:
            self._document.refuse(str(preview.trouble or UNDRAWABLE))
        elif self.make_way():
            path = preview.source if isinstance(preview.source, Path) else None
            self._show_saved(preview.saved, Origin(preview.saved.scene, path, preview.fingerprint))
            self._remember(preview)

    def _take_table(self) -> None:
        preview = self.dialog.preview if self.dialog else None
        if preview and preview.loaded and self.make_way():
            self._session.load("Open table", with_telling_axes(preview.loaded.scene))
            self._document.tell(rows_used(preview.loaded))
            self._remember(preview)

    def _show_saved(self, saved: Saved, origin: Origin) -> None:
        origin.scene = origin.scene and reopened(origin.scene)
        self._document.replace("Open scene", reopened(saved.scene), origin)
        self._workspace.arrange(saved)

    def _remember(self, preview: "Preview") -> None:
        if isinstance(preview.source, Path):
            self._preferences.remember(preview.source)
