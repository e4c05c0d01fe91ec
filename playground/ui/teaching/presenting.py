"""The commands for presenting. A clicker's keys do what they do in slide software."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from playground.ui.state.session import Session
from playground.ui.style.keys import with_native_keys
from playground.ui.teaching.ink import Blank, Hand, Ink
from playground.ui.teaching.lesson_player import LessonPlayer
from playground.ui.teaching.presenter import Presenter
from playground.ui.widgets.action_set import ActionSet

if TYPE_CHECKING:
    from playground.ui.teaching.speaker import SpeakerView

TOOLS = ("pen", "spot", "eraseInk", "blank", "allControls", "swapScreens", "stopPresenting")
TURNING_KEYS = {"nextPage": ("PgDown", "Right", "Down"), "previousPage": ("PgUp", "Left", "Up")}


class PresentingActions(ActionSet):
    def __init__(
        self, window: QWidget, session: Session, player: LessonPlayer, presenter: Presenter
    ) -> None:
        super().__init__(window)
        self._session, self._player, self._presenter = session, player, presenter
        self.ink: Ink | None = None  # these three are built on first use
        self.blank: Blank | None = None
        self.speaker: SpeakerView | None = None
        add = self.add
        tip = "Play this page, answer it, then turn it."
        add("nextPage", "&Next", partial(self._turn, player.forward), "PgDown", tip)
        add("previousPage", "&Back", partial(self._turn, player.back), "PgUp", "Go back one stage.")
        tip = "Full screen, for the back row."
        add("present", "Pre&sent", presenter.start, "Shift+F5 Ctrl+Return", tip)
        first = presenter.start_from_first_page
        add("presentFromStart", "Present from the &first page", first, "F5 Ctrl+Shift+Return")
        tip = "So that the class can guess it."
        add("hideModel", "&Hide the model", self._toggle_model, "H", tip).setCheckable(True)
        for hand, title, key in ((Hand.PEN, "Pen", "D"), (Hand.SPOT, "Pointer spot", "X")):
            add(hand.name.lower(), title, partial(self._take, hand), key).setCheckable(True)
        add("eraseInk", "Erase the ink", self._erase, "Shift+D")
        add("blank", "Blank screen", self._toggle_blank, "B .")
        tip = "Also the controls that this page does not use."
        add("allControls", "All controls", presenter.toggle_all_controls, "A", tip).setCheckable(
            True
        )
        add("swapScreens", "Swap screens", presenter.swap_screens)
        add("stopPresenting", with_native_keys("Stop presenting\tEsc"), presenter.stop)
        presenter.changed.connect(self._follow)
        player.changed.connect(self._follow)
        player.page_began.connect(self._erase)
        session.follow_options(lambda options: self["hideModel"].setChecked(options.hides_model))
        self._follow()

    def tools_menu(self, parent: QWidget) -> QMenu:
        menu = QMenu(parent)
        menu.addActions([self[name] for name in ("hideModel", *TOOLS)])
        return menu

    def escape(self) -> None:
        """One thing at a time: the blank screen, the pen or spot, and then presenting."""
        if self._is_blank:
            self._toggle_blank()
        elif self.ink and self.ink.hand is not Hand.NOTHING:
            self.ink.take(Hand.NOTHING)
        else:
            self._presenter.stop()

    @property
    def _is_blank(self) -> bool:
        return self.blank is not None and self.blank.isVisible()

    def _turn(self, turn: Callable[[], None]) -> None:
        self._toggle_blank() if self._is_blank else turn()

    def _toggle_blank(self) -> None:
        self.blank = self.blank or Blank(self._window, self._toggle_blank)
        self.blank.cover(not self._is_blank)
        self.blank.raise_()

    def _toggle_model(self) -> None:
        self._session.view_state.set(hides_model=not self._session.options.hides_model)

    def _take(self, hand: Hand) -> None:
        if self.ink is None:
            self.ink = Ink(self._player.workspace)
            self.ink.changed.connect(self._show_hand)
        self.ink.scale = self._presenter.scale
        self.ink.take(hand)

    def _show_hand(self) -> None:
        for hand in (Hand.PEN, Hand.SPOT):
            self[hand.name.lower()].setChecked(self.ink is not None and self.ink.hand is hand)

    def _erase(self) -> None:
        if self.ink:
            self.ink.erase()

    def _follow(self) -> None:
        presenter, is_on = self._presenter, self._presenter.is_on
        has_pages = is_on and self._player.lesson is not None
        for name, keys in TURNING_KEYS.items():
            self[name].setShortcuts([*map(QKeySequence, keys if has_pages else keys[:1])])
        for name in TOOLS:
            self.allow(name, None if is_on else "This is for presenting.")
        self.allow("allControls", None if presenter.may_be_bare else "They are all in view.")
        self["allControls"].setChecked(presenter.shows_all_controls)
        self["swapScreens"].setVisible(presenter.lecturers_screen is not None)
        if not is_on:
            self._put_everything_down()
        self._place_speaker(has_pages)

    def _put_everything_down(self) -> None:
        if self._is_blank:
            self._toggle_blank()
        if self.ink:
            self.ink.take(Hand.NOTHING)
            self.ink.erase()

    def _place_speaker(self, has_pages: bool) -> None:
        screen = self._presenter.lecturers_screen if has_pages else None
        if screen and self.speaker is None:
            from playground.ui.teaching.speaker import SpeakerView

            names = ("previousPage", "nextPage", "blank", "hideModel", "swapScreens")
            buttons = [self[name] for name in names]
            self.speaker = SpeakerView(self._session, self._player, self._window, buttons)
            self.speaker.addActions(self._window.actions())  # a clicker works in either window
            self.speaker.addAction("", QKeySequence("Esc"), self.escape)
        if self.speaker and not screen:
            self.speaker.hide()
        elif (
            self.speaker
            and screen
            and not (self.speaker.isVisible() and self.speaker.screen() is screen)
        ):
            self.speaker.show_on(screen)
