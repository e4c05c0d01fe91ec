"""What is shown, and what a click does. None of it changes the model, so none of it is undone."""

from dataclasses import dataclass, field, fields
from enum import IntEnum, StrEnum

from playground.model.arrays import Floats
from playground.scene.scene import Scene

LOWEST_TILT, HIGHEST_TILT = 2.0, 88.0


class Shading(StrEnum):
    PROBABILITY = "probability"
    REGIONS = "regions"
    LOGIT = "logit"
    NONE = "none"


class Tool(StrEnum):
    POINT = "Point"
    SPRAY = "Spray"
    PAINT = "Paint"
    ERASE = "Erase"


class Veil(IntEnum):
    """What is kept from a class that is to guess. Each takes those before it along."""

    NOTHING = 0
    RESULTS = 1  # the optimum, verdicts, and the panels that try many fits
    PANELS = 2  # all of them, and the scores
    MODEL = 3


class Perspective(StrEnum):
    FLAT = "flat"
    SURFACE = "surface"
    BOWL = "bowl"
    LIFT = "lift"

    def why_not(self, scene: Scene) -> str | None:
        task, basis = scene.settings.task, scene.basis
        if self is Perspective.BOWL and basis.size == 1 and not task.has_row_per_class:
            return "A bowl needs two weights, and this model has only one."
        if self in (Perspective.SURFACE, Perspective.LIFT) and None in scene.inputs_on_axes:
            return f"The {self} view needs two inputs."
        if self is Perspective.LIFT and (scene.hidden_inputs or any(basis.coding.levels)):
            return "The lift view is for a model of just two numbers."
        if self is Perspective.SURFACE and task.has_labels:
            return "The surface view shows one prediction, and each label has its own."
        if self is Perspective.LIFT and (task.has_row_per_class or not task.has_classes):
            return "The lift view is for two classes: choose the binary task."
        if self is Perspective.LIFT and basis.is_straight:
            return f"The lift view needs degree 2 or more: at {scene.terms} the boundary is flat."
        return None


def _switch(is_on: bool, label: str, tip: str, is_rare: bool = False) -> bool:
    """A switch gets a box in the sidebar, is saved with the scene, and can be set by a lesson."""
    return field(default=is_on, metadata={"label": label, "tip": tip, "is_rare": is_rare})


@dataclass(frozen=True, eq=False)
class StepGuess:
    """A game of guessing the next step, which is hidden meanwhile."""

    dragged: Floats | None = None  # the weights of the line that the user has placed
    judged: Floats | None = None  # those that were guessed for the step just taken


@dataclass(frozen=True)
class ViewOptions:
    shading: Shading = Shading.PROBABILITY
    view: Perspective = Perspective.FLAT
    turn: float | None = None  # of a 3-D view, in degrees; None for the angle that suits it
    tilt: float = 26.0
    vectors: bool = _switch(
        True,
        "Tangent vectors",
        "A tangent along the boundary, and an arrow across it toward a class: the longer, the "
        "surer the model. In regression, the curve’s slope, which follows the pointer.",
    )
    optimum: bool = _switch(
        True, "Best fit (dashed)", "The optimum: the fit that descent is heading for."
    )
    trail: bool = _switch(
        True,
        "Earlier steps",
        "Where the model was before, ever fainter. A step that went too far is red.",
    )
    pulls: bool = _switch(
        True,
        "Pulls and the next step",
        "While paused: how hard each point pulls, and where the next step will put the model.",
    )
    mistakes: bool = _switch(True, "Mistakes", "Ring the points that are given the wrong class.")
    residuals: bool = _switch(
        True, "Errors (residuals)", "A line from each training point to its prediction."
    )
    squares: bool = _switch(
        False,
        "Errors as squares",
        "Each residual as a square. Their total area is what descent makes small.",
    )
    boundaries: bool = _switch(
        True, "Decision boundaries", "Where the predicted class changes.", True
    )
    contours: bool = _switch(False, "Probability contours", "Lines of equal probability.", True)
    truth: bool = _switch(
        False,
        "True function",
        "The noise-free curve that the example was drawn from, in green.",
        True,
    )
    band: bool = _switch(
        False,
        "Confidence band",
        "At any one place, it holds the true value with 95 % confidence.",
        True,
    )
    prediction_band: bool = _switch(
        False, "Prediction band", "Where a new point will fall, 95 times in 100.", True
    )
    fan: bool = _switch(
        False,
        "Fits to other samples",
        "The best fit to fresh samples of an example, or else to bootstrap samples of the points.",
        True,
    )
    without_point: bool = _switch(
        False,
        "Fit without a point",
        "The most influential one, or the one that you click in the Leverage panel.",
        True,
    )
    bumps: bool = _switch(
        True,
        "Weighted bumps",
        "Each bump times its weight. With the bias they add up to the curve.",
    )
    terms: bool = _switch(
        False, "Weighted terms", "Each term times its weight. They add up to the curve.", True
    )
    margins: bool = _switch(
        True, "Margins", "Where z = ±1, and the support vectors: the points on or inside them."
    )
    ties: bool = _switch(
        False, "Whole tie lines", "All of each line on which two classes’ logits are equal.", True
    )
    normals: bool = _switch(
        True, "Arrows on the boundaries", "Across each one, toward the class that gains.", True
    )
    weight_arrows: bool = _switch(
        False,
        "Each class’s weights",
        "An arrow for the way in which its score rises fastest.",
        True,
    )
    hulls: bool = _switch(
        False,
        "Outline of each class",
        "The tightest band round it. No straight line divides two whose outlines meet.",
        True,
    )
    snap: bool = _switch(False, "Snap to grid", "Place and move points at round numbers.", True)
    point: int = 0  # the one that the fit is drawn without, from 1; 0 for the most influential
    folds: int = 0  # of cross-validation; −1 for one a point
    fold: int = 0  # the one that is drawn left out, from 1
    page_veil: Veil = Veil.NOTHING
    hides_model: bool = False
    step_guess: StepGuess | None = None
    is_users_turn: bool = False  # to place the line by hand
    grips: tuple[tuple[float, float], ...] = ()  # where its two knobs were last dropped
    tool: Tool = Tool.POINT
    brush_radius: int = 32  # pixels
    point_class: int = 0
    labels: int = 1
    value: float = 0.5
    probe: tuple[float, float] | None = None  # a marked place, at which the model is read out

    @property
    def saved(self) -> dict[str, bool | float | str]:
        keys = ("shading", "view", "turn", "tilt", *SWITCHES, *COUNTS)
        return {key: value for key in keys if (value := getattr(self, key)) is not None}

    @property
    def is_guessing(self) -> bool:
        return self.step_guess is not None

    @property
    def dragged_guess(self) -> Floats | None:
        return self.step_guess.dragged if self.step_guess else None

    @property
    def veil(self) -> Veil:
        if self.hides_model:
            return Veil.MODEL
        return Veil.RESULTS if self.is_guessing else self.page_veil

    def view_of(self, scene: Scene) -> Perspective:
        """Flat while the chosen view does not apply."""
        return Perspective.FLAT if self.view.why_not(scene) else self.view


COUNTS = ("point", "folds", "fold")
SWITCHES = {each.name: each.metadata for each in fields(ViewOptions) if each.metadata}
