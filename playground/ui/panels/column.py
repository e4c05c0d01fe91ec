"""The column of panels on the right: three cards, each with a few tabs."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QSplitter, QStackedWidget, QTabBar, QWidget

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
from playground.ui.panels.panel import MIRROR, Panel
from playground.ui.panels.paths import LassoPathPanel, RidgePathPanel
from playground.ui.panels.resample import BiasVariancePanel, SpreadPanel
from playground.ui.panels.residuals import ErrorsPanel, LeveragePanel, ResidualPlotPanel
from playground.ui.panels.roc import PrecisionRecallPanel, RocPanel
from playground.ui.panels.summary import SummaryPanel
from playground.ui.panels.sweep import SweepPanel
from playground.ui.panels.weight_space import WeightSpacePanel
from playground.ui.panels.weights import WeightsPanel
from playground.ui.state.session import Session
from playground.ui.style.appearance import apply_appearance
from playground.ui.style.icons import set_icon
from playground.ui.style.text import tooltip
from playground.ui.widgets.basic import STRETCH, Card, Choice, button, column, label, row, timer

CARDS: tuple[tuple[type[Panel], ...], ...] = (
    (CostPanel, SweepPanel, ConfusionPanel, RocPanel, PrecisionRecallPanel, LossesPanel,
     ErrorsPanel, ResidualPlotPanel, LeveragePanel),
    (WeightSpacePanel, FeasiblePanel, WeightsPanel, RidgePathPanel, LassoPathPanel, LinkPanel,
     SpreadPanel, BiasVariancePanel),
    (EquationsPanel, SummaryPanel, MatrixPanel, CodePanel),
)  # fmt: skip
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
        self.kind = self._wanted = kinds[0]  # the user's choice comes back once it applies again
        self._offered: list[type[Panel]] = []
        self._lists: dict[type[Panel], Choice[type[Panel]]] = {}
        self.tab_names = list(dict.fromkeys(map(_tab_of, kinds)))
        self._last_on_tab: dict[str, type[Panel]] = {}
        self.tabs = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tabs.setAccessibleName("Panels: " + ", ".join(self.tab_names))
        self.tabs.setElideMode(Qt.TextElideMode.ElideRight)
        for name in self.tab_names:
            self.tabs.addTab(name)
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
        self._veil: QLabel | None = None
        self._veil_level = session.options.veil
        session.follow_setup(self._show_scene)
        session.view_state.changed.connect(self._follow_veil)

    @property
    def key(self) -> str:
        """Of the panel in front."""
        return self.kind.key

    @property
    def current(self) -> Panel:
        self._fill()
        return self._built[self.kind]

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

    def choose(self, kind: type[Panel]) -> None:
        """If it applies."""
        if kind in self._offered:
            self._wanted = self._last_on_tab[_tab_of(kind)] = kind
            self._is_filled |= self.isVisible() and kind is not self.kind
            self._bring_forward()

    def _on_tab(self, name: str) -> list[type[Panel]]:
        """Those that apply."""
        return [kind for kind in self._offered if _tab_of(kind) == name]

    def _chosen(self, index: int) -> None:
        kinds, last = self._on_tab(name := self.tab_names[index]), self._last_on_tab.get(name)
        self.choose(last if last and last in kinds else kinds[0])

    def _show_scene(self, scene: Scene) -> None:
        offered = [kind for kind in self.kinds if not kind.why_not(scene)]
        if offered == self._offered:
            return
        self._offered = offered
        with QSignalBlocker(self.tabs):
            for index, kinds in enumerate(map(self._on_tab, self.tab_names)):
                self.tabs.setTabEnabled(index, bool(kinds))
                self.tabs.setTabVisible(index, bool(kinds))
                others = ", ".join(kind.title for kind in kinds[1:])
                tip = kinds[0].tip + f" Also here: {others}." * bool(others) if kinds else ""
                self.tabs.setTabToolTip(index, tooltip(tip))
        self.tabs.setTabText(0, self.tab_names[0])  # lays them out, which hiding one does not
        self._bring_forward()

    def _bring_forward(self) -> None:
        nearest = self._on_tab(_tab_of(self._wanted)) or self._offered
        self.kind = self._wanted if self._wanted in nearest else nearest[0]
        with QSignalBlocker(self.tabs):
            self.tabs.setCurrentIndex(self.tab_names.index(_tab_of(self.kind)))
        self._show_current()

    def _show_current(self) -> None:
        kind, enlarged = self.kind, self.enlarge.isChecked()
        set_icon(self.enlarge, "shrink" if enlarged else "enlarge", "muted")
        if not self._is_filled:
            return
        if kind not in self._built:
            self._built[kind] = kind(self._session)
            self._pages.addWidget(self._built[kind])
            if kind.tab:
                self._add_list(self._built[kind])
        if kind.tab:
            sharing = {each: each.title for each in self._on_tab(kind.tab)}
            self._lists[kind].set_choices(sharing)
            self._lists[kind].show_value(kind)
            self._lists[kind].setVisible(len(sharing) > 1)
        panel, scale = self._built[kind], self._scale
        self._pages.setCurrentWidget(self._cover() if self.is_veiled else panel)
        if enlarged:
            scale = max(min(scale * ENLARGED, MOST_ENLARGED), scale)
        if panel.magnification != scale:
            apply_appearance(panel, scale)

    @property
    def is_veiled(self) -> bool:
        return self._session.options.veil >= self.kind.veiled_from

    def _cover(self) -> QWidget:
        if self._veil is None:
            self._veil = label(wrap=True)
            self._veil.setObjectName("veil")
            self._veil.setAlignment(Qt.AlignmentFlag.AlignCenter)
            self._pages.addWidget(self._veil)
        by_hand = self._session.options.hides_model
        self._veil.setText(
            "The model is hidden. H shows it." if by_hand else "Hidden for now: think first."
        )
        apply_appearance(self._veil, self._scale)
        return self._veil

    def _follow_veil(self) -> None:
        if self._session.options.veil != self._veil_level:
            self._veil_level = self._session.options.veil
            self._show_current()

    def _add_list(self, panel: Panel) -> None:
        choice = self._lists[type(panel)] = Choice(f"{panel.key}List", {}, self._pick_from_list)
        choice.describe(f"What {panel.tab} shows", panel.tip)
        choice.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        choice.setProperty(MIRROR, True)
        panel.bar.insertWidget(0, choice)
        apply_appearance(choice, panel.magnification)

    def _pick_from_list(self, kind: type[Panel]) -> None:
        had_focus = any(each.hasFocus() for each in self._lists.values())
        self.choose(kind)
        if had_focus and self.kind in self._lists:
            self._lists[self.kind].setFocus()


def _tab_of(kind: type[Panel]) -> str:
    return kind.tab or kind.title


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
            for kind in card.kinds:
                if kind.key in keys:
                    card.choose(kind)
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
