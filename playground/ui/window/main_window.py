"""The main window."""

from functools import partial
from pathlib import Path
from string import ascii_uppercase

from PySide6.QtCore import QByteArray, QEvent, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QHelpEvent, QIcon, QKeyEvent
from PySide6.QtWidgets import QMainWindow, QPushButton, QWidget

from playground.lessons.course import is_built_in
from playground.live.pace import Speed
from playground.scene.scene import Scene
from playground.scene.view_options import Tool
from playground.ui.authoring.commands import AuthoringActions
from playground.ui.export.menu import ExportMenu
from playground.ui.panels.cost_curve import CostCurve
from playground.ui.sidebar.column import Sidebar
from playground.ui.state.preferences import Preferences, app_folder
from playground.ui.state.session import Session
from playground.ui.storage.scene_files import SceneFiles
from playground.ui.style.appearance import Appearance, apply_appearance
from playground.ui.style.icons import refresh_icon
from playground.ui.style.theme import RESOURCES
from playground.ui.teaching.commands import TeachingActions
from playground.ui.teaching.lesson_bar import LessonBar
from playground.ui.teaching.lesson_player import LessonPlayer
from playground.ui.teaching.page_controls import PageControls
from playground.ui.teaching.presenter import Presenter
from playground.ui.teaching.presenting import PresentingActions
from playground.ui.widgets.basic import button, column, row
from playground.ui.widgets.deferred import Deferred
from playground.ui.widgets.described import offer_descriptions
from playground.ui.window.actions import Actions
from playground.ui.window.announcer import Announcer
from playground.ui.window.appearance_menu import AppearanceActions
from playground.ui.window.canvas_card import CanvasCard
from playground.ui.window.clipboard import ClipboardActions
from playground.ui.window.digit_keys import place_in_digit_row
from playground.ui.window.explaining import Explainer
from playground.ui.window.menus import fill_menus
from playground.ui.window.top_bar import TopBar
from playground.ui.window.transport_bar import TransportBar
from playground.ui.workspace import Workspace

COST_CURVE_PIXELS = 150


class MainWindow(QMainWindow):
    def __init__(self, scene: Scene, speed: Speed = "auto", folder: Path | None = None) -> None:
        """`folder` is for settings and autosaves, if not the user's usual one."""
        super().__init__()
        offer_descriptions()
        self.session = session = Session(scene, self)
        self.setWindowIcon(QIcon(str(RESOURCES / "icon.svg")))
        self.setAcceptDrops(True)
        session.playback.set_speed(speed)
        self._preferences = preferences = Preferences(folder or app_folder())
        self.workspace = workspace = Workspace(session)
        self.canvas, self.panels = workspace.canvases.first, workspace.panels
        self.lesson_player = LessonPlayer(session, workspace)
        self.presenter = Presenter(self, self.lesson_player)
        self.page_controls: PageControls | None = None  # these two are built on first use
        self._tools: QPushButton | None = None
        self.files = SceneFiles(session, self, preferences, self.lesson_player)
        self.export_menu = ExportMenu(session, workspace, preferences, self)
        self.commands = Actions(self, session, workspace, self.files)
        self.clipboard = ClipboardActions(self, session, preferences, self.files.paste)
        self.teaching = TeachingActions(self, session, self.lesson_player, preferences)
        self.presenting = PresentingActions(self, session, self.lesson_player, self.presenter)
        self.authoring = AuthoringActions(
            self, session, self.lesson_player, self.teaching.work, preferences
        )
        self.teaching.editor_wanted.connect(self.authoring["editLesson"].trigger)
        self.appearance_actions = AppearanceActions(self, preferences, self.presenter)
        self.teaching.file_wanted.connect(self.files.ask_to_open)
        self.files.recover_lesson = self.authoring.recover
        fill_menus(self)
        self.top_bar = TopBar(session, self.teaching, self.panels)
        rarer = (self.commands["solve"], self.teaching["pin"])
        self.cost_curve = Deferred(partial(CostCurve, session), COST_CURVE_PIXELS)
        self.sidebar = Sidebar(session, rarer, self.cost_curve)
        self.canvas_card = CanvasCard(session, workspace.canvases, self.commands)
        self.transport = TransportBar(session, self.commands)
        self.lesson_bar = LessonBar(
            self.lesson_player, self.teaching, self.presenting, self.authoring["handIn"]
        )
        self._explainer = Explainer(self)
        announcer = Announcer(self, session, workspace.canvases, self.transport.status)
        announcer.follow_lesson(self.lesson_player, self.lesson_bar)
        workspace.insertWidget(0, self.canvas_card)
        workspace.share_width()
        self._middle = middle = row(workspace, self.sidebar, spacing=0)
        self.rows = column(self.top_bar, self.lesson_bar, middle, self.transport, spacing=0)
        self.rows.setStretchFactor(middle, 1)
        self._content = QWidget()
        self.setCentralWidget(self._content)  # while empty: a new parent restyles all descendants
        self._content.setLayout(self.rows)
        self.resize(1440, 860)
        self.canvas.setFocus()
        session.follow_scene(lambda _: self.show_title())
        session.document.saved.connect(self.show_title)
        session.formula_wanted.connect(lambda: self.panels.open("formula").current.setFocus())
        session.playback.paint_due.connect(self._paint_changes)
        self.presenter.changed.connect(self._rearrange)
        self.lesson_player.changed.connect(self._show_page_controls)
        self.lesson_player.page_began.connect(self._focus_page)
        self.lesson_player.page_began.connect(workspace.canvases.key.start_afresh)
        self.panels.changed.connect(self._show_one_cost_curve)
        Appearance.shared().changed.connect(self._take_appearance)
        self._take_appearance()

    def remember_lesson(self) -> None:
        """So that the browser offers it next time."""
        if (lesson := self.lesson_player.lesson) and lesson.path and not is_built_in(lesson):
            self._preferences.remember(lesson.path)

    def recall_layout(self) -> None:
        self.restoreGeometry(self._preferences.recall("geometry", QByteArray()))
        self.workspace.recall_layout(self._preferences)
        self.sidebar.more.setChecked(self._preferences.recall("more", "") == "True")

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        content = event.mimeData()
        if content.urls()[0].isLocalFile() if content.hasUrls() else content.hasText():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        content = event.mimeData()
        urls = content.urls()
        source = Path(urls[0].toLocalFile()) if urls else content.text().encode(errors="replace")
        self.files.open(source)

    def event(self, event: QEvent) -> bool:
        if event.type() is QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            picks = self.session.scene.settings.task.has_row_per_class
            event.setAccepted(picks and place_in_digit_row(event) is not None)  # AZERTY's 6 is −
            return True
        if event.type() is QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            self._explainer.explain_at(event.pos())  # nothing under the pointer had a tooltip
            return True
        if event.type() is not QEvent.Type.UpdateRequest:
            return super().event(event)
        self.session.playback.scheduler.paint_or_hold(partial(super().event, event))
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Only keys that the focused control did not want arrive here."""
        held = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
        if event.modifiers() & (held):
            return
        if event.key() == Qt.Key.Key_Escape:
            self.presenting.escape()
            self.canvas.setFocus()
        elif action := self.commands.by_shared_key.get(event.key()):
            if not (event.isAutoRepeat() and action is self.commands["play"]):
                action.trigger()
        elif (place := place_in_digit_row(event)) is not None:
            self.session.pick_class(place)

    def may_close(self) -> bool:
        return self.authoring.may_discard() and self.files.make_way()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.isVisible():
            if not self.may_close():
                event.ignore()
                return
            if not self.presenter.is_on:
                is_unfolded = self.sidebar.more.isChecked()
                self._preferences.keep(geometry=self.saveGeometry(), more=str(is_unfolded))
                self.workspace.remember_layout(self._preferences)
        self.presenter.stop()
        self.session.close()

    def _paint_changes(self) -> None:
        request = QEvent(QEvent.Type.UpdateRequest)
        self.session.playback.scheduler.paint(partial(super().event, request))

    def _rearrange(self) -> None:
        presenting = self.presenter.is_on
        if presenting and self._tools is None:
            self._tools = button("Tools", "tools", "The pen, a blank screen and more.", "dropdown")
            self._tools.setMenu(self.presenting.tools_menu(self._tools))
            rarer = [
                self.teaching["goToPage"],
                self.teaching["restorePage"],
                self.commands["solve"],
            ]
            self._tools.menu().insertActions(self.presenting["hideModel"], rarer)
            self.transport.add_tools(self._tools)
        if self._tools:
            self._tools.setVisible(presenting)
        self.menuBar().setVisible(not presenting)
        self.commands[Tool.PAINT].setShortcut("" if presenting else "B")  # which blanks the screen
        self.canvas_card.set_presenting(presenting)
        self.lesson_bar.set_presenting(presenting)
        self._show_page_controls()
        self._take_appearance()
        self.rows.activate()
        self.canvas.setFocus()

    def _show_page_controls(self) -> None:
        presenter, page, key = self.presenter, self.lesson_player.page, self.workspace.canvases.key
        is_bare, controls = presenter.is_bare, presenter.controls
        is_text_only = page is not None and page.script.text_only
        for part in (self.top_bar, self.sidebar):
            part.setVisible(not (is_bare or is_text_only))
        for pictured in (self.workspace, self.transport):
            pictured.setVisible(not is_text_only)
        self.rows.setStretchFactor(self._middle, not is_text_only)
        self.transport.show_for(is_bare, is_lesson=page is not None, is_presented=presenter.is_on)
        self.panels.present(presenter.is_on, presenter.stages_page)
        self.workspace.canvases.present(presenter.is_on and is_bare)
        has_toolbar = "points" in controls or not is_bare
        self.canvas_card.offer_axes("axes" in controls or not is_bare)
        self.canvas_card.toolbar.setVisible(has_toolbar)
        names = page.opening.scene.class_names if page else ()
        key.names_classes = not (has_toolbar or ascii_uppercase.startswith("".join(names)))
        key.offers_hidden = not is_bare
        self.workspace.canvases.show_key()
        if is_bare and self.page_controls is None:
            self.page_controls = PageControls(self.session)
            self.rows.insertWidget(self.rows.indexOf(self.transport), self.page_controls)
            apply_appearance(self.page_controls, Appearance.shared().text_scale)
        if self.page_controls:
            self.page_controls.show_only(controls if is_bare and not is_text_only else ())

    def _focus_page(self) -> None:
        """Left to itself, Qt would give the keys to a button, which Space would then press."""
        if self.presenter.is_on or not self.lesson_bar.answer.take_focus():
            (self if self.workspace.isHidden() else self.canvas).setFocus()

    def _show_one_cost_curve(self) -> None:
        self.cost_curve.setHidden(not self.panels.isHidden() and "cost" in self.panels.keys)

    def _take_appearance(self) -> None:
        scale = self.presenter.scale if self.presenter.is_on else Appearance.shared().text_scale
        for action in self.actions():
            refresh_icon(action)
        apply_appearance(self._content, scale)

    def show_title(self) -> None:
        document = self.session.document
        name = (self.lesson_player.lesson or document.scene).title
        name = document.origin.path.name if document.origin.path else name
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]') or 'Untitled'}[*] – Linear Playground")
        if (modified := document.is_modified) != self.isWindowModified():  # setting it is slow
            self.setWindowModified(modified)
