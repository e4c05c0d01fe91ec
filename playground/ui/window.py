"""The main window."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QCloseEvent, QIcon, QKeyEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QWidget

from playground.scene.scene import Scene
from playground.training.pace import Speed
from playground.ui.actions import Actions
from playground.ui.canvas.canvas import Canvas
from playground.ui.canvas.card import CanvasCard
from playground.ui.panels.column import PanelColumn
from playground.ui.session import Session
from playground.ui.sidebar.column import Sidebar
from playground.ui.theme import RESOURCES
from playground.ui.top_bar import TopBar
from playground.ui.transport_bar import TransportBar
from playground.ui.widgets.basic import column, row

CLASS_KEYS = "1234567890"


class MainWindow(QMainWindow):
    def __init__(self, scene: Scene, speed: Speed = "auto") -> None:
        super().__init__()
        self.session = session = Session(scene, self)
        self.setWindowIcon(QIcon(str(RESOURCES / "icon.svg")))
        self.canvas = Canvas(session)
        self.commands = Actions(self, session, self.canvas)
        self.commands.fill_menus(self.menuBar())
        self.top_bar = TopBar(session, self.commands)
        self.sidebar = Sidebar(session)
        self.canvas_card = CanvasCard(session, self.canvas, self.commands)
        self.panels = PanelColumn(session)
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
        session.follow_scene(self._show_title)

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
        self.session.close()

    def _share_width(self, enlarged: bool) -> None:
        self._split.setSizes([4500, 5500] if enlarged else [6650, 3350])

    def _show_title(self, scene: Scene) -> None:
        self.setWindowTitle(" – ".join(filter(None, (scene.title, "Linear Playground"))))
