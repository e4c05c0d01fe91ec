"""The view's options, and what the pointer is on."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from playground.model.arrays import Floats
from playground.scene.view_options import ViewOptions


class ViewState(QObject):
    changed = Signal()
    hover_changed = Signal()
    let_go = Signal()  # at the end of a gesture

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.options = ViewOptions()
        self.hovered_point: int | None = None  # on the canvas, or by way of a panel
        self.held_point: int | None = None  # being dragged
        self.hovered_place: Floats | None = None

    def set(self, **changes: Any) -> None:  # noqa: ANN401
        if any(getattr(self.options, name) != value for name, value in changes.items()):
            self.options = replace(self.options, **changes)
            self.changed.emit()

    def end_gesture(self) -> None:
        self.held_point = None
        self.let_go.emit()
        self.hover_changed.emit()

    def hover(self, point: int | None, place: Floats | None = None) -> None:
        self.hovered_point, self.hovered_place = point, place
        self.hover_changed.emit()
