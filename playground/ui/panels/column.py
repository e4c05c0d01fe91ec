"""The column of panels on the right: three cards, each with a few tabs."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSizePolicy, QSplitter, QStackedWidget, QTabBar

from playground.scene.scene import Scene
from playground.ui.icons import icon
from playground.ui.panels.code import CodePanel
from playground.ui.panels.confusion import ConfusionPanel
from playground.ui.panels.cost import CostPanel
from playground.ui.panels.equations import EquationsPanel
from playground.ui.panels.feasible import FeasiblePanel
from playground.ui.panels.link import LinkPanel
from playground.ui.panels.losses import LossesPanel
from playground.ui.panels.matrix import MatrixPanel
from playground.ui.panels.panel import Panel
from playground.ui.panels.sweep import SweepPanel
from playground.ui.panels.weight_space import WeightSpacePanel
from playground.ui.panels.weights import WeightsPanel
from playground.ui.session import Session
from playground.ui.text import tooltip
from playground.ui.theme import THEME
from playground.ui.widgets.basic import STRETCH, Card, button, column, row

CARDS: tuple[tuple[type[Panel], ...], ...] = (
    (CostPanel, SweepPanel, ConfusionPanel, LossesPanel),
    (WeightSpacePanel, FeasiblePanel, WeightsPanel, LinkPanel),
    (EquationsPanel, MatrixPanel, CodePanel),
)
ENLARGED = 1.6


class PanelCard(Card):
    def __init__(self, session: Session, kinds: tuple[type[Panel], ...]) -> None:
        super().__init__()
        self._session, self.kinds = session, kinds
        self.built: dict[type[Panel], Panel] = {}
        self._wanted = 0  # the user's choice, to return to once it applies again
        self.tabs = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for kind in kinds:
            self.tabs.addTab(kind.title)
        self.enlarge = button(
            "", f"enlarge-{kinds[0].key}", "Enlarge this panel, or put it back.", "bare"
        )
        self.enlarge.setAccessibleName("Enlarge")
        self.enlarge.setCheckable(True)
        self.enlarge.toggled.connect(self._show_current)
        self._pages = QStackedWidget()
        self.setLayout(
            column(
                row(self.tabs, STRETCH, self.enlarge, spacing=0),
                self._pages,
                spacing=3,
                margins=(9, 6),
            )
        )
        # Stated, so that no panel's contents can push the canvas about.
        self.setMinimumSize(320, 110)
        self._pages.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.tabs.currentChanged.connect(self._chosen)
        self._reasons: list[str | None] = []
        session.follow_scene(self._show_scene)

    @property
    def current(self) -> Panel:
        return self.built[self.kinds[self.tabs.currentIndex()]]

    def _chosen(self, index: int) -> None:
        self._wanted = index
        self._show_current()

    def _show_scene(self, scene: Scene) -> None:
        reasons = [kind.why_not(scene) for kind in self.kinds]
        if reasons == self._reasons:
            return
        self._reasons = reasons
        self.tabs.blockSignals(True)
        for index, (kind, reason) in enumerate(zip(self.kinds, reasons, strict=True)):
            self.tabs.setTabEnabled(index, reason is None)
            self.tabs.setTabToolTip(index, tooltip(reason or kind.tip))
        self.tabs.setCurrentIndex(reasons.index(None) if reasons[self._wanted] else self._wanted)
        self.tabs.blockSignals(False)
        self._show_current()

    def _show_current(self) -> None:
        kind, enlarged = self.kinds[self.tabs.currentIndex()], self.enlarge.isChecked()
        if kind not in self.built:
            self.built[kind] = kind(self._session)
            self._pages.addWidget(self.built[kind])
        self._pages.setCurrentWidget(self.built[kind])
        if self.built[kind].magnification != (magnification := ENLARGED if enlarged else 1):
            self.built[kind].magnify(magnification)
        self.enlarge.setIcon(icon("shrink" if enlarged else "enlarge", THEME.muted))


class PanelColumn(QSplitter):
    enlarged = Signal(bool)

    def __init__(self, session: Session) -> None:
        super().__init__(Qt.Orientation.Vertical, handleWidth=8)
        self.cards = [PanelCard(session, kinds) for kinds in CARDS]
        for card in self.cards:
            self.addWidget(card)
            card.enlarge.toggled.connect(self._make_room)
        self.setChildrenCollapsible(False)
        self.setSizes([3300, 4200, 2500])

    def arrange(
        self, keys: list[str], enlarged: str | None, controls: dict[str, bool | str]
    ) -> None:
        for card in self.cards:
            card.enlarge.setChecked(False)
        for card in self.cards:
            for index, kind in enumerate(card.kinds):
                if kind.key in keys and card.tabs.isTabEnabled(index):
                    card.tabs.setCurrentIndex(index)
            card.current.restore(controls)
            card.enlarge.setChecked(card.current.key == enlarged)

    def _make_room(self, enlarged: bool) -> None:
        for card in self.cards:
            card.setVisible(card.enlarge.isChecked() or not enlarged)
        self.enlarged.emit(enlarged)
