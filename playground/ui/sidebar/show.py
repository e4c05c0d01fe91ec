"""The controls for what the canvas shows."""

from functools import partial

from PySide6.QtCore import QObject

from playground.limits import Bounds
from playground.scene.examples import true_curves
from playground.scene.setting import LinearScale
from playground.scene.view_options import SWITCHES, Perspective, Shading
from playground.ui.artists.classifier import NO_PROBABILITIES
from playground.ui.artists.kinds import artist_for
from playground.ui.state.session import Session
from playground.ui.widgets.basic import DropDown, check_box, set_available, titled
from playground.ui.widgets.number_control import NumberControl

SHADINGS = {
    Shading.PROBABILITY: "Probability",
    Shading.REGIONS: "Hard regions",
    Shading.LOGIT: "Logit",
    Shading.NONE: "None",
}
VIEWS = {
    Perspective.FLAT: "Flat",
    Perspective.SURFACE: "3-D prediction",
    Perspective.BOWL: "3-D cost bowl",
    Perspective.LIFT: "3-D lift",
}
NO_SHADING = "Only the flat view of classes has a choice of shading."


class ShowControls(QObject):
    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session, view_state = session, session.view_state
        self.shading = DropDown("shading", SHADINGS, lambda mode: view_state.set(shading=mode))
        self.shading.setAccessibleName("Shading")
        self.view = DropDown("view", VIEWS, session.choose_view)
        self.view.setAccessibleName("View")
        self.view.setToolTip("The same model in three dimensions. Drag to turn it.")
        self.rows = [titled("View", self.view), titled("Shading", self.shading)]
        self.switches = {
            key: check_box(switch["label"], key, switch["tip"]) for key, switch in SWITCHES.items()
        }
        for key, box in self.switches.items():
            box.clicked.connect(lambda shown, key=key: view_state.set(**{key: shown}))
        radii = Bounds(8, 120, whole=True)
        self.brush = NumberControl("brush", "Brush radius", LinearScale(8, 120, 2), radii)
        self.brush.setToolTip("For spraying, painting and erasing, in pixels.")
        self.brush.changed.connect(lambda value, _: view_state.set(brush_radius=int(value)))
        self.brush.refused.connect(session.document.refuse)
        self._shown: object = None
        session.document.changed.connect(self.refresh)
        view_state.changed.connect(self.refresh)

    def refresh(self) -> None:
        options, scene = self._session.options, self._session.scene
        if (state := (options, scene.settings, scene.sample, scene.axes)) == self._shown:
            return
        self._shown = state
        artist, view = artist_for(scene), options.view_of(scene)
        self.view.rule_out(lambda each: each.why_not(scene))
        self.view.show_value(view)
        offered = artist.offered(scene) if view is Perspective.FLAT else set()
        shown = partial(artist.shading, scene)
        if not true_curves(scene):
            offered.discard("truth")
        self.shading.rule_out(lambda mode: None if shown(mode) is mode else NO_PROBABILITIES)
        self.shading.show_value(shown(options.shading))
        tip = "Colour the plane by probability, by the predicted class, or by the logit."
        set_available(self.shading, tip, None if "shading" in offered else NO_SHADING)
        self.rows[1].setHidden("shading" not in offered)
        for key, box in self.switches.items():
            box.setChecked(getattr(options, key))
            box.setHidden(key not in offered)
        self.brush.show_value(options.brush_radius)
