"""The sidebar's layout: three settings and the start, and everything else under More."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from playground.scene.formulas import formula_text
from playground.scene.scene import Scene
from playground.scene.settings import OFFERED
from playground.scene.view_options import SWITCHES
from playground.ui.sidebar.equation import BriefEquation
from playground.ui.sidebar.settings import SettingControls
from playground.ui.sidebar.show import ShowControls
from playground.ui.sidebar.training import SpeedChoice, StartChoice
from playground.ui.state.session import Session
from playground.ui.style.icons import set_icon
from playground.ui.style.text import shorten
from playground.ui.widgets.basic import (
    STRETCH,
    Item,
    Segments,
    button,
    column,
    label,
    row,
    scrolling,
    titled,
)
from playground.ui.widgets.term_list import TermList

FIRST_SETTINGS = ("degree", "lambda", "alpha")
FORMULA_TIP = "Choose the terms yourself: a log, a sine, or one product."
INPUTS = {
    1: ("1 input", "Learn from the horizontal coordinate alone."),
    2: ("2 inputs", "Learn from both coordinates."),
}


class Sidebar(QFrame):
    def __init__(self, session: Session, commands: Sequence[Item], cost: QWidget) -> None:
        """`commands` are buttons to stand under More."""
        super().__init__()
        self.setObjectName("sidebar")
        self._session = session
        self._model = SettingControls(session, self, (n for n in OFFERED if OFFERED[n].section))
        self.more = button("More", "more", "The other settings, and what is shown.", "fold")
        self.more.setCheckable(True)
        self.more.toggled.connect(self._unfold)
        self._rest = QWidget()
        self._rest.setLayout(column(*self._other_controls(commands), spacing=6))
        first = [self._model.labelled(name, self) for name in FIRST_SETTINGS]
        parts = [
            self._formula_row(),
            *first,
            titled("Start from", StartChoice(session)),
            self.more,
            self._rest,
        ]
        content = QWidget()
        content.setLayout(column(*parts, STRETCH, spacing=9, margins=(10, 8)))
        results = QFrame()
        results.setObjectName("results")
        results.setLayout(column(cost, BriefEquation(session), margins=(8, 4)))
        self.setLayout(column(scrolling(content), results, spacing=0))
        self.adopt_appearance(1)
        self._unfold(False)
        session.follow_setup(self._show_scene)

    def _formula_row(self) -> QWidget:
        """It stands in the degree's place while a formula sets the terms."""
        edit = button("Edit", "editFormula", FORMULA_TIP, "link", self._session.formula_wanted.emit)
        self._formula, self._formula_text = QWidget(self, visible=False), label(wrap=True)
        self._formula_text.setObjectName("formulaText")
        self._formula_text.setMinimumWidth(1)
        heading = row(label("Formula", "title"), STRETCH, edit)
        self._formula.setLayout(column(heading, self._formula_text, spacing=1))
        return self._formula

    def _other_controls(self, commands: Sequence[Item]) -> list[Item]:
        session, show = self._session, ShowControls(self._session, self)

        def settings(*sections: str) -> list[Item]:
            names = (n for section in sections for n in OFFERED if OFFERED[n].section == section)
            return [self._model.labelled(n, self) for n in names if n not in FIRST_SETTINGS]

        self._inputs = Segments(INPUTS, partial(session.set, "inputs"))
        self._terms = TermList("terms", partial(session.set, "drop"))
        write = button("Formula…", "writeFormula", FORMULA_TIP, "link", session.formula_wanted.emit)
        speed = titled("Speed", SpeedChoice(session))
        switches = sorted(show.switches, key=lambda key: SWITCHES[key]["is_rare"])
        for part in (*show.rows, *show.switches.values()):
            part.setParent(self._rest)  # or showing it would open a window
        show.refresh()
        return [
            *(label("TRAINING", "heading"), *settings("training"), speed, *commands, 4),
            *(label("MODEL", "heading"), self._inputs, *settings("model", "more")),
            *(row(label("Terms in the model"), STRETCH, write), self._terms, 4),
            *(label("SHOW", "heading"), *show.rows, *(show.switches[key] for key in switches)),
            show.brush,
        ]

    def _show_scene(self, scene: Scene) -> None:
        self._inputs.setHidden(scene.dataset is not None)
        if scene.settings.inputs in INPUTS:
            self._inputs.show_value(scene.settings.inputs)
        self._formula.setVisible(bool(scene.settings.formula))
        self._formula_text.setText(
            shorten(formula_text(scene), 90) if scene.settings.formula else ""
        )
        self._terms.setHidden(bool(scene.settings.formula))
        if self.more.isChecked():
            self._terms.show_scene(scene)

    def adopt_appearance(self, scale: float) -> None:
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("Polynomial degree 0.00000") + 80)

    def _unfold(self, unfolded: bool) -> None:
        set_icon(self.more, "unfolded" if unfolded else "folded", "muted")
        self._show_scene(self._session.scene)
        self._rest.setVisible(unfolded)
