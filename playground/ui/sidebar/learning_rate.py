"""The learning rate, with its unstable range marked; and the optimizer that Auto is using."""

from math import floor, inf, log10

from PySide6.QtWidgets import QWidget

from playground.model.optimizers import AUTO, OPTIMIZERS, PLAIN_DESCENT
from playground.notation import number
from playground.scene.scene import Scene
from playground.scene.setting import LogScale
from playground.training.frame import Frame
from playground.ui.state.session import Session
from playground.ui.style.theme import text_font
from playground.ui.widgets.basic import STRETCH, button, column, label, row
from playground.ui.widgets.number_control import NumberControl


class LearningRate(QWidget):
    def __init__(self, session: Session, alpha: NumberControl, inline: bool) -> None:
        super().__init__()
        self.alpha, self._inline, self._reason = alpha, inline, ""
        self.limit = label(role="caption")
        self.auto = button("reset", "autoAlpha", "Let the app choose α again.", "link")
        self.auto.setAccessibleName("Default learning rate")
        self.auto.clicked.connect(lambda: session.set("alpha", None))
        self.in_use = button("", "optimizerInUse", "Why Auto chose it.", "link")
        self.in_use.clicked.connect(lambda: session.document.tell(self._reason))
        for link in (self.auto, self.in_use):
            link.setFont(text_font(0.87))
        notes = row(self.limit, STRETCH, self.auto, spacing=0)
        if inline:
            self.setLayout(row(self.alpha, self.in_use, notes))
        else:
            self.setLayout(column(row(STRETCH, self.in_use), 3, self.alpha, notes, spacing=0))
        self.limit.setVisible(not inline)
        self._shown: object = None
        self.alpha.show_value(1)
        session.follow_setup(self._show_scene)
        session.playback.frame_ready.connect(self._show_frame)
        if session.playback.frame:
            self._show_frame(session.playback.frame)

    def _show_scene(self, scene: Scene) -> None:
        self.auto.setVisible(bool(scene.settings.alpha) and not self._inline)
        # The row stays in the sidebar, or the slider would jump from under the hand that moves it.
        policy = self.in_use.sizePolicy()
        policy.setRetainSizeWhenHidden(not self._inline)
        self.in_use.setSizePolicy(policy)
        self.in_use.setVisible(scene.settings.optimizer == AUTO)

    def _name(self, title: str) -> None:
        self.in_use.setText(title.lower() if self._inline else f"using {title.lower()} · why?")

    def _show_frame(self, frame: Frame) -> None:
        progress = frame.progress
        shown = (
            progress and (progress.problem, progress.in_use, progress.veil),
            frame.scene.settings,
        )
        if shown == self._shown:
            return
        self._shown = shown
        if progress is None:
            self.alpha.mark_danger(None)
            self.limit.setText("the size of each step")
            self._name(OPTIMIZERS[PLAIN_DESCENT].title)
            self._reason = (
                "Auto starts with plain gradient descent, and chooses again as points come."
            )
            return
        self._reason = progress.in_use.reason
        optimizer, objective = progress.in_use.optimizer, progress.problem.objective
        self._name(optimizer.title)
        default, limit = optimizer.default_alpha(objective), optimizer.stable_below(objective)
        # The usual range, unless unscaled inputs put the interesting part outside it.
        power = floor(log10(default))
        self.alpha.set_scale(LogScale(-3, 2) if power >= -2 else LogScale(power - 2, power + 3))
        self.alpha.mark_danger(None if limit == inf or progress.veil else limit)
        if not frame.scene.settings.alpha:
            self.alpha.show_value(float(f"{progress.alpha:.3g}"))
        beyond = optimizer.adjustment or f"unstable above {number(limit, 4)}"
        what = "step size" if frame.scene.settings.alpha else "auto step"
        self.limit.setText(what if progress.veil else f"{what}; {beyond}")
