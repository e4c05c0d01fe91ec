"""The column of panels on the right."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSplitter

from playground.training.frame import Frame
from playground.ui.panels.cost import CostPanel
from playground.ui.panels.equations import EquationsPanel
from playground.ui.session import Session
from playground.ui.theme import text_font
from playground.ui.widgets.basic import Card, column, label


class PanelColumn(QSplitter):
    def __init__(self, session: Session) -> None:
        super().__init__(Qt.Orientation.Vertical, handleWidth=8, childrenCollapsible=False)
        self._clock = session.clock
        self.cost, self.equations = CostPanel(), EquationsPanel()
        for title, panel in (("Cost", self.cost), ("Equations", self.equations)):
            heading = label(title)
            heading.setFont(text_font(bold=True))
            card = Card()
            card.setLayout(column(heading, panel, spacing=2, margins=(10, 8)))
            card.setMinimumSize(260, 150)
            self.addWidget(card)
        self.setSizes([4000, 5000])
        session.clock.frame_ready.connect(self._show_frame)

    def showEvent(self, event: QShowEvent) -> None:
        if self._clock.frame:
            self._show_frame(self._clock.frame)

    def _show_frame(self, frame: Frame) -> None:
        if self.isVisible():
            self.cost.show_frame(frame)
            self.equations.show_frame(frame)
