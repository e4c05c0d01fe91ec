import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog

from playground.geometry.cost_surface import costs_at, penalty_outline
from playground.geometry.feasible import half_planes, is_separable, overlap
from playground.geometry.loss_curves import along_loss_curve, loss_curve
from playground.geometry.planes import Slice
from playground.geometry.viewport import Viewport
from playground.model.losses import LOGISTIC, losses_for
from playground.model.tasks import Task
from playground.scene import edits
from playground.training.problems import build_problem
from tests.scenes import clouds, make_scene

VIEW = Viewport(-5, 5, -5, 5, 200, 200)
SCENES = {
    name: clouds(20, 2, binary_loss=name, threshold=0.4) for name in losses_for(Task.BINARY)
} | {task.value: clouds(20, 4, task=task) for task in Task if task is not Task.BINARY}


@pytest.mark.parametrize("name", SCENES)
@pytest.mark.parametrize("penalty", ["l2", "l1"])
def test_a_slice_is_the_cost_itself(name, penalty):
    scene = edits.change_settings(SCENES[name], lam=0.2, penalty=penalty, degree=2)
    objective, random = build_problem(scene).objective, np.random.default_rng(0)
    weights, positions = (
        random.normal(size=objective.zero_weights().shape),
        random.normal(size=(9, 2)),
    )
    for up in [(0, 2), (len(weights) - 1, 0)]:
        plane = Slice(objective, weights, (0, 1), up, VIEW)
        for penalized, cost in ((True, objective.cost), (False, objective.mean_loss)):
            expected = [cost(plane.weights_at(position)) for position in positions]
            np.testing.assert_allclose(costs_at(plane, positions, penalized), expected)


@pytest.mark.parametrize("name", SCENES)
def test_points_sit_on_the_loss_curve_at_their_own_loss(name):
    settings, objective = SCENES[name].settings, build_problem(SCENES[name]).objective
    z = np.random.default_rng(0).normal(size=objective.targets.shape)
    along = along_loss_curve(settings, z, objective.targets)
    loss = LOGISTIC if settings.task is Task.MULTICLASS else settings.loss
    heights = loss_curve(loss, settings.task, along.ravel()).reshape(along.shape)
    np.testing.assert_allclose(heights.sum(axis=0), objective.loss.per_point(z, objective.targets))


@pytest.mark.parametrize(("penalty", "order"), [("l2", 2), ("l1", 1)])
def test_the_outline_has_one_penalty_all_round(penalty, order):
    objective = build_problem(clouds(9, 2, penalty=penalty)).objective
    (outline,) = penalty_outline(
        Slice(objective, np.ones((1, 3)), (0, 1), (0, 2), VIEW), np.array([3, -4])
    )
    np.testing.assert_allclose(np.linalg.norm(outline, order, axis=1), 5 if order == 2 else 7)


def region(scene, weights, across, up):
    plane = Slice(build_problem(scene).objective, np.array([weights], float), across, up, VIEW)
    planes = half_planes(plane, 0)
    return planes, overlap(planes, VIEW.corners)


CORNERS = [(0, 0), (0, 1), (1, 0), (1, 1)]


def test_not_and_and():
    planes, _ = region(
        make_scene([(0, 0), (1, 0)], [1, 0], classification_inputs=1), [0, 0], (0, 1), (0, 0)
    )
    assert (planes.normals @ (-2, 1) + planes.offsets > 0).all()
    planes, triangle = region(make_scene(CORNERS, [0, 0, 0, 1]), [-1.5, 0, 0], (0, 1), (0, 2))
    assert planes.unaffected.tolist() == [True, False, False, False]
    assert sorted(map(tuple, triangle.round(9))) == [(0, 1.5), (1.5, 0), (1.5, 1.5)]


@pytest.mark.parametrize("bias", [-3, -0.1, 0, 0.1, 3])
def test_xor_has_no_region_at_any_bias(bias):
    assert not len(region(make_scene(CORNERS, [0, 1, 1, 0]), [bias, 0, 0], (0, 1), (0, 2))[1])


@given(st.integers(0, 9999), st.integers(3, 12), st.integers(1, 2))
def test_separable_agrees_with_a_linear_program(seed, points, degree):
    places = np.random.default_rng(seed).integers(-2, 3, (points, 2))
    objective = build_problem(make_scene(places, np.arange(points) % 2, degree=degree)).objective
    signed = (objective.design * (2 * objective.targets - 1)).T
    program = linprog(np.zeros(signed.shape[1]), -signed, -np.ones(points), bounds=(None, None))
    assert is_separable(objective, lambda: False) is program.success
