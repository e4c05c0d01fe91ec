"""Room for a widget that is built only after the first paint, so that the canvas comes first."""

from collections.abc import Callable
from functools import cached_property
from typing import Generic, TypeVar

from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from playground.ui.style.appearance import apply_appearance
from playground.ui.widgets.basic import column, timer

Content = TypeVar("Content", bound=QWidget)


class Deferred(QWidget, Generic[Content]):
    def __init__(self, build: Callable[[], Content], height: int) -> None:
        super().__init__()
        self._build, self._height, self._scale = build, height, 1.0
        self._fill_soon = timer(self, 0, lambda: self.content)

    @cached_property
    def content(self) -> Content:
        content = self._build()
        self.setLayout(column(content))
        apply_appearance(content, self._scale)
        return content

    def adopt_appearance(self, scale: float) -> None:
        self._scale = scale
        self.setMinimumHeight(round(self._height * scale))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.layout() is None:
            self._fill_soon.start()
