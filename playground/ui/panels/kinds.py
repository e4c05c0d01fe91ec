"""Every panel, under the question that it answers."""

from playground.files.scene_format import PANEL_KEYS
from playground.ui.panels.code import CodePanel
from playground.ui.panels.confusion import ConfusionPanel
from playground.ui.panels.cost import CostPanel
from playground.ui.panels.equations import EquationsPanel
from playground.ui.panels.feasible import FeasiblePanel
from playground.ui.panels.formula import FormulaPanel
from playground.ui.panels.grid import GridPanel
from playground.ui.panels.link import LinkPanel
from playground.ui.panels.losses import LossesPanel
from playground.ui.panels.new_case import NewCasePanel
from playground.ui.panels.panel import Panel
from playground.ui.panels.paths import LassoPathPanel, RidgePathPanel
from playground.ui.panels.points import PointsPanel
from playground.ui.panels.rates import RatesPanel
from playground.ui.panels.resample import BiasVariancePanel, SpreadPanel
from playground.ui.panels.residuals import (
    ErrorsPanel,
    LeveragePanel,
    QuantilesPanel,
    ResidualPlotPanel,
)
from playground.ui.panels.roc import PrecisionRecallPanel, RocPanel
from playground.ui.panels.slope import SlopePanel
from playground.ui.panels.summary import SummaryPanel
from playground.ui.panels.sweep import SweepPanel
from playground.ui.panels.weight_space import WeightSpacePanel
from playground.ui.panels.weights import WeightsPanel

QUESTIONS: dict[str, tuple[type[Panel], ...]] = {
    "Why did it move?": (
        PointsPanel,
        WeightSpacePanel,
        SlopePanel,
        CostPanel,
        LossesPanel,
        FeasiblePanel,
    ),
    "How good is it?": (
        ConfusionPanel,
        RocPanel,
        PrecisionRecallPanel,
        ResidualPlotPanel,
        ErrorsPanel,
        QuantilesPanel,
        LeveragePanel,
    ),
    "How sure are we?": (SummaryPanel, NewCasePanel, SpreadPanel),
    "Which model?": (
        FormulaPanel,
        SweepPanel,
        RatesPanel,
        GridPanel,
        BiasVariancePanel,
        RidgePathPanel,
        LassoPathPanel,
    ),
    "The maths and the code": (EquationsPanel, WeightsPanel, LinkPanel, CodePanel),
}
_BY_KEY = {kind.key: kind for kinds in QUESTIONS.values() for kind in kinds}
PANELS = {key: _BY_KEY[key] for key in PANEL_KEYS}
"""In the order in which open ones stand, from the top."""


def views_of(kind: type[Panel]) -> list[type[Panel]]:
    """The panels of its family, with the one that Explore opens first."""
    return [each for each in _BY_KEY.values() if each.family == kind.family != ""] or [kind]
