"""The column of open panels, beside the canvas."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QApplication, QSplitter

from playground.files.scene_format import PANEL_KEYS, Controls
from playground.ui.panels.card import PanelCard
from playground.ui.state.session import Session
from playground.ui.style.appearance import apply_appearance

MOST_WHEN_PRESENTING = 2


class PanelColumn(QSplitter):
    changed = Signal()
    focus_released = Signal()  # Qt would give it to any button, which Space would then press

    def __init__(self, session: Session) -> None:
        super().__init__(Qt.Orientation.Vertical, handleWidth=6, childrenCollapsible=False)
        self._session, self._scale, self._presenting = session, 1.0, False
        self.is_staged = False
        self._built: dict[str, PanelCard] = {}
        self.cards: list[PanelCard] = []  # the open ones, the newest last
        self.hide()

    @property
    def keys(self) -> list[str]:
        return [card.key for card in self.cards]

    @property
    def enlarged_key(self) -> str | None:
        return next((card.key for card in self.cards if card.enlarge.isChecked()), None)

    def adopt_appearance(self, scale: float) -> None:
        self._scale = scale

    def present(self, presenting: bool, is_staged: bool) -> None:
        """On a staged page each panel shows only the part that the page is about."""
        if (presenting, is_staged) != (self._presenting, self.is_staged):
            self._presenting, self.is_staged = presenting, is_staged
            self._show_cards()

    def open(self, key: str) -> PanelCard:
        """It joins the newest of the others, unless it needs all the height. But a panel that
        changes the model stays, as that is what the new one is to follow."""
        others = [] if self.isHidden() else [card for card in self.cards if card.key != key]
        editors = [card for card in others if card.kind.is_editor]
        kept = editors or ([] if self._card(key).kind.is_tall else others[-1:])
        self.arrange([*(card.key for card in kept), key])
        return self.cards[-1]

    def close_panel(self, key: str) -> None:
        self.arrange([other for other in self.keys if other != key])

    def arrange(
        self,
        keys: list[str],
        enlarged: str | None = None,
        controls: Controls | None = None,
        is_shown: bool = True,
    ) -> None:
        focused = QApplication.focusWidget()
        if focused and self.isAncestorOf(focused):
            self.focus_released.emit()
        self.cards = [self._card(key) for key in dict.fromkeys(keys) if key in PANEL_KEYS]
        for card in self._built.values():
            card.enlarge.setChecked(card.key == enlarged and card in self.cards)
        self.setVisible(is_shown and bool(self.cards))
        self._show_cards()
        self._share_height()
        if controls is not None:
            for card in self.cards:
                card.current.restore(controls)

    @property
    def _from_top(self) -> list[PanelCard]:
        return [self._built[key] for key in PANEL_KEYS if key in self._built]

    def _share_height(self) -> None:
        shares = {card: 1400 if card.kind.is_tall else 1000 for card in self._from_top}
        brief = {card: card.least_height for card in self.cards if card.least_height}
        if brief and (others := len(self.cards) - len(brief)):
            rest = max(self.height() - sum(brief.values()), 1) // others
            shares = dict.fromkeys(shares, rest) | brief
        self.setSizes([*shares.values()])

    def _card(self, key: str) -> PanelCard:
        if key not in self._built:
            from playground.ui.panels.kinds import PANELS, views_of  # a plain launch has no panel

            card = self._built[key] = PanelCard(self._session, PANELS[key], views_of(PANELS[key]))
            self.insertWidget(self._from_top.index(card), card)
            apply_appearance(card, self._scale)
            card.height_wanted.connect(self._share_height)
            card.enlarge.toggled.connect(self._show_cards)
            card.closer.clicked.connect(partial(self._close, card))
            card.view_chosen.connect(partial(self._swap, card))
            card.second_view_asked.connect(partial(self._pair, card))
        return self._built[key]

    def _swap(self, card: PanelCard, key: str) -> None:
        keys = [key if each == card.key else each for each in self.keys]
        self.arrange(keys, key if self.enlarged_key else None)

    def _pair(self, card: PanelCard) -> None:
        self.arrange([card.key, next(each.key for each in card.views if each is not card.kind)])

    def _close(self, card: PanelCard, _checked: bool = False) -> None:
        self.close_panel(card.key)

    def _show_cards(self) -> None:
        shown = [card for card in self.cards if card.enlarge.isChecked()] or self.cards
        for card in self._built.values():
            card.setVisible(card in shown[: MOST_WHEN_PRESENTING if self._presenting else None])
            card.present(self._presenting, self.is_staged)
        self.changed.emit()
