"""Generated examples. All lie in about [−1, 1]², where scaling changes nothing."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from playground.limits import InputError
from playground.model.arrays import Floats, Ints
from playground.model.steady_random import SteadyRandom
from playground.model.tasks import Task
from playground.scene.dataset import USUAL_CLASSES
from playground.scene.describing import resplit
from playground.scene.filling import VALUE
from playground.scene.scene import Range, Sample, Scene
from playground.scene.settings import Settings
from playground.scene.sketch import Sketch
from playground.scene.span import UNIT, Span
from playground.scene.split_keys import GOLDEN_STEP

STEADY_DECIMALS = 3

Shape = Callable[[Floats, Floats, Ints], tuple[Floats, Floats]]
"""Noise-free x and y, from each point's two random numbers in [0, 1) and its class."""


@dataclass(frozen=True)
class Example:
    title: str
    description: str
    shape: Shape
    suggested: Settings
    classes: int
    size: int
    noise: float  # the standard deviation of what is added
    traced: bool = False  # whether the noise-free points lie on curves that can be shown
    value: Callable[[Floats, Floats], Floats] | None = None  # from noise-free x and y
    labels: Callable[[Floats, Floats], Ints] | None = None
    value_range: Range = UNIT
    class_names: tuple[str, ...] = USUAL_CLASSES


def _line(along: Floats, across: Floats, classes: Ints) -> tuple[Floats, Floats]:
    x = 2 * along - 1
    return x, 0.7 * x + 0.15


def _sine(along: Floats, across: Floats, classes: Ints) -> tuple[Floats, Floats]:
    x = 2 * along - 1
    return x, -0.7 * np.sin(np.pi * x)


def _blobs(along: Floats, across: Floats, classes: Ints) -> tuple[Floats, Floats]:
    return np.array([-0.48, 0.48, 0.0])[classes], np.array([0.3, 0.4, -0.45])[classes]


def _clouds(along: Floats, across: Floats, classes: Ints) -> tuple[Floats, Floats]:
    side, up = 2 * classes - 1, 1.5 * along - 0.75
    return side * (0.25 + 0.75 * across) - 0.35 * up, up + 0.08 * side


def _moons(along: Floats, across: Floats, classes: Ints) -> tuple[Floats, Floats]:
    side = 1 - 2 * classes
    angle = np.pi * along
    return side * (0.6 * np.cos(angle) - 0.3), side * (0.7 * np.sin(angle) - 0.17)


def _circles(along: Floats, across: Floats, classes: Ints) -> tuple[Floats, Floats]:
    radius = np.array([0.8, 0.35])[classes]
    return radius * np.cos(2 * np.pi * along), radius * np.sin(2 * np.pi * along)


def _xor(along: Floats, across: Floats, classes: Ints) -> tuple[Floats, Floats]:
    x = 1.6 * along - 0.8
    x += 0.1 * np.sign(x)
    return x, np.sign(x) * (1 - 2 * classes) * (0.1 + 0.8 * across)


def _spiral(along: Floats, across: Floats, classes: Ints) -> tuple[Floats, Floats]:
    radius = 0.1 + 0.9 * along
    angle = 4.5 * along + 2 * np.pi * classes / 3
    return radius * np.cos(angle), radius * np.sin(angle)


def _square(along: Floats, across: Floats, classes: Ints) -> tuple[Floats, Floats]:
    return 2 * along - 1, 2 * across - 1


def _diagonal(along: Floats, across: Floats, classes: Ints) -> tuple[Floats, Floats]:
    return 1.8 * along - 0.9, 1.8 * along - 0.9 + 0.01 * (across - 0.5)


def _seasons(along: Floats, across: Floats, classes: Ints) -> tuple[Floats, Floats]:
    return np.array([0.2, -0.7, -0.25, 0.7])[classes] + 0.4 * (along - 0.5), 2 * across - 1


def _three_half_planes(x: Floats, y: Floats) -> Ints:
    return (x - 0.2 * y < -0.1) + 2 * (y > 0.15) + 4 * (x - 0.3 * y > 0.4)


_SURFACE = Settings(Task.REGRESSION, regression_inputs=2)

# fmt: off
EXAMPLES = {
    "line": Example(
        "Line", "a noisy straight line", _line, Settings(Task.REGRESSION),
        classes=1, size=20, noise=0.12, traced=True),
    "sine": Example(
        "Sine", "one period of a noisy sine", _sine, Settings(Task.REGRESSION, degree=3),
        classes=1, size=30, noise=0.12, traced=True),
    "plane": Example(
        "Plane", "a value that rises across the plane", _square, _SURFACE,
        classes=1, size=60, noise=0.1, value=lambda x, y: 0.6 * x + 0.35 * y),
    "collinear": Example(
        "Collinear", "a value from two inputs that are nearly equal", _diagonal, _SURFACE,
        classes=1, size=20, noise=0.1, value=lambda x, y: x + y, value_range=(-2.0, 2.0)),
    "clouds": Example(
        "Clouds", "two classes that overlap a little", _clouds, Settings(lam=0.003),
        classes=2, size=20, noise=0.25),
    "blobs": Example(
        "Blobs", "three overlapping clouds", _blobs, Settings(Task.MULTICLASS, lam=0.003),
        classes=3, size=78, noise=0.24),
    "moons": Example(
        "Moons", "two interlocking arcs", _moons, Settings(degree=3, lam=0.0003),
        classes=2, size=120, noise=0.1, traced=True),
    "circles": Example(
        "Circles", "a ring inside a ring", _circles, Settings(degree=2, lam=0.001),
        classes=2, size=120, noise=0.1, traced=True),
    "xor": Example(
        "XOR", "opposite quadrants share a class", _xor, Settings(degree=2, lam=0.001),
        classes=2, size=100, noise=0.08),
    "spiral": Example(
        "Spiral", "three arms winding outward", _spiral,
        Settings(Task.MULTICLASS, degree=5, lam=0.0001),
        classes=3, size=240, noise=0.04, traced=True),
    "weather": Example(
        "Weather", "four invented kinds of weather along one input", _seasons,
        Settings(Task.MULTICLASS, lam=0.0003, classification_inputs=1),
        classes=4, size=80, noise=0.08, class_names=("rain", "snow", "sleet", "hail")),
    "labels": Example(
        "Labels", "points with one label, several or none", _square,
        Settings(Task.MULTILABEL, lam=0.002),
        classes=1, size=70, noise=0.08, labels=_three_half_planes),
    "blank": Example(
        "Blank", "an empty canvas", _line, Settings(), classes=1, size=0, noise=0),
}
# fmt: on
USUAL_EXAMPLES = {
    Task.REGRESSION: "line",
    Task.BINARY: "clouds",
    Task.MULTICLASS: "blobs",
    Task.MULTILABEL: "labels",
}


def example_scene(
    name: str,
    size: int | None = None,
    noise: float | None = None,
    seed: int = 0,
    is_steady: bool = False,
) -> Scene:
    """An example, with the settings that suit it."""
    if name not in EXAMPLES:
        raise InputError(f"There is no example “{name}”. Choose from: {', '.join(EXAMPLES)}.")
    example = EXAMPLES[name]
    if not example.size:
        return Scene(seed=seed)
    size = example.size if size is None else size
    sample = Sample(name, size, example.noise if noise is None else noise, is_steady)
    data = sample_sketch(sample, seed).naming(example.class_names)
    data = data.described({VALUE: {"span": Span(example.value_range)}})
    return Scene(data, example.suggested, seed=seed, title=example.title, sample=sample)


def with_sample(scene: Scene, sample: Sample, seed: int) -> Scene:
    """The scene with these points in place of its own."""
    assert isinstance(scene.data, Sketch)
    return replace(scene, data=scene.data.with_rows_of(sample_sketch(sample, seed)), sample=sample)


def sample_sketch(sample: Sample, seed: int) -> Sketch:
    """The first points stay put as the size grows, and slide smoothly as the noise does."""
    example = EXAMPLES[sample.example]
    random = SteadyRandom(f"sample {seed}") if sample.is_steady else np.random.default_rng(seed)
    place_random, noise_random = random.spawn(2)
    rank, classes = np.divmod(np.arange(sample.size), example.classes)
    along = (place_random.random() + rank * GOLDEN_STEP) % 1
    x, y = example.shape(along, place_random.random(sample.size), classes)
    noise_x, noise_y = sample.noise * noise_random.standard_normal((sample.size, 2)).T
    labels = example.labels(x, y) if example.labels else np.nan
    values = example.value(x, y) + noise_y if example.value else np.full(sample.size, np.nan)
    has_classes = example.suggested.task.has_classes
    if not example.value:
        x, y = x + has_classes * noise_x, y + noise_y
    if sample.is_steady:
        x, y, values = (each.round(STEADY_DECIMALS) for each in (x, y, values))
    given = classes if has_classes and not example.labels else np.nan
    return resplit(
        Sketch.at(np.column_stack([x, y]), given, values, labels), seed, sample.is_steady
    )


def true_curves(scene: Scene) -> list[Floats]:
    """The curves that the scene's points were drawn from, if it began as such an example."""
    example = EXAMPLES[scene.sample.example] if scene.sample else None
    if example is None or not example.traced or scene.is_along_axis:
        return []
    along = np.linspace(0, 1, 120)
    classes = np.repeat(np.arange(example.classes)[:, None], len(along), axis=1)
    return [np.column_stack(example.shape(along, along, each)) for each in classes]


def is_as_generated(scene: Scene) -> bool:
    return (
        scene.sample is not None and scene.points == sample_sketch(scene.sample, scene.seed).points
    )
