import errno
import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playground.files.scene_file import Saved, decode, encode, save_scene
from playground.limits import InputError
from playground.live.trainer import Trainer
from playground.model.tasks import Task
from playground.scene import edits, point_edits
from playground.scene.examples import EXAMPLES, example_scene
from playground.scene.scene import Scene
from playground.training.fit import fit
from playground.training.problem import NothingToLearn
from playground.training.status import Status
from tests.scenes import described, forecast

VERSION_1 = Path(__file__).with_name("scenes-v1")
SAMPLES = Path(__file__).parents[2] / "assets" / "samples"
HAND_IN = SAMPLES / "student.handin"


@st.composite
def scenes(draw):
    scene = example_scene(
        draw(st.sampled_from(list(EXAMPLES))),
        draw(st.integers(1, 20)),
        seed=draw(st.integers(0, 2**40)),
    )
    number = st.floats(-1e6, 1e6)
    scene = point_edits.add_points(scene, [(draw(number), draw(number))] * draw(st.integers(1, 2)))
    scene = edits.change_settings(
        scene,
        task=draw(st.sampled_from(Task)),
        degree=draw(st.integers(0, 4)),
        lam=draw(st.floats(0, 10)),
        alpha=draw(st.none() | st.floats(1e-9, 1e9)),
        optimizer=draw(st.sampled_from(["gd", "sgd", "momentum"])),
        holdout=draw(st.floats(0, 0.9)),
    )
    scene = described(scene, classes=(draw(st.text()), *scene.class_names[1:]))
    return replace(scene, title=draw(st.text()))


@given(scenes(), st.integers(0, 6))
def test_a_scene_comes_back_exactly_and_goes_on_as_if_never_saved(scene, steps):
    try:
        first = fit(scene, steps)
    except NothingToLearn:
        assert decode("s", encode(Saved(scene))).scene == scene
        return
    scene = edits.start_from(scene, first.model.weights, first.problem.classes)
    saved = decode("s", encode(Saved(scene, [fit(scene, steps).checkpoint])))
    assert saved.scene == scene
    resumed, unbroken = fit(saved.scene, 3, saved.checkpoint), fit(scene, steps + 3)
    assert np.array_equal(resumed.model.weights, unbroken.model.weights)


def test_an_empty_scene_and_a_diverged_one():
    assert decode("s", encode(Saved(Scene()))).scene == Scene()
    diverged = fit(forecast(alpha=9), 99)
    saved, trainer = (
        decode("s", encode(Saved(forecast(alpha=9), [diverged.checkpoint]))),
        Trainer(),
    )
    trainer.set_scene(saved.scene)
    trainer.resume(saved.checkpoints)
    frame = trainer.frame()
    assert (frame.status, frame.progress.step, frame.progress.cost) == (
        Status.DIVERGED,
        diverged.steps,
        diverged.cost,
    )
    trainer.reset()
    assert trainer.frame().progress.cost == 217.625


@pytest.mark.parametrize(
    ("task", "points", "cost"),
    [
        ("regression", 7, 118921.22108596431),
        ("binary", 7, 0.4404922192314138),
        ("multiclass", 78, 0.1808798128547548),
        ("multilabel", 70, 0.4974063153357714),
    ],
)
def test_version_1_files_open_for_ever(fit_json, task, points, cost):
    """Never regenerate these files: they stand for what users have saved."""
    result = fit_json(VERSION_1 / f"{task}.playground", "--steps", "0")
    assert (result["task"], result["n"]) == (task, points)
    assert result["cost"] == pytest.approx(cost, rel=1e-9)


def test_a_version_1_scene_with_three_inputs_opens_with_its_columns(fit_json):
    path = VERSION_1 / "three-inputs.playground"
    assert fit_json(path, "--steps", "0")["rmse"] == pytest.approx(0.0744063255)
    assert fit_json(path, "--inputs", "c,a")["terms"] == ["1", "c", "a"]


@pytest.mark.parametrize(
    "path", sorted(set(SAMPLES.iterdir()) - {HAND_IN}), ids=lambda path: path.name
)
def test_the_samples_open(fit_json, path):
    assert fit_json(path)["skipped"] == 0


def test_a_hand_in_is_not_mistaken_for_a_table(refusal):
    assert "is a hand-in" in refusal("fit", HAND_IN)


def test_steps_on_a_saved_scene_continue_and_another_degree_restarts(fit_json, tmp_path):
    path = tmp_path / "run.playground"
    fit_json("--example", "moons", "--steps", "5", "--save", path)
    assert (
        fit_json(path, "--steps", "4")["weights"]
        == fit_json("--example", "moons", "--steps", "9")["weights"]
    )
    assert not np.any(fit_json(path, "--degree", "2", "--steps", "0")["weights"])


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1', '"version": 5', "newer release"),
        ('"linear-playground-scene"', '"other"', "not a Linear Playground scene"),
        ('"degree":2', '"degree":3', "weights needs 4 numbers"),
        ('"degree":2', '"degree":"two"', "settings.degree"),
        ('"momentum"', '"__import__"', "is not one of auto, gd"),
        ('"classes":[0,', '"classes":[7,', "class with no name"),
        ("}\n}", "", "truncated"),
    ],
)
def test_a_damaged_or_newer_file_is_refused_with_the_reason(table, refusal, old, new, cause):
    text = (VERSION_1 / "regression.playground").read_text(encoding="utf-8")
    assert old in text
    assert cause in refusal("fit", table(text.replace(old, new), "bad.playground"))


def slots(node):
    for key in node if isinstance(node, dict) else range(min(len(node), 2)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from slots(node[key])


JUNK = [
    None,
    True,
    -1,
    0,
    3,
    9,
    10**30,
    1e308,
    -1e-308,
    0.5,
    "",
    "x",
    "binary",
    "multilabel",
    [],
    [[]],
    [0],
    [9, 0],
    {},
]


@settings(max_examples=500)
@given(st.sampled_from(sorted(VERSION_1.iterdir())), st.integers(0, 999), st.sampled_from(JUNK))
def test_a_mutated_scene_trains_or_is_refused(path, slot, junk):
    document = json.loads(path.read_bytes())
    places = list(slots(document))
    node, key = places[slot % len(places)]
    node[key] = junk
    try:
        saved = decode("s", json.dumps(document).encode())
        result = fit(saved.scene, 2, saved.checkpoint)
    except InputError as refusal:
        assert str(refusal)
    else:
        assert np.isfinite(result.model.weights).all()


@pytest.fixture
def old_file(tmp_path):
    save_scene(tmp_path / "old.playground", Saved(forecast()))
    return tmp_path / "old.playground"


@pytest.mark.parametrize(("step", "code"), [("fsync", errno.ENOSPC), ("replace", errno.EACCES)])
def test_a_failed_save_says_why_and_leaves_the_old_file_whole(old_file, monkeypatch, step, code):
    def fail(*_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, step, fail)
    with pytest.raises(InputError, match=os.strerror(code)):
        save_scene(old_file, Saved(Scene()))
    assert decode("s", old_file.read_bytes()).scene == forecast()
    assert list(old_file.parent.iterdir()) == [old_file]


@pytest.mark.skipif(sys.platform != "linux", reason="needs RLIMIT_FSIZE")
def test_a_kill_in_mid_write_loses_nothing(old_file):
    """The kernel kills the process when the new file reaches 500 bytes."""
    script = (
        "import resource, signal, sys; from playground.cli import main;"
        "signal.signal(signal.SIGXFSZ, signal.SIG_DFL);"
        "resource.setrlimit(resource.RLIMIT_CORE, (0, 0));"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500));"
        "main(['fit', '--example', 'moons', '--save', sys.argv[1]])"
    )
    assert (
        subprocess.run(
            [sys.executable, "-B", "-c", script, old_file], capture_output=True
        ).returncode
        < 0
    )
    assert 500 in [path.stat().st_size for path in old_file.parent.iterdir()]
    assert decode("s", old_file.read_bytes()).scene == forecast()


def test_saving_refuses_a_folder_and_the_table_itself(table, refusal, tmp_path):
    path = table("x,y\n1,2\n2,4\n3,5\n")
    assert "replace the table" in refusal("fit", path, "--save", path)
    assert "not a file" in refusal("fit", path, "--save", tmp_path)
    assert "No such file" in refusal("fit", path, "--save", tmp_path / "no" / "s.playground")
