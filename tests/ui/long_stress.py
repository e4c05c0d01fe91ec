"""The slow stress tests. They run only when this file is named, as it is in `.ci/run`."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from playground.lessons.course import NAMES, built_in
from playground.model.tasks import Task
from playground.scene.examples import EXAMPLES, example_scene
from playground.scene.scene import view_around
from playground.training.fit import fit
from tests.scenes import described, with_points
from tests.ui.labels import check_labels
from tests.ui.monkey import ROUND, Monkey
from tests.ui.moves import every_panel, paint_every_panel
from tests.ui.watchdog import Watchdog


@pytest.mark.parametrize("seed", [1, 2])
def test_more_monkeys_find_no_fault(launch, tmp_path, seed):
    Monkey(seed, tmp_path).play(ROUND)


@pytest.mark.parametrize("example", EXAMPLES)
@pytest.mark.parametrize("inputs", ["1", "2"])
def test_every_panel_paints_on_every_example(launch, example, inputs):
    paint_every_panel(launch, example, inputs)


def has_got_far(frame):
    return not frame.busy or any(each.step > 300 for each in frame.progresses)


@pytest.mark.parametrize("name", NAMES)
def test_no_label_covers_a_point_or_a_label_on_any_lesson_page(launch, name):
    app, lesson = launch(), built_in(name)
    for number, page in enumerate(lesson.pages):
        app.window.lesson_player.open(lesson, number)
        check_labels(app)
        if page.has_action:
            app.window.lesson_player.forward()
            app.session.playback.set_speed(np.inf)
            app.wait_until(lambda: has_got_far(app.frame))
            app.session.playback.pause()
            check_labels(app)


@pytest.mark.parametrize("seed", range(2))  # a hundred each, so that two cores can share them
def test_200_windows_close_in_mid_run_and_leave_nothing(tmp_path, seed):
    command = [sys.executable, "-m", "tests.ui.cycles", "100", tmp_path, str(seed)]
    result = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    complaints = [line for line in result.stderr.splitlines() if "This plugin" not in line]
    assert (result.returncode, complaints, result.stdout) == (0, [], "0 widgets are left\n")


@pytest.mark.parametrize("name", ["sine", "moons", "blobs"])
@pytest.mark.parametrize(("size", "offset"), [(1e-9, 0), (1e12, 0), (1e3, 1e12)])
def test_tiny_and_huge_coordinates_give_the_same_fit(launch, name, size, offset):
    usual = example_scene(name, 40)
    places = usual.points.coordinates * size + offset
    scene = replace(
        described(with_points(usual, places), frame=((offset - size, offset + size),) * 2),
        view=view_around(places, equal_axes=False),
        sample=None,
    )
    app = launch(scene)
    with Watchdog(app.window) as watchdog:
        app.press("solveButton")
        unit = size if scene.settings.task is Task.REGRESSION else 1
        assert app.rest().training.value / unit == pytest.approx(
            fit(usual).training.value, rel=1e-4
        )
        for _ in every_panel(app, app.coordinates[0]):
            watchdog.check(catch_up=True)
        app.click(places.mean(axis=0))
        np.testing.assert_allclose(app.coordinates[-1], places.mean(axis=0), 0, size / 100)
