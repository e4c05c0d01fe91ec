"""The controls for what the canvas shows."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QCheckBox

from playground.scene.examples import true_curves
from playground.scene.scene import Scene
from playground.scene.settings import Task
from playground.ui.state.session import Session
from playground.ui.state.view_state import Shading
from playground.ui.widgets.basic import Choice, set_available
from playground.ui.widgets.number_control import LinearScale, NumberControl, whole_number

NO_CLASSES = "Regression has no classes."
NO_PROBABILITIES = "This loss has no sigmoid, so there are no probabilities."

# For each of the display's switches: its text and its tooltip.
SWITCHES = {
    "boundaries": ("Decision boundaries", "Where the predicted class changes."),
    "vectors": (
        "Tangent vectors",
        "A tangent along the boundary and, at right angles to it, the logit’s gradient: longer "
        "where it is steeper. In regression, the tangent at the pointer.",
    ),
    "optimum": ("Optimum (dashed)", "The fit that descent is heading for."),
    "mistakes": ("Mistakes", "Ring the points that are given the wrong class."),
    "residuals": ("Residuals", "A line from each training point to its prediction."),
    "contours": ("Probability contours", "Lines of equal probability."),
    "truth": ("True function", "The noise-free curve that the example was drawn from, in green."),
    "snap": ("Snap to grid", "Place and move points at round numbers."),
}


class ShowControls(QObject):
    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session, view_state = session, session.view_state
        titles = {mode: mode.value for mode in Shading}
        self.shading = Choice("shading", titles, lambda mode: view_state.set(shading=mode))
        self.shading.setAccessibleName("Shading")
        self.switches = {key: QCheckBox(text) for key, (text, _) in SWITCHES.items()}
        for key, box in self.switches.items():
            box.setObjectName(key)
            box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            box.clicked.connect(lambda shown, key=key: view_state.set(**{key: shown}))
        self.brush = NumberControl(
            "brush",
            "Brush radius",
            "For spraying, painting and erasing, in pixels.",
            LinearScale(8, 120, 2),
            whole_number(8, 120),
        )
        self.brush.changed.connect(lambda value, _: view_state.set(brush_radius=int(value)))
        self.brush.refused.connect(session.document.refuse)
        self._shown: object = None
        session.document.changed.connect(self.refresh)
        view_state.changed.connect(self.refresh)

    def refresh(self) -> None:
        options, scene = self._session.view_state.options, self._session.scene
        if (options, scene.settings, scene.sample) == self._shown:
            return
        self._shown = (options, scene.settings, scene.sample)
        regression = scene.settings.task is Task.REGRESSION
        no_sigmoid = not regression and not scene.settings.loss.gives_probabilities
        unavailable = Shading.PROBABILITY if no_sigmoid else None
        self.shading.rule_out(lambda mode: NO_PROBABILITIES if mode is unavailable else None)
        self.shading.show_value(
            Shading.LOGIT if options.shading is unavailable else options.shading
        )
        tip = "Colour the plane by probability, by the predicted class, or by the logit."
        set_available(self.shading, tip, NO_CLASSES if regression else None)
        why_not = _reasons_against(scene)
        for key, box in self.switches.items():
            box.setChecked(getattr(options, key))
            set_available(box, SWITCHES[key][1], why_not.get(key))
        # These two share a row: each is the other task's way of marking errors.
        self.switches["mistakes"].setHidden(regression)
        self.switches["residuals"].setHidden(not regression)
        self.brush.show_value(options.brush_radius)


def _reasons_against(scene: Scene) -> dict[str, str]:
    reasons: dict[str, str] = {}
    if scene.settings.task is Task.REGRESSION:
        reasons |= {"boundaries": NO_CLASSES, "contours": NO_CLASSES}
    elif not scene.settings.loss.gives_probabilities:
        reasons["contours"] = NO_PROBABILITIES
    if scene.is_surface:
        reasons["residuals"] = (
            "With two inputs, a residual is the colour of a point against its ground."
        )
    if not true_curves(scene):
        reasons["truth"] = "Only examples that were drawn from a curve have one."
    return reasons
