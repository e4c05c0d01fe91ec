"""The Export menu. What it offers is loaded when it first opens, which spares the launch."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu, QWidget

from playground.ui.state.preferences import Preferences
from playground.ui.state.session import Session
from playground.ui.workspace import Workspace

if TYPE_CHECKING:
    from playground.ui.export.exports import Exports


class ExportMenu(QMenu):
    def __init__(
        self, session: Session, workspace: Workspace, preferences: Preferences, window: QWidget
    ) -> None:
        super().__init__("&Export", window)
        self.setObjectName("exportMenu")
        self.setToolTipsVisible(True)
        self._session, self._workspace, self._preferences = session, workspace, preferences
        self.aboutToShow.connect(self.fill)
        session.playback.readout_due.connect(
            lambda: self.setEnabled(not session.playback.why_locked)
        )

    @cached_property
    def exports(self) -> "Exports":
        from playground.ui.export.exports import Exports

        return Exports(self, self._session, self._workspace, self._preferences)

    def fill(self) -> None:
        self.exports.fill()
