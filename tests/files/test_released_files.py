"""Files that the releases wrote. Never regenerate them: they stand for what users have saved.

Each expected number is what that release printed for the file.
"""

import json
from pathlib import Path

import numpy as np
import pytest

from playground.cli import main
from playground.files.scene_file import decode, encode
from playground.lessons.lesson import read_lesson
from playground.lessons.personal import for_student
from playground.lessons.writing import save_lesson
from playground.training.fit import fit

SCENES = Path(__file__).with_name("scenes-v2")
LESSONS = Path(__file__).parents[1] / "lessons" / "lessons-v2"
HAND_IN = Path(__file__).parents[1] / "lessons" / "handins-v1" / "homework.handin"

COSTS = {  # as saved, and three steps later
    "bumps": (6.064625374141364, 5.607576378886552),
    "categories": (0.47765419759977307, 0.4677312868346691),
    "compared": (1.0023799003303384, 0.9801358404112536),
    "held-out": (26.495114381730325, 14.786637641841308),
    "no-intercept": (4.048074651677748, 3.609887482753999),
    "no-intercept-products": (20.322524547284097, 7.694719321431214),
    "one-product": (7.27277777257958, 6.947265153868225),
}


@pytest.mark.parametrize("name", COSTS)
def test_a_version_2_scene_opens_where_it_was_and_goes_on_as_it_would(name, fit_json, tmp_path):
    path, again = SCENES / f"{name}.playground", tmp_path / "again.playground"
    fit_json(path, "--steps", 0, "--save", again)
    for scene in (path, again):
        costs = [fit_json(scene, "--steps", steps)["cost"] for steps in (0, 3)]
        assert costs == pytest.approx(COSTS[name], rel=1e-9)


def test_a_version_2_scene_keeps_its_columns_models_and_panels():
    held_out, compared = (
        decode(name, (SCENES / f"{name}.playground").read_bytes())
        for name in ("held-out", "compared")
    )
    names = [column.name for column in held_out.scene.table.columns]
    assert names == ["plot", "soil", "sown", "water", "shade", "height", "flowered"]
    assert [model.settings.degree for model in compared.scene.models] == [2, 1]
    assert [each.record.step for each in compared.checkpoints] == [5, 5]
    assert compared.arrangement.panels == ["confusion", "weights", "matrix"]


@pytest.mark.parametrize(
    ("page", "rmse"),
    [
        ("edited.lesson:1", 6.871416936800257),
        ("typed.lesson:1", 5.595471235453695),
        ("typed.lesson:2", 1.51161563176021),
    ],
)
def test_a_version_2_lesson_opens_with_the_same_model(page, rmse, fit_json):
    assert fit_json("--lesson", LESSONS / page, "--steps", 0)["rmse"] == pytest.approx(rmse)


def test_a_version_2_lesson_keeps_its_axes_and_its_scaling(fit_json, tmp_path):
    save_lesson(again := tmp_path / "again.lesson", read_lesson(LESSONS / "many.lesson"))
    for path in (LESSONS / "many.lesson", again):
        assert read_lesson(path).pages[0].opening.scene.axes == (0, 2)
        assert fit_json(path)["cost"] == pytest.approx(7.723459067097204)


def test_a_version_2_lesson_keeps_its_words():
    first, second = (page.script for page in read_lesson(LESSONS / "edited.lesson").pages)
    assert first.text == r"The penalty is $\frac{\lambda}{2}\|w\|^2$, and a seed costs \$2."
    assert (first.answer, first.notes) == ("Nearly.", "Take a vote first.")
    assert second.challenge.goal["score"].max == 3


def test_a_version_1_hand_in_gets_the_same_marks(capsys):
    assert main(["mark", str(HAND_IN), "--lesson", str(LESSONS / "edited.lesson")]) == 0
    heading, row = (line.split(",") for line in capsys.readouterr().out.splitlines())
    marks = dict(zip(heading, row, strict=True))
    names = ("edited:2", "learning-rate:5", "validation:3", "rain:3", "xor:3")
    assert [marks[name] for name in names] == ["1", "1", "1", "0", "1"]


SCENES_3, LESSONS_3 = SCENES.with_name("scenes-v3"), LESSONS.with_name("lessons-v3")
HAND_IN_2 = HAND_IN.parents[1] / "handins-v2" / "plots.handin"


def expected_in(folder):
    """What that release made of each file: its points, and each model's cost after seven steps."""
    cases = json.loads((folder / "expected.json").read_bytes())
    return [pytest.param(name, facts, id=name) for name, facts in cases.items()]


def assert_as_released(scene, facts):
    points, task = scene.points, scene.settings.task
    targets = points.classes if task.has_classes else scene.regression_targets[:, 0]
    np.testing.assert_allclose(points.labels if task.has_labels else targets, facts["targets"])
    np.testing.assert_allclose(points.coordinates[:, scene.input_columns], facts["inputs"])
    assert np.flatnonzero(scene.held_out).tolist() == facts["held_out"]
    assert list(scene.class_names if task.has_classes else ()) == facts["classes"]
    assert [fit(model, 7).cost for model in scene.models] == pytest.approx(facts["costs"], 1e-9)


@pytest.mark.parametrize(("name", "facts"), expected_in(SCENES_3))
def test_a_version_3_scene_has_the_same_points_and_run(name, facts):
    saved = decode(name, (SCENES_3 / f"{name}.playground").read_bytes())
    for each in (saved, decode(name, encode(saved))):
        assert_as_released(each.scene, facts)
        resumed = fit(each.scene, 3, each.checkpoint)
        assert resumed.cost == pytest.approx(facts["costs"][each.scene.current], rel=1e-9)


@pytest.mark.parametrize(("page", "facts"), expected_in(LESSONS_3))
def test_a_version_3_lesson_gives_each_student_the_same_points(page, facts, tmp_path):
    name, number, student = page.split(":")
    lesson = read_lesson(LESSONS_3 / f"{name}.lesson")
    save_lesson(again := tmp_path / "again.lesson", lesson)
    for each in (lesson, read_lesson(again)):
        assert_as_released(for_student(each, student).pages[int(number) - 1].opening.scene, facts)


def test_a_version_2_hand_in_gets_the_same_marks(capsys):
    assert main(["mark", str(HAND_IN_2), "--lesson", str(LESSONS_3 / "typed.lesson")]) == 0
    marks = capsys.readouterr().out.splitlines()[1]
    assert marks == "A student,plots.handin,ab123,6,,1,1,1,1,1,1,2,"
