"""The commands for lessons, comparisons and presenting."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from playground.limits import MAX_MODELS
from playground.scene import comparison
from playground.scene.scene import Scene
from playground.ui.action_set import ActionSet
from playground.ui.icons import set_icon
from playground.ui.session import Session
from playground.ui.teaching.browser import LessonBrowser
from playground.ui.teaching.guide import Guide
from playground.ui.teaching.presenter import Presenter


class TeachingActions(ActionSet):
    def __init__(
        self,
        window: QWidget,
        session: Session,
        guide: Guide,
        presenter: Presenter,
        open_file: Callable[[], object],
    ) -> None:
        super().__init__(window)
        self._session, self._guide, self._open_file = session, guide, open_file
        self.browser: LessonBrowser | None = None  # built on first use
        add = self.add
        self.lessons = add("lessons", "&Lessons…", "L", "Guided pages for each idea.", self._browse)
        self.forward = add(
            "nextPage", "&Next", "PgDown", "Play this page, answer it, then turn it.", guide.forward
        )
        self.back = add("previousPage", "&Back", "PgUp", "Go back one stage.", guide.back)
        self.restore = add(
            "restorePage", "&Restore page", "Home", "Put this page as it began.", guide.restore
        )
        self.leave = add(
            "leaveLesson", "Lea&ve lesson", "End", "Go back to your own scene.", guide.leave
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
        guide.changed.connect(self._show_lesson)
        self._show_lesson()
        session.follow_setup(self._show_scene)

    def _browse(self) -> None:
        if self.browser is None:
            self.browser = LessonBrowser(self._session, self._guide, self._window, self._open_file)
        self.browser.present()

    def _choose_next(self) -> None:
        scene = self._session.scene
        self._session.choose_model((scene.place + 1) % len(scene.models))

    def _show_lesson(self) -> None:
        for action in (self.restore, self.leave):
            self.allow(action, None if self._guide.lesson else "No lesson is open.")

    def _show_scene(self, scene: Scene) -> None:
        full = len(scene.models) == MAX_MODELS
        self.allow(self.pin, f"The limit is {MAX_MODELS} models at once." if full else None)
        for action in (self.next_model, self.unpin):
            self.allow(action, None if scene.pinned else "No model is pinned.")
