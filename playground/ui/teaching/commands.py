"""The commands for lessons, comparisons and presenting."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from playground.limits import MAX_MODELS
from playground.scene import comparison
from playground.scene.scene import Scene
from playground.ui.state.session import Session
from playground.ui.style.icons import set_icon
from playground.ui.teaching.browser import LessonBrowser
from playground.ui.teaching.lesson_player import LessonPlayer
from playground.ui.teaching.presenter import Presenter
from playground.ui.widgets.action_set import ActionSet


class TeachingActions(ActionSet):
    file_wanted = Signal()

    def __init__(
        self, window: QWidget, session: Session, player: LessonPlayer, presenter: Presenter
    ) -> None:
        super().__init__(window)
        self._session, self._player = session, player
        self.browser: LessonBrowser | None = None  # built on first use
        add = self.add
        unpin = partial(session.document.edit, "End comparison", comparison.unpin_all)
        add("lessons", "&Lessons…", self._browse, "L", "Guided pages for each idea.")
        add(
            "nextPage",
            "&Next",
            player.forward,
            "PgDown",
            "Play this page, answer it, then turn it.",
        )
        add("previousPage", "&Back", player.back, "PgUp", "Go back one stage.")
        add("restorePage", "&Restore page", player.restore, "Home", "Put this page as it began.")
        add("leaveLesson", "Lea&ve lesson", player.leave, "End", "Go back to your own scene.")
        set_icon(self["leaveLesson"], "close", "muted")
        add("present", "Pre&sent", presenter.toggle, "F5", "Full screen, for the back row.")
        tip = "Keep this model beside the one you change."
        add("pin", "&Pin to compare", session.pin, "C", tip)
        add("nextModel", "Change the next &model", self._choose_next, "M")
        add("unpinAll", "&End comparison", unpin, "Shift+C")
        player.changed.connect(self._show_lesson)
        self._show_lesson()
        session.follow_setup(self._show_scene)

    def _browse(self) -> None:
        if self.browser is None:
            self.browser = LessonBrowser(self._session, self._player, self._window)
            self.browser.file_wanted.connect(self.file_wanted)
        self.browser.present()

    def _choose_next(self) -> None:
        scene = self._session.scene
        self._session.choose_model((scene.place + 1) % len(scene.models))

    def _show_lesson(self) -> None:
        for name in ("restorePage", "leaveLesson"):
            self.allow(name, None if self._player.lesson else "No lesson is open.")

    def _show_scene(self, scene: Scene) -> None:
        full = len(scene.models) == MAX_MODELS
        self.allow("pin", f"The limit is {MAX_MODELS} models at once." if full else None)
        for name in ("nextModel", "unpinAll"):
            self.allow(name, None if scene.pinned else "No model is pinned.")
