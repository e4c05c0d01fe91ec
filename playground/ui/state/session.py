"""What every part of the window shares, and the commands that several parts offer."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QObject, Signal

from playground.limits import MAX_MAGNITUDE, InputError
from playground.live.trainer import Trainer
from playground.model.arrays import Floats
from playground.model.optimizers import AUTO
from playground.model.tasks import Task
from playground.scene import comparison, edits, point_edits
from playground.scene.choosing import reselect
from playground.scene.dataset import Selection
from playground.scene.edits import Switched
from playground.scene.examples import example_scene, with_sample
from playground.scene.formulas import settled, with_formula
from playground.scene.reach import with_reach
from playground.scene.scene import Sample, Scene
from playground.scene.settings import SETTINGS
from playground.scene.switching import example_to_suit, switch_inputs, switch_task
from playground.scene.view_options import Perspective, Tool, ViewOptions
from playground.training.history import Checkpoint
from playground.training.notices import SKIP_AHEAD, Remedy
from playground.training.problem import Problem
from playground.ui.state.document import Document, Origin
from playground.ui.state.guessing import Guessing
from playground.ui.state.playback import Playback
from playground.ui.state.view_state import ViewState


class BeforeYourTurn(NamedTuple):
    """What Your turn took the place of."""

    before: Scene
    offered: Scene
    checkpoints: list[Checkpoint | None]
    was_playing: bool


class Session(QObject):
    closing = Signal()
    cleared = Signal()
    formula_wanted = Signal()  # its panel is to be opened
    _setup_changed = Signal(object)

    def __init__(self, scene: Scene, parent: QObject) -> None:
        super().__init__(parent)
        self.document = Document(scene, self)
        self.view_state = ViewState(self)
        self.playback = Playback(self)
        self.guessing = Guessing(self.document, self.view_state, self.playback)
        self.may_replace_file: Callable[[], bool] = lambda: True  # the window asks the user
        self.document.changed.connect(self._pace_by_alpha)
        self.document.changed.connect(self.playback.scheduler.set_scene)
        self.document.changed.connect(self._keep_paint_usable)
        self.document.changed.connect(self._check_setup)
        self.view_state.changed.connect(lambda: self.playback.set_veil(self.options.veil))
        self._plays_when_let_go, self._points, self._setup = False, 0, scene.without_points
        self._is_auto_held = False  # whether only a hand-set α has ended Auto
        self._set_by_hand: dict[str, Origin] = {}  # on which scene each setting last was
        self._shows_alpha = False
        self._turn: BeforeYourTurn | None = None
        self._picked: object = None  # the data of the example that the user last picked
        self._steps_by_hand = False  # from choosing zero until the next play
        self.playback.playing_changed.connect(self._follow_playing)
        self._keep_paint_usable(scene)
        self._pace_by_alpha()
        self.playback.scheduler.set_scene(scene)

    @property
    def scene(self) -> Scene:
        return self.document.scene

    @property
    def options(self) -> ViewOptions:
        return self.view_state.options

    def close(self) -> None:
        self.closing.emit()
        self.playback.close()
        self.document.close()

    def follow_scene(self, show: Callable[[Scene], None]) -> None:
        """Call this now, and after every change."""
        self.document.changed.connect(lambda scene, _: show(scene))
        show(self.scene)

    def follow_setup(self, show: Callable[[Scene], None]) -> None:
        """The same, but not when only the points have changed, as they do all through a drag."""
        self._setup_changed.connect(show)
        show(self.scene)

    def follow_options(self, show: Callable[[ViewOptions], None]) -> None:
        self.view_state.changed.connect(lambda: show(self.options))
        show(self.options)

    def load(self, label: str, scene: Scene) -> None:
        """Replace the scene, as one edit, and watch it learn from the start."""
        self._watch(label, edits.for_watching(scene))

    def _watch(self, label: str, scene: Scene) -> None:
        scene = edits.filling_width(scene)
        self.document.replace(label, scene, Origin(scene))
        self.view_state.set(tool=Tool.POINT if scene.is_named else self.options.tool)
        self.playback.reset()
        self.playback.play()

    def load_example(self, name: str) -> None:
        if self.document.origin.path and not self.may_replace_file():
            return
        undoable = self.document.has_unsaved_work and not self.document.origin.path
        scene = example_scene(name, seed=self.scene.seed)
        if scene.sample is None:  # a blank canvas suits any task, so keep this one
            scene = edits.change_settings(scene, task=self.scene.settings.task)
            scene = edits.with_given_lambda(scene)
        self.load("Open example", scene)
        self._picked = scene.data_token
        if undoable:  # a question here would only interrupt a lecture
            self.document.tell("Undo brings your own points back.")

    def resample(self, sample: Sample, seed: int, gesture: object = None) -> None:
        def change(scene: Scene) -> Scene:
            scene = replace(with_sample(scene, sample, seed), seed=seed)
            return point_edits.with_class(scene, int(scene.points.classes.max()))

        self.document.edit("Change example", change, gesture)

    def pin(self) -> None:
        if self.document.edit("Pin", comparison.pin):
            self.document.tell("Pinned. Now change a setting; Replay races the models.")

    def unpin(self, index: int) -> None:
        self.document.edit("Remove model", lambda scene: settled(comparison.unpin(scene, index)))

    def end_comparison(self) -> None:
        self.document.edit("End comparison", lambda scene: settled(comparison.unpin_all(scene)))

    def choose_model(self, index: int) -> None:
        self.document.edit("Choose model", lambda scene: comparison.choose(scene, index))

    def set(self, name: str, value: Any, gesture: object = None) -> None:  # noqa: ANN401
        """Change a setting."""
        label = f"Change {SETTINGS[name].noun or name}"
        self._set_by_hand[name] = self.document.origin
        if name == "task" and (example := self._example_for(value)):
            has_own_lambda, lam = self._keeps_lambda(), self.scene.settings.lam
            self._watch(
                label, edits.change_settings(example, lam=lam) if has_own_lambda else example
            )
            if has_own_lambda:
                self._set_by_hand["lambda"] = self.document.origin
        elif name in ("task", "inputs"):
            self._switch(label, switch_task if name == "task" else switch_inputs, value)
        elif name in ("alpha", "optimizer", "momentum", "batch", "decay"):
            self._change_steps(label, gesture, {name: value})
        else:
            self.document.set(label, gesture, **{name: value})

    def _keeps_lambda(self) -> bool:
        """Whether λ is the user's. One that came with a file or an option is, unless it is just
        what the window would give."""
        if self.scene.settings.lam != edits.given_lambda(self.scene):
            self._set_by_hand["lambda"] = self.document.origin
        return self._was_set_by_hand("lambda")

    def _was_set_by_hand(self, name: str) -> bool:
        return self._set_by_hand.get(name) is self.document.origin

    def _with_given_lambda(self, scene: Scene) -> Scene:
        is_fixed = self._keeps_lambda() or self.document.is_in_lesson or scene.pinned
        return scene if is_fixed else edits.with_given_lambda(scene)

    def _example_for(self, task: Task) -> Scene | None:
        is_own = self.document.is_in_lesson or self.document.origin.path
        if is_own or task is self.scene.settings.task:
            return None
        return example_to_suit(self.scene, task, self._picked is self.scene.data_token)

    def choose_view(self, view: Perspective) -> None:
        if refusal := view.why_not(self.scene):
            self.document.refuse(refusal)
        else:
            self.view_state.set(view=view, turn=ViewOptions.turn, tilt=ViewOptions.tilt)

    def next_view(self) -> None:
        views = [view for view in Perspective if not view.why_not(self.scene)]
        self.choose_view(views[(views.index(self.options.view_of(self.scene)) + 1) % len(views)])

    def take_tool(self, tool: Tool) -> None:
        self.view_state.set(tool=tool, view=Perspective.FLAT)

    def clear(self) -> None:
        if self.document.is_in_lesson:  # a lesson's settings are part of its page
            self.document.edit("Clear", point_edits.clear)
        else:
            blank = self._with_given_lambda(edits.start_afresh(self.scene))
            self.document.edit("Clear", lambda _: self._released(blank))
            self.cleared.emit()
            self.view_state.set(view=Perspective.FLAT)
            self.playback.reset() if self._steps_by_hand else self.playback.play()

    def edit_on_canvas(self, label: str, change: Callable[[Scene], Scene], gesture: object) -> None:
        """The scaling follows the points, except in a lesson, where it is part of the page."""

        def followed(scene: Scene) -> Scene:
            changed = change(scene)
            scaled = changed if self.document.is_in_lesson else with_reach(changed, scene)
            return scaled if scaled is changed else self._with_given_lambda(scaled)

        self.document.edit(label, followed, gesture)

    def select_columns(self, selection: Selection) -> None:
        self._switch("Change columns", reselect, selection)

    def set_formula(self, text: str) -> None:
        """Raises InputError, so that the mistake can be shown where it was typed."""
        scene, remark = with_formula(self.scene, text)
        self.document.edit("Change formula", lambda _: self._released(scene))
        if remark:
            self.document.tell(remark)

    def _switch(self, label: str, switch: Callable[[Scene, Any], Switched], value: object) -> None:
        try:
            scene, remark = switch(self.scene, value)
        except InputError as refusal:
            self._setup_changed.emit(self.scene)  # the button that was pressed goes back
            self.document.refuse(str(refusal))
            return
        if scene.settings.task is not self.scene.settings.task:
            scene = self._with_given_lambda(scene)
        self.document.edit(label, lambda _: self._released(scene))
        if remark:
            self.document.tell(remark)

    def _change_steps(self, label: str, gesture: object, changes: dict[str, Any]) -> None:
        """At the optimum, other steps would show nothing, so a settled run is played again."""
        scene, frame = self.scene, self.playback.unveiled
        if scene.settings.changed(**changes) == scene.settings:
            return
        if "optimizer" in changes:
            self._is_auto_held = False
        elif scene.settings.optimizer == AUTO:
            self._is_auto_held = True
            in_use = frame.progress.in_use if frame and frame.progress else None
            changes["optimizer"] = (in_use.by_hand or in_use.settings.optimizer) if in_use else AUTO
        has_settled = frame and frame.progresses and all(p.has_settled for p in frame.progresses)
        if frame and (frame.is_finished or (has_settled and not self._steps_by_hand)):
            self.playback.replay()
        changed = self._released(edits.change_settings(scene, **changes))
        self.document.edit(label, lambda _: changed, gesture)

    def _released(self, scene: Scene) -> Scene:
        """Auto comes back once the α that ended it is gone."""
        is_released = self._is_auto_held and not (
            scene.settings.alpha or self.document.is_in_lesson
        )
        return edits.with_auto(scene) if is_released else scene

    @property
    def paint(self) -> point_edits.Paint:
        """Only what the task reads, since a class or value picked for another would lie hidden."""
        options = self.options
        if not self.scene.settings.task.has_classes:
            return point_edits.Paint(value=options.value)
        if self.scene.settings.task.has_labels:
            last = max(options.labels.bit_length() - 1, 0)
            return point_edits.Paint(last, options.labels)
        return point_edits.Paint.of_class(options.point_class)

    def pick_class(self, index: int, toggle: bool = False) -> None:
        """Choose the class to draw with, adding classes up to it if need be. With `toggle`,
        a label joins the chosen ones or leaves them."""
        task, options = self.scene.settings.task, self.options
        if not task.has_classes:
            self.document.tell("Regression has no classes.")
        elif index > 1 and not task.has_row_per_class:
            self.document.tell("Binary has two classes. Choose Multi-class for more.")
        elif self.document.edit("Add class", lambda scene: point_edits.with_class(scene, index)):
            others = options.labels if toggle and task.has_labels else 0
            tool = Tool.POINT if options.tool is Tool.ERASE else options.tool
            self.view_state.set(point_class=index, labels=others ^ 1 << index, tool=tool)

    def set_weights(self, weights: Floats, problem: Problem, gesture: object = None) -> None:
        """Make these the starting weights, and go there. A drag holds the run still until
        `let_go`, and then it plays on."""
        if problem.meaning != self.scene.shape:
            return  # they were taken from a picture that an edit has just outdated
        overflows = not np.isfinite(problem.objective.cost(weights))
        if overflows or np.abs(weights).max() > MAX_MAGNITUDE:
            self.document.refuse("Those weights are too large.")
            return
        if gesture is not None and self.playback.playing:
            self._plays_when_let_go = True
            self.playback.pause()
        start = partial(edits.start_from, weights=weights, classes=problem.classes)
        self.document.edit("Set weights", start, gesture)
        if gesture is None:  # this start may have been run from before
            self.playback.seek(0)

    def let_go(self) -> None:
        if self._plays_when_let_go:
            self._plays_when_let_go = False
            self.playback.play()

    def start_from_zero(self) -> None:
        self.document.edit("Start from zero", lambda scene: replace(scene, start=None, guess=0))
        self.playback.reset()
        self._steps_by_hand = True

    def start_from_guess(self, is_new: bool = False) -> None:
        guess = max(self.scene.guess + is_new, 1)
        self.document.edit("Start from a guess", lambda s: replace(s, start=None, guess=guess))
        self.playback.reset()

    def take_turn(self, is_taken: bool) -> None:
        """The user gets a wrong line to improve on. If they leave it so, the model comes back."""
        before, frame, was_playing = self.scene, self.playback.unveiled, self.playback.playing
        if is_taken:
            self.guessing.end()
            self.playback.steer(Trainer.put_histories_aside)
            self.start_from_guess()
            self.take_tool(Tool.POINT)
            models = frame.models if frame and frame.scene is before else ()  # it may lag an edit
            checkpoints = [own.progress.checkpoint if own.progress else None for own in models]
            self._turn = BeforeYourTurn(before, self.scene, checkpoints, was_playing)
        elif self._turn and self._turn.offered == self.scene:
            self._go_back(self._turn)
        self.view_state.set(is_users_turn=is_taken, grips=())

    def _go_back(self, turn: BeforeYourTurn) -> None:
        if turn.before != turn.offered:
            self.document.edit("End your turn", lambda _: turn.before)
        self.playback.steer(lambda trainer: trainer.resume(turn.checkpoints))
        self.playback.steer(Trainer.bring_histories_back)
        if turn.was_playing:
            self.playback.play()

    def apply_remedy(self, remedy: Remedy) -> None:
        if remedy is SKIP_AHEAD:
            self.playback.skip_ahead()
            return
        self.set(remedy.setting, remedy.value)
        if remedy.restarts:
            self.playback.replay()

    def _follow_playing(self, is_playing: bool) -> None:
        if is_playing:
            self._steps_by_hand = False
            self.view_state.set(is_users_turn=False)

    def _pace_by_alpha(self) -> None:
        shows = not self.document.is_in_lesson or self._was_set_by_hand("alpha")
        if shows != self._shows_alpha:
            self._shows_alpha = shows
            self.playback.scheduler.send(lambda trainer: trainer.show_alpha(shows))

    def _check_setup(self, scene: Scene) -> None:
        if (setup := scene.without_points) != self._setup:
            self._setup = setup
            self._setup_changed.emit(scene)

    def _keep_paint_usable(self, scene: Scene) -> None:
        options, classes = self.options, len(scene.class_names)
        low, high = scene.value_range
        self.view_state.set(
            point_class=min(options.point_class, (scene.usable_classes or classes) - 1),
            labels=options.labels % (1 << classes),
            value=options.value if low <= options.value <= high else (low + high) / 2,
            tool=Tool.POINT if scene.is_curve and options.tool is Tool.PAINT else options.tool,
        )
        if self.view_state.hovered_point is not None and len(scene.points) != self._points:
            self.view_state.hover(None, self.view_state.hovered_place)
        self._points = len(scene.points)
