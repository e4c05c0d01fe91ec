"""The learning rate, and the optimizer that Auto chooses."""

import numpy as np
import pytest
from PySide6.QtCore import Qt

from playground.model.tasks import Task
from playground.scene import edits
from playground.scene.examples import example_scene
from playground.training.status import Status
from tests.scenes import forecast
from tests.ui.moves import draw


def test_a_replay_names_the_earlier_alpha_only_if_it_was_another(plain):
    plain.rest()
    plain.press("playButton")
    plain.rest()
    assert "the run before" in [entry.text for entry in plain.find("costCurve").key_entries]


def test_auto_gives_its_reason_and_the_equations_show_its_real_update(ten_clicks):
    app = ten_clicks
    app.type_into("degree", "9")
    app.rest()
    app.press("optimizerInUse")
    assert "valley" in app.notice
    app.key(Qt.Key.Key_Left)
    assert "− 0.05×" in app.equations


@pytest.mark.parametrize("task", ["regression", "binary", "multiclass"])
def test_alpha_replays_a_finished_run_beside_its_ghost_and_can_break_it(plain, task):
    app = plain
    app.press(task)
    first = app.rest()
    assert app.find("playButton").text() == "Replay"
    app.type_into("alpha", f"{first.alpha / 2:.3f}")
    second = app.rest()
    assert second.step > 1.5 * first.step and second.history[0].cost == first.history[0].cost
    assert np.array_equal(second.ghost.curves, first.curves, equal_nan=True)
    assert any("before" in entry.text for entry in app.find("costCurve").key_entries)
    app.slide("alphaSlider", 1)
    app.wait_until(lambda: app.frame.status.is_alarming)
    assert "overshoot" in app.notice
    app.press("remedy")
    assert app.rest().step == first.step
    assert app.find("optimizer").currentText() == "Auto"


def test_a_hand_set_alpha_stays_until_it_is_given_back_to_auto(ten_clicks):
    app = ten_clicks
    app.type_into("degree", "9")
    app.rest()
    assert app.find("alphaBox").property("source") == "auto"
    app.type_into("alpha", "0.5")
    for leave in ("binary", "clearButton"):
        app.press(leave)
        assert (app.scene.settings.optimizer, app.scene.settings.alpha) == ("preconditioned", 0.5)
    assert app.find("alphaBox").property("source") == "user"
    app.press("autoAlpha")
    assert (app.scene.settings.optimizer, app.scene.settings.alpha) == ("auto", None)


@pytest.mark.parametrize("alpha", ["0.000123456", "1.23456e-12", "123456"])
def test_alpha_fits_its_box(launch, alpha):
    app = launch(forecast())
    app.type_into("alpha", alpha)
    box = app.find("alphaBox")
    assert box.fontMetrics().horizontalAdvance(box.text()) <= box.width() - 14
    assert app.scene.settings.alpha == float(alpha)


def test_another_optimizer_stays_named_after_alpha_is_typed(cleared):
    app = cleared
    draw(app, "wave", Task.REGRESSION)
    assert not app.find("optimizerGist").isVisible()
    app.type_into("degree", "9")
    app.rest()
    app.type_into("alpha", "0.2")
    app.rest()
    gist = app.find("optimizerGist")
    assert gist.isVisible() and gist.text().startswith("Preconditioned: ")


def test_a_change_of_alpha_replays_a_run_that_has_all_but_settled(launch):
    app = launch(edits.for_watching(example_scene("clouds")))
    for _ in range(40):
        app.press("stepButton")
    assert app.progress.has_settled and not app.frame.is_finished
    app.session.playback.set_speed("auto")
    app.type_into("alpha", "0.01")
    assert app.progress.step < 40 and app.frame.playing and "too small" in app.notice
    assert app.find("remedy").text() == "Skip ahead"
    app.press("remedy")
    app.wait_until(lambda: app.progress.step > 2000)


def test_the_unstable_range_includes_lambda(launch):
    app = launch(forecast())
    caption = app.find("alpha").parent().limit
    app.rest()
    assert caption.text() == "chosen by Auto"
    app.type_into("alpha", "0.001")
    app.rest()
    assert caption.text() == "diverges above 0.2395"
    app.type_into("lambda", "100")
    app.rest()
    limit = 2 / np.linalg.eigvalsh([[1, 2.5], [2.5, 107.5]]).max()
    assert caption.text() == f"diverges above {limit:.4g}"


def test_ten_points_at_degree_nine_crawl_by_plain_descent_until_auto_takes_over(launch):
    app = launch(edits.change_settings(example_scene("sine", size=10), degree=9), play=True)
    app.wait_until(lambda: app.status.startswith("Crawling"))
    assert app.find("remedy").text() == "Optimizer: Auto"
    app.press("remedy")
    progress = app.rest()
    assert app.frame.status is Status.CONVERGED
    assert progress.training.value < 1e-5
    assert progress.step - progress.edited_at <= 250
