"""Making commands, each with its shortcut and its tooltip."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget

from playground.ui.widgets.basic import set_available

Keys = QKeySequence.StandardKey
# A shortcut would take these keys from a focused control, so the window gets them second-hand.
SHARED_KEYS = {"Space": Qt.Key.Key_Space, "Left": Qt.Key.Key_Left, "Right": Qt.Key.Key_Right}


class ActionSet(QObject):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._tips: dict[str, str] = {}
        self._actions: dict[str, QAction] = {}
        self.by_shared_key: dict[int, QAction] = {}

    def __getitem__(self, name: str) -> QAction:
        return self._actions[name]

    def add(
        self, name: str, text: str, run: Callable[[], object], keys: str | Keys = "", tip: str = ""
    ) -> QAction:
        """Several keys are separated by spaces."""
        action = QAction(text, self)
        action.setObjectName(name)
        sequences = [*map(QKeySequence, keys.split(" ") if isinstance(keys, str) else [keys])]
        spelled = sequences[0].toString(QKeySequence.SequenceFormat.NativeText)
        if isinstance(keys, str) and keys in SHARED_KEYS:
            self.by_shared_key[SHARED_KEYS[keys]] = action
            action.setText(f"{text}\t{spelled}")
        else:
            action.setShortcuts(sequences)
        self._actions[name], self._tips[name] = (
            action,
            f"{tip} ({spelled})".strip() if spelled else tip,
        )
        self.allow(name, None)
        action.triggered.connect(lambda: run())
        self._window.addAction(action)  # so that its keys work while the menus are hidden
        return action

    def allow(self, name: str, why_not: str | None) -> None:
        set_available(self[name], self._tips[name], why_not)
