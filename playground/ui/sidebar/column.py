"""The sidebar's layout."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QWidget

from playground.scene.scene import Scene
from playground.scene.settings import OFFERED
from playground.scene.view_options import SWITCHES
from playground.ui.sidebar.settings import SettingControls
from playground.ui.sidebar.show import ShowControls
from playground.ui.state.session import Session
from playground.ui.style.icons import set_icon
from playground.ui.style.theme import text_font
from playground.ui.widgets.basic import STRETCH, Item, button, column, label
from playground.ui.widgets.term_list import TermList


class Sidebar(QScrollArea):
    def __init__(self, session: Session) -> None:
        super().__init__(widgetResizable=True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.adopt_appearance(1)
        model = SettingControls(session, self, (name for name in OFFERED if OFFERED[name].section))
        show = ShowControls(session, self)

        def settings(section: str) -> list[Item]:
            return [
                model.labelled(name, self) for name in OFFERED if OFFERED[name].section == section
            ]

        def switches(rare: bool) -> list[Item]:
            return [box for key, box in show.switches.items() if SWITCHES[key]["is_rare"] == rare]

        self._terms = TermList("terms", partial(session.set, "drop"))
        terms, self._session = (label("Terms in the model"), self._terms), session
        self._rare = QWidget()
        self._rare.setLayout(
            column(*settings("more"), *terms, *switches(True), show.brush, spacing=5)
        )
        self._more = button("MORE", "more", "Settings that are needed less often.", "fold")
        self._more.setFont(text_font(0.87))
        self._more.setCheckable(True)
        self._more.toggled.connect(self._unfold)
        content = QWidget()
        parts = [label("MODEL", "heading"), *settings("model"), 2]
        parts += [label("TRAINING", "heading"), *settings("training"), 2]
        parts += [label("SHOW", "heading"), *show.rows, *switches(False), self._more, self._rare]
        content.setLayout(column(*parts, STRETCH, spacing=5, margins=(6, 4)))
        self.setWidget(content)
        self._unfold(False)
        show.refresh()
        self.verticalScrollBar().rangeChanged.connect(self._reveal)
        self._just_unfolded = False
        session.follow_setup(self._show_terms)

    def _show_terms(self, scene: Scene) -> None:
        if self._more.isChecked():
            self._terms.show_scene(scene)

    def adopt_appearance(self, scale: float) -> None:
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("Polynomial degree 0.00000") + 64)

    def _unfold(self, unfolded: bool) -> None:
        set_icon(self._more, "unfolded" if unfolded else "folded", "muted")
        self._show_terms(self._session.scene)
        self._rare.setVisible(unfolded)
        self._just_unfolded = unfolded

    def _reveal(self, _top: int, bottom: int) -> None:
        if self._just_unfolded:
            self._just_unfolded = False
            self.verticalScrollBar().setValue(bottom)
