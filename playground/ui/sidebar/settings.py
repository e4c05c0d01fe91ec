"""A control for each declared setting."""

from collections.abc import Iterable
from functools import partial
from typing import Any, cast

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from playground.limits import Bounds
from playground.scene.scene import Scene
from playground.scene.setting import LinearScale, Setting
from playground.scene.settings import OFFERED, Settings
from playground.ui.sidebar.learning_rate import LearningRate
from playground.ui.state.session import Session
from playground.ui.widgets.basic import DropDown, set_available, titled
from playground.ui.widgets.number_control import NumberControl

FIRST_SETTINGS = ("degree", "lambda", "alpha")
FORMULA_TIP = "Choose the terms yourself: a log, a sine, or one product."


class SettingControls(QObject):
    def __init__(
        self, session: Session, parent: QObject, names: Iterable[str], inline: bool = False
    ) -> None:
        super().__init__(parent)
        self._session, self._inline = session, inline
        self._controls = {name: self._control(OFFERED[name]) for name in names}
        self.widgets: dict[str, QWidget] = dict(self._controls)
        if isinstance(alpha := self._controls.get("alpha"), NumberControl):
            self.widgets["alpha"] = LearningRate(session, alpha, inline)
        session.follow_setup(self._show_scene)

    def labelled(self, name: str, parent: QWidget) -> QWidget:
        """It is shown only while it applies."""
        setting, widget = OFFERED[name], self.widgets[name]
        if setting.choices:
            widget = titled(setting.label, widget)
        widget.setParent(parent)  # or showing it would open a window
        self._session.follow_setup(
            lambda scene: widget.setHidden(bool(scene.settings.why_not(name)))
        )
        return widget

    def _control(self, setting: Setting) -> NumberControl | DropDown[Any]:
        name, session, factor = setting.name, self._session, setting.factor
        if setting.choices:
            choice = DropDown(name, setting.choices, partial(session.set, name))
            choice.setAccessibleName(setting.label)
            return choice
        scale = setting.slider or LinearScale(0, 1)
        inline = (setting.short or setting.label) if self._inline else ""
        control = NumberControl(name, setting.label, scale, cast(Bounds, setting.values), inline)
        control.changed.connect(
            lambda new, drag: session.set(name, setting.read(new / factor), drag)
        )
        control.refused.connect(session.document.refuse)
        return control

    def _show_scene(self, scene: Scene) -> None:
        settings = scene.settings
        for name, control in self._controls.items():
            setting, value = settings.declared(name), settings[name]
            set_available(control, setting.tip, settings.why_not(name))
            if isinstance(control, DropDown):
                control.show_value(value)
                if name != "task":  # to which the others give way
                    control.rule_out(partial(_conflict, settings, name))
            elif isinstance(setting.values, Bounds):
                shown = setting.values.times(setting.factor)
                control.bounds = typed = shown.within(setting.most_typed(scene))
                if not setting.slider:
                    control.set_scale(LinearScale(typed.low, typed.high))
                if setting.relabel and not self._inline:
                    control.label.setText(setting.relabel(settings))
                has_room = not self._inline or name == "threshold"  # a logit needs its probability
                if setting.caption and has_room and not settings.why_not(name):
                    control.show_caption(setting.caption(settings))
                if value is not None:
                    control.show_value(setting.factor * value)


def _conflict(settings: Settings, name: str, value: object) -> str | None:
    return settings.changed(**{name: value}).conflict
