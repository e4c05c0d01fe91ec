"""The column of controls on the left."""

from math import floor, log10

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QScrollArea, QWidget

from playground.limits import max_degree
from playground.scene.scene import Scene
from playground.scene.settings import Scale, Task
from playground.training.frame import Frame
from playground.ui.display import Shading
from playground.ui.icons import icon
from playground.ui.session import Session
from playground.ui.text import number
from playground.ui.theme import THEME, text_font
from playground.ui.widgets.basic import STRETCH, Choice, button, column, label, row, set_available
from playground.ui.widgets.number_control import (
    LinearScale,
    LogScale,
    NumberControl,
    Rule,
    whole_number,
)

LARGEST_RATE = 1e12
NO_CLASSES = "Regression has no classes."

# For each of the display's switches: its text and its tooltip.
SWITCHES = {
    "boundaries": ("Decision boundaries", "Where the predicted class changes."),
    "vectors": (
        "Tangent vectors",
        "A tangent along the boundary and, at right angles to it, the logit’s gradient: longer "
        "where it is steeper. In regression, the curve’s tangent at the pointer.",
    ),
    "optimum": ("Optimum (dashed)", "The fit that gradient descent is heading for."),
    "mistakes": ("Mistakes", "Ring the points that are given the wrong class."),
    "residuals": ("Residuals", "A line from each point to its prediction."),
}


class Sidebar(QScrollArea):
    def __init__(self, session: Session) -> None:
        super().__init__(widgetResizable=True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("Polynomial degree 0.00000") + 62)
        content = QWidget()
        content.setLayout(
            column(
                label("MODEL", "heading"),
                ModelControls(session),
                4,
                label("TRAINING", "heading"),
                LearningRate(session),
                4,
                label("SHOW", "heading"),
                ShowControls(session),
                4,
                Fold("MORE", RareControls(session)),
                STRETCH,
                spacing=5,
                margins=(8, 6),
            )
        )
        self.setWidget(content)


class ModelControls(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        document = session.document
        self.degree = NumberControl(
            "degree",
            "Polynomial degree",
            "The highest power of the inputs. 1 is straight; 0 is the bias alone.",
            LinearScale(0, 10),
            whole_number(0, 10),
        )
        self.lam = NumberControl(
            "lambda",
            "Regularization λ",
            "How strongly large weights are penalized. The far left is exactly 0.",
            LogScale(-8, 1, zero=True),
            Rule(lambda value: 0 <= value <= LARGEST_RATE, "a number from 0 to 1e12"),
        )
        self.degree.changed.connect(
            lambda value, drag: document.set("Change degree", drag, degree=int(value))
        )
        self.lam.changed.connect(lambda value, drag: document.set("Change λ", drag, lam=value))
        for control in (self.degree, self.lam):
            control.refused.connect(document.refuse)
        self.setLayout(column(self.degree, self.lam))
        session.follow_scene(self._show_scene)

    def _show_scene(self, scene: Scene) -> None:
        highest = max_degree(scene.settings.inputs)
        self.degree.set_scale(LinearScale(0, highest))
        self.degree.rule = whole_number(0, highest)
        self.degree.show_value(scene.settings.degree)
        self.lam.show_value(scene.settings.lam)


class LearningRate(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        document = session.document
        self.alpha = NumberControl(
            "alpha",
            "Learning rate α",
            "The size of each step. Red is above 2/L, where L bounds the cost’s curvature, "
            "λ included.",
            LogScale(-3, 2),
            Rule(lambda value: 0 < value <= LARGEST_RATE, "a number above 0, up to 1e12"),
        )
        self.limit = label(role="caption")
        self.auto = button("auto", "autoAlpha", role="link")
        self.auto.setFont(text_font(0.87))
        self.alpha.changed.connect(lambda value, drag: document.set("Change α", drag, alpha=value))
        self.alpha.refused.connect(document.refuse)
        self.auto.clicked.connect(lambda: document.set("Change α", alpha=None))
        self.setLayout(column(self.alpha, row(self.auto, STRETCH, self.limit), spacing=0))
        self._shown: object = None
        self.alpha.show_value(1)
        session.follow_scene(self._show_scene)
        session.clock.frame_ready.connect(self._show_frame)

    def _show_scene(self, scene: Scene) -> None:
        alpha = scene.settings.alpha
        self.auto.setText("reset" if alpha else "= 1/L")
        why_not = None if alpha else "α follows 1/L, which always works, until you set it."
        set_available(self.auto, "Go back to α = 1/L, which always works.", why_not)
        if alpha:
            self.alpha.show_value(alpha)
        self._chosen = alpha

    def _show_frame(self, frame: Frame) -> None:
        problem = frame.progress.problem if frame.progress else None
        if (problem, self._chosen) == self._shown:
            return
        self._shown = (problem, self._chosen)
        if problem is None:
            self.alpha.mark_danger(None)
            self.limit.clear()
            return
        safe = 1 / problem.objective.curvature
        # The usual range, unless unscaled inputs put the interesting part outside it.
        power = floor(log10(safe))
        self.alpha.set_scale(LogScale(-3, 2) if power >= -2 else LogScale(power - 2, power + 3))
        self.alpha.mark_danger(2 * safe)
        self.alpha.show_value(self._chosen or float(f"{safe:.3g}"))
        beyond = "diverges" if problem.task is Task.REGRESSION else "may oscillate"
        self.limit.setText(f"{beyond} above {number(2 * safe, 4)}")


class ShowControls(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        display = session.display
        self.shading = Choice(
            "shading",
            {mode: mode.value for mode in Shading},
            lambda mode: display.set(shading=mode),
        )
        self.switches = {key: QCheckBox(text) for key, (text, _) in SWITCHES.items()}
        for key, box in self.switches.items():
            box.setObjectName(key)
            box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            box.toggled.connect(lambda shown, key=key: display.set(**{key: shown}))
        self.setLayout(
            column(row(label("Shading"), STRETCH, self.shading), *self.switches.values())
        )
        session.follow_scene(lambda _: self._refresh())
        display.changed.connect(self._refresh)

    def _refresh(self) -> None:
        options = self._session.display.options
        regression = self._session.scene.settings.task is Task.REGRESSION
        self.shading.show_value(options.shading)
        tip = "Colour the plane by probability, by the predicted class, or by the logit."
        set_available(self.shading, tip, NO_CLASSES if regression else None)
        why_not = {"residuals": "Only regression has residuals."}
        if regression:
            why_not = {"boundaries": NO_CLASSES, "mistakes": NO_CLASSES}
        for key, box in self.switches.items():
            box.setChecked(getattr(options, key))
            set_available(box, SWITCHES[key][1], why_not.get(key))


class RareControls(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.scale = Choice(
            "scale",
            {Scale.UNIT: "To [−1, 1]", Scale.NONE: "None"},
            lambda scale: session.document.set("Change scaling", scale=scale),
        )
        self.scale.setToolTip("Train on a table’s inputs mapped to [−1, 1], or just as they are.")
        self.brush = NumberControl(
            "brush",
            "Brush radius",
            "For spraying and erasing, in pixels.",
            LinearScale(8, 120, 2),
            whole_number(8, 120),
        )
        self.brush.changed.connect(lambda value, _: session.display.set(brush_radius=int(value)))
        self.brush.refused.connect(session.document.refuse)
        self.setLayout(column(row(label("Scaling"), STRETCH, self.scale), self.brush))
        session.follow_scene(lambda scene: self.scale.show_value(scene.settings.scale))
        session.follow_display(lambda options: self.brush.show_value(options.brush_radius))


class Fold(QWidget):
    def __init__(self, title: str, content: QWidget) -> None:
        super().__init__()
        self._content = content
        self._heading = button(title, title.lower(), "Settings that are needed less often.", "fold")
        self._heading.setFont(text_font(0.87))
        self._heading.setCheckable(True)
        self._heading.toggled.connect(self._set_open)
        self.setLayout(column(self._heading, content))
        self._set_open(False)

    def _set_open(self, is_open: bool) -> None:
        self._heading.setIcon(icon("unfolded" if is_open else "folded", THEME.muted))
        self._content.setVisible(is_open)
