"""The column of panels on the right: three cards, each with a few tabs."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QSplitter, QStackedWidget, QTabBar

from playground.files.scene_format import Controls
from playground.scene.scene import Scene
from playground.ui.panels.code import CodePanel
from playground.ui.panels.confusion import ConfusionPanel
from playground.ui.panels.cost import CostPanel
from playground.ui.panels.equations import EquationsPanel
from playground.ui.panels.feasible import FeasiblePanel
from playground.ui.panels.link import LinkPanel
from playground.ui.panels.losses import LossesPanel
from playground.ui.panels.matrix import MatrixPanel
from playground.ui.panels.panel import Panel
from playground.ui.panels.residuals import ResidualsPanel
from playground.ui.panels.sweep import SweepPanel
from playground.ui.panels.weight_space import WeightSpacePanel
from playground.ui.panels.weights import WeightsPanel
from playground.ui.state.session import Session
from playground.ui.style.appearance import apply_appearance
from playground.ui.style.icons import set_icon
from playground.ui.style.text import tooltip
from playground.ui.widgets.basic import STRETCH, Card, button, column, row, timer

CARDS: tuple[tuple[type[Panel], ...], ...] = (
    (CostPanel, SweepPanel, ConfusionPanel, LossesPanel, ResidualsPanel),
    (WeightSpacePanel, FeasiblePanel, WeightsPanel, LinkPanel),
    (EquationsPanel, MatrixPanel, CodePanel),
)
ENLARGED, MOST_ENLARGED = 1.5, 2.0
HEIGHT_SHARES = [3300, 4200, 2500]
MOST_WHEN_PRESENTING = 2


class PanelCard(Card):
    """It stays empty until it has been painted, so that a launch shows the canvas first."""

    def __init__(self, session: Session, kinds: tuple[type[Panel], ...]) -> None:
        super().__init__()
        self._session, self.kinds = session, kinds
        self._built: dict[type[Panel], Panel] = {}
        self._is_filled = False
        self._fill_soon = timer(self, 0, self._fill)
        self._scale = 1.0
        self._wanted = 0  # the user's choice, to return to once it applies again
        self.tabs = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tabs.setAccessibleName("Panels: " + ", ".join(kind.title for kind in kinds))
        self.tabs.setElideMode(Qt.TextElideMode.ElideRight)
        for kind in kinds:
            self.tabs.addTab(kind.title)
        tip = "Enlarge this panel, or put it back."
        self.enlarge = button("", f"enlarge-{kinds[0].key}", tip, "bare")
        self.enlarge.setAccessibleName("Enlarge")
        self.enlarge.setCheckable(True)
        self.enlarge.toggled.connect(self._show_current)
        self._pages = QStackedWidget()
        top = row(self.tabs, STRETCH, self.enlarge, spacing=0)
        self.setLayout(column(top, self._pages, spacing=3, margins=(9, 6)))
        # Stated, so that no panel's contents can push the canvas about.
        self.setMinimumSize(320, 110)
        self._pages.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.tabs.currentChanged.connect(self._chosen)
        self._reasons: list[str | None] = []
        session.follow_setup(self._show_scene)

    @property
    def key(self) -> str:
        """Of the panel in front."""
        return self.kinds[self.tabs.currentIndex()].key

    @property
    def current(self) -> Panel:
        self._fill()
        return self._built[self.kinds[self.tabs.currentIndex()]]

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._is_filled:
            self._fill_soon.start()

    def _fill(self) -> None:
        if not self._is_filled:
            self._is_filled = True
            self._show_current()

    def adopt_appearance(self, scale: float) -> None:
        self._scale = scale
        self.setMinimumWidth(round(30 + 290 * scale))
        self._show_current()

    def _chosen(self, index: int) -> None:
        self._wanted = index
        self._is_filled |= self.isVisible()
        self._show_current()

    def _show_scene(self, scene: Scene) -> None:
        reasons = [kind.why_not(scene) for kind in self.kinds]
        if reasons == self._reasons:
            return
        self._reasons = reasons
        self.tabs.blockSignals(True)
        for index, (kind, reason) in enumerate(zip(self.kinds, reasons, strict=True)):
            self.tabs.setTabEnabled(index, reason is None)
            self.tabs.setTabVisible(index, reason is None)
            self.tabs.setTabToolTip(index, tooltip(kind.tip))
        self.tabs.setCurrentIndex(reasons.index(None) if reasons[self._wanted] else self._wanted)
        self.tabs.blockSignals(False)
        self.tabs.setTabText(
            0, self.kinds[0].title
        )  # lays the tabs out again, which hiding one does not
        self._show_current()

    def _show_current(self) -> None:
        kind, enlarged = self.kinds[self.tabs.currentIndex()], self.enlarge.isChecked()
        set_icon(self.enlarge, "shrink" if enlarged else "enlarge", "muted")
        if not self._is_filled:
            return
        if kind not in self._built:
            self._built[kind] = kind(self._session)
            self._pages.addWidget(self._built[kind])
        panel, scale = self._built[kind], self._scale
        self._pages.setCurrentWidget(panel)
        if enlarged:
            scale = max(min(scale * ENLARGED, MOST_ENLARGED), scale)
        if panel.magnification != scale:
            apply_appearance(panel, scale)


class PanelColumn(QSplitter):
    enlarged = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(Qt.Orientation.Vertical, handleWidth=8)
        self.cards = [PanelCard(session, kinds) for kinds in CARDS]
        for card in self.cards:
            self.addWidget(card)
            card.enlarge.toggled.connect(self._make_room)
        self.setChildrenCollapsible(False)
        self.setSizes(HEIGHT_SHARES)
        self._wanted, self._presenting = list(self.cards), False

    @property
    def keys(self) -> list[str]:
        """Of the panel in front on each card that is wanted."""
        return [card.key for card in self._wanted]

    @property
    def enlarged_key(self) -> str | None:
        return next((card.key for card in self.cards if card.enlarge.isChecked()), None)

    @property
    def is_whole(self) -> bool:
        return len(self._wanted) == len(self.cards)

    def show_all_cards(self) -> None:
        self._wanted = list(self.cards)
        self._show_cards()

    def set_presenting(self, presenting: bool) -> None:
        self._presenting = presenting
        self._show_cards()

    def arrange(
        self, keys: list[str], enlarged: str | None = None, controls: Controls | None = None
    ) -> None:
        """Cards with none of the keys are hidden, unless all would be."""
        named = [card for card in self.cards if any(kind.key in keys for kind in card.kinds)]
        self._wanted = named or list(self.cards)
        for card in self.cards:
            card.enlarge.setChecked(False)
        for card in self.cards:
            for index, kind in enumerate(card.kinds):
                if kind.key in keys and card.tabs.isTabEnabled(index):
                    card.tabs.setCurrentIndex(index)
            if controls is not None:
                card.current.restore(controls)
            card.enlarge.setChecked(card.key == enlarged)
        self._show_cards()

    def _make_room(self) -> None:
        self._show_cards()
        self.enlarged.emit()

    def _show_cards(self) -> None:
        shown = [card for card in self.cards if card.enlarge.isChecked()] or self._wanted
        for card in self.cards:
            card.setVisible(card in shown[: MOST_WHEN_PRESENTING if self._presenting else None])
