"""The lesson editor. Scenes are set up in the main window, and get their words here."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import (
    QDialog,
    QLabel,
    QListWidget,
    QMenu,
    QPushButton,
    QScrollArea,
    QStackedWidget,
    QTabBar,
    QWidget,
)

from playground.files.scene_file import Saved
from playground.lessons import drafting
from playground.lessons.course import PARTS, built_in
from playground.lessons.lesson import Lesson, Page
from playground.lessons.lesson_format import MOST_TITLE, Play
from playground.lessons.playing import opening_frame
from playground.lessons.prose import as_plain
from playground.model.optimizers import AUTO
from playground.scene.comparison import with_models
from playground.scene.scene import Pin
from playground.scene.settings import Settings
from playground.training.frame import Frame
from playground.ui.authoring.challenge_form import ChallengeForm
from playground.ui.authoring.clicker_form import ClickerForm
from playground.ui.authoring.draft import Draft
from playground.ui.authoring.fields import WordsBox
from playground.ui.authoring.publish_dialog import PublishDialog
from playground.ui.authoring.question_form import QuestionForm
from playground.ui.authoring.words_form import WordsForm
from playground.ui.state.job import Job
from playground.ui.state.preferences import Preferences
from playground.ui.state.session import Session
from playground.ui.style.appearance import Appearance, apply_appearance
from playground.ui.style.icons import set_icon
from playground.ui.style.keys import with_native_keys
from playground.ui.teaching.lesson_player import LessonPlayer
from playground.ui.teaching.thumbnail import thumbnail
from playground.ui.widgets.action_set import ActionSet, Keys
from playground.ui.widgets.basic import (
    STRETCH,
    action_button,
    button,
    check_box,
    column,
    label,
    restyle,
    row,
)

SIZE, PICTURE = QSize(940, 590), QSize(260, 130)
HOW_TO = with_native_keys(
    "Set up a scene in the main window, then press Ctrl+E there to add it as the next page."
)
EMPTY = f"This lesson has no pages yet.\n\n{HOW_TO}\nOr start from a copy of a built-in lesson."


class LessonEditor(QDialog):
    """Closing it keeps the draft, which is asked about only when it would be lost."""

    def __init__(
        self, session: Session, player: LessonPlayer, preferences: Preferences, window: QWidget
    ) -> None:
        super().__init__(window)
        self.setObjectName("lessonEditor")
        self._session, self._player, self._preferences = session, player, preferences
        self.draft = draft = Draft(session, preferences, self)
        self.commands = self._commands()
        self.title = WordsBox("lessonTitle", "Title of the lesson", 1, MOST_TITLE, self._retitle)
        self.title.setPlaceholderText("Title of the lesson")
        tip = "Each student’s ID gives them other data, so that a copied answer is wrong."
        self.personal = check_box("Each student gets their own data", "personal", tip)
        self.personal.clicked.connect(
            lambda wanted: draft.edit(partial(drafting.retitle, personal=wanted))
        )
        self.pages = QListWidget()
        self.pages.setObjectName("pages")
        self.pages.setAccessibleName("Pages")
        self.pages.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.pages.currentRowChanged.connect(draft.choose)
        self.picture = QLabel()
        self.picture.setFixedSize(PICTURE)
        self._job: Job[Page, Frame] = Job(session, lambda page, _: opening_frame(page))
        self._job.answered.connect(self._show_picture)
        self.forms = {
            "Words": WordsForm(draft),
            "Clicker": ClickerForm(draft, self._capture),
            "Challenge": ChallengeForm(draft, session),
            "Question": QuestionForm(draft, session),
        }
        self.message = label(wrap=True)
        self.message.setObjectName("prompt")
        self._lay_out()
        draft.changed.connect(self._refresh)
        draft.message.connect(self._tell)
        draft.changed.emit()

    def present(self) -> None:
        scale = Appearance.shared().text_scale
        apply_appearance(self, scale)
        if not self.isVisible():
            self.resize((SIZE * scale).boundedTo(self.screen().availableSize() - QSize(20, 50)))
        self.show()
        self.raise_()
        self.activateWindow()

    def add_page(self) -> None:
        playback, shown = self._session.playback, self._player.page
        if (
            playback.why_locked
            and shown
            and shown.script.question
            and not shown.script.question.key
        ):
            self._session.document.refuse(playback.why_locked)  # the editor would work it out
            return
        frame = playback.unveiled
        play: Play = "none" if frame and frame.is_finished else "run"
        self._insert(partial(drafting.add_page, saved=self._capture(), play=play))

    def _insert(self, add: Callable[[Lesson, int], Lesson]) -> None:
        place = min(self.draft.state.page + 1, len(self.draft.lesson.pages))
        self.draft.edit(lambda lesson: add(lesson, place), place)
        self.present()
        self.tabs.setCurrentIndex(0)
        self.forms["Words"].boxes["title"].setFocus()

    def _commands(self) -> ActionSet:
        commands, draft = ActionSet(self), self.draft
        add = commands.add
        add("newLesson", "New", lambda: draft.start_from(drafting.blank_lesson()), Keys.New)
        add("openDraft", "Open…", draft.open, Keys.Open)
        add("saveLesson", "Save", draft.save, Keys.Save, "Your own copy, with notes and answers.")
        add("saveLessonAs", "Save as…", draft.save_as, "Ctrl+Shift+S")
        add("publishDraft", "Publish…", self._publish, tip="Write the copy to give to students.")
        set_icon(add("undoDraft", "Undo", draft.undo, Keys.Undo, "Undo"), "undo")
        set_icon(add("redoDraft", "Redo", draft.redo, "Ctrl+Shift+Z Ctrl+Y", "Redo"), "redo")
        add("addScene", "Add the window’s scene as a page", self.add_page, "Ctrl+E")
        add("addWords", "Add a page of text alone", partial(self._insert, drafting.add_words))
        add(
            "duplicatePage",
            "Duplicate",
            partial(self._rearrange, drafting.duplicate_page, 1),
            "Ctrl+D",
        )
        add("deletePage", "Delete", partial(self._rearrange, drafting.remove_page, 0))
        add("pageUp", "↑", partial(self._move, -1), "Alt+Up", "Move this page up.")
        add("pageDown", "↓", partial(self._move, 1), "Alt+Down", "Move this page down.")
        tip = "Open this page in the main window, to play it or to change its scene."
        add("tryPage", "Try this page", self._try, "Ctrl+T", tip)
        tip = "Give this page the scene that is in the main window now."
        add("replaceScene", "Replace its scene", self._replace_scene, tip=tip)
        return commands

    def _lay_out(self) -> None:
        def buttons(*names: str, role: str = "") -> list[QWidget]:
            return [action_button(self.commands[name], role) for name in names]

        copies = button("Copy a built-in", "copyBuiltIn", "Start from one of those.", "dropdown")
        copies.setMenu(menu := QMenu(copies))
        for part, names in PARTS.items():
            lessons = menu.addMenu(part)
            for lesson in map(built_in, names):
                lessons.addAction(lesson.title, partial(self._start_from_copy, lesson))
        self.tabs, stack = QTabBar(drawBase=False, expanding=False), QStackedWidget()
        self.tabs.setAccessibleName("Parts of the page")
        for title, form in self.forms.items():
            self.tabs.addTab(title)
            scroller = QScrollArea(widgetResizable=True)
            scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            scroller.setWidget(form)
            stack.addWidget(scroller)
        self.tabs.currentChanged.connect(stack.setCurrentIndex)
        self._page_side, self._empty, left = QWidget(), label(EMPTY, wrap=True), QWidget()
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        heading = row(self.tabs, STRETCH, *buttons("tryPage", "replaceScene", role="small"))
        self._page_side.setLayout(column(heading, stack))
        order = row(*buttons("duplicatePage", "deletePage", "pageUp", "pageDown", role="small"))
        adding = buttons("addScene", "addWords")
        left.setLayout(column(self.title, self.personal, self.pages, order, self.picture, *adding))
        middle = row(left, self._page_side, self._empty, spacing=14)
        for index in (1, 2):
            middle.setStretch(index, 1)
        files = (
            *buttons("newLesson"),
            copies,
            *buttons("openDraft", "saveLesson", "saveLessonAs", "publishDraft"),
        )
        top = row(*files, 10, *buttons("undoDraft", "redoDraft", role="icon"), STRETCH)
        top.addWidget(
            button(
                "Back to the canvas",
                "closeEditor",
                with_native_keys("The draft is kept. (Esc)"),
                run=self.close,
            )
        )
        self.setLayout(column(top, middle, self.message, spacing=8, margins=(12, 10)))
        for each in self.findChildren(QPushButton):
            each.setAutoDefault(False)

    def _capture(self) -> Saved:
        """With the optimizer that Auto is using, since a lesson never switches."""
        saved, frame = self._player.workspace.snapshot(), self._session.playback.unveiled
        scene = saved.scene
        if frame and frame.scene.without_points == self._session.scene.without_points:
            models = zip(frame.models, scene.models, strict=True)
            pins = [Pin(_settings_for_page(own), kept.start) for own, kept in models]
            scene = with_models(scene, pins, scene.current)
        return replace(saved, scene=replace(scene, data_token=object()))

    def _start_from_copy(self, lesson: Lesson) -> None:
        self.draft.start_from(drafting.copy_of(lesson))

    def _retitle(self, box: WordsBox, text: str) -> None:
        self.draft.edit(partial(drafting.retitle, title=text[:MOST_TITLE]), field=box)

    def _rearrange(self, change: Callable[[Lesson, int], Lesson], shift: int) -> None:
        index = self.draft.state.page
        self.draft.edit(lambda lesson: change(lesson, index), index + shift)

    def _move(self, way: int) -> None:
        self._rearrange(lambda lesson, index: drafting.move_page(lesson, index, index + way), way)

    def _replace_scene(self) -> None:
        self._rearrange(partial(drafting.replace_scene, saved=self._capture()), 0)

    def _publish(self) -> None:
        dialog = PublishDialog(self._session, self.draft.to_publish, self._preferences, self)
        dialog.published.connect(lambda text: self._tell(text, False))
        dialog.open()

    def _try(self) -> None:
        self._player.open(*self.draft.state, asks_for_id=False)
        self.close()
        self._session.document.tell(with_native_keys("Ctrl+Shift+E goes back to the editor."))

    def _refresh(self) -> None:
        draft, (lesson, chosen) = self.draft, self.draft.state
        self.setWindowTitle(f"{draft.path.name if draft.path else 'New lesson'}[*] – Lesson editor")
        self.setWindowModified(draft.is_modified)
        self.title.show_text(lesson.document.title, replaces_excess=True)
        self.personal.setChecked(lesson.document.personal)
        titles = [
            f"{n}.  {as_plain(script.title) or 'Untitled'}"
            + ("  ★" if script.challenge or script.question else "")
            for n, script in enumerate(lesson.document.page, 1)
        ]
        with QSignalBlocker(self.pages):
            if titles != [self.pages.item(n).text() for n in range(self.pages.count())]:
                self.pages.clear()
                self.pages.addItems(titles)
            self.pages.setCurrentRow(chosen)
        self._page_side.setVisible(bool(titles))
        self._empty.setVisible(not titles)
        allow, none = self.commands.allow, None if titles else "There are no pages yet."
        for name in (
            "saveLesson",
            "saveLessonAs",
            "publishDraft",
            "duplicatePage",
            "deletePage",
            "tryPage",
        ):
            allow(name, none)
        allow("pageUp", None if chosen else "This is the first page.")
        allow("pageDown", None if chosen < len(titles) - 1 else "This is the last page.")
        allow("undoDraft", None if draft.undoable else "There is nothing to undo.")
        allow("redoDraft", None if draft.redoable else "There is nothing to redo.")
        self._tell(HOW_TO if titles else "", False)
        has_scene = titles and not lesson.pages[chosen].script.text_only
        self._ask_for_picture(lesson.pages[chosen] if has_scene else None)

    def _ask_for_picture(self, page: Page | None) -> None:
        def look(page: Page | None) -> object:
            return page and (page.opening.scene, page.opening.arrangement, page.script.rewind)

        if look(page) != look(self._job.asked):
            self.picture.clear()
            self._job.ask(page) if page else self._job.forget()

    def _show_picture(self) -> None:
        if self._job.answer and not self._job.is_busy:
            page, frame = self._job.answer
            opening = replace(page, played=page.opening)
            self.picture.setPixmap(thumbnail(opening, frame, PICTURE, self.devicePixelRatioF()))

    def _tell(self, text: str, is_refusal: bool) -> None:
        self.message.setText(text)
        restyle(self.message, "tone", "warning" if is_refusal else "plain")


def _settings_for_page(frame: Frame) -> Settings:
    """Auto's α is for watching this very model. Once that is over, the default α serves better, as
    it suits whatever a student changes."""
    settings = frame.scene_in_use.settings
    is_autos = frame.is_finished and frame.scene.settings.optimizer == AUTO
    return replace(settings, alpha=None) if is_autos else settings
