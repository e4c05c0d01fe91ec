"""A list with a tick for each entry."""

from collections.abc import Callable, Collection, Mapping
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from playground.ui.style.text import tooltip

Key = TypeVar("Key")
CHECKED, UNCHECKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class CheckList(QListWidget, Generic[Key]):
    """`toggled` gets an entry and whether it is wanted. The tick changes only when it is shown."""

    def __init__(
        self, name: str, title: str, toggled: Callable[[Key, bool], None], most_rows: int = 6
    ) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setAccessibleName(title)
        self.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setUniformItemSizes(True)
        self._toggled, self._most_rows = toggled, most_rows
        self._entries: dict[Key, str] = {}

    def show_entries(
        self,
        entries: Mapping[Key, str],
        ticked: Collection[Key],
        why_not: Callable[[Key], str] = lambda _: "",
    ) -> None:
        if [*entries.items()] != [*self._entries.items()]:
            self._entries = dict(entries)
            self.clear()
            self.addItems(list(entries.values()))
        for row, (key, text) in enumerate(entries.items()):
            item, reason = self.item(row), "" if key in ticked else why_not(key)
            item.setCheckState(CHECKED if key in ticked else UNCHECKED)
            item.setFlags(Qt.ItemFlag.NoItemFlags if reason else Qt.ItemFlag.ItemIsEnabled)
            item.setToolTip(tooltip(reason or text))
        self.adopt_appearance(1)

    def adopt_appearance(self, scale: float) -> None:
        rows = min(self.count(), self._most_rows + 0.5)  # half a row shows that there are more
        self.setFixedHeight(
            round(rows * max(self.sizeHintForRow(0), 0)) + 2 * self.frameWidth() + 2
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._toggle(self.itemAt(event.position().toPoint()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self._toggle(self.currentItem())
        else:
            super().keyPressEvent(event)

    def _toggle(self, item: QListWidgetItem | None) -> None:
        if item and item.flags() & Qt.ItemFlag.ItemIsEnabled:
            self._toggled([*self._entries][self.row(item)], item.checkState() is UNCHECKED)
