"""What all panels share."""

from typing import TypeVar

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from playground.files.scene_format import Controls
from playground.live.scheduler import PanelTurn
from playground.scene.scene import Scene
from playground.scene.view_options import SWITCHES, Veil
from playground.training.frame import Frame, Progress
from playground.ui.plotting.plot import Plot
from playground.ui.state.session import Session
from playground.ui.widgets.basic import DropDown, Item, check_box, row
from playground.ui.widgets.described import Described

Control = TypeVar("Control", bound=QWidget)
MIRROR = "mirror"  # the property of a control whose state is saved elsewhere


class Panel(Described, QWidget):
    """A panel is built when first shown, and gets frames only while it is in view.
    If it has a `job`, that is cancelled when it leaves."""

    height_wanted = Signal()  # when `least_height` has changed
    retitled = Signal(str)  # when it shows only a part that its title does not name

    key: str
    title: str
    tip: str
    family = ""  # the title that it shares with others which answer the same question
    terms = ""  # those that it paints, for the glossary to explain
    is_tall = False  # whether it needs the column's whole height
    is_editor = False  # whether it is for changing the model, rather than for watching it
    veiled_from = Veil.PANELS
    is_for_reading = False  # whether it is mostly numbers, and so skips frames during play

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName(self.key)
        self.setAccessibleName(self.title)
        self.session = session
        self.frame: Frame | None = None
        self.bar = row(spacing=5)  # its own controls
        self.magnification = 1.0
        self.is_staged = False  # on a presented page, where it shows only what that is about
        self.least_height: int | None = None  # set by one that has no use for more
        self._tools: list[QWidget] = []
        self._figure: QWidget = self
        self._to_restore: Controls = {}
        self._usual_switches: dict[QCheckBox, bool] = {}
        self._turn = PanelTurn(self._show_latest, self.is_for_reading)
        session.playback.frame_ready.connect(self._offer)

    @staticmethod
    def why_not(scene: Scene) -> str | None:
        """Why the panel does not apply, if it does not."""
        return None

    @property
    def progress(self) -> Progress | None:
        return self.frame.progress if self.frame else None

    @property
    def figure(self) -> QWidget:
        """The part that is exported as a picture."""
        return next((plot for plot in self.findChildren(Plot) if plot.isVisible()), self._figure)

    def put_away(self, *controls: Item) -> QWidget:
        """Returns a row of these controls, which a presented page does not show."""
        self._tools.append(holder := QWidget())
        holder.setLayout(row(*controls, spacing=5))
        return holder

    def stage(self, is_staged: bool) -> None:
        if is_staged != self.is_staged:
            self.is_staged = is_staged
            for holder in self._tools:
                holder.setHidden(is_staged)
            self._show_latest()

    def words(self) -> str:
        return f"{self.terms} {self.tip}"

    def controls(self) -> Controls:
        """The state of the panel's own switches and lists, to save."""
        state: Controls = {box.objectName(): box.isChecked() for box in self._own(QCheckBox)}
        lists = (box for box in self._own(DropDown) if box.count())
        return state | {box.objectName(): box.key_of(box.value) for box in lists}

    def _own(self, kind: type[Control]) -> list[Control]:
        return [each for each in self.findChildren(kind) if not each.property(MIRROR)]

    def option_box(self, option: str, text: str) -> QCheckBox:
        """A second switch for one of the canvas's options."""
        box = check_box(text, f"{option}InPanel", SWITCHES[option]["tip"])
        box.setProperty(MIRROR, True)
        box.clicked.connect(lambda shown: self.session.view_state.set(**{option: shown}))
        self.session.follow_options(lambda options: box.setChecked(getattr(options, option)))
        return box

    def note_usual_switches(self) -> None:
        """A page that does not name a switch gets it as it is now, whatever the last page did."""
        self._usual_switches = {each: each.isChecked() for each in self._own(QCheckBox)}

    def restore(self, controls: Controls) -> None:
        """They are set after the next refresh, when the lists have been filled."""
        self._to_restore = controls
        self._show_latest()

    @np.errstate(all="ignore")
    def describe(self) -> str:
        if not self.isVisible():
            return ""
        return self.tell(self.progress) if self.progress else "There is no model yet."

    def tell(self, progress: Progress) -> str:
        """What it shows now, in sentences."""
        raise NotImplementedError

    def refresh(self) -> None:
        """Show `self.frame`."""
        raise NotImplementedError

    def adopt_appearance(self, scale: float) -> None:
        self.magnification = scale
        if self.frame:
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._show_latest()

    def hideEvent(self, event: QHideEvent) -> None:
        if job := getattr(self, "job", None):
            job.cancel()

    def _offer(self, frame: Frame) -> None:
        is_known = frame.busy and self.frame and _is_same_moment(frame, self.frame)
        if self.isVisible() and not is_known:
            self.session.playback.scheduler.offer(self._turn, frame)

    def _show_latest(self) -> None:
        frame = self.session.playback.frame
        if frame and self.isVisible() and not self.why_not(frame.scene):
            self.frame = frame
            self.refresh()
            if self._to_restore and frame.scene is self.session.scene:
                controls, self._to_restore = self._to_restore, {}
                self.apply_controls(controls)

    def apply_controls(self, controls: Controls) -> None:
        for switch in self._own(QCheckBox):
            usual = self._usual_switches.get(switch, switch.isChecked())
            switch.setChecked(bool(controls.get(switch.objectName(), usual)))
        for box in self._own(DropDown):
            if (key := controls.get(box.objectName())) in box.keys and key != box.key_of(box.value):
                box.setCurrentIndex(box.keys.index(key))
                box.activated.emit(box.currentIndex())


def _is_same_moment(first: Frame, second: Frame) -> bool:
    def moment(frame: Frame) -> object:
        parts = [(id(each.now), id(each.scene), id(each.optimum)) for each in frame.progresses]
        return frame.playing, frame.busy, parts

    return moment(first) == moment(second)
