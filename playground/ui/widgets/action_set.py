"""Making commands, each with its shortcut and its tooltip."""

from collections.abc import Callable, Sequence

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
        self._tips: dict[QAction, str] = {}
        self.by_shared_key: dict[int, QAction] = {}

    def add(
        self,
        name: str,
        text: str,
        keys: str | Keys | Sequence[str],
        tip: str,
        run: Callable[[], object],
    ) -> QAction:
        action = QAction(text, self)
        action.setObjectName(name)
        sequences = [
            QKeySequence(each) for each in ([keys] if isinstance(keys, str | Keys) else keys)
        ]
        spelled = sequences[0].toString(QKeySequence.SequenceFormat.NativeText)
        if isinstance(keys, str) and keys in SHARED_KEYS:
            self.by_shared_key[SHARED_KEYS[keys]] = action
            action.setText(f"{text}\t{spelled}")
        else:
            action.setShortcuts(sequences)
        self._tips[action] = f"{tip} ({spelled})" if spelled else tip
        self.allow(action, None)
        action.triggered.connect(lambda: run())
        self._window.addAction(action)  # so that its keys work while the menus are hidden
        return action

    def allow(self, action: QAction, why_not: str | None) -> None:
        set_available(action, self._tips[action], why_not)
