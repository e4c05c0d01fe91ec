"""The few controls that presenter mode keeps, in one row."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from playground.scene.settings import TASK_TITLES
from playground.ui.sidebar.learning_rate import LearningRate
from playground.ui.sidebar.settings import SettingControls
from playground.ui.sidebar.show import ShowControls
from playground.ui.state.session import Session
from playground.ui.widgets.basic import STRETCH, Choice, row

WIDEST_SLIDER = 420


class PageControls(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("pageControls")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        model, show = SettingControls(session, self, inline=True), ShowControls(session, self)
        task = Choice("task", TASK_TITLES, session.set_task)
        task.setAccessibleName("Task")
        session.follow_setup(lambda scene: task.show_value(scene.settings.task))
        self._sliders: dict[str, QWidget] = {
            "degree": model.degree,
            "lambda": model.lam,
            "alpha": LearningRate(session, inline=True),
            "holdout": model.holdout,
            "threshold": model.threshold,
        }
        self.controls: dict[str, QWidget] = {
            "task": task,
            "loss": model.loss,
            "penalty": model.penalty,
            "optimizer": model.optimizer,
            "shading": show.shading,
            **self._sliders,
        }
        for unused in (model.scale, show.brush, *show.switches.values()):
            unused.setParent(QWidget(self, visible=False))
        show.refresh()
        layout = row(*self.controls.values(), STRETCH, spacing=24, margins=(14, 3))
        for slider in self._sliders.values():
            layout.setStretchFactor(slider, 100)
        self.setLayout(layout)

    def adopt_appearance(self, scale: float) -> None:
        for slider in self._sliders.values():
            slider.setMaximumWidth(round(WIDEST_SLIDER * scale))

    def show_only(self, names: Sequence[str]) -> None:
        for name, control in self.controls.items():
            control.setVisible(name in names)
        self.setVisible(any(name in self.controls for name in names))
