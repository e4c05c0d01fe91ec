"""The commands for lessons, comparisons and presenting."""

from collections.abc import Callable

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
    def __init__(
        self,
        window: QWidget,
        session: Session,
        player: LessonPlayer,
        presenter: Presenter,
        open_file: Callable[[], object],
    ) -> None:
        super().__init__(window)
        self._session, self._player, self._open_file = session, player, open_file
        self.browser: LessonBrowser | None = None  # built on first use
        add = self.add
        self.lessons = add("lessons", "&Lessons…", "L", "Guided pages for each idea.", self._browse)
        self.forward = add(
            "nextPage",
            "&Next",
            "PgDown",
            "Play this page, answer it, then turn it.",
            player.forward,
        )
        self.back = add("previousPage", "&Back", "PgUp", "Go back one stage.", player.back)
        self.restore = add(
            "restorePage", "&Restore page", "Home", "Put this page as it began.", player.restore
        )
        self.leave = add(
            "leaveLesson", "Lea&ve lesson", "End", "Go back to your own scene.", player.leave
        )
        set_icon(self.leave, "close", "muted")
        self.present = add(
            "present", "Pre&sent", "F5", "Full screen, for the back row.", presenter.toggle
        )
        self.pin = add(
            "pin", "&Pin to compare", "C", "Keep this model beside the one you change.", session.pin
        )
        self.next_model = add("nextModel", "Change the next &model", "M", "", self._choose_next)
        self.unpin = add(
            "unpinAll",
            "&End comparison",
            "Shift+C",
            "",
            lambda: session.document.edit("End comparison", comparison.unpin_all),
        )
        player.changed.connect(self._show_lesson)
        self._show_lesson()
        session.follow_setup(self._show_scene)

    def _browse(self) -> None:
        if self.browser is None:
            self.browser = LessonBrowser(self._session, self._player, self._window, self._open_file)
        self.browser.present()

    def _choose_next(self) -> None:
        scene = self._session.scene
        self._session.choose_model((scene.place + 1) % len(scene.models))

    def _show_lesson(self) -> None:
        for action in (self.restore, self.leave):
            self.allow(action, None if self._player.lesson else "No lesson is open.")

    def _show_scene(self, scene: Scene) -> None:
        full = len(scene.models) == MAX_MODELS
        self.allow(self.pin, f"The limit is {MAX_MODELS} models at once." if full else None)
        for action in (self.next_model, self.unpin):
            self.allow(action, None if scene.pinned else "No model is pinned.")
