"""Keeps unsaved work on disk, so that it survives a crash or a kill.

Each window has its own file, and holds a lock on it. A file whose lock can be taken belongs to a
process that is gone.
"""

import secrets
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from time import perf_counter

from PySide6.QtCore import QLockFile, QObject

from playground.files.scene_file import SUFFIX, Saved, save_whole_scene
from playground.limits import InputError
from playground.scene.scene import Scene
from playground.training.frame import Frame
from playground.ui.state.job import Job
from playground.ui.state.session import Session
from playground.ui.widgets.basic import timer

DELAY_SECONDS = 1
LONGEST_DELAY_SECONDS = 10


class Slot:
    """One autosave file, and its lock."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = QLockFile(str(path.with_suffix(".lock")))
        self._lock.setStaleLockTime(0)  # stale only when its process is gone, however old

    def claim(self) -> bool:
        with suppress(OSError):  # then saving fails too, and says why
            self.path.parent.mkdir(parents=True, exist_ok=True)
        if self._lock.isLocked() or self._lock.tryLock(0):
            return True
        # Qt cannot judge a lock that is empty or from another machine. The system lets it be
        # removed only if no process has it open.
        return self._lock.removeStaleLockFile() and self._lock.tryLock(0)

    def let_go(self) -> None:
        self._lock.unlock()

    def erase(self) -> None:
        with suppress(OSError):
            self.path.unlink()
        self.let_go()


def abandoned(folder: Path, suffix: str = SUFFIX) -> list[Slot]:
    """Claimed, newest first."""
    slots = [slot for slot in map(Slot, folder.glob(f"*{suffix}")) if slot.claim()]
    existing = (slot for slot in slots if slot.path.exists())
    return sorted(existing, key=lambda slot: -slot.path.stat().st_mtime)


class Autosave(QObject):
    def __init__(self, session: Session, folder: Path, snapshot: Callable[[], Saved]) -> None:
        super().__init__(session)
        self.folder, self.slot = folder, Slot(folder / f"{secrets.token_hex(8)}{SUFFIX}")
        self._document, self._snapshot = session.document, snapshot
        self._has_complained, self._scheduled_at = False, 0.0
        self._job: Job[tuple[Path, Saved], str] = Job(
            session, lambda file, _: save_whole_scene(*file)
        )
        self._job.refused.connect(self._complain)
        self._timer = timer(self, DELAY_SECONDS, self._save)
        session.document.changed.connect(self._note_edit)
        session.document.saved.connect(self._schedule)
        session.document.shelving.connect(self._write)
        session.playback.frame_ready.connect(self._keep_resting_weights)
        session.closing.connect(self._close)  # after the job's own, which waits for any write

    def adopt(self, slot: Slot) -> None:
        """Go on in a recovered file, which so stays until the work is saved or discarded."""
        self.slot.erase()
        self.slot = slot

    def _note_edit(self, _: Scene, continues_gesture: bool) -> None:
        """Writing a large scene would jolt a drag, so it waits for the end, though not for ever."""
        if continues_gesture and perf_counter() - self._scheduled_at < LONGEST_DELAY_SECONDS:
            self._timer.start()
        self._schedule()

    def _keep_resting_weights(self, frame: Frame) -> None:
        if not frame.busy and self._document.is_modified:
            self._schedule()

    def _schedule(self) -> None:
        if not self._timer.isActive():
            self._scheduled_at = perf_counter()
            self._timer.start()

    def _save(self) -> None:
        if self._document.is_in_lesson:
            return  # the file keeps the user's own scene
        if self._job.is_busy:
            self._timer.start()
        elif not self._document.is_modified:
            self.slot.erase()
        else:
            self._write()

    def _write(self) -> None:
        if self._document.is_modified:
            self.slot.claim()
            self._job.ask((self.slot.path, self._snapshot()))

    def _complain(self, refusal: InputError) -> None:
        if not self._has_complained:
            self._has_complained = True
            self._document.refuse(f"Autosave is not working. {refusal}")

    def _close(self) -> None:
        self._timer.stop()
        self.slot.erase()
