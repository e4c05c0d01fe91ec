"""The artist of each 3-D view."""

from playground.scene.view_options import Perspective
from playground.ui.artists.bowl import Bowl
from playground.ui.artists.lift import Lift
from playground.ui.artists.prediction_solid import PredictionSolid
from playground.ui.artists.solid import Solid

SOLIDS: dict[Perspective, type[Solid]] = {
    Perspective.SURFACE: PredictionSolid,
    Perspective.BOWL: Bowl,
    Perspective.LIFT: Lift,
}
