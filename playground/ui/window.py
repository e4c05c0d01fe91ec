"""The main window."""

from dataclasses import replace
from math import inf
from pathlib import Path

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon, QKeyEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QWidget

from playground.files.scene_file import Saved
from playground.files.scene_format import Workspace
from playground.scene.scene import Scene
from playground.training.pace import Speed
from playground.ui.actions import Actions
from playground.ui.canvas.canvas import Canvas
from playground.ui.canvas.card import CanvasCard
from playground.ui.display import restored_options, saved_options
from playground.ui.export.menu import ExportMenu
from playground.ui.panels.column import PanelColumn
from playground.ui.session import Session
from playground.ui.sidebar.column import Sidebar
from playground.ui.storage.preferences import Preferences, app_folder
from playground.ui.storage.scene_files import SceneFiles
from playground.ui.theme import RESOURCES
from playground.ui.top_bar import TopBar
from playground.ui.transport_bar import TransportBar
from playground.ui.widgets.basic import column, row

CLASS_KEYS = "1234567890"


class MainWindow(QMainWindow):
    def __init__(self, scene: Scene, speed: Speed = "auto", folder: Path | None = None) -> None:
        """`folder` is for settings and autosaves, if not the user's usual one."""
        super().__init__()
        self.session = session = Session(scene, self)
        self.setWindowIcon(QIcon(str(RESOURCES / "icon.svg")))
        self.setAcceptDrops(True)
        preferences = Preferences(folder or app_folder())
        self.canvas, self.panels = Canvas(session), PanelColumn(session)
        self.files = SceneFiles(session, self, preferences, self.snapshot, self.arrange)
        self.export_menu = ExportMenu(session, self.canvas, self.panels, preferences, self)
        self.commands = Actions(self, session, self.canvas, self.files)
        self.commands.fill_menus(
            self.menuBar(), self.files.recent_menu, self.files.recover_action, self.export_menu
        )
        self.top_bar = TopBar(session, self.commands, self.export_menu)
        self.sidebar = Sidebar(session)
        self.canvas_card = CanvasCard(session, self.canvas, self.commands)
        self.transport = TransportBar(session, self.commands, speed)
        self.commands.panels.toggled.connect(self.panels.setVisible)

        self._split = split = QSplitter(handleWidth=8, childrenCollapsible=False)
        split.addWidget(self.canvas_card)
        split.addWidget(self.panels)
        self._share_width(enlarged=False)
        self.panels.enlarged.connect(self._share_width)
        layout = column(
            self.top_bar, row(self.sidebar, split, margins=(8, 8)), self.transport, spacing=0
        )
        layout.setStretch(1, 1)
        content = QWidget()
        content.setLayout(layout)
        self.setCentralWidget(content)
        self.resize(1440, 860)
        self.canvas.setFocus()
        session.follow_scene(lambda _: self.show_title())
        session.document.saved.connect(self.show_title)

    def snapshot(self) -> Saved:
        """Everything that is saved."""
        scene, frame = self.session.scene, self.session.clock.frame
        progress = frame.progress if frame else None
        current = progress is not None and (progress.scene.shape, progress.scene.start) == (
            scene.shape,
            scene.start,
        )
        cards, speed = self.panels.cards, self.transport.speed.value
        workspace = Workspace(
            show=saved_options(self.session.display.options),
            panels=[card.current.key for card in cards],
            enlarged=next((card.current.key for card in cards if card.enlarge.isChecked()), None),
            panels_shown=self.commands.panels.isChecked(),
            controls={
                name: state for card in cards for name, state in card.current.controls().items()
            },
            speed="max" if speed == inf else speed,
        )
        checkpoint = progress.checkpoint if progress and current else None
        return Saved(replace(scene, view=self.canvas.plane_view), checkpoint, workspace)

    def arrange(self, saved: Saved) -> None:
        """Put everything but the scene itself as it was saved."""
        workspace, clock = saved.workspace, self.session.clock
        clock.reset()
        if saved.checkpoint:
            clock.resume(saved.checkpoint)
        self.session.display.set(**restored_options(workspace.show))
        self.transport.set_speed(inf if workspace.speed == "max" else workspace.speed)
        self.commands.panels.setChecked(workspace.panels_shown)
        self.panels.arrange(workspace.panels, workspace.enlarged, workspace.controls)
        self.canvas.show_view(saved.scene.view)
        self.canvas.invites_click = not len(saved.scene.points)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        content = event.mimeData()
        if content.urls()[0].isLocalFile() if content.hasUrls() else content.hasText():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        content = event.mimeData()
        urls = content.urls()
        self.files.open(
            Path(urls[0].toLocalFile()) if urls else content.text().encode(errors="replace")
        )

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if event.type() is QEvent.Type.UpdateRequest:
            self.session.clock.painted()
        return handled

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Only keys that the focused control did not want arrive here."""
        if event.modifiers() & (
            Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
        ):
            return
        if event.key() == Qt.Key.Key_Escape:
            self.canvas.setFocus()
        elif action := self.commands.by_shared_key.get(event.key()):
            if not (event.isAutoRepeat() and action is self.commands.play):
                action.trigger()
        elif event.text() and event.text() in CLASS_KEYS:
            self.session.pick_class(CLASS_KEYS.index(event.text()))

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.isVisible() and not self.files.may_discard():
            event.ignore()
        else:
            self.session.close()

    def _share_width(self, enlarged: bool) -> None:
        self._split.setSizes([4500, 5500] if enlarged else [6650, 3350])

    def show_title(self) -> None:
        document = self.session.document
        name = document.origin.path.name if document.origin.path else document.scene.title
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]') or 'Untitled'}[*] – Linear Playground")
        self.setWindowModified(document.is_modified)
