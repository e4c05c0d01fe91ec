"""The painter of each 3-D view."""

from playground.scene.view_options import Perspective
from playground.ui.painters.bowl import Bowl
from playground.ui.painters.lift import Lift
from playground.ui.painters.prediction_solid import PredictionSolid
from playground.ui.painters.solid import Solid

SOLIDS: dict[Perspective, type[Solid]] = {
    Perspective.SURFACE: PredictionSolid,
    Perspective.BOWL: Bowl,
    Perspective.LIFT: Lift,
}
