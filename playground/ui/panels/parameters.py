"""Naming single weights, and choosing two of them as the axes of a plane."""

from functools import partial

import numpy as np
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from playground.files.scene_format import Controls
from playground.geometry.planes import Parameter, Slice
from playground.model.arrays import Floats
from playground.model.basis import Basis
from playground.notation import SCREEN, WORDS, number, subscript
from playground.scene.scene import Scene
from playground.training.frame import Progress
from playground.training.problem import Problem
from playground.ui.panels.chart import Chart
from playground.ui.panels.panel import Panel
from playground.ui.plotting.markers import draw_marker
from playground.ui.plotting.painting import point
from playground.ui.state.session import Session
from playground.ui.style.theme import THEME
from playground.ui.widgets.basic import DropDown

LARGEST_VIEW = 1e60


def parameter_name(problem: Problem, parameter: Parameter) -> str:
    """b, w₂, or with several outputs b₃ and w₃,₂."""
    row, term = parameter
    outputs, terms = problem.objective.zero_weights().shape
    marks = [subscript(problem.output_classes[row] + 1)] if outputs > 1 else []
    place = term + 1 - problem.basis.biases  # the bias is the 0th
    if place and terms - problem.basis.biases > 1:
        marks.append(subscript(place))
    return ("w" if place else "b") + ",".join(marks)


def term_names(problem: Problem) -> list[str]:
    return _as_trained(problem.basis)


def _as_trained(basis: Basis) -> list[str]:
    if basis.scaling.is_identity:
        return basis.term_names(basis.coding.symbols(SCREEN), SCREEN)
    return basis.term_names(SCREEN.variables("u", basis.scaling.variables), SCREEN)


def weight_names(scene: Scene) -> list[str]:
    """Each term by its columns' names if it has any, as u₇ would not say which column it is."""
    if not scene.table.is_sketch:
        return scene.basis.term_names(scene.terms.variable_names(WORDS), WORDS)
    return _as_trained(scene.basis)


def term_titles(scene: Scene) -> list[str]:
    """The terms' names that go with weights in the user's units."""
    basis = scene.basis
    if scene.column_names:
        terms = basis.term_names(scene.terms.variable_names(WORDS), WORDS)
    else:
        terms = basis.term_names(basis.coding.symbols(SCREEN), SCREEN)
    return ["bias b"] * basis.biases + terms[basis.biases :]


def parameters(problem: Problem) -> list[Parameter]:
    """Each output's weights, and then its bias."""
    outputs, terms = problem.objective.zero_weights().shape
    first = problem.basis.biases
    return [(row, (first + term) % terms) for row in range(outputs) for term in range(terms)]


class PlanePanel(Panel):
    """A plane through weight space, on which the current weights can be dragged."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.chart = Chart(picks=True)
        self.chart.view_box.setAspectLocked(True)  # so that circles are round and normals normal
        self.across: DropDown[Parameter] = DropDown(
            self.key + "Across", {}, partial(self._choose, 0)
        )
        self.up: DropDown[Parameter] = DropDown(self.key + "Up", {}, partial(self._choose, 1))
        for choice, side in ((self.across, "horizontal"), (self.up, "vertical")):
            choice.describe(f"Parameter on the {side} axis", f"The parameter on the {side} axis.")
        self.header = QWidget()  # the controls above the chart
        self._limit_choices()
        self._shape: object = None
        self._axes: tuple[Parameter, Parameter] | None = None
        self._needs_fit, self._is_blank = True, False
        self.chart.marked = lambda: self.current_place
        self.chart.picked.connect(self._move_weights)
        self.chart.dropped.connect(session.let_go)
        self.chart.refit_asked.connect(self.refit)

    @staticmethod
    def why_not(scene: Scene) -> str | None:
        if scene.basis.size == 1 and not scene.settings.task.has_row_per_class:
            return "This model has only one weight, and a plane needs two."
        return None

    @property
    def plane(self) -> Slice | None:
        progress = self.progress
        if progress is None or self._axes is None or _shape(progress) != self._shape:
            return None  # a resize may ask before the axes have followed a new model
        return Slice(progress.problem.objective, progress.now.weights, *self._axes, self.chart.view)

    @property
    def current_place(self) -> Floats | None:
        return self.plane.position if self.plane else None

    def spoken(self, place: Floats) -> str:
        across, up = self.across.currentText(), self.up.currentText()
        return f"{across} = {number(place[0])}, {up} = {number(place[1])}"

    def adopt_appearance(self, scale: float) -> None:
        self._limit_choices()
        super().adopt_appearance(scale)

    def apply_controls(self, controls: Controls) -> None:
        super().apply_controls(controls)
        self.chart.moved_by_user = False
        self.refit()

    def _limit_choices(self) -> None:
        for choice in (self.across, self.up):
            choice.setMaximumWidth(choice.fontMetrics().horizontalAdvance("w₁₀,₁₀") + 30)

    def follow_axes(self) -> None:
        """Offer the current model's parameters."""
        progress = self.progress
        if (progress is None) != self._is_blank:
            self._is_blank = progress is None
            self.header.setHidden(self._is_blank)
        if progress is None or _shape(progress) == self._shape:
            return
        problem = progress.problem
        available = parameters(problem)
        symbols = {each: parameter_name(problem, each) for each in available}
        for choice in (self.across, self.up):
            choice.set_choices(symbols)
            choice.key_of = symbols.__getitem__
        if len(available) < 2:
            self._axes = None
        elif self._axes and all(axis[1] and axis in available for axis in self._axes):
            self._set_axes(*self._axes)
        else:
            self._set_axes(*available[:2])
        self._shape = _shape(progress)

    def refit(self) -> None:
        self._needs_fit = True
        self.refresh()

    def keep_in_view(
        self, wanted: list[Floats], also: list[Floats], smallest_share: float = 1 / 30
    ) -> None:
        """Refit, around all of these, when one of those `wanted` has left the view."""
        view = self.chart.view
        lost = not view.contains(view.to_pixels(wanted), margin=-4).all()
        size = float(np.ptp([*wanted, *also], axis=0).max())
        dwarfed = 0 < size < smallest_share * (view.top - view.bottom)
        if (self._needs_fit or lost or dwarfed) and not self.chart.is_dragged:
            self._needs_fit = False
            corners = np.clip([*wanted, *also], -LARGEST_VIEW, LARGEST_VIEW)
            low, high = corners.min(axis=0), corners.max(axis=0)
            margin = max(0.3 * size, 1e-6 * np.abs(corners).max()) if size else 1.0
            self.chart.suggest_ranges(*zip(low - margin, high + margin, strict=True))

    def draw_current(self, painter: QPainter, position: Floats) -> None:
        pixel = self.chart.view.to_pixels(position)
        if self.chart.view.contains(pixel, 10):
            draw_marker(painter, point(pixel), 0, THEME.accent, 6)

    def _set_axes(self, across: Parameter, up: Parameter) -> None:
        self._axes, self._needs_fit, self.chart.moved_by_user = (across, up), True, False
        self.across.show_value(across)
        self.up.show_value(up)
        if self.progress:
            self.chart.titles = (
                parameter_title(self.progress, across),
                parameter_title(self.progress, up),
            )

    def _choose(self, side: int, chosen: Parameter) -> None:
        """Choosing what the other axis has swaps the two."""
        if self._axes:
            other = self._axes[side if chosen == self._axes[1 - side] else 1 - side]
            self._set_axes(*((other, chosen) if side else (chosen, other)))
            self.refresh()

    def _move_weights(self, pixel: Floats, drag: object) -> None:
        if self.progress and (plane := self.plane):
            weights = plane.weights_at(plane.view.to_data(pixel))
            self.session.set_weights(weights, self.progress.problem, drag)


def _shape(progress: Progress) -> object:
    return progress.problem.shape, progress.scene.data_token


def parameter_title(progress: Progress, parameter: Parameter) -> str:
    name, problem = parameter_name(progress.problem, parameter), progress.problem
    basis = problem.basis
    plain = parameter[1] < basis.biases or (basis.is_linear and basis.scaling.is_identity)
    return name if plain else f"{name} (on {term_names(problem)[parameter[1]]})"
