import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from playground.limits import InputError
from playground.model.tasks import Task
from playground.scene import edits, point_edits
from playground.scene.examples import EXAMPLES, example_scene
from playground.scene.scene import Scene
from playground.scene.sketch import Sketch
from playground.scene.splice import Splice
from playground.training.fit import fit
from tests.scenes import forecast

GENERATED = [name for name in EXAMPLES if name != "blank"]


@pytest.mark.parametrize("name", GENERATED)
def test_examples_follow_their_seed_size_and_noise(name):
    points = example_scene(name, 40, 0.1, seed=3).points
    assert points == example_scene(name, 40, 0.1, seed=3).points
    assert points != example_scene(name, 40, 0.1, seed=4).points
    assert np.array_equal(
        points.coordinates, example_scene(name, 90, 0.1, 3).points.coordinates[:40]
    )
    exact, noisy = (example_scene(name, 2000, noise) for noise in (0, 0.2))
    noise = noisy.points.coordinates[:, 1] - exact.points.coordinates[:, 1]
    if exact.is_surface:
        noise = noisy.points.values - exact.points.values
    assert np.std(noise) == pytest.approx(0.2, rel=0.05)


@pytest.mark.parametrize("name", GENERATED)
def test_the_suggested_settings_fit_the_example(name):
    scene = example_scene(name)
    score = fit(scene).training.value
    assert score < 0.15 if scene.settings.task is Task.REGRESSION else score > 0.9


def test_edits_leave_the_old_scene_and_the_frame_alone():
    scene = forecast()
    moved = point_edits.move_point(point_edits.add_points(scene, (90, 90)), 0, (-5, -5))
    assert scene == forecast()
    assert moved.ranges == scene.ranges
    assert moved.points.coordinates[[0, -1]].tolist() == [[-5, -5], [90, 90]]
    with pytest.raises(ValueError, match="read-only"):
        scene.points.coordinates[0] = 0


def test_limits():
    scene = Scene()
    for _ in range(7):
        scene = point_edits.add_class(scene)
    assert "".join(scene.class_names) == "ABCDEFGHIJ"
    with pytest.raises(InputError, match="10 classes"):
        point_edits.add_class(scene)
    with pytest.raises(InputError, match="200,000 points"):
        point_edits.add_points(scene, np.zeros((200_001, 2)))
    assert edits.change_settings(forecast(degree=15), task=Task.BINARY).settings.degree == 10


@pytest.mark.parametrize(("name", "complaint"), [(" ", "needs a name"), ("B", "already")])
def test_class_names_are_distinct_and_not_blank(name, complaint):
    with pytest.raises(InputError, match=complaint):
        point_edits.rename_class(Scene(), 0, name)


@given(*[st.lists(st.sampled_from([0, 1, np.nan]), max_size=8)] * 2)
def test_a_splice_leads_there_and_back(first, second):
    before, after = (Sketch.at(np.zeros((len(each), 2)), each).table for each in (first, second))
    splice = Splice.between(before, after)
    assert before.with_arrays(splice.applied_to(before)) == after
    assert after.with_arrays(splice.reversed.applied_to(after)) == before


def test_a_splice_holds_only_what_changed():
    scene = example_scene("moons")
    edited = (
        point_edits.move_point(scene, 50, (0, 0)),
        point_edits.remove_point(scene, 50),
        point_edits.add_points(scene, (0, 0)),
    )
    splices = [Splice.between(scene.table, each.table) for each in edited]
    sizes = [(len(each.removed[0]), len(each.added[0])) for each in splices]
    assert sizes == [(1, 1), (1, 0), (0, 1)]
