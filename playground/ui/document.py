"""The current Scene, and its undo stack."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from playground.limits import InputError
from playground.scene import edits
from playground.scene.examples import sample_points
from playground.scene.scene import Scene


@dataclass(eq=False)
class Origin:
    """Where the scene came from, and how it was then or when it was last saved."""

    scene: Scene | None  # None for recovered work, which matches nothing on disk
    path: Path | None = None


class Edit(QUndoCommand):
    """It carries the origin too, so that after undoing an Open, Save goes to the old file."""

    def __init__(
        self, document: "Document", label: str, after: Scene, gesture: object, origin: Origin
    ) -> None:
        super().__init__(label)
        self.before, self.after, self.gesture = document.scene, after, gesture
        self._document, self._origins = document, (document.origin, origin)

    def redo(self) -> None:
        self._document.origin = self._origins[1]
        self._document.show(self.after)

    def undo(self) -> None:
        self._document.origin = self._origins[0]
        self._document.show(self.before)


class Document(QObject):
    changed = Signal(object, bool)  # the Scene; whether it continues a gesture
    saved = Signal()
    history_changed = Signal()
    shelving = Signal()  # the user's own scene is about to be put aside
    message = Signal(str, bool)  # something to tell the user; whether it is a refusal

    def __init__(self, scene: Scene, parent: QObject) -> None:
        super().__init__(parent)
        self.scene, self.origin = scene, Origin(scene)
        self._own_stack, self._guest_stack = QUndoStack(self), QUndoStack(self)
        self._shelf: tuple[Scene, Origin] | None = None
        for stack in (self._own_stack, self._guest_stack):
            stack.indexChanged.connect(self.history_changed)

    @property
    def undo_stack(self) -> QUndoStack:
        return self._guest_stack if self._shelf else self._own_stack

    @property
    def has_guest(self) -> bool:
        return self._shelf is not None

    def host(self, scene: Scene) -> None:
        """Show a lesson's scene. The user's own waits, with its file and its undo history."""
        if self._shelf is None:
            self.shelving.emit()
            self._shelf = (self.scene, self.origin)
        self.origin = Origin(scene)
        self._guest_stack.clear()
        self.show(scene)

    def return_to_own(self) -> None:
        if self._shelf:
            (scene, self.origin), self._shelf = self._shelf, None
            self._guest_stack.clear()
            self.show(scene)

    def close(self) -> None:
        for stack in (self._own_stack, self._guest_stack):
            stack.blockSignals(True)  # it would signal from its destructor

    @property
    def is_modified(self) -> bool:
        return self.scene != self.origin.scene

    @property
    def has_unsaved_work(self) -> bool:
        """Moving a slider on an example is not work worth asking about."""
        was, now = self.origin.scene, self.scene
        if was is None or self.origin.path:
            return self.is_modified
        regenerated = now.sample and now.points == sample_points(now.sample, now.seed)
        edited = now.points != was.points and len(now.points) > 0 and not regenerated
        return edited or now.class_names != was.class_names

    def replace(self, label: str, scene: Scene, origin: Origin) -> None:
        self.undo_stack.push(Edit(self, label, scene, None, origin))

    def mark_saved(self, path: Path) -> None:
        self.origin.scene, self.origin.path = self.scene, path
        self.saved.emit()

    def edit(self, label: str, change: Callable[[Scene], Scene], gesture: object = None) -> bool:
        """Apply an edit, or say why not. Edits that share a gesture are undone as one."""
        try:
            scene = change(self.scene)
        except InputError as refusal:
            self.refuse(str(refusal))
            return False
        if scene == self.scene:
            return True
        last = self.undo_stack.command(self.undo_stack.index() - 1)
        continues = gesture is not None and not self.undo_stack.canRedo()
        if continues and isinstance(last, Edit) and last.gesture is gesture:
            last.after = scene
            self.show(scene, continues_gesture=True)
        else:
            self.undo_stack.push(Edit(self, label, scene, gesture, self.origin))
        return True

    def set(self, label: str, gesture: object = None, **settings: Any) -> None:  # noqa: ANN401
        self.edit(label, lambda scene: edits.change_settings(scene, **settings), gesture)

    def tell(self, text: str) -> None:
        self.message.emit(text, False)

    def refuse(self, reason: str) -> None:
        self.message.emit(reason, True)

    def show(self, scene: Scene, continues_gesture: bool = False) -> None:
        self.scene = scene
        self.changed.emit(scene, continues_gesture)
