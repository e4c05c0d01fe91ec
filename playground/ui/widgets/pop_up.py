"""A menu that holds one widget, which is built when it is first opened."""

from collections.abc import Callable
from time import perf_counter
from typing import Generic, TypeVar

from PySide6.QtCore import QPoint
from PySide6.QtGui import QCursor, QMouseEvent
from PySide6.QtWidgets import QApplication, QMenu, QWidget, QWidgetAction

Content = TypeVar("Content", bound=QWidget)
_last_closing: list[tuple[float, QPoint]] = []  # when and where


class PopUp(QMenu, Generic[Content]):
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
