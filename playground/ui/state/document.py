"""The current Scene, and its undo stack."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from playground.files.disk import fingerprint_of
from playground.limits import InputError
from playground.scene import edits
from playground.scene.examples import is_as_generated
from playground.scene.scene import Scene
from playground.scene.splice import Splice

MOST_UNDONE = 1000  # edits, of which a whole drag is one


@dataclass(eq=False)
class Origin:
    """Where the scene came from, and how it was then or when it was last saved."""

    scene: Scene | None  # None for recovered work, which matches nothing on disk
    path: Path | None = None
    fingerprint: str | None = None  # of that file, then


class Edit(QUndoCommand):
    """It carries the origin too, so that after undoing an Open, Save goes to the old file."""

    def __init__(self, document: "Document", label: str, after: Scene, origin: Origin) -> None:
        super().__init__(label)
        self._document, self._origins = document, (document.origin, origin)
        self._first_showing: Scene | None = after
        self.span(document.scene, after)

    def span(self, before: Scene, after: Scene) -> None:
        self._splice = Splice.between(before.table, after.table)
        self._before, self._after = before.without_points, after.without_points

    def redo(self) -> None:
        scene, self._first_showing = self._first_showing, None
        self._show(scene or self._whole(self._after, self._splice), self._origins[1])

    def undo(self) -> None:
        self._show(self._whole(self._before, self._splice.reversed), self._origins[0])

    def _whole(self, scene: Scene, splice: Splice) -> Scene:
        data = self._document.scene.data
        if not (splice.is_empty and data.emptied == scene.data):
            data = scene.data.with_table(scene.table.with_arrays(splice.applied_to(data.table)))
        return replace(scene, data=data)

    def _show(self, scene: Scene, origin: Origin) -> None:
        self._document.origin = origin
        self._document.show(scene)


class Document(QObject):
    changed = Signal(object, bool)  # the Scene; whether it continues a gesture
    saved = Signal()
    history_changed = Signal()
    shelving = Signal()  # the user's own scene is about to be put aside
    message = Signal(str, bool)  # something to tell the user; whether it is a refusal

    def __init__(self, scene: Scene, parent: QObject) -> None:
        super().__init__(parent)
        self.scene, self.origin = scene, Origin(scene)
        self.continues_gesture = False  # whether the latest change did
        self._is_showing = False
        self._own_stack, self._lesson_stack = (
            QUndoStack(self, undoLimit=MOST_UNDONE) for _ in range(2)
        )
        self._shelf: tuple[Scene, Origin] | None = None
        self._gesture: tuple[object, Edit, Scene] | None = None  # its edit, and the scene before
        for stack in (self._own_stack, self._lesson_stack):
            stack.indexChanged.connect(self.history_changed)

    @property
    def undo_stack(self) -> QUndoStack:
        return self._lesson_stack if self._shelf else self._own_stack

    @property
    def is_in_lesson(self) -> bool:
        return self._shelf is not None

    def show_lesson_scene(self, scene: Scene) -> None:
        """The user's own scene waits, with its file and its undo history."""
        if self._shelf is None:
            self.shelving.emit()
            self._shelf = (self.scene, self.origin)
        self.origin = Origin(scene)
        self._switch_to(scene)

    def return_to_own(self) -> None:
        if self._shelf:
            (scene, self.origin), self._shelf = self._shelf, None
            self._switch_to(scene)

    def _switch_to(self, scene: Scene) -> None:
        """Another undo stack is now in use, which neither of them would say."""
        self._lesson_stack.clear()
        self.show(scene)
        self.history_changed.emit()

    def close(self) -> None:
        for stack in (self._own_stack, self._lesson_stack):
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
        is_own = len(now.table) > 0 and not is_as_generated(now)
        is_renamed = not (now.is_named or was.is_named) and now.class_names != was.class_names
        return is_renamed or (is_own and now.table.has_other_cells_than(was.table))

    def replace(self, label: str, scene: Scene, origin: Origin) -> None:
        self.undo_stack.push(Edit(self, label, scene, origin))

    def mark_saved(self, path: Path) -> None:
        self.origin.scene, self.origin.path = self.scene, path
        self.origin.fingerprint = fingerprint_of(path)
        self.saved.emit()

    def edit(self, label: str, change: Callable[[Scene], Scene], gesture: object = None) -> bool:
        """Apply an edit, or say why not. Edits that share a gesture are undone as one."""
        if self._is_showing:
            # A box hands in its text when a change hides it. That must not overtake the change.
            QTimer.singleShot(0, self, lambda: self.edit(label, change, gesture))
            return True
        try:
            scene = change(self.scene)
        except InputError as refusal:
            self.refuse(str(refusal))
            return False
        if scene == self.scene:
            return True
        if gesture is not None and self._gesture and self._gesture[0] is gesture:
            _, edit, before = self._gesture
            edit.span(before, scene)
            self.show(scene, continues_gesture=True)
        else:
            edit, before = Edit(self, label, scene, self.origin), self.scene
            self.undo_stack.push(edit)
            self._gesture = (gesture, edit, before)
        return True

    def set(self, label: str, gesture: object = None, **settings: Any) -> None:  # noqa: ANN401
        self.edit(label, lambda scene: edits.change_settings(scene, **settings), gesture)

    def tell(self, text: str) -> None:
        self.message.emit(text, False)

    def refuse(self, reason: str) -> None:
        self.message.emit(reason, True)

    def show(self, scene: Scene, continues_gesture: bool = False) -> None:
        self.scene, self._gesture = scene, self._gesture if continues_gesture else None
        self.continues_gesture = continues_gesture
        self._is_showing = True
        self.changed.emit(scene, continues_gesture)
        self._is_showing = False
