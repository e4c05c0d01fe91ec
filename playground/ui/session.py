"""What every part of the window shares, and the commands that several parts offer."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject

from playground.scene import edits
from playground.scene.examples import example_scene, sample_points
from playground.scene.scene import Sample, Scene
from playground.scene.settings import Task
from playground.training.notices import SUGGESTED_LAMBDA, Remedy
from playground.ui.clock import Clock
from playground.ui.display import Display, Options, Tool
from playground.ui.document import Document


class Session(QObject):
    def __init__(self, scene: Scene, parent: QObject) -> None:
        super().__init__(parent)
        self.document = Document(scene, self)
        self.display = Display(self)
        self.clock = Clock(self)
        self.folder = Path.cwd()  # where the last file was opened
        self.document.changed.connect(self.clock.set_scene)
        self.document.changed.connect(self._keep_class_usable)
        self.clock.set_scene(scene)

    @property
    def scene(self) -> Scene:
        return self.document.scene

    def close(self) -> None:
        self.clock.close()
        self.document.undo_stack.blockSignals(True)  # it would signal from its destructor

    def follow_scene(self, show: Callable[[Scene], None]) -> None:
        """Call this now, and after every change."""
        self.document.changed.connect(lambda scene, _: show(scene))
        show(self.scene)

    def follow_display(self, show: Callable[[Options], None]) -> None:
        self.display.changed.connect(lambda: show(self.display.options))
        show(self.display.options)

    def load(self, label: str, scene: Scene) -> None:
        """Replace the scene, as one edit, and watch it learn from the start."""
        self.document.edit(label, lambda _: scene)
        self.clock.reset()
        self.clock.play()

    def load_example(self, name: str) -> None:
        scene = example_scene(name, seed=self.scene.seed)
        if scene.sample is None:  # a blank canvas suits any task, so keep this one
            scene = edits.change_settings(scene, task=self.scene.settings.task)
        self.load("Open example", scene)

    def resample(self, sample: Sample, seed: int, gesture: object = None) -> None:
        def change(scene: Scene) -> Scene:
            points = sample_points(sample, seed)
            while len(scene.class_names) <= points.classes.max():
                scene = edits.add_class(scene)
            return replace(scene, points=points, sample=sample, seed=seed)

        self.document.edit("Change example", change, gesture)

    def set_task(self, task: Task) -> None:
        self.document.set("Change task", task=task)

    def pick_class(self, index: int) -> None:
        """Choose the class to draw with, adding classes up to it if need be."""

        def with_class(scene: Scene) -> Scene:
            while len(scene.class_names) <= index:
                scene = edits.add_class(scene)
            return scene

        task = self.scene.settings.task
        if task is Task.REGRESSION:
            self.document.tell("Regression has no classes.")
        elif task is Task.BINARY and index > 1:
            self.document.tell("Binary has two classes. Choose Multi-class for more.")
        elif self.document.edit("Add class", with_class):
            tool = self.display.options.tool
            self.display.set(point_class=index, tool=Tool.POINT if tool is Tool.ERASE else tool)

    def apply_remedy(self, remedy: Remedy) -> None:
        if remedy is Remedy.ADD_LAMBDA:
            self.document.set("Change λ", lam=SUGGESTED_LAMBDA)
        else:
            self.document.set("Change α", alpha=None)
            self.clock.reset()  # the weights that a bad α left may be enormous
            self.clock.play()

    def _keep_class_usable(self, scene: Scene) -> None:
        last = (scene.usable_classes or len(scene.class_names)) - 1
        self.display.set(point_class=min(self.display.options.point_class, last))
