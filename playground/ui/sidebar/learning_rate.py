"""The learning rate, with its unstable range marked."""

from math import floor, inf, log10

from PySide6.QtWidgets import QWidget

from playground.model.optimizers import OPTIMIZERS
from playground.notation import number
from playground.scene.scene import Scene
from playground.scene.setting import LogScale
from playground.training.frame import Frame
from playground.ui.state.session import Session
from playground.ui.style.theme import text_font
from playground.ui.widgets.basic import STRETCH, button, column, label, row, set_available
from playground.ui.widgets.number_control import NumberControl


class LearningRate(QWidget):
    def __init__(self, session: Session, alpha: NumberControl, inline: bool) -> None:
        super().__init__()
        self.alpha = alpha
        self.limit = label(role="caption")
        self.auto = button("auto", "autoAlpha", role="link")
        self.auto.setAccessibleName("Default learning rate")
        self.auto.setFont(text_font(0.87))
        self.auto.clicked.connect(lambda: session.set("alpha", None))
        notes = row(self.auto, STRETCH, self.limit)
        self.setLayout(column(self.alpha, notes, spacing=0))
        for note in (self.auto, self.limit):
            note.setVisible(not inline)
        self._shown: object = None
        self.alpha.show_value(1)
        session.follow_setup(self._show_scene)
        session.playback.frame_ready.connect(self._show_frame)
        if session.playback.frame:
            self._show_frame(session.playback.frame)

    def _show_scene(self, scene: Scene) -> None:
        alpha = scene.settings.alpha
        default = "1" if OPTIMIZERS[scene.settings.optimizer].uses_curvature else "1/L"
        self.auto.setText("reset" if alpha else f"= {default}")
        why_not = None if alpha else f"α is {default} until you set it."
        set_available(self.auto, f"Go back to α = {default}.", why_not)

    def _show_frame(self, frame: Frame) -> None:
        problem, settings = frame.progress.problem if frame.progress else None, frame.scene.settings
        if (problem, settings) == self._shown:
            return
        self._shown = (problem, settings)
        if problem is None:
            self.alpha.mark_danger(None)
            self.limit.clear()
            return
        optimizer, objective = OPTIMIZERS[settings.optimizer], problem.objective
        default, limit = optimizer.default_alpha(objective), optimizer.stable_below(objective)
        # The usual range, unless unscaled inputs put the interesting part outside it.
        power = floor(log10(default))
        self.alpha.set_scale(LogScale(-3, 2) if power >= -2 else LogScale(power - 2, power + 3))
        self.alpha.mark_danger(None if limit == inf else limit)
        if not settings.alpha:
            self.alpha.show_value(float(f"{default:.3g}"))
        beyond = "diverges" if objective.loss.quadratic else "may oscillate"
        warning = f"{beyond} above {number(limit, 4)}"
        self.limit.setText("halved if it overshoots" if limit == inf else warning)
