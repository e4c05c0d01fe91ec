import threading
import time

import pytest

from playground.live.background import Background
from playground.live.trainer import Trainer
from playground.live.worker import Worker
from tests.scenes import forecast


def wait_for(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.001)


@pytest.fixture
def worker():
    started = Worker()
    yield started
    started.close()


def latest_frame(worker):
    wait_for(lambda: worker.latest and worker.latest.revision == worker.revision)
    return worker.latest


def test_the_worker_trains_only_when_granted_a_slice(worker):
    worker.send(forecast())
    worker.send(Trainer.play)
    assert latest_frame(worker).progress.step == 0
    worker.grant_slice(0.2, 0.004)
    wait_for(lambda: worker.latest.progress.step == 1)


def test_an_error_in_the_worker_is_shown_and_survived(worker, caplog):
    worker.send(lambda trainer: 1 / 0)
    worker.send(Trainer.play)
    assert "ZeroDivisionError" in latest_frame(worker).notices[0].text
    assert "division by zero" in caplog.text
    worker.send(lambda trainer: 1 / 0)  # which must not take the scene after it down too
    worker.send(forecast())
    assert latest_frame(worker).progress.cost == 217.625


def test_the_solver_cancels_an_outdated_request():
    started, answered = threading.Event(), []

    def calculate(request, cancelled):
        if request == "endless":
            started.set()
            wait_for(cancelled)
        answered.append(solver.latest)
        return request.upper()

    solver = Background(calculate, threaded=True)
    solver.request("endless")
    started.wait()
    solver.request("quick")
    wait_for(lambda: solver.latest)
    solver.close()
    assert solver.latest == ("quick", "QUICK")
    assert answered == [None, None]
