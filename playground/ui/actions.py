"""Every command with its shortcut and tooltip, and the menus that list them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QMenuBar

from playground.model.optimum import Outcome
from playground.scene import edits
from playground.scene.examples import EXAMPLES
from playground.scene.settings import Task
from playground.training.frame import Frame
from playground.ui import help as help_boxes
from playground.ui.canvas.canvas import Canvas
from playground.ui.canvas.range_dialog import RangeDialog
from playground.ui.display import Tool
from playground.ui.icons import icon
from playground.ui.session import Session
from playground.ui.storage.scene_files import SceneFiles
from playground.ui.text import TASK_TITLES
from playground.ui.theme import THEME
from playground.ui.widgets.basic import set_available

Keys = QKeySequence.StandardKey
ZOOM_STEP = 1.4

# A shortcut would take these keys from a focused control, so the window gets them second-hand.
SHARED_KEYS = {"Space": Qt.Key.Key_Space, "Left": Qt.Key.Key_Left, "Right": Qt.Key.Key_Right}


class Actions(QObject):
    def __init__(
        self, window: QMainWindow, session: Session, canvas: Canvas, files: SceneFiles
    ) -> None:
        super().__init__(window)
        self._window, self._session = window, session
        self._tips: dict[QAction, str] = {}
        self.by_shared_key: dict[int, QAction] = {}
        clock, document, stack = session.clock, session.document, session.document.undo_stack
        add = self._add

        self.open = add(
            "open", "&Open…", Keys.Open, "Open a table or a saved scene.", files.ask_to_open
        )
        self.save = add("save", "&Save", Keys.Save, "", files.save)
        self.save_as = add("saveAs", "Save &as…", "Ctrl+Shift+S", "", files.save_as)
        self.paste = add("paste", "&Paste a table", Keys.Paste, "", files.paste)
        self.quit = add("quit", "&Quit", "Ctrl+Q", "Close the window.", window.close)
        self.undo = add("undo", "&Undo", Keys.Undo, "Undo the last edit.", stack.undo)
        self.redo = add("redo", "&Redo", "Ctrl+Shift+Z", "Redo the edit.", stack.redo)
        self.redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
        self.clear = add(
            "clear",
            "&Clear all points",
            "Ctrl+Del",
            "Remove every point, also those out of view.",
            lambda: document.edit("Clear", edits.clear),
        )
        self.tools = [
            add(
                f"{tool.lower()}Tool",
                f"{tool} tool",
                "B" if tool is Tool.PAINT else tool[0],
                "",
                partial(session.display.set, tool=tool),
            )
            for tool in Tool
        ]
        self.tasks = [
            add(
                f"{task}Task",
                TASK_TITLES[task],
                f"Ctrl+{number}",
                "",
                partial(session.set_task, task),
            )
            for number, task in enumerate(Task, start=1)
        ]

        self.play = add("play", "Play", "Space", "Play or pause.", clock.toggle)
        self.step = add("step", "Step", "Right", "Take one step.", clock.step_forward)
        self.back = add("back", "Step back", "Left", "Go back one step.", clock.step_back)
        self.reset = add("reset", "Reset", "R", "Go back to the starting weights.", clock.reset)
        self.solve = add("solve", "Solve", "O", "Jump to the optimum.", clock.solve)

        self.fit = add(
            "fit", "&Fit to data", "F", "Fit the view to the points.", canvas.fit_to_data
        )
        self.zoom_in = add("zoomIn", "Zoom &in", "+", "", lambda: canvas.zoom((ZOOM_STEP,) * 2))
        self.zoom_in.setShortcuts([QKeySequence("+"), QKeySequence("=")])
        self.zoom_out = add(
            "zoomOut", "Zoom &out", "-", "", lambda: canvas.zoom((1 / ZOOM_STEP,) * 2)
        )
        self.equal_axes = add(
            "equalAxes",
            "&Equal axes",
            "",
            "",
            lambda: canvas.set_equal_axes(not canvas.keeps_equal_axes),
        )
        self.set_axes = add("setAxes", "Set &axes…", "", "", lambda: RangeDialog(canvas).open())
        self.panels = add("panels", "Side &panels", "Ctrl+B", "", None)

        for action in (self.undo, self.redo, self.step, self.back, self.reset, self.fit):
            action.setIcon(icon(action.objectName()))
        for action in (self.equal_axes, self.panels, *self.tasks, *self.tools):
            action.setCheckable(True)
            action.triggered.connect(self._show_checks)
        self.play.setIconVisibleInMenu(False)
        self.panels.setChecked(True)

        self._canvas = canvas
        self._why_not_train: object = ()
        stack.indexChanged.connect(self._show_edits)
        canvas.view_changed.connect(self._show_checks)
        session.display.changed.connect(self._show_checks)
        session.follow_scene(lambda _: self._show_edits())
        clock.playing_changed.connect(self._show_playing)
        clock.frame_ready.connect(self._show_frame)
        self._show_playing(clock.playing)

    def fill_menus(self, bar: QMenuBar, recent: QMenu, recover: QAction, export: QMenu) -> None:
        examples = [
            self._add(name, example.title, "", "", partial(self._session.load_example, name))
            for name, example in EXAMPLES.items()
        ]
        keys = self._add(
            "keys", "&Mouse and keys", "F1", "", partial(help_boxes.show_keys, self._window)
        )
        about = self._add("about", "&About", "", "", partial(help_boxes.show_about, self._window))
        menus = {
            "&File": [
                [self.open, recent.menuAction(), recover],
                [self.save, self.save_as, export.menuAction()],
                [self.quit],
            ],
            "&Edit": [[self.undo, self.redo], self.tools, [self.paste, self.clear]],
            "E&xamples": [examples],
            "&Train": [self.tasks, [self.play, self.step, self.back, self.reset, self.solve]],
            "&View": [
                [self.fit, self.zoom_in, self.zoom_out, self.equal_axes, self.set_axes],
                [self.panels],
            ],
            "&Help": [[keys, about]],
        }
        for title, groups in menus.items():
            menu = bar.addMenu(title)
            for group in groups:
                menu.addSeparator()
                menu.addActions(group)

    def _add(
        self, name: str, text: str, keys: str | Keys, tip: str, run: Callable[[], object] | None
    ) -> QAction:
        action = QAction(text, self)
        action.setObjectName(name)
        sequence = QKeySequence(keys)
        spelled = sequence.toString(QKeySequence.SequenceFormat.NativeText)
        if isinstance(keys, str) and keys in SHARED_KEYS:
            self.by_shared_key[SHARED_KEYS[keys]] = action
            action.setText(f"{text}\t{spelled}")
        else:
            action.setShortcut(sequence)
        self._tips[action] = f"{tip} ({spelled})"
        self._allow(action, None)
        if run:
            action.triggered.connect(lambda: run())
        return action

    def _allow(self, action: QAction, why_not: str | None) -> None:
        set_available(action, self._tips[action], why_not)

    def _show_edits(self) -> None:
        stack = self._session.document.undo_stack
        self.undo.setText(f"&Undo {stack.undoText()}")
        self.redo.setText(f"&Redo {stack.redoText()}")
        self._allow(self.undo, None if stack.canUndo() else "There is nothing to undo.")
        self._allow(self.redo, None if stack.canRedo() else "There is nothing to redo.")
        self._allow(self.clear, None if len(self._session.scene.points) else "There are no points.")
        self.tools[list(Tool).index(Tool.PAINT)].setEnabled(not self._session.scene.is_curve)
        self.equal_axes.setEnabled(not self._session.scene.is_along_axis)
        self._show_checks()

    def _show_checks(self) -> None:
        self.equal_axes.setChecked(self._canvas.keeps_equal_axes)
        for action, task in zip(self.tasks, Task, strict=True):
            action.setChecked(task is self._session.scene.settings.task)
        for action, tool in zip(self.tools, Tool, strict=True):
            action.setChecked(tool is self._session.display.options.tool)

    def _show_playing(self, playing: bool) -> None:
        self.play.setText(("Pause" if playing else "Play") + "\tSpace")
        self.play.setIcon(icon("pause" if playing else "play", THEME.on_accent))

    def _show_frame(self, frame: Frame) -> None:
        progress = frame.progress
        waiting = None if progress else frame.notices[0].text
        unsolvable = progress and progress.optimum and progress.optimum.outcome is not Outcome.FOUND
        no_optimum = (
            "There is no optimum to jump to; the note under the canvas says why."
            if unsolvable
            else None
        )
        if (waiting, no_optimum) != self._why_not_train:
            self._why_not_train = (waiting, no_optimum)
            for action in (self.step, self.back, self.reset):
                self._allow(action, waiting)
            self._allow(self.solve, waiting or no_optimum)
