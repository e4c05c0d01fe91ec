"""The Scene. Every edit makes a new one, which is what makes undo and threads simple."""

from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

import numpy as np

from playground.limits import MAX_CLASSES, MAX_TERMS, InputError, max_degree
from playground.model.arrays import Floats, Ints, Mask
from playground.model.basis import Basis
from playground.model.coding import Coding
from playground.notation import PLAIN
from playground.scene.dataset import Dataset
from playground.scene.framing import Framing
from playground.scene.framing import Range as Range
from playground.scene.points import Points
from playground.scene.setting import Invalidates
from playground.scene.settings import Scale, Settings

UNDRAWABLE = "The canvas shows one regression target at a time."
INTERCEPT = "1"  # as the name of a term
TARGET = -1  # as the vertical axis: the target, or for classes the prediction
_NO_POINTS = Points.none()


@dataclass(frozen=True)
class View:
    """The part of the plane that a scene opens on."""

    x: Range = (-1.15, 1.15)
    y: Range = (-1.15, 1.15)
    equal_axes: bool = True


@dataclass(frozen=True)
class Sample:
    """Which generated example a scene began as."""

    example: str
    size: int
    noise: float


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
    points: Points = field(default_factory=Points.none)
    settings: Settings = field(default_factory=Settings)
    class_names: tuple[str, ...] = ("A", "B", "C")
    column_names: tuple[str, ...] = ()  # of the coordinates; none on a blank canvas
    date_origins: tuple[str, ...] = ()  # for a coordinate that counts days, its day 0 in ISO form
    levels: tuple[tuple[str, ...], ...] = ()  # for a coordinate that is a category, their names
    value_names: tuple[str, ...] = ()
    frame: tuple[Range, ...] = ((-1.0, 1.0), (-1.0, 1.0))  # each coordinate's range, for scaling
    framing: Framing | None = (
        None  # if that is from the points, so that it leaves out held-out ones
    )
    value_range: Range = (-1.0, 1.0)  # the ends of the colour scale for values
    start: Start | None = None
    guess: int = 0  # which wrong guess a model with no start begins from, from 1; 0 for zero
    view: View = View()
    axes: tuple[int, int] = (
        0,
        1,
    )  # the coordinates that are shown; each may or may not be an input
    held: tuple[float, ...] = ()  # where each coordinate is held while it is on no axis
    dataset: Dataset | None = None  # the table that the points are from, with all its columns
    seed: int = 0
    title: str = ""
    sample: Sample | None = None
    pinned: tuple[Pin, ...] = ()
    place: int = 0  # how many of the pinned models stand before the current one
    # Edits keep it, and a scene that is built afresh, from a file or an example, has its own.
    data_token: object = field(default_factory=object, compare=False, repr=False)

    @property
    def models(self) -> tuple["Scene", ...]:
        """A scene for each model, in order. The current model's is this one."""
        return (*self._pinned_scenes[: self.place], self, *self._pinned_scenes[self.place :])

    @cached_property
    def _pinned_scenes(self) -> list["Scene"]:
        alone = replace(self, pinned=(), place=0)
        return [replace(alone, settings=pin.settings, start=pin.start) for pin in self.pinned]

    @cached_property
    def without_points(self) -> "Scene":
        return replace(self, points=_NO_POINTS)

    @property
    def input_columns(self) -> list[int]:
        """The coordinates that the model reads."""
        return list(range(self.settings.inputs))

    def levels_of(self, coordinate: int) -> tuple[str, ...]:
        return self.levels[coordinate] if 0 <= coordinate < len(self.levels) else ()

    def origin_of(self, coordinate: int) -> str:
        return self.date_origins[coordinate] if 0 <= coordinate < len(self.date_origins) else ""

    @property
    def held_inputs(self) -> tuple[float, ...]:
        return (self.held or tuple(low for low, _ in self.frame))[: self.settings.inputs]

    @property
    def hidden_inputs(self) -> list[int]:
        return [column for column in self.input_columns if column not in self.axes]

    @property
    def lined_input(self) -> int | None:
        """The category for each of whose levels a curve is drawn."""
        few = (n for n in self.hidden_inputs if 0 < len(self.levels_of(n)) <= MAX_CLASSES)
        return next(few, None) if self.axes[1] == TARGET else None

    def dealt(self, seed: int) -> "Scene":
        """With other points held out."""
        points = self.points.dealt(seed)
        framing = Framing.of(points) if self.framing and len(points) else None
        return replace(self, seed=seed, points=points, framing=framing)

    def with_axes(self, across: int, up: int) -> "Scene":
        turned = replace(self, axes=(across, up))
        return replace(turned, view=turned.view_of_points(equal_axes=False))

    def with_usual_axes(self) -> "Scene":
        """Numbers come before categories."""
        numbers = [n for n in self.input_columns if not self.levels_of(n)] or [0]
        axes = (*numbers, TARGET)[:2] if self.settings.inputs > 1 else (0, 1)
        return self.held_at_means().with_axes(*axes)

    def held_at_means(self) -> "Scene":
        """A category is held at its commonest level."""
        held = (
            float(np.bincount(x.astype(int)).argmax() if self.levels_of(n) else x.mean())
            for n, x in enumerate(self.points.coordinates.T)
        )
        return replace(self, held=tuple(held)) if len(self.points) else self

    def view_of_points(self, equal_axes: bool) -> View:
        view, counts = (
            view_around(self.places, equal_axes),
            map(len, map(self.levels_of, self.axes)),
        )
        x, y = ((-0.5, n - 0.5) if n else r for n, r in zip(counts, (view.x, view.y), strict=True))
        return View(x, y, view.equal_axes)

    @property
    def inputs_on_axes(self) -> tuple[int | None, ...]:
        inputs = self.input_columns
        return tuple(inputs.index(axis) if axis in inputs else None for axis in self.axes)

    @cached_property
    def places(self) -> Floats:
        """The coordinates that are shown, a row per point."""
        if self.axes[1] == TARGET:
            return np.column_stack([self.points.coordinates[:, self.axes[0]], self.points.values])
        return self.points.coordinates.take(self.axes, axis=1)

    @property
    def _coding(self) -> Coding:
        levels = tuple(len(self.levels_of(column)) for column in self.input_columns)
        return Coding(levels, has_intercept=INTERCEPT not in self.settings.drop)

    @cached_property
    def basis(self) -> Basis:
        settings, frame = self.settings, self.frame
        if settings.scale is Scale.NONE:
            frame = ((-1.0, 1.0),) * settings.inputs
        elif self.framing:
            frame = self.framing.frame_at(settings.holdout) or frame
        names = self.all_terms if settings.drop else []
        dropped = tuple(term for term, name in enumerate(names) if name in settings.drop)
        return _basis(settings.basis_on(self._coding), frame, dropped)

    @property
    def all_terms(self) -> list[str]:
        """By name, those that are dropped included; none if they are over the limit."""
        return _names(self.settings.basis_on(self._coding), tuple(self.variable_names))

    @property
    def max_degree(self) -> int:
        whole, degrees = self.settings.basis_on(self._coding), max_degree(self.settings.inputs)
        fits = (n for n in range(degrees, 0, -1) if replace(whole, degree=n).full_size <= MAX_TERMS)
        return next(fits, 0)

    def require_room(self) -> None:
        """For its inputs, at least at degree 1."""
        if not self.max_degree:
            raise InputError(replace(self, settings=self.settings.changed(degree=1)).too_many_terms)

    @property
    def too_many_terms(self) -> str:
        terms = f"{self.settings.inputs} inputs at {self.basis} make {self.basis.full_size:,} terms"
        count, name = max(zip(self._coding.levels, self.input_names, strict=True))
        return (
            f"{terms}{f', as “{name}” has {count} levels' * (count > 2)}; the limit is {MAX_TERMS}."
        )

    @cached_property
    def is_held_at_means(self) -> bool:
        """Within a hundredth of their ranges, as adding a point moves the mean a little."""
        numbers = [n for n in self.hidden_inputs if not self.levels_of(n)]
        offsets = self.points.coordinates.sum(axis=0) / max(len(self.points), 1) - self.held
        return all(abs(offsets[n]) <= np.ptp(self.frame[n]) / 100 for n in numbers)

    def signature(self, what: Invalidates) -> object:
        """Two scenes that agree on this can share their weights, their run or their optimum."""
        # The basis stands in for the scaling and the dropped terms, which may make no difference.
        values = self.settings.behind(what) | {"scale": self.basis, "drop": None}
        return (values, self.settings.loss) if what <= Invalidates.OPTIMUM else values

    @cached_property
    def shape(self) -> object:
        """Weights mean the same in two scenes that agree on this."""
        return self.signature(Invalidates.WEIGHTS)

    @property
    def held_out(self) -> Mask:
        return self.points.lots < self.settings.holdout

    @property
    def is_table(self) -> bool:
        """Whether its points came from a file's rows, rather than from clicks or an example."""
        return bool(self.column_names and self.title and len(self.points)) and not self.sample

    @property
    def is_drawable(self) -> bool:
        return self.points.values.shape[1] == 1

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
        one_target = self.points.values.shape[1] == 1
        return not self.settings.task.has_classes and self.inputs_on_axes[1] is None and one_target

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
        return self._coding.names(self.input_names, self.levels)

    @property
    def target_names(self) -> tuple[str, ...]:
        """Of regression's targets."""
        return (self.column_names[1:2] if self._has_height else self.value_names) or ("y",)

    @property
    def usable_classes(self) -> int:
        """How many of the first classes the task tells apart."""
        task = self.settings.task
        return len(self.class_names) if task.has_row_per_class else 2 * task.has_classes

    def class_counts(self) -> Ints:
        if self.settings.task.has_labels:
            return self.points.has_label(range(len(self.class_names))).sum(axis=1)
        return np.bincount(self.points.classes, minlength=len(self.class_names))

    def is_other_data_than(self, other: "Scene") -> bool:
        """Whether a different file or example was loaded, rather than this one edited."""
        return self.data_token is not other.data_token


@lru_cache(maxsize=32)
def _basis(whole: Basis, frame: tuple[Range, ...], dropped: tuple[int, ...]) -> Basis:
    return replace(whole, dropped=dropped).scaled_from(frame)


@lru_cache(maxsize=32)
def _names(whole: Basis, variables: tuple[str, ...]) -> list[str]:
    return whole.all_names(variables, PLAIN) if whole.full_size <= MAX_TERMS else []


def extent(values: Floats) -> Range:
    """From the least to the greatest, and never empty."""
    low, high = float(values.min()), float(values.max())
    margin = 0 if low < high else max(abs(low), 1)
    return low - margin, high + margin


def view_around(coordinates: Floats, equal_axes: bool) -> View:
    """A view of all these points with a margin, or the blank view when there are none."""
    if not len(coordinates):
        return View()

    def padded(values: Floats) -> Range:
        low, high = float(values.min()), float(values.max())
        margin = 0.08 * (high - low) or max(abs(low) / 10, 1.0)
        return low - margin, high + margin

    return View(padded(coordinates[:, 0]), padded(coordinates[:, 1]), equal_axes)
