"""The bar along the top: the task, where points come from, and teaching."""

from functools import partial

from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy

from playground.model.tasks import Task
from playground.scene.scene import Scene
from playground.scene.settings import TASK_TITLES
from playground.ui.state.session import Session
from playground.ui.teaching.commands import TeachingActions
from playground.ui.widgets.basic import STRETCH, Segments, action_button, button, row
from playground.ui.window.actions import Actions
from playground.ui.window.columns_menu import ColumnsMenu
from playground.ui.window.example_picker import ExampleMenu

TASK_TIPS = {
    Task.REGRESSION: "Predict a number: a curve through the points, by squared error.",
    Task.BINARY: "Tell two classes apart: logistic regression.",
    Task.MULTICLASS: "Tell up to ten classes apart: softmax regression.",
    Task.MULTILABEL: "Give each point any set of labels: one sigmoid for each.",
}
COLUMNS_TIP = "Choose what to predict, and from which of the table’s columns."
INPUTS = {
    1: ("1 input", "Learn from the horizontal coordinate alone."),
    2: ("2 inputs", "Learn from both coordinates."),
}


class TopBar(QFrame):
    def __init__(
        self,
        session: Session,
        actions: Actions,
        teaching: TeachingActions,
        presenting: QAction,
        export_menu: QMenu,
    ) -> None:
        super().__init__()
        self.setObjectName("topBar")
        choices = {task: (TASK_TITLES[task], TASK_TIPS[task]) for task in Task}
        self.tasks = Segments(choices, partial(session.set, "task"))
        self.tasks.setProperty("strong", True)
        self.inputs = Segments(INPUTS, partial(session.set, "inputs"))
        self.columns = button("Columns", "columns", COLUMNS_TIP, "dropdown")
        self.columns.setMenu(ColumnsMenu(session, self.columns))
        examples = button("Examples", "examples", "Generated points to start from.", "dropdown")
        self.example_menu = ExampleMenu(session, examples)
        examples.setMenu(self.example_menu)
        tip = "Pictures, an animation, numbers or the equation."
        export = button("Export", "export", tip, "dropdown")
        export.setMenu(export_menu)
        open_file, pin = action_button(actions["open"]), action_button(teaching["pin"])
        lessons = action_button(teaching["lessons"], text="Lessons")
        present = action_button(presenting)
        self._dispensable = (open_file, export, pin, examples, present, lessons)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        right = (lessons, pin, export, present)
        left = (self.tasks, self.inputs, self.columns, examples, open_file)
        self.setLayout(row(*left, STRETCH, *right, spacing=8, margins=(14, 6)))
        session.follow_setup(self._show_scene)

    def _show_scene(self, scene: Scene) -> None:
        self.tasks.show_value(scene.settings.task)
        self.columns.setHidden(scene.dataset is None)
        self.inputs.setHidden(scene.dataset is not None)
        if scene.settings.inputs in INPUTS:
            self.inputs.show_value(scene.settings.inputs)

    def adopt_appearance(self, scale: float) -> None:
        self.resizeEvent(None)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        """What there is no room for is in the menus too."""
        parts = (self.tasks, self.inputs, *self._dispensable)
        excess = sum(part.sizeHint().width() + 8 for part in parts) + 20 - self.width()
        for part in self._dispensable:
            part.setVisible(excess <= 0)
            excess -= part.sizeHint().width() + 8
