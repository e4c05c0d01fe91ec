"""All that stands under More. It is built when first unfolded, to spare a plain launch."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from playground.scene.scene import Scene
from playground.scene.settings import OFFERED
from playground.scene.view_options import SWITCHES
from playground.ui.sidebar.settings import FIRST_SETTINGS, FORMULA_TIP, SettingControls
from playground.ui.sidebar.show import ShowControls
from playground.ui.sidebar.training import SpeedChoice
from playground.ui.state.session import Session
from playground.ui.widgets.basic import STRETCH, Item, Segments, button, column, label, row, titled
from playground.ui.widgets.term_list import TermList

INPUTS = {
    1: ("1 input", "Learn from the horizontal coordinate alone."),
    2: ("2 inputs", "Learn from both coordinates."),
}


class MoreControls(QWidget):
    def __init__(self, session: Session, commands: Sequence[Item], parent: QWidget) -> None:
        super().__init__(parent, visible=False)
        self._session = session
        names = [n for n in OFFERED if OFFERED[n].section and n not in FIRST_SETTINGS]
        model, show = SettingControls(session, self, names), ShowControls(session, self)

        def settings(section: str) -> list[Item]:
            return [model.labelled(n, self) for n in names if OFFERED[n].section == section]

        self._inputs = Segments(INPUTS, partial(session.set, "inputs"))
        self._terms = TermList("terms", partial(session.set, "drop"))
        write = button("Formula…", "writeFormula", FORMULA_TIP, "link", session.formula_wanted.emit)
        speed = titled("Speed", SpeedChoice(session))
        switches = sorted(show.switches, key=lambda key: SWITCHES[key]["is_rare"])
        parts: list[Item] = [
            *(label("TRAINING", "heading"), speed, *commands, *settings("training"), 4),
            *(label("MODEL", "heading"), self._inputs, *settings("model"), *settings("more")),
            *(row(label("Terms in the model"), STRETCH, write), self._terms, 4),
            *(label("SHOW", "heading"), *show.rows, *(show.switches[key] for key in switches)),
            show.brush,
        ]
        self.setLayout(column(*parts, spacing=6))
        show.refresh()
        session.follow_setup(self._show_scene)

    def setVisible(self, visible: bool) -> None:
        super().setVisible(visible)
        if visible:
            self._show_scene(self._session.scene)

    def _show_scene(self, scene: Scene) -> None:
        self._inputs.setHidden(not scene.table.is_sketch)
        if scene.settings.inputs in INPUTS:
            self._inputs.show_value(scene.settings.inputs)
        self._terms.setHidden(bool(scene.settings.formula))
        if not self.isHidden():
            self._terms.show_scene(scene)
