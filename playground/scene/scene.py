"""The Scene. Every edit makes a new one, which is what makes undo and threads simple."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from playground.model.arrays import Floats, Ints, Mask
from playground.model.basis import Basis
from playground.model.scaling import Scaling
from playground.notation import PLAIN
from playground.scene.points import Points
from playground.scene.setting import Invalidates
from playground.scene.settings import Scale, Settings

Range = tuple[float, float]
UNDRAWABLE = "The canvas shows one or two inputs, and one regression target."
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
    value_names: tuple[str, ...] = ()
    frame: tuple[Range, ...] = ((-1.0, 1.0), (-1.0, 1.0))  # what scaling maps to [−1, 1]
    value_range: Range = (-1.0, 1.0)  # the ends of the colour scale for values
    start: Start | None = None
    view: View = View()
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

    @property
    def axes(self) -> tuple[int, int]:
        """The coordinates that the canvas shows. Either may or may not be an input."""
        return 0, 1

    @property
    def inputs_on_axes(self) -> tuple[int | None, ...]:
        inputs = self.input_columns
        return tuple(inputs.index(axis) if axis in inputs else None for axis in self.axes)

    @cached_property
    def places(self) -> Floats:
        """The coordinates that are shown, a row per point."""
        return self.points.coordinates.take(self.axes, axis=1)

    @cached_property
    def basis(self) -> Basis:
        if self.settings.scale is Scale.NONE:
            return self.settings.basis_on(Scaling.identity(self.settings.inputs))
        return self.settings.basis_on(Scaling.to_unit([self.frame[c] for c in self.input_columns]))

    def signature(self, what: Invalidates) -> object:
        """Two scenes that agree on this can share their weights, their run or their optimum."""
        # The basis stands in for the choice of scaling, which on [−1, 1] makes no difference.
        values = self.settings.behind(what) | {"scale": self.basis}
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
        return self.points.coordinates.shape[1] == 2 and self.points.values.shape[1] == 1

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
        return not self.settings.task.has_classes and self.settings.inputs == 1 and one_target

    @property
    def regression_targets(self) -> Floats:
        """A row per point."""
        return self.points.coordinates[:, 1:2] if self.is_curve else self.points.values

    @property
    def input_names(self) -> tuple[str, ...]:
        if self.column_names:
            return tuple(self.column_names[column] for column in self.input_columns)
        return tuple(PLAIN.variables("x", self.settings.inputs))

    @property
    def target_names(self) -> tuple[str, ...]:
        """Of regression's targets."""
        return (self.column_names[1:2] if self.is_curve else self.value_names) or ("y",)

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
