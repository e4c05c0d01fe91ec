"""Edit's standard items. They act on the text box that has the focus, or else on the points."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QPlainTextEdit, QWidget

from playground.files.numbers_out import points_for_pasting
from playground.names import counted
from playground.ui.state.preferences import Preferences
from playground.ui.state.session import Session
from playground.ui.widgets.action_set import ActionSet, Keys

if TYPE_CHECKING:
    from playground.ui.panels.point_table import PointTable


class ClipboardActions(ActionSet):
    def __init__(
        self, window: QWidget, session: Session, preferences: Preferences, paste: Callable[[], None]
    ) -> None:
        super().__init__(window)
        self._session, self._preferences = session, preferences
        tell = session.document.tell
        for name, title, keys, on_points in (
            ("cut", "Cu&t", Keys.Cut, self._cut),
            ("copy", "C&opy", Keys.Copy, self._copy),
            ("paste", "&Paste", Keys.Paste, paste),
            ("selectAll", "Select &all", Keys.SelectAll, partial(tell, "Copy takes every point.")),
        ):
            self.add(name, title, partial(_on_text_or, name, on_points), keys)

    def _copy(self) -> bool:
        """In the table of points, it takes the rows that are selected."""
        scene, table, tell = self._session.scene, _focused_table(), self._session.document.tell
        chosen = table.chosen if table else np.ones(len(scene.points), dtype=bool)
        if not chosen.any():
            tell("Select some rows first." if table else "There are no points to copy.")
            return False
        text = points_for_pasting(scene, self._preferences.csv_decimal, chosen)
        QApplication.clipboard().setText(text)
        tell(f"Copied {counted(np.count_nonzero(chosen), 'point')}, as a table.")
        return True

    def _cut(self) -> None:
        if self._copy():
            table.delete_chosen() if (table := _focused_table()) else self._session.clear()


def _focused_table() -> "PointTable | None":
    from playground.ui.panels.point_table import PointTable  # not at launch

    widget = QApplication.focusWidget()
    return widget if isinstance(widget, PointTable) else None


def _on_text_or(method: str, on_points: Callable[[], object]) -> None:
    box = QApplication.focusWidget()
    box = box.findChild(QLineEdit) if isinstance(box, QAbstractSpinBox) else box
    takes_it = isinstance(box, QLineEdit | QPlainTextEdit) or hasattr(_focused_table(), method)
    (getattr(box, method) if takes_it else on_points)()
