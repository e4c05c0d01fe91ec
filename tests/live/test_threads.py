import threading
from queue import Queue

import pytest

from playground.live import timing
from playground.live.background import Background
from playground.live.mailbox import Mailbox
from playground.live.trainer import Trainer
from playground.live.worker import Worker
from playground.scene.point_edits import add_points
from playground.training.problem import Problem
from tests.scenes import forecast

PATIENCE_SECONDS = 60  # only a hang uses it up


@pytest.fixture
def worker():
    """Its mailbox, and a way to wait for a frame that meets a condition."""
    mailbox, frames = Mailbox(), Queue()
    started = Worker(mailbox, lambda: frames.put(mailbox.latest))

    def next_frame(wanted=lambda frame: frame.revision == mailbox.revision):
        return next(filter(wanted, iter(lambda: frames.get(timeout=PATIENCE_SECONDS), None)))

    yield mailbox, next_frame
    started.close()


def test_the_worker_trains_only_when_granted_a_slice(worker):
    mailbox, next_frame = worker
    mailbox.send(forecast())
    mailbox.send(Trainer.play)
    assert next_frame().progress.step == 0
    mailbox.send(lambda trainer: trainer.set_speed(1.0))
    mailbox.grant_slice(0.2, 0.004)
    assert next_frame(lambda frame: frame.progress.step).progress.step == 1


@pytest.mark.parametrize(("quick", "awaited"), [(PATIENCE_SECONDS, False), (0, True)])
def test_an_edits_first_frame_has_its_optimum_if_the_last_came_quickly(
    worker, monkeypatch, quick, awaited
):
    may_answer, find_optimum = threading.Event(), Problem.find_optimum

    def find_when_allowed(*arguments):
        may_answer.wait(PATIENCE_SECONDS)
        return find_optimum(*arguments)

    monkeypatch.setattr(timing, "QUICK", quick)
    monkeypatch.setattr(Problem, "find_optimum", find_when_allowed)
    mailbox, next_frame = worker
    may_answer.set()
    mailbox.send(forecast())
    next_frame(lambda frame: not frame.awaits_optimum)
    may_answer.clear()
    mailbox.send(add_points(forecast(), (5, 20)))
    threading.Timer(0.05, lambda: awaited or may_answer.set()).start()
    assert next_frame().awaits_optimum is awaited
    may_answer.set()


def test_an_error_in_the_worker_is_shown_and_survived(worker, caplog):
    mailbox, next_frame = worker
    mailbox.send(lambda trainer: 1 / 0)
    mailbox.send(Trainer.play)
    assert "ZeroDivisionError" in next_frame().notices[0].text
    assert "division by zero" in caplog.text
    mailbox.send(lambda trainer: 1 / 0)  # which must not take the scene after it down too
    mailbox.send(forecast())
    assert next_frame().progress.cost == 217.625


def test_an_outdated_calculation_is_cancelled_and_never_answered():
    started, replaced, answers, verdicts = threading.Event(), threading.Event(), Queue(), []

    def calculate(request, cancelled):
        started.set()
        replaced.wait(PATIENCE_SECONDS)
        verdicts.append(cancelled())
        return request.upper()

    background = Background(calculate, on_answer=lambda: answers.put(background.latest))
    background.request("first")
    started.wait()
    background.request("second")
    replaced.set()
    assert answers.get(timeout=PATIENCE_SECONDS) == ("second", "SECOND")
    background.close()
    assert verdicts == [True, False]
