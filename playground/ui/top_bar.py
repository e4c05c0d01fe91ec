"""The bar along the top: the task, and where points come from."""

from PySide6.QtWidgets import QFrame, QMenu

from playground.scene.settings import Task
from playground.ui.actions import Actions
from playground.ui.example_picker import ExampleMenu
from playground.ui.session import Session
from playground.ui.text import TASK_TITLES
from playground.ui.widgets.basic import STRETCH, Segments, action_button, button, row

TASK_TIPS = {
    Task.REGRESSION: "Predict a number: a curve through the points, by squared error.",
    Task.BINARY: "Tell two classes apart: logistic regression.",
    Task.MULTICLASS: "Tell up to ten classes apart: softmax regression.",
    Task.MULTILABEL: "Give each point any set of labels: one sigmoid for each.",
}
INPUTS = {
    1: ("1 input", "Learn from the horizontal coordinate alone."),
    2: ("2 inputs", "Learn from both coordinates."),
}


class TopBar(QFrame):
    def __init__(self, session: Session, actions: Actions, export_menu: QMenu) -> None:
        super().__init__()
        self.setObjectName("topBar")
        choices = {task: (TASK_TITLES[task], TASK_TIPS[task]) for task in Task}
        self.tasks = Segments(choices, session.set_task, strong=True)
        self.inputs = Segments(INPUTS, session.set_inputs)
        examples = button("Examples", "examples", "Generated points to start from.", "dropdown")
        self.example_menu = ExampleMenu(session, examples)
        examples.setMenu(self.example_menu)
        export = button(
            "Export", "export", "Pictures, an animation, numbers or the equation.", "dropdown"
        )
        export.setMenu(export_menu)
        self.setLayout(
            row(
                self.tasks,
                self.inputs,
                examples,
                action_button(actions.open),
                STRETCH,
                export,
                spacing=8,
                margins=(14, 6),
            )
        )
        session.follow_scene(lambda scene: self.inputs.show_value(scene.settings.inputs))
        session.follow_scene(lambda scene: self.tasks.show_value(scene.settings.task))
