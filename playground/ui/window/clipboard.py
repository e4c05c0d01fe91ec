"""Edit's standard items. They act on the text box that has the focus, or else on the points."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QPlainTextEdit, QWidget

from playground.files.numbers_out import points_for_pasting
from playground.ui.state.preferences import Preferences
from playground.ui.state.session import Session
from playground.ui.widgets.action_set import ActionSet, Keys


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
        scene = self._session.scene
        if not len(scene.points):
            self._session.document.tell("There are no points to copy.")
            return False
        QApplication.clipboard().setText(points_for_pasting(scene, self._preferences.csv_decimal))
        self._session.document.tell("Copied the points, as a table.")
        return True

    def _cut(self) -> None:
        if self._copy():
            self._session.clear()


def _on_text_or(method: str, on_points: Callable[[], object]) -> None:
    from playground.ui.panels.point_table import PointTable  # not at launch

    box = QApplication.focusWidget()
    box = box.findChild(QLineEdit) if isinstance(box, QAbstractSpinBox) else box
    is_text = isinstance(box, QLineEdit | QPlainTextEdit)
    is_table = isinstance(box, PointTable) and hasattr(box, method)
    (getattr(box, method) if is_text or is_table else on_points)()
