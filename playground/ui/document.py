"""The current Scene, and its undo stack."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from playground.limits import InputError
from playground.scene import edits
from playground.scene.scene import Scene


class Edit(QUndoCommand):
    def __init__(self, document: "Document", label: str, after: Scene, gesture: object) -> None:
        super().__init__(label)
        self.before, self.after, self.gesture = document.scene, after, gesture
        self._document = document

    def redo(self) -> None:
        self._document.show(self.after)

    def undo(self) -> None:
        self._document.show(self.before)


class Document(QObject):
    changed = Signal(object, bool)  # the Scene; whether it continues a gesture
    message = Signal(str, bool)  # something to tell the user; whether it is a refusal

    def __init__(self, scene: Scene, parent: QObject) -> None:
        super().__init__(parent)
        self.scene = scene
        self.undo_stack = QUndoStack(self)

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
            self.undo_stack.push(Edit(self, label, scene, gesture))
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
