"""The axes that a table with many inputs opens on, and the points that lie off its slice."""

import numpy as np
import pytest
from sklearn import datasets

from playground.model.tasks import Task
from playground.scene.edits import change_settings
from playground.scene.scene import TARGET
from playground.scene.slices import are_off_slice, with_telling_axes
from tests.scenes import loaded, scene_from_arrays


def opened(x, y, task):
    return with_telling_axes(scene_from_arrays(x, y, task))


def test_iris_opens_on_its_petals():
    assert opened(*datasets.load_iris(return_X_y=True), Task.MULTICLASS).axes == (2, 3)


def test_diabetes_opens_on_body_mass_and_not_on_inputs_whose_large_weights_cancel():
    assert opened(*datasets.load_diabetes(return_X_y=True), Task.REGRESSION).axes == (2, TARGET)


def test_classes_open_where_each_has_a_region():
    """The first input sets one class far apart, and only the last tells the other two."""
    classes = np.arange(300) % 3
    x = np.random.default_rng(0).normal(size=(300, 3))
    x += np.array([[0, 0, -3], [0, 0, 3], [14, 12, 0]])[classes]
    assert 2 in opened(x, classes, Task.MULTICLASS).axes


def test_the_lines_are_for_the_category_that_matters():
    rows = (
        f"{n % 7},{'uv'[n % 2]},{'pq'[n % 3 % 2]},{n % 7 + 9 * (n % 3 % 2)}.5" for n in range(42)
    )
    scene = loaded("\n".join(["a,idle,kind,y", *rows]), inputs="all").scene
    assert scene.input_names[with_telling_axes(scene).lined_input] == "kind"


def test_digits_open_on_pixels_that_vary():
    x, y = datasets.load_digits(return_X_y=True)
    assert x[:, list(opened(x, y, Task.MULTICLASS).axes)].std(axis=0).min() > 3


@pytest.mark.parametrize("scale", [1e-30, 1, 1e30])
def test_units_make_no_difference(scale):
    x = np.random.default_rng(0).normal(size=(200, 5))
    y = x[:, 3] + 0.3 * x[:, 1]
    assert opened(x * (1, scale, 1, 1 / scale, 1), y, Task.REGRESSION).axes == (3, TARGET)


def test_a_curved_model_opens_on_the_input_that_it_bends_with():
    x = np.random.default_rng(0).normal(size=(200, 3))
    scene = scene_from_arrays(x, x[:, 2] ** 2 + 0.3 * x[:, 1], Task.REGRESSION)
    assert with_telling_axes(change_settings(scene, degree=2)).axes == (2, TARGET)


def test_two_inputs_keep_their_order():
    x = np.random.default_rng(0).normal(size=(50, 2))
    assert opened(x, x[:, 1], Task.REGRESSION).axes == (0, 1)


def test_points_of_another_level_or_far_from_the_held_number_are_off_the_slice():
    text = "a,b,c,kind,y\n0,0,5,u,p\n1,1,5,u,q\n2,0,5,v,p\n3,1,0,u,q\n4,0,10,u,p\n"
    scene = loaded(text, inputs="all", target=("y",)).scene
    assert are_off_slice(scene, np.arange(5)).tolist() == [False, False, True, True, True]
