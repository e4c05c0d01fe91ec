"""The learning rate, with its unstable range marked; and the optimizer that Auto is using."""

from math import floor, log10

from PySide6.QtWidgets import QWidget

from playground.model.optimizer import Optimizer
from playground.model.optimizers import AUTO, OPTIMIZERS, PLAIN_DESCENT
from playground.notation import number
from playground.scene.scene import Scene
from playground.scene.setting import LogScale
from playground.training.frame import Frame
from playground.training.stability import alpha_limit
from playground.ui.state.session import Session
from playground.ui.style.theme import SMALL_TEXT, text_font
from playground.ui.widgets.basic import STRETCH, button, column, label, restyle, row
from playground.ui.widgets.number_control import NumberControl


class LearningRate(QWidget):
    def __init__(self, session: Session, alpha: NumberControl, inline: bool) -> None:
        super().__init__()
        self.alpha, self._inline, self._reason = alpha, inline, ""
        self.limit = label(role="caption")
        self.auto = button("back to auto", "autoAlpha", "Let the app choose α again.", "link")
        self.auto.clicked.connect(lambda: session.set("alpha", None))
        self.in_use = button("", "optimizerInUse", "", "link")
        self.in_use.setWhatsThis("Click to see why Auto chose it.")
        self.in_use.clicked.connect(lambda: session.document.tell(self._reason))
        for link in (self.auto, self.in_use):
            link.setFont(text_font(SMALL_TEXT))
        self.limit.setMinimumWidth(1)
        notes = row(self.limit, STRETCH, self.in_use, self.auto, spacing=0)
        notes.addStrut(self.auto.sizeHint().height())  # so that what is below keeps its place
        self.gist = label(role="caption", wrap=True)
        self.gist.setObjectName("optimizerGist")
        self.gist.setParent(self)
        self.gist.hide()
        stacked = (self.alpha, notes, self.gist)
        self.setLayout(row(self.alpha, notes) if inline else column(*stacked, spacing=0))
        self.limit.setVisible(not inline)
        self._shown: object = None
        self.alpha.show_value(1)
        session.follow_setup(self._show_scene)
        session.playback.readout_due.connect(self._show_frame)
        if session.playback.frame:
            self._show_frame(session.playback.frame)

    def _show_scene(self, scene: Scene) -> None:
        self.auto.setVisible(bool(scene.settings.alpha) and not self._inline)
        self.in_use.setVisible(scene.settings.optimizer == AUTO)
        restyle(self.alpha.box, "source", "user" if scene.settings.alpha else "auto")

    def _name(self, optimizer: Optimizer) -> None:
        self.in_use.setText(optimizer.title.lower())
        self.gist.setText(optimizer.gist and f"{optimizer.title}: {optimizer.gist}.")
        self.gist.setVisible(bool(optimizer.gist) and not self._inline)

    def _show_frame(self, frame: Frame) -> None:
        progress = frame.progress
        shown = (
            progress and (progress.problem, progress.in_use, progress.veil, progress.goal),
            frame.scene.settings,
        )
        if shown == self._shown:
            return
        self._shown = shown
        if progress is None:
            chosen = frame.scene.settings.optimizer
            self.alpha.mark_danger(None)
            self.limit.setText(
                "the size of each step" if frame.scene.settings.alpha else "chosen by Auto"
            )
            self._name(OPTIMIZERS[PLAIN_DESCENT if chosen == AUTO else chosen])
            self._reason = (
                "Auto starts with plain gradient descent, and chooses again as points come."
            )
            return
        self._reason = progress.in_use.reason
        optimizer, objective = progress.optimizer, progress.problem.objective
        self._name(optimizer)
        default, limit = (
            optimizer.default_alpha(objective),
            None if progress.veil else alpha_limit(optimizer, objective, progress.goal),
        )
        # The usual range, unless unscaled inputs put the interesting part outside it.
        power = floor(log10(default))
        self.alpha.set_scale(LogScale(-3, 2) if power >= -2 else LogScale(power - 2, power + 3))
        self.alpha.mark_danger(limit.alpha if limit else None)
        if not frame.scene.settings.alpha:
            self.alpha.show_value(float(f"{progress.alpha:.3g}"))
        beyond = (
            f"{limit.outcome} above {number(limit.alpha, 4)}" if limit else optimizer.adjustment
        )
        self.limit.setText(beyond if frame.scene.settings.alpha else "chosen by Auto")
