"""The Scene. Every edit makes a new one, which is what makes undo and threads simple."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from playground.formula.tokens import quoted
from playground.limits import MAX_CLASSES, InputError
from playground.model.arrays import Floats, Ints, Mask
from playground.model.basis import Basis
from playground.model.coding import Level
from playground.model.expressions import Comparison, Expression, Input
from playground.model.polynomial import Polynomial
from playground.model.scaling import Range as Range
from playground.notation import PLAIN
from playground.scene.column import Kind
from playground.scene.dataset import Dataset
from playground.scene.days import date_text
from playground.scene.describing import resplit
from playground.scene.points import Points
from playground.scene.setting import Invalidates
from playground.scene.settings import Scale, Settings
from playground.scene.sketch import Sketch
from playground.scene.span import UNIT, Span, never_empty
from playground.scene.table import Table
from playground.scene.terms import Terms, scaled, shared
from playground.scene.writing import TARGET as TARGET

UNDRAWABLE = "The canvas shows one regression target at a time."
NO_LINES = -1  # as the input that has a line for each level


@dataclass(frozen=True)
class View:
    """The part of the plane that a scene opens on."""

    x: Range = (-1.15, 1.15)
    y: Range = (-1.15, 1.15)
    equal_axes: bool = True

    def shifted(self, across: float, up: float) -> "View":
        (left, right), (bottom, top) = self.x, self.y
        return replace(self, x=(left + across, right + across), y=(bottom + up, top + up))


@dataclass(frozen=True)
class Sample:
    """Which generated example a scene began as."""

    example: str
    size: int
    noise: float
    is_steady: bool = False  # whether its points are the same in every release, as a student's are


@dataclass(frozen=True)
class Start:
    """Starting weights that are not zero, as trained: a row per output, the bias first."""

    weights: tuple[tuple[float, ...], ...]
    classes: tuple[int, ...]  # those that had points when the weights were set

    @classmethod
    def of(cls, weights: Floats, classes: tuple[int, ...]) -> "Start":
        return cls(tuple(map(tuple, weights.tolist())), classes)


@dataclass(frozen=True)
class Pin:
    """A model that is kept beside the current one, on the same points."""

    settings: Settings
    start: Start | None = None


@dataclass(frozen=True)
class Scene:
    data: Dataset = field(default_factory=Sketch.at)
    settings: Settings = field(default_factory=Settings)
    start: Start | None = None
    guess: int = 0  # which wrong guess a model with no start begins from, from 1; 0 for zero
    view: View = View()
    axes: tuple[int, int] = (0, 1)  # the coordinates that are shown, which need not be inputs
    lines_by: int | None = None  # the category that the user chose to have a line for each level
    held: tuple[float, ...] = ()  # where each coordinate is held while it is on no axis
    seed: int = 0
    is_steady: bool = False  # whether folds and batches are the same under every NumPy
    title: str = ""
    sample: Sample | None = None
    pinned: tuple[Pin, ...] = ()
    current: int = 0  # which of its models the controls change
    # Edits keep it, and a scene that is built afresh, from a file or an example, has its own.
    data_token: object = field(default_factory=object, compare=False, repr=False)

    @property
    def table(self) -> Table:
        return self.data.table

    @property
    def points(self) -> Points:
        return self.data.points

    @cached_property
    def chosen(self) -> Dataset:
        """The columns that the current model reads. On a sketch its task decides that."""
        data, settings = self.data, self.settings
        return data.chosen_for(settings.task, settings.inputs) if isinstance(data, Sketch) else data

    @property
    def models(self) -> tuple["Scene", ...]:
        """A scene for each model, in order. The current model's is this one."""
        return (*self._pinned_scenes[: self.current], self, *self._pinned_scenes[self.current :])

    @cached_property
    def _pinned_scenes(self) -> list["Scene"]:
        return [
            replace(self, settings=pin.settings, start=pin.start, pinned=(), current=0)
            for pin in self.pinned
        ]

    @cached_property
    def without_points(self) -> "Scene":
        return replace(self, data=self.data.emptied)

    @property
    def input_columns(self) -> list[int]:
        """The coordinates that the model reads."""
        return list(range(self.settings.inputs))

    def levels_of(self, coordinate: int) -> tuple[str, ...]:
        return self.levels[coordinate] if 0 <= coordinate < len(self.levels) else ()

    @cached_property
    def levels(self) -> tuple[tuple[str, ...], ...]:
        """For each input that is a category, the names of its levels."""
        return tuple(each.level_names for each in self.data.inputs)

    def origin_of(self, coordinate: int) -> str:
        """For a coordinate that counts days, its day 0 in ISO form."""
        column = self.data.coordinates[coordinate]
        return date_text(column.origin) if coordinate >= 0 and column.kind is Kind.DATES else ""

    @property
    def class_names(self) -> tuple[str, ...]:
        return self.data.class_names

    @property
    def is_named(self) -> bool:
        """Whether the points are measurements with names of their own, and not just places."""
        return bool(self.table.columns[0].name)

    @cached_property
    def column_names(self) -> tuple[str, ...]:
        """The names of the coordinates. A blank canvas has none."""
        across, *others = (each.name for each in self.data.coordinates)
        return (across, *(self.target_names if self._has_height else others)) if across else ()

    @cached_property
    def ranges(self) -> tuple[Range, ...]:
        """Each coordinate's range."""
        return tuple(each.span.whole for each in self.data.coordinates)

    @property
    def takes_ranges_from_points(self) -> bool:
        return bool(self.data.coordinates[0].span.extremes)

    @property
    def value_range(self) -> Range:
        """The ends of the colour scale for values."""
        return UNIT if self.data.has_classes else never_empty(*self.data.targets[0].span.whole)

    @property
    def held_inputs(self) -> tuple[float, ...]:
        return (self.held or tuple(low for low, _ in self.ranges))[: self.settings.inputs]

    @property
    def hidden_inputs(self) -> list[int]:
        return [column for column in self.input_columns if column not in self.axes]

    @property
    def lining_choices(self) -> list[int]:
        """The categories that could have a curve for each level."""
        few = [n for n in self.hidden_inputs if 0 < len(self.levels_of(n)) <= MAX_CLASSES]
        return few if self.axes[1] == TARGET else []

    @property
    def lined_input(self) -> int | None:
        """The one that has."""
        choices = [] if self.lines_by == NO_LINES else self.lining_choices
        return self.lines_by if self.lines_by in choices else next(iter(choices), None)

    def resplit(self, seed: int, is_steady: bool = False, only_points: bool = False) -> "Scene":
        """The scene with other points held out."""
        return replace(self, seed=seed, data=resplit(self.data, seed, is_steady, only_points))

    def with_axes(self, across: int, up: int) -> "Scene":
        turned = replace(self, axes=(across, up))
        return replace(turned, view=turned.view_of_points(equal_axes=False))

    def with_usual_axes(self, prefers_plane: bool = False) -> "Scene":
        """Numbers come before categories. With many inputs, a target is shown against one."""
        numbers = [n for n in self.input_columns if not self.levels_of(n)] or [0]
        if self.settings.inputs > 2 and not (self.settings.task.has_classes or prefers_plane):
            numbers = numbers[:1] if self.is_drawable else numbers
        axes = (*numbers, TARGET)[:2] if self.settings.inputs > 1 else (0, 1)
        return self.held_at_means().with_axes(*axes)

    def held_at_means(self) -> "Scene":
        """A category is held at its commonest level."""
        if not len(self.points):
            return self
        x = self.points.coordinates
        held = x.mean(axis=0)
        for column in filter(self.levels_of, range(len(held))):
            held[column] = np.bincount(x[:, column].astype(int)).argmax()
        return replace(self, held=tuple(held.tolist()))

    def view_of_points(self, equal_axes: bool) -> View:
        view = _view_around(*self._shown_columns, equal_axes)
        counts = map(len, map(self.levels_of, self.axes))
        x, y = ((-0.5, n - 0.5) if n else r for n, r in zip(counts, (view.x, view.y), strict=True))
        return View(x, y, view.equal_axes)

    @property
    def inputs_on_axes(self) -> tuple[int | None, ...]:
        inputs = self.input_columns
        return tuple(inputs.index(axis) if axis in inputs else None for axis in self.axes)

    @cached_property
    def places(self) -> Floats:
        """The coordinates that are shown, a row per point."""
        return np.column_stack(self._shown_columns)

    @property
    def _shown_columns(self) -> tuple[Floats, Floats]:
        (across, up), x = self.axes, self.points.coordinates
        return x[:, across], self.points.values[:, 0] if up == TARGET else x[:, up]

    @cached_property
    def terms(self) -> Terms:
        settings, levels = self.settings, tuple(map(self.levels_of, self.input_columns))
        how = (settings.kind_of_basis, settings.degree, settings.drop, settings.formula)
        return shared(Terms(self.input_names, levels, *how))

    @cached_property
    def basis(self) -> Basis:
        basis, settings = self.terms.basis, self.settings
        if settings.scale is Scale.NONE:
            return basis
        lacks_terms = isinstance(basis, Polynomial) and basis.size < self.terms.offered.size
        ranges, spans = self.ranges_at(settings.holdout, lacks_terms), dict(self.data.spans)

        def range_of(variable: Expression) -> Range:
            if isinstance(variable, Input):
                low, high = ranges[variable.index]
                reach = 1 if basis.is_straight else self.data.inputs[variable.index].span.reach
                return reach * low, reach * high
            if isinstance(variable, Comparison | Level):
                return UNIT  # a 0/1 is never scaled
            text = variable.written([*map(quoted, self.input_names)], PLAIN)
            return spans.get(text, Span()).at(settings.holdout)

        return scaled(basis, tuple(map(range_of, basis.coding.variables)))

    def ranges_at(self, holdout: float, lacks_terms: bool = False) -> tuple[Range, ...]:
        """The ranges that the inputs are scaled from."""
        share = holdout if self.takes_ranges_from_points else 0
        for kept in self.data.kept_ranges:
            if kept.holdout == share and lacks_terms >= kept.for_fewer_terms:
                return kept.ranges
        return tuple(each.span.at(holdout) for each in self.data.inputs)

    @property
    def inputs_in_use(self) -> tuple[int, ...]:
        """A formula may leave some to the models that are pinned beside it."""
        return self.terms.formula.inputs if self.terms.formula else tuple(self.input_columns)

    def require_room(self) -> None:
        """Refuse inputs that make too many terms even at degree 1, or that the formula does not
        suit."""
        if self.settings.formula and not self.basis.size:
            raise InputError("This formula leaves no term.")
        if refusal := replace(self.terms, degree=1).why_too_many:
            raise InputError(refusal)

    @cached_property
    def is_held_at_means(self) -> bool:
        """Within a hundredth of their ranges, as adding a point moves the mean a little."""
        numbers = [n for n in self.hidden_inputs if not self.levels_of(n)]
        offsets = self.points.coordinates.sum(axis=0) / max(len(self.points), 1) - self.held
        return all(abs(offsets[n]) <= np.ptp(self.ranges[n]) / 100 for n in numbers)

    def signature(self, what: Invalidates) -> object:
        """Two scenes that agree on this can share their weights, their run or their optimum."""
        # The basis stands in for the scaling and the terms' names, which may make no difference.
        values = self.settings.behind(what) | {"scale": self.basis, "drop": None, "formula": None}
        return (values, self.settings.loss) if what <= Invalidates.OPTIMUM else values

    @cached_property
    def shape(self) -> object:
        """Weights mean the same in two scenes that agree on this."""
        return self.signature(Invalidates.WEIGHTS)

    @property
    def held_out(self) -> Mask:
        return self.points.split_keys < self.settings.holdout

    @property
    def is_drawable(self) -> bool:
        return self.settings.task.has_classes or len(self.data.targets) == 1

    @property
    def is_surface(self) -> bool:
        """Whether the task is to predict each point's value from its place."""
        return not (self.settings.task.has_classes or self.is_curve)

    @property
    def is_along_axis(self) -> bool:
        """Whether points are classified by their horizontal coordinate alone."""
        return self.settings.task.has_classes and self.inputs_on_axes[1] is None

    @property
    def is_curve(self) -> bool:
        """Whether the task is to predict the vertical coordinate from the horizontal one."""
        is_against_target = self.inputs_on_axes[1] is None and self.is_drawable
        return is_against_target and not self.settings.task.has_classes

    @property
    def regression_targets(self) -> Floats:
        """A row per point."""
        return self.points.coordinates[:, 1:2] if self._has_height else self.points.values

    @property
    def _has_height(self) -> bool:
        """Whether the target is the second coordinate."""
        return self.is_curve and self.settings.inputs == 1

    @property
    def input_names(self) -> tuple[str, ...]:
        if self.column_names:
            return tuple(self.column_names[column] for column in self.input_columns)
        return tuple(PLAIN.variables("x", self.settings.inputs))

    @property
    def variable_names(self) -> list[str]:
        return self.terms.variable_names(PLAIN)

    @property
    def target_names(self) -> tuple[str, ...]:
        """The names of regression's targets."""
        columns = self.data.coordinates[1:] if self._has_height else self.data.targets
        return tuple(each.name or "y" for each in columns)

    @property
    def usable_classes(self) -> int:
        """How many of the first classes the task tells apart."""
        task = self.settings.task
        if task.has_row_per_class:
            return len(self.class_names)
        return 2 if task.has_classes else 0

    def class_counts(self) -> Ints:
        if self.settings.task.has_labels:
            return self.points.has_label(range(len(self.class_names))).sum(axis=1)
        return np.bincount(self.points.classes, minlength=len(self.class_names))

    def is_other_data_than(self, other: "Scene") -> bool:
        """Whether a different file or example was loaded, rather than this one edited."""
        return self.data_token is not other.data_token


def view_around(coordinates: Floats, equal_axes: bool) -> View:
    """A view of all these points with a margin, or the blank view when there are none."""
    return _view_around(coordinates[:, 0], coordinates[:, 1], equal_axes)


def _view_around(x: Floats, y: Floats, equal_axes: bool) -> View:
    if not len(x):
        return View()

    def padded(values: Floats) -> Range:
        low, high = float(values.min()), float(values.max())
        margin = 0.08 * (high - low) or max(abs(low) / 10, 1.0)
        return low - margin, high + margin

    return View(padded(x), padded(y), equal_axes)
