"""A learning rate that the user sets shows in how long the run takes."""

from functools import partial
from itertools import count

import numpy as np
import pytest

from playground.live.timing import TICK
from playground.live.trainer import Trainer
from playground.model.tasks import Task
from playground.scene.edits import change_settings
from playground.training.notices import SKIP_AHEAD
from tests.hand import clicked


def playing(scene, share_of_auto, is_shown=True):
    trainer = Trainer(now=partial(next, count(0, 5e-5)))  # as if a step took 50 µs
    trainer.set_scene(scene)
    alpha = share_of_auto * trainer.frame().progress.alpha
    trainer.show_alpha(is_shown)
    trainer.set_scene(change_settings(scene, optimizer="gd", alpha=alpha))
    trainer.play()
    return trainer


@np.errstate(all="ignore")
def seconds_until(trainer, condition):
    for tick in range(10_000):
        trainer.advance(TICK, budget=0.004)
        if condition(trainer.frame()):
            return tick * TICK
    raise AssertionError


def has_settled(frame):
    return frame.progress.has_settled


@pytest.mark.parametrize(("shape", "task"), [("line", Task.REGRESSION), ("sides", Task.BINARY)])
def test_a_tenth_of_alpha_takes_ten_times_as_long(shape, task):
    scene, pause = clicked(shape, task, 1), 0.5
    good, tenth = (seconds_until(playing(scene, share), has_settled) - pause for share in (1, 0.1))
    assert 7 < tenth / good < 13


def test_too_small_an_alpha_is_named_with_its_time_and_can_be_skipped():
    scene = clicked("line", Task.REGRESSION, 1)
    assert not playing(scene, 1).frame().notices
    trainer = playing(scene, 0.1)
    (notice,) = trainer.frame().notices
    assert "too small" in notice.text and "about 45 seconds" in notice.text
    assert notice.remedy is SKIP_AHEAD
    assert 25 < seconds_until(playing(scene, 0.1), lambda frame: frame.is_finished) < 70
    trainer.skip_ahead()
    assert seconds_until(trainer, lambda frame: frame.is_finished) < 1
    assert not trainer.frame().notices


def test_a_lesson_s_own_alpha_keeps_the_usual_pace():
    trainer = playing(clicked("line", Task.REGRESSION, 1), 0.1, is_shown=False)
    assert not trainer.frame().notices and seconds_until(trainer, has_settled) < 7
