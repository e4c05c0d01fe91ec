import numpy as np
import pytest

from playground.lessons.challenge import shortfall
from playground.lessons.course import NAMES, built_in
from playground.lessons.playing import frame_after
from playground.live.trainer import Trainer
from playground.scene.edits import change_settings, start_from
from playground.scene.point_edits import Paint, add_points, move_point


def weights(*row, classes=(0, 1)):
    return lambda scene: start_from(scene, np.array([row], dtype=float), classes)


def setting(**changes):
    return lambda scene: change_settings(scene, **changes)


def point(place, point_class):
    return lambda scene: add_points(scene, place, Paint.of_class(point_class))


# For each: how it is played, an answer that solves it, and a near miss.
ANSWERS = {
    "gradient-descent": ("none", weights(15.5, 2.1, classes=()), weights(13, 3, classes=())),
    "learning-rate": ("run", setting(alpha=1.2), setting(alpha=1.8)),
    "momentum": ("run", setting(momentum=0.75), setting(momentum=0.99)),
    "two-inputs": ("none", weights(0, -0.2, 0.6, classes=()), weights(0, 0.3, 0.7, classes=())),
    "validation": ("run", setting(degree=3), setting(degree=2)),
    "regularization": ("run", setting(lam=1e-4), setting(lam=0.1)),
    "half-spaces": ("none", weights(-0.2, 0.6, 0.8), weights(0.4, 0.6, 0.8)),
    "rain": ("none", setting(threshold=-1.75), setting(threshold=-4)),
    "logic-gates": ("none", weights(-3, 2, 2), weights(-1, 2, 2)),
    "xor": ("none", weights(-0.5, 1, 1, 0, -2, 0), weights(-0.5, 1, 1, 0, -1, 0)),
    "losses": ("run", point((6.5, 0), 1), point((6.5, 0), 0)),
    "regions": ("run", setting(degree=3), setting(degree=6)),
    "goodness-of-fit": ("none", weights(5.4, 2.6, classes=()), weights(5.4, 1, classes=())),
    "roc": ("none", setting(threshold=-3.1), setting(threshold=-2)),
}


def attempt(lesson, change, play):
    last = next(each for each in built_in(lesson).pages if each.script.challenge)
    frame = frame_after(change(last.opening.scene), play=play)
    return shortfall(last.script.challenge, last.opening.scene, frame)


def test_every_challenge_is_listed_here():
    with_one = [n for n in NAMES if any(each.script.challenge for each in built_in(n).pages)]
    assert with_one == list(ANSWERS)


@pytest.mark.parametrize("lesson", ANSWERS)
def test_unsolved_as_given_and_after_a_near_miss_and_solved_by_an_answer(lesson):
    play, answer, near_miss = ANSWERS[lesson]
    for any_play in ("none", "run", "solve"):
        assert attempt(lesson, lambda scene: scene, any_play)
    assert attempt(lesson, near_miss, play)
    assert attempt(lesson, answer, play) is None


@pytest.mark.parametrize(
    ("lesson", "cheat", "named"),
    [
        ("learning-rate", setting(optimizer="newton"), "optimizer"),
        ("learning-rate", weights(20.75, 2.85, classes=()), "starting weights"),
        ("validation", setting(holdout=0.2, degree=3), "holdout"),
        ("logic-gates", lambda scene: move_point(scene, 3, (-9, 9)), "points"),
        ("losses", lambda scene: move_point(scene, 0, (0.7, 0)), "points"),
    ],
)
def test_changing_something_else_does_not_count(lesson, cheat, named):
    assert named in attempt(lesson, cheat, "run")


def test_a_step_after_solve_is_not_convergence_by_descent():
    last, trainer = built_in("learning-rate").pages[-1], Trainer()
    trainer.set_scene(last.opening.scene)
    trainer.solve()
    trainer.frame()
    trainer.step_forward()
    assert "Solve" in shortfall(last.script.challenge, last.opening.scene, trainer.frame())
