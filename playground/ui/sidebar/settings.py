"""The controls that change the scene's settings."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject

from playground.limits import max_degree
from playground.model.losses import BINARY_LOSSES
from playground.model.optimizers import OPTIMIZERS
from playground.model.penalties import PENALTIES
from playground.scene.scene import Scene
from playground.scene.settings import Scale, Task
from playground.ui.state.session import Session
from playground.ui.widgets.basic import Choice, set_available
from playground.ui.widgets.number_control import (
    LinearScale,
    LogScale,
    NumberControl,
    Rule,
    whole_number,
)

THRESHOLD_TIP = "The answer is yes from this logit up. Raising it equals lowering the bias."


class SettingControls(QObject):
    def __init__(self, session: Session, parent: QObject, inline: bool = False) -> None:
        super().__init__(parent)
        self._document = session.document
        self.degree = NumberControl(
            "degree",
            "Polynomial degree",
            "The highest power of the inputs. 1 is straight; 0 is the bias alone.",
            LinearScale(0, 10),
            whole_number(0, 10),
            inline,
            "Degree",
        )
        self.lam = NumberControl(
            "lambda",
            "Regularization λ",
            "How strongly large weights are penalized. The far left is exactly 0.",
            LogScale(-8, 1, zero=True),
            Rule(lambda value: 0 <= value <= 1e12, "a number from 0 to 1e12"),
            inline,
            "λ",
        )
        self.holdout = NumberControl(
            "holdout",
            "Held out, %",
            "The share of points kept out of training, to test on. They are drawn hollow.",
            LinearScale(0, 90, 5),
            Rule(lambda value: 0 <= value < 100, "a number from 0 up to 100"),
            inline,
        )
        self.threshold = NumberControl(
            "threshold",
            "Threshold r",
            THRESHOLD_TIP,
            LinearScale(-4, 4, 0.05),
            Rule(lambda value: abs(value) <= 1e6, "a number within ±1e6"),
            inline,
        )
        self._bind(self.degree, "degree", "Change degree", int)
        self._bind(self.lam, "lam", "Change λ", float)
        self._bind(self.holdout, "holdout", "Change held-out share", lambda value: value / 100)
        self._bind(self.threshold, "threshold", "Change threshold", float)

        self.loss = self._choice("loss", "binary_loss", _titles(BINARY_LOSSES), "")
        self.penalty = self._choice(
            "penalty", "penalty", _titles(PENALTIES), "L2 shrinks all weights; L1 sets some to 0."
        )
        self.optimizer = self._choice(
            "optimizer", "optimizer", _titles(OPTIMIZERS), "How each step is chosen."
        )
        self.scale = self._choice(
            "scale",
            "scale",
            {Scale.UNIT: "To [−1, 1]", Scale.NONE: "None"},
            "Train on the inputs mapped to [−1, 1], or just as they are.",
        )
        session.follow_setup(self._show_scene)

    def _bind(
        self, control: NumberControl, setting: str, edit: str, convert: Callable[[float], float]
    ) -> None:
        control.changed.connect(
            lambda value, drag: self._document.set(edit, drag, **{setting: convert(value)})
        )
        control.refused.connect(self._document.refuse)

    def _choice(self, name: str, setting: str, titles: Mapping[Any, str], tip: str) -> Choice[Any]:
        choice = Choice(
            name,
            titles,
            lambda value: self._document.set(f"Change {name}", None, **{setting: value}),
        )
        choice.setToolTip(tip)
        choice.setAccessibleName(name.capitalize())
        return choice

    def _show_scene(self, scene: Scene) -> None:
        settings = scene.settings
        highest = max_degree(settings.inputs)
        self.degree.set_scale(LinearScale(0, highest))
        self.degree.rule = whole_number(0, highest)
        self.degree.show_value(settings.degree)
        self.lam.show_value(settings.lam)
        self.holdout.show_value(100 * settings.holdout)
        self.threshold.show_value(settings.threshold)
        self.loss.show_value(settings.loss_name)
        self.penalty.show_value(settings.penalty)
        self.optimizer.show_value(settings.optimizer)
        self.scale.show_value(settings.scale)

        self.loss.rule_out(lambda name: replace(settings, binary_loss=name).conflict)
        self.penalty.rule_out(lambda name: replace(settings, penalty=name).conflict)
        self.optimizer.rule_out(lambda name: replace(settings, optimizer=name).conflict)
        fixed_loss = None if settings.task is Task.BINARY else "Only Binary has a choice of losses."
        set_available(
            self.loss, "What one point costs, given its logit and its target.", fixed_loss
        )
        no_threshold = (
            None if settings.has_threshold else "Only yes-or-no answers have a threshold."
        )
        set_available(self.threshold, THRESHOLD_TIP, no_threshold)


def _titles(table: Mapping[str, Any]) -> dict[str, str]:
    return {name: entry.title for name, entry in table.items()}
