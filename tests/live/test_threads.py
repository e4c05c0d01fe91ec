import threading
from queue import Queue

import pytest

from playground.live.background import Background
from playground.live.mailbox import Mailbox
from playground.live.trainer import Trainer
from playground.live.worker import Worker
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
