"""The commands that edit, train and move the view."""

from functools import partial

from PySide6.QtWidgets import QWidget

from playground.model.optimum import Outcome
from playground.model.tasks import Task
from playground.scene import edits
from playground.scene.examples import EXAMPLES
from playground.scene.settings import TASK_TITLES
from playground.scene.view_options import Tool
from playground.training.frame import Frame
from playground.ui.canvas.range_dialog import RangeDialog
from playground.ui.state.session import Session
from playground.ui.storage.scene_files import SceneFiles
from playground.ui.style.icons import set_icon
from playground.ui.widgets.action_set import ActionSet, Keys
from playground.ui.workspace import Workspace

ZOOM_STEP = 1.4


class Actions(ActionSet):
    def __init__(
        self, window: QWidget, session: Session, workspace: Workspace, files: SceneFiles
    ) -> None:
        super().__init__(window)
        self._session, self._workspace = session, workspace
        playback, document, canvas = session.playback, session.document, workspace.canvases.first
        add = self.add

        self.open = add(
            "open",
            "&Open…",
            Keys.Open,
            "Open a table, a saved scene or a lesson.",
            files.ask_to_open,
        )
        self.save = add("save", "&Save", Keys.Save, "", files.save)
        self.save_as = add("saveAs", "Save &as…", "Ctrl+Shift+S", "", files.save_as)
        self.paste = add("paste", "&Paste a table", Keys.Paste, "", files.paste)
        self.quit = add("quit", "&Quit", "Ctrl+Q", "Close the window.", window.close)
        self.undo = add(
            "undo", "&Undo", Keys.Undo, "Undo the last edit.", lambda: document.undo_stack.undo()
        )
        self.redo = add(
            "redo",
            "&Redo",
            ["Ctrl+Shift+Z", "Ctrl+Y"],
            "Redo the edit.",
            lambda: document.undo_stack.redo(),
        )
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
                partial(session.view_state.set, tool=tool),
            )
            for tool in Tool
        ]
        self.tasks = [
            add(
                f"{task}Task",
                TASK_TITLES[task],
                f"Ctrl+{number}",
                "",
                partial(session.set, "task", task),
            )
            for number, task in enumerate(Task, start=1)
        ]

        self.play = add("play", "Play", "Space", "Play or pause.", playback.toggle)
        self.step = add("step", "Step", "Right", "Take one step.", playback.step_forward)
        self.back = add("back", "Step back", "Left", "Go back one step.", playback.step_back)
        self.reset = add("reset", "Reset", "R", "Go back to the starting weights.", playback.reset)
        self.solve = add("solve", "Solve", "O", "Jump to the optimum.", playback.solve)

        self.fit = add(
            "fit", "&Fit to data", "F", "Fit the view to the points.", canvas.fit_to_data
        )
        self.zoom_in = add(
            "zoomIn", "Zoom &in", ["+", "="], "", lambda: canvas.zoom((ZOOM_STEP,) * 2)
        )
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
        self.panels = add("panels", "Side &panels", "Ctrl+B", "", workspace.toggle_panels)
        self.key_pointer = add(
            "keyPointer",
            "Place points by &keyboard",
            "K",
            "",
            lambda: workspace.canvases.current.keys.begin(),
        )
        self.examples = [
            add(name, example.title, "", "", partial(session.load_example, name))
            for name, example in EXAMPLES.items()
        ]

        for action in (self.undo, self.redo, self.step, self.back, self.reset, self.fit):
            set_icon(action, action.objectName())
        for action in (self.equal_axes, self.panels, *self.tasks, *self.tools):
            action.setCheckable(True)
            action.triggered.connect(self._show_checks)
        self.play.setIconVisibleInMenu(False)

        self._canvas = canvas
        self._why_not_train: object = ()
        document.history_changed.connect(self._show_edits)
        workspace.panels_toggled.connect(self._show_checks)
        canvas.view_changed.connect(self._show_checks)
        session.view_state.changed.connect(self._show_checks)
        session.follow_scene(lambda _: self._show_edits())
        playback.playing_changed.connect(self._show_playing)
        playback.frame_ready.connect(self._show_frame)
        self._show_playing(playback.playing)

    def _show_edits(self) -> None:
        stack = self._session.document.undo_stack
        self.undo.setText(f"&Undo {stack.undoText()}")
        self.redo.setText(f"&Redo {stack.redoText()}")
        self.allow(self.undo, None if stack.canUndo() else "There is nothing to undo.")
        self.allow(self.redo, None if stack.canRedo() else "There is nothing to redo.")
        self.allow(self.clear, None if len(self._session.scene.points) else "There are no points.")
        self.tools[list(Tool).index(Tool.PAINT)].setEnabled(not self._session.scene.is_curve)
        self.equal_axes.setEnabled(not self._session.scene.is_along_axis)
        self._show_checks()

    def _show_checks(self) -> None:
        self.panels.setChecked(self._workspace.shows_all_panels)
        self.equal_axes.setChecked(self._canvas.keeps_equal_axes)
        for action, task in zip(self.tasks, Task, strict=True):
            action.setChecked(task is self._session.scene.settings.task)
        for action, tool in zip(self.tools, Tool, strict=True):
            action.setChecked(tool is self._session.options.tool)

    def _show_playing(self, playing: bool) -> None:
        self.play.setText(("Pause" if playing else "Play") + "\tSpace")
        set_icon(self.play, "pause" if playing else "play", "on_accent")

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
                self.allow(action, waiting)
            self.allow(self.solve, waiting or no_optimum)
