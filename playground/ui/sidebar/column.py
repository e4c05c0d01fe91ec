"""The sidebar's layout: three settings and the start, and everything else under More."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QWidget

from playground.scene.formulas import formula_text
from playground.scene.scene import Scene
from playground.ui.sidebar.equation import BriefEquation
from playground.ui.sidebar.settings import FIRST_SETTINGS, FORMULA_TIP, SettingControls
from playground.ui.sidebar.training import StartChoice
from playground.ui.state.session import Session
from playground.ui.style.appearance import apply_appearance
from playground.ui.style.icons import set_icon
from playground.ui.style.text import shorten
from playground.ui.widgets.basic import (
    STRETCH,
    action_button,
    button,
    chain_tabs,
    column,
    label,
    row,
    scrolling,
    titled,
)


class Sidebar(QFrame):
    def __init__(self, session: Session, commands: Sequence[QAction], cost: QWidget) -> None:
        """The `commands` get buttons under More."""
        super().__init__()
        self.setObjectName("sidebar")
        self._session, self._commands, self._scale = session, commands, 1.0
        model = SettingControls(session, self, FIRST_SETTINGS)
        self.more = button("More", "more", "The other settings, and what is shown.", "fold")
        self.more.setCheckable(True)
        self.more.toggled.connect(self._unfold)
        self._rest: QWidget | None = None
        first = [model.labelled(name, self) for name in FIRST_SETTINGS]
        parts = [
            self._formula_row(),
            *first,
            titled("Start from", StartChoice(session)),
            self.more,
        ]
        content, self._parts = QWidget(), column(*parts, STRETCH, spacing=9, margins=(10, 8))
        content.setLayout(self._parts)
        results = QFrame()
        results.setObjectName("results")
        charted = column(cost, BriefEquation(session), margins=(8, 4))
        charted.setStretch(0, 1)
        results.setLayout(charted)
        self._scroller = scrolling(content)
        content.installEventFilter(self)
        whole = column(self._scroller, results, spacing=0)
        whole.setStretch(0, 1000)  # the chart gets what the controls leave
        whole.setStretch(1, 1)
        self.setLayout(whole)
        self.adopt_appearance(1)
        self._unfold(False)
        session.follow_setup(self._show_scene)

    @property
    def rest(self) -> QWidget:
        """What stands under More."""
        if self._rest is None:
            from playground.ui.sidebar.more import MoreControls

            buttons = row(*map(action_button, self._commands))
            self._rest = MoreControls(self._session, [buttons], self)
            self._parts.insertWidget(self._parts.indexOf(self.more) + 1, self._rest)
            apply_appearance(self._rest, self._scale)
            chain_tabs(self.more, self._rest)
        return self._rest

    def eventFilter(self, content: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Show):
            wanted = max(
                self._parts.heightForWidth(self.width()), self._parts.minimumSize().height()
            )
            self._scroller.setMaximumHeight(wanted + 2)
        return False

    def _formula_row(self) -> QWidget:
        """It stands in the degree's place while a formula sets the terms."""
        edit = button("Edit", "editFormula", FORMULA_TIP, "link", self._session.formula_wanted.emit)
        self._formula, self._formula_text = QWidget(self, visible=False), label(wrap=True)
        self._formula_text.setObjectName("formulaText")
        self._formula_text.setMinimumWidth(1)
        heading = row(label("Formula", "title"), STRETCH, edit)
        self._formula.setLayout(column(heading, self._formula_text, spacing=1))
        return self._formula

    def _show_scene(self, scene: Scene) -> None:
        self._formula.setVisible(bool(scene.settings.formula))
        self._formula_text.setText(
            shorten(formula_text(scene), 90) if scene.settings.formula else ""
        )

    def adopt_appearance(self, scale: float) -> None:
        self._scale = scale
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("Polynomial degree 0.00000") + 80)

    def _unfold(self, unfolded: bool) -> None:
        set_icon(self.more, "unfolded" if unfolded else "folded", "muted")
        if unfolded or self._rest:
            self.rest.setVisible(unfolded)
