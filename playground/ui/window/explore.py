"""The Explore pop-up: every panel, under the question that it answers."""

from functools import partial
from typing import cast

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from playground.ui.panels.column import PanelColumn
from playground.ui.panels.panel import Panel
from playground.ui.state.session import Session
from playground.ui.widgets.basic import STRETCH, button, column, keep_lines, label, row
from playground.ui.widgets.described import announce

INVITATION = "Choose a panel to open beside the canvas."


class Explorer(QWidget):
    def __init__(self, session: Session, panels: PanelColumn, menu: QMenu) -> None:
        from playground.ui.panels.kinds import QUESTIONS, views_of  # a plain launch has no panel

        super().__init__(menu)
        self._session, self._panels, self._menu = session, panels, menu
        self._views: dict[QPushButton, list[type[Panel]]] = {}
        groups = []
        for question, kinds in QUESTIONS.items():
            entries = [self._entry(views_of(kind)) for kind in kinds if views_of(kind)[0] is kind]
            groups.append(column(label(question, "heading"), 3, *entries, STRETCH, spacing=1))
        self.caption = label(INVITATION, "caption", wrap=True)
        keep_lines(self.caption, 2)
        self.caption.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setLayout(column(row(*groups, spacing=12), self.caption, spacing=10, margins=(14, 12)))

    def _entry(self, views: list[type[Panel]]) -> QPushButton:
        kind = views[0]
        title = kind.family or kind.title
        entry = button(title, f"explore-{kind.key}", "", "entry", partial(self._pick, views))
        entry.setCheckable(True)
        entry.setAccessibleDescription(kind.tip)
        entry.installEventFilter(self)
        self._views[entry] = views
        return entry

    def showEvent(self, event: QShowEvent) -> None:
        self.caption.setText(INVITATION)
        for entry, views in self._views.items():
            kind = self._offered(views)
            entry.setChecked(bool(self._open_views(kind)))
            entry.setEnabled(entry.isChecked() or not kind.why_not(self._session.scene))

    def _offered(self, views: list[type[Panel]]) -> type[Panel]:
        """The first of a family's views that suits the scene, if any does."""
        return next((kind for kind in views if not kind.why_not(self._session.scene)), views[0])

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Enter, QEvent.Type.FocusIn):
            kind = self._offered(self._views[cast(QPushButton, watched)])
            self.caption.setText(kind.why_not(self._session.scene) or kind.tip)
        return False

    def _pick(self, views: list[type[Panel]], _checked: bool = False) -> None:
        self._menu.close()
        kind = self._offered(views)
        if not (shown := self._open_views(kind)):
            announce(self._panels.open(kind.key), f"Opened the panel {kind.title}.")
        for key in shown:
            self._panels.close_panel(key)

    def _open_views(self, kind: type[Panel]) -> list[str]:
        cards = [] if self._panels.isHidden() else self._panels.cards
        return [card.key for card in cards if kind in card.views]
