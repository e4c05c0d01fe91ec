"""The Scene. Every edit makes a new one, which is what makes undo and threads simple."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from playground.model.arrays import Floats, Ints, Mask
from playground.model.scaling import Scaling
from playground.scene.points import Points
from playground.scene.settings import Scale, Settings, Task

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

    @property
    def models(self) -> tuple["Scene", ...]:
        """A scene for each model, in order. The current model's is this one."""
        return (*self._pinned_scenes[: self.place], self, *self._pinned_scenes[self.place :])

    @cached_property
    def _pinned_scenes(self) -> list["Scene"]:
        return [
            replace(self, settings=pin.settings, start=pin.start, pinned=(), place=0)
            for pin in self.pinned
        ]

    @cached_property
    def without_points(self) -> "Scene":
        return replace(self, points=_NO_POINTS)

    @property
    def scaling(self) -> Scaling:
        inputs = self.settings.inputs
        if self.settings.scale is Scale.NONE:
            return Scaling.identity(inputs)
        return Scaling.to_unit(self.frame[:inputs])

    @property
    def shape(self) -> tuple[Task, int, Scaling]:
        """Weights mean the same in two scenes that agree on this."""
        return self.settings.task, self.settings.degree, self.scaling

    @property
    def held_out(self) -> Mask:
        return self.points.lots < self.settings.holdout

    @property
    def is_drawable(self) -> bool:
        return self.points.coordinates.shape[1] == 2 and self.points.values.shape[1] == 1

    @property
    def is_surface(self) -> bool:
        """Whether the task is to predict each point's value from its place."""
        return self.settings.task is Task.REGRESSION and not self.is_curve

    @property
    def is_along_axis(self) -> bool:
        """Whether points are classified by their horizontal coordinate alone."""
        return self.settings.task is not Task.REGRESSION and self.settings.inputs == 1

    @property
    def is_curve(self) -> bool:
        """Whether the task is to predict the vertical coordinate from the horizontal one."""
        settings = self.settings
        one_target = self.points.values.shape[1] == 1
        return settings.task is Task.REGRESSION and settings.inputs == 1 and one_target

    @property
    def regression_targets(self) -> Floats:
        """A row per point."""
        return self.points.coordinates[:, 1:2] if self.is_curve else self.points.values

    @property
    def input_names(self) -> tuple[str, ...]:
        inputs = self.settings.inputs
        if self.column_names:
            return self.column_names[:inputs]
        return ("x",) if inputs == 1 else ("x1", "x2")

    @property
    def target_names(self) -> tuple[str, ...]:
        """Of regression's targets."""
        return (self.column_names[1:2] if self.is_curve else self.value_names) or ("y",)

    @property
    def usable_classes(self) -> int:
        """How many of the first classes the task tells apart."""
        by_task = {Task.REGRESSION: 0, Task.BINARY: 2}
        return by_task.get(self.settings.task, len(self.class_names))

    def class_counts(self) -> Ints:
        if self.settings.task is Task.MULTILABEL:
            return self.points.has_label(range(len(self.class_names))).sum(axis=1)
        return np.bincount(self.points.classes, minlength=len(self.class_names))

    def is_other_data_than(self, other: "Scene") -> bool:
        """Whether a different file or example was loaded, rather than this one edited."""
        return (self.title, self.frame, self.view) != (other.title, other.frame, other.view)


def view_around(coordinates: Floats, equal_axes: bool) -> View:
    """A view of all these points with a margin, or the blank view when there are none."""
    if not len(coordinates):
        return View()

    def padded(values: Floats) -> Range:
        low, high = float(values.min()), float(values.max())
        margin = 0.08 * (high - low) or max(abs(low) / 10, 1.0)
        return low - margin, high + margin

    return View(padded(coordinates[:, 0]), padded(coordinates[:, 1]), equal_axes)
