"""Menus that hold controls instead of commands."""

from collections.abc import Callable
from time import perf_counter
from typing import Generic, TypeVar

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCursor, QKeyEvent, QMouseEvent, QShowEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QMenu, QWidget, QWidgetAction

Content = TypeVar("Content", bound=QWidget)
Key = Qt.Key
FORWARDS = {Key.Key_Down: True, Key.Key_Right: True, Key.Key_Up: False, Key.Key_Left: False}
_last_closing: list[tuple[float, QPoint]] = []  # when and where


class ControlsMenu(QMenu):
    """The keys go round its controls, where a menu's own would go from command to command."""

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if (opener := self.parentWidget()) and opener.hasFocus():  # which a click does not give it
            self.focusNextPrevChild(True)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return QWidget.focusNextPrevChild(self, forwards)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self.focusWidget()
        if event.key() in FORWARDS:
            self.focusNextPrevChild(FORWARDS[Key(event.key())])
        elif event.key() in (Key.Key_Return, Key.Key_Enter):
            if isinstance(focused, QAbstractButton):
                focused.click()
        else:
            super().keyPressEvent(event)


class PopUp(ControlsMenu, Generic[Content]):
    """Its one widget is built when it is first opened."""

    def __init__(self, parent: QWidget, build: Callable[[QMenu], Content]) -> None:
        super().__init__(parent)
        self.content: Content | None = None
        self._build = build
        self.aboutToShow.connect(self._fill)
        self.aboutToHide.connect(self._note_closing)

    def _fill(self) -> None:
        if self.content is None:
            self.content = self._build(self)
            holder = QWidgetAction(self)
            holder.setDefaultWidget(self.content)
            self.addAction(holder)

    def _note_closing(self) -> None:
        if self.geometry().contains(QCursor.pos()):
            _last_closing[:] = [(perf_counter(), QCursor.pos())]


def follows_pop_up(click: QMouseEvent) -> bool:
    """Whether it ends a double-click, whose first half closed a pop-up that lay here."""
    return any(
        1000 * (perf_counter() - when) < QApplication.doubleClickInterval()
        and (click.globalPosition().toPoint() - where).manhattanLength() < 8
        for when, where in _last_closing
    )
