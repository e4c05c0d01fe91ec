"""The commands that edit, train and move the view."""

from functools import partial

from PySide6.QtWidgets import QWidget

from playground.live.step_guess import why_no_guess
from playground.model.tasks import Task
from playground.scene.examples import EXAMPLES
from playground.scene.scene import Scene
from playground.scene.settings import TASK_TITLES
from playground.scene.view_options import Tool
from playground.training.frame import Frame
from playground.ui.canvas.range_dialog import RangeDialog
from playground.ui.state.session import Session
from playground.ui.storage.scene_files import SceneFiles
from playground.ui.style.icons import set_icon
from playground.ui.widgets.action_set import ActionSet, Keys
from playground.ui.window.help import show_about, show_glossary, show_keys
from playground.ui.workspace import Workspace

ZOOM_STEP = 1.4
NO_OPTIMUM = "There is no optimum to jump to; the note under the canvas says why."
NO_LINE = "A surface has no line to place. Use one input, or classes."
IN_LESSON = "A lesson sets its own challenges."
REDO_KEYS = "Ctrl+Shift+Z Ctrl+Y"


class Actions(ActionSet):
    def __init__(
        self, window: QWidget, session: Session, workspace: Workspace, files: SceneFiles
    ) -> None:
        super().__init__(window)
        self._session, self._workspace = session, workspace
        playback, document, canvas = session.playback, session.document, workspace.canvases.first
        add, canvases = self.add, workspace.canvases
        add(
            "open",
            "&Open…",
            files.ask_to_open,
            Keys.Open,
            "Open a table, a saved scene or a lesson.",
        )
        add("save", "&Save", files.save, Keys.Save)
        add("saveAs", "Save &as…", files.save_as, "Ctrl+Shift+S")
        add("quit", "&Quit", window.close, "Ctrl+Q", "Close the window.")
        add("undo", "&Undo", lambda: document.undo_stack.undo(), Keys.Undo, "Undo the last edit.")
        add("redo", "&Redo", lambda: document.undo_stack.redo(), REDO_KEYS, "Redo the edit.")
        tip = "Remove every point, also those out of view."
        add("clear", "&Clear all points", session.clear, "Ctrl+Del", tip)
        for tool, key in zip(Tool, "PSBE", strict=True):
            add(tool, f"{tool} tool", partial(session.take_tool, tool), key)
        for number, task in enumerate(Task, start=1):
            add(task, TASK_TITLES[task], partial(session.set, "task", task), f"Ctrl+{number}")
        for name, example in EXAMPLES.items():
            add(name, example.title, partial(session.load_example, name))

        add(
            "play",
            "Play",
            playback.toggle,
            "Space",
            "Play or pause. Once finished, play the run again.",
        )
        add("pause", "Stay paused", playback.pause, "Shift+Space")
        add(
            "step",
            "Step",
            session.guessing.step,
            "Right",
            "Take one step, and see how hard each point pulls.",
        )
        add("back", "Step back", playback.step_back, "Left", "Go back one step.")
        add("reset", "Reset", playback.rewind, "R", "Go back to the starting weights.")
        add("solve", "Solve", playback.solve, "O", "Jump to the optimum.")

        add("fit", "&Fit to data", canvas.fit_to_data, "F", "Fit the view to the points.")
        add("zoomIn", "Zoom &in", lambda: canvas.zoom((ZOOM_STEP,) * 2), "+ =")
        add("zoomOut", "Zoom &out", lambda: canvas.zoom((1 / ZOOM_STEP,) * 2), "-")
        add("equalAxes", "&Equal axes", lambda: canvas.set_equal_axes(not canvas.keeps_equal_axes))
        add("setAxes", "Set &axes…", lambda: RangeDialog(canvas).open())
        add("nextView", "Next &view (3-D)", session.next_view, "V")
        add("panels", "Side &panels", workspace.toggle_panels, "Ctrl+B")
        add("keyPointer", "Place points by &keyboard", lambda: canvases.current.keys.begin(), "K")
        add("typePoints", "&Type points…", workspace.type_points, "T")
        tip = "Place the line yourself, and see how near you get to the best."
        add("yourTurn", "Your turn", self._toggle_turn, "Y", tip).setCheckable(True)
        tip = "Drag the line to where you expect the next step to put it. Step then tells you."
        add("guessStep", "Guess the step", self._toggle_guessing, "Shift+Y", tip).setCheckable(True)
        add("glossary", "&Glossary", partial(show_glossary, window))
        add("keys", "&Mouse and keys", partial(show_keys, window), "F1 ?")
        add("about", "&About", partial(show_about, window))

        for name in ("undo", "redo", "step", "back", "reset", "fit"):
            set_icon(self[name], name)
        for name in ("equalAxes", "panels", *Task, *Tool):
            self[name].setCheckable(True)
            self[name].triggered.connect(self._show_checks)
        self["play"].setIconVisibleInMenu(False)

        self._canvas = canvas
        self._why_not_train: object = ()
        document.history_changed.connect(self._show_history)
        workspace.panels_toggled.connect(self._show_checks)
        canvas.view_changed.connect(self._show_checks)
        session.view_state.changed.connect(self._show_checks)
        session.follow_scene(self._show_scene)
        playback.playing_changed.connect(lambda _: self._show_playing())
        playback.frame_ready.connect(self._show_frame)
        self._show_history()
        self._show_playing()

    def _toggle_turn(self) -> None:
        self._session.take_turn(not self._session.options.is_users_turn)

    def _toggle_guessing(self) -> None:
        guessing = self._session.guessing
        guessing.end() if self._session.options.is_guessing else guessing.begin()

    def _show_history(self) -> None:
        stack = self._session.document.undo_stack
        self["undo"].setText(f"&Undo {stack.undoText()}")
        self["redo"].setText(f"&Redo {stack.redoText()}")
        self.allow("undo", None if stack.canUndo() else "There is nothing to undo.")
        self.allow("redo", None if stack.canRedo() else "There is nothing to redo.")

    def _show_scene(self, scene: Scene) -> None:
        self.allow("clear", None if len(scene.points) else "There are no points.")
        self[Tool.PAINT].setEnabled(not scene.is_curve)
        self["equalAxes"].setEnabled(not scene.is_along_axis)
        self._show_checks()

    def _show_checks(self) -> None:
        self["panels"].setChecked(not self._workspace.panels.isHidden())
        self["equalAxes"].setChecked(self._canvas.keeps_equal_axes)
        session = self._session
        self["yourTurn"].setChecked(session.options.is_users_turn)
        self["guessStep"].setChecked(session.options.is_guessing)
        for name in (*Task, *Tool):
            self[name].setChecked(name in (session.scene.settings.task, session.options.tool))

    def _show_playing(self) -> None:
        playback = self._session.playback
        word = "Replay" if playback.is_finished else "Pause" if playback.playing else "Play"
        self["pause"].setEnabled(playback.playing)
        if not self["play"].text().startswith(word) or self["play"].icon().isNull():
            self["play"].setText(f"{word}\tSpace")
            set_icon(self["play"], "pause" if word == "Pause" else "play", "on_accent")

    def _show_frame(self, frame: Frame) -> None:
        self._show_playing()
        progress = frame.progress
        can_train = frame.steps or frame.awaits_optimum
        waiting = None if can_train else frame.notices[0].text
        no_optimum = NO_OPTIMUM if progress and progress.optimum and not progress.goal else None
        no_turn = NO_LINE if frame.scene.is_surface else None
        no_turn = IN_LESSON if self._session.document.is_in_lesson else no_turn
        no_guess = IN_LESSON if self._session.document.is_in_lesson else why_no_guess(frame.scene)
        locked = self._session.playback.why_locked
        if (waiting, no_optimum, no_turn, no_guess, locked) != self._why_not_train:
            self._why_not_train = (waiting, no_optimum, no_turn, no_guess, locked)
            self.allow("guessStep", waiting or no_guess)
            self.allow("play", locked)
            self.allow("yourTurn", waiting or no_turn)
            for name in ("step", "back", "reset"):
                self.allow(name, locked or waiting)
            self.allow("solve", locked or waiting or no_optimum)
