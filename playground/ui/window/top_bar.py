"""The bar along the top: the task, where points come from, and the ways to go further."""

from functools import partial

from PySide6.QtWidgets import QFrame, QSizePolicy

from playground.model.tasks import Task
from playground.scene.scene import Scene
from playground.scene.settings import TASK_TITLES
from playground.ui.panels.column import PanelColumn
from playground.ui.state.session import Session
from playground.ui.teaching.commands import TeachingActions
from playground.ui.widgets.basic import STRETCH, Segments, action_button, button, row
from playground.ui.widgets.pop_up import PopUp
from playground.ui.window.columns_menu import ColumnsMenu
from playground.ui.window.example_picker import ExamplePicker
from playground.ui.window.explore import Explorer

TASK_TIPS = {
    Task.REGRESSION: "Predict a number: a line or a curve through the points.",
    Task.BINARY: "Tell two classes apart: logistic regression.",
    Task.MULTICLASS: "Tell up to ten classes apart: softmax regression.",
    Task.MULTILABEL: "Give each point any set of labels, each with a yes or a no of its own.",
}
COLUMNS_TIP = "Choose what to predict, and from which of the table’s columns."
EXPLORE_TIP = "Open a panel: the table of points, the gradient, scores, formulas or code."


class TopBar(QFrame):
    def __init__(self, session: Session, teaching: TeachingActions, panels: PanelColumn) -> None:
        super().__init__()
        self.setObjectName("topBar")
        choices = {task: (TASK_TITLES[task], TASK_TIPS[task]) for task in Task}
        self.tasks = Segments(choices, partial(session.set, "task"))
        self.tasks.setProperty("strong", True)
        self.columns = button("Columns", "columns", COLUMNS_TIP, "dropdown")
        self.columns.setMenu(ColumnsMenu(session, self.columns))
        examples = button("Examples", "examples", "Generated points to start from.", "dropdown")
        self.example_menu = PopUp(examples, partial(ExamplePicker, session))
        examples.setMenu(self.example_menu)
        explore = button("Explore", "explore", EXPLORE_TIP, "dropdown")
        self.explore_menu = PopUp(explore, partial(Explorer, session, panels))
        explore.setMenu(self.explore_menu)
        lessons = action_button(teaching["lessons"], text="Lessons")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        left = (self.tasks, examples, self.columns)
        self.setLayout(row(*left, STRETCH, lessons, explore, spacing=8, margins=(10, 4)))
        session.follow_setup(self._show_scene)

    def _show_scene(self, scene: Scene) -> None:
        self.tasks.show_value(scene.settings.task)
        self.columns.setHidden(scene.table.is_sketch)
