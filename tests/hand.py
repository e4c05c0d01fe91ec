"""A seeded hand that clicks shapes over the whole canvas, as a student would."""

import numpy as np

from playground.model.tasks import Task
from playground.scene import edits, point_edits
from playground.scene.reach import with_reach
from playground.scene.scene import Scene

CURVES = ("line", "wave", "noise")
HALF_CANVAS = np.array([2.2, 1.12])  # what a blank canvas shows at 1280×720


def clicked(shape, task, seed, on=None, **settings):
    """The scene that the window has after those clicks, on a blank canvas or on another scene."""
    scene = on or edits.with_given_lambda(edits.change_settings(Scene(), task=task))
    scene = edits.for_watching(edits.change_settings(scene, **settings))
    for place, point_class in zip(*clicks(shape, task, seed), strict=True):
        paint = point_edits.Paint.of_class(point_class)
        scene = with_reach(point_edits.add_points(scene, place * HALF_CANVAS, paint), scene)
    return scene


def shapes_for(task):
    return CURVES if task is Task.REGRESSION else tuple(SHAPES)


def clicks(shape, task, seed):
    """Places as shares of the canvas from −1 to 1, and their classes, in the order of clicking."""
    random = np.random.default_rng([seed, len(shape)])
    if task is Task.REGRESSION:
        return _curve(shape, random), np.zeros(10, int)
    places, classes = SHAPES[shape](random, 2 if task is Task.BINARY else 3)
    order = np.argsort(classes, kind="stable")
    return np.clip(places, -0.97, 0.97)[order], classes[order]


def _curve(shape, random):
    x = np.linspace(-0.92, 0.92, 10) + random.uniform(-0.05, 0.05, 10)
    heights = {
        "line": random.choice([-1, 1]) * random.uniform(0.3, 0.7) * x,
        "wave": 0.6 * np.sin(random.uniform(3, 6) * x + random.uniform(0, 6)),
        "noise": random.uniform(-0.7, 0.7, 10),
    }
    return np.column_stack([x, heights[shape] + random.uniform(-0.15, 0.15, 10)])


def _spread(random):
    """One click in each cell of a coarse grid, since a hand avoids its earlier points."""
    across, up = np.meshgrid(np.linspace(-0.8, 0.8, 5), np.linspace(-0.72, 0.72, 4))
    return np.column_stack([across.ravel(), up.ravel()]) + random.uniform(-0.15, 0.15, (20, 2))


def _in_equal_shares(values, count):
    return values.argsort().argsort() * count // len(values)


def _sides(random, count):
    places, angle = _spread(random), random.uniform(0, 2 * np.pi)
    return places, _in_equal_shares(places @ [np.cos(angle), np.sin(angle)], count)


def _wave(random, count):
    places = _spread(random)
    wave = 0.4 * np.sin(4 * places[:, 0] + random.uniform(0, 6))
    return places, _in_equal_shares(places[:, 1] - wave, count)


def _noise(random, count):
    return _spread(random), random.permutation(20) % count


def _ring(random, count):
    """Five clicks in the middle, and a ring of ten around them for each further class. A ring
    is round on the screen, or as wide as the canvas."""
    height = random.uniform(0.6, 0.9) if count == 2 else 0.9
    size = height * np.array([random.choice([HALF_CANVAS[1] / HALF_CANVAS[0], 1]), 1])
    middle = random.uniform(-1, 1, 2) * (0.92 - size)
    classes = np.repeat(np.arange(count), [5, 10, 10][:count])
    turns = np.concatenate([np.arange(n) / n + random.random() for n in np.bincount(classes)])
    radii = np.array([0.25, 1] if count == 2 else [0.12, 0.58, 1])[classes]
    around = radii * random.uniform(0.9, 1.05, len(turns)) * np.exp(2j * np.pi * turns)
    return middle + size * np.column_stack([around.real, around.imag]), classes


def _clusters(random, count):
    around = 0.62 * np.exp(2j * np.pi * (np.arange(count) / count + random.random()))
    classes = np.repeat(np.arange(count), 5)
    middles = np.column_stack([around.real, around.imag])[classes]
    return middles + random.uniform(-0.3, 0.3, middles.shape), classes


SHAPES = {"sides": _sides, "wave": _wave, "ring": _ring, "clusters": _clusters, "noise": _noise}
