"""The lists for where a run starts, and how fast it is shown."""

from math import inf

from playground.live.pace import Speed
from playground.scene.scene import Scene
from playground.ui.state.session import Session
from playground.ui.widgets.basic import DropDown

SPEEDS: tuple[Speed, ...] = ("auto", 1.0, 3.0, 10.0, 30.0, 100.0, 1000.0, inf)
STARTS = {"zero": "Zero", "guess": "A wrong guess", "another": "Another guess"}
START_TIP = "The weights at step 0. A guess is wrong on purpose, so that there is a way to go."


class StartChoice(DropDown[str]):
    def __init__(self, session: Session) -> None:
        super().__init__("start", STARTS, self._choose)
        self._session = session
        self.setAccessibleName("Start from")
        self.setToolTip(START_TIP)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToContents)
        session.follow_setup(self._show_scene)

    def _choose(self, start: str) -> None:
        if start == "zero":
            self._session.start_from_zero()
        elif start != "given":
            self._session.start_from_guess(is_new=start == "another")
        self._show_scene(self._session.scene)

    def _show_scene(self, scene: Scene) -> None:
        starts = STARTS | ({"given": "Chosen weights"} if scene.start else {})
        if self.keys != [*starts]:
            self.set_choices(starts)
        self.show_value("given" if scene.start else "guess" if scene.guess else "zero")


class SpeedChoice(DropDown[Speed]):
    def __init__(self, session: Session) -> None:
        super().__init__("speed", {}, session.playback.set_speed)
        self._playback = session.playback
        self.setToolTip("Auto goes slowly enough to follow, however many steps it takes.")
        self.setAccessibleName("Speed")
        self._show_speed()
        session.playback.speed_changed.connect(self._show_speed)

    def _show_speed(self) -> None:
        speed = self._playback.speed
        speeds = sorted({*SPEEDS, speed}, key=lambda each: 0 if isinstance(each, str) else each)
        self.set_choices({each: _speed_title(each) for each in speeds})
        self.show_value(speed)


def _speed_title(speed: Speed) -> str:
    if isinstance(speed, str):
        return "Auto"
    return "Max" if speed == inf else f"{speed:,g} step{'' if speed == 1 else 's'}/s"
