"""The few controls that presenter mode keeps, in one row."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from playground.lessons.lesson import CONTROLS
from playground.scene.settings import OFFERED
from playground.ui.sidebar.settings import SettingControls
from playground.ui.sidebar.show import ShowControls
from playground.ui.state.session import Session
from playground.ui.widgets.basic import STRETCH, row
from playground.ui.widgets.term_list import TermList

WIDEST_SLIDER = 420


class PageControls(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("pageControls")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        names = [name for name in CONTROLS if name in OFFERED]
        model = SettingControls(session, self, names, inline=True)
        show = ShowControls(session, self)
        lists = {name: model.widgets[name] for name in names if OFFERED[name].choices}
        self._sliders = {name: model.widgets[name] for name in names if name not in lists}
        shown: dict[str, QWidget] = {"shading": show.shading, "view": show.view}
        self._terms = TermList("pageTerms", partial(session.set, "drop"))
        shown["drop"] = self._terms
        self._session = session
        session.follow_setup(lambda _: self._show_terms())
        self.controls = lists | shown | self._sliders
        for unused in (*show.rows, show.brush, *show.switches.values()):
            unused.setParent(QWidget(self, visible=False))
        show.refresh()
        layout = row(*self.controls.values(), STRETCH, spacing=24, margins=(14, 3))
        for slider in self._sliders.values():
            layout.setStretchFactor(slider, 100)
        self.setLayout(layout)

    def adopt_appearance(self, scale: float) -> None:
        for slider in self._sliders.values():
            slider.setMaximumWidth(round(WIDEST_SLIDER * scale))

    def _show_terms(self) -> None:
        if self._terms.isVisibleTo(self):
            self._terms.show_scene(self._session.scene)

    def show_only(self, names: Sequence[str]) -> None:
        for name, control in self.controls.items():
            control.setVisible(name in names)
        self.setVisible(any(name in self.controls for name in names))
        self._show_terms()
