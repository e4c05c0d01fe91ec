"""The strip that explains a run, and its remedies."""

import pytest
from PySide6.QtCore import Qt

from playground.live.trail import Trail
from playground.scene.edits import change_settings, with_auto
from playground.scene.examples import example_scene
from playground.training.status import Status
from tests.scenes import clouds, forecast
from tests.ui.watchdog import Watchdog

JARGON = ("separable", "precondition", "scaled", "terms", "λ", "weights", "optimum")


def test_an_edit_that_turns_the_run_back_is_not_called_an_overshoot(ten_clicks):
    app = ten_clicks
    app.type_into("degree", "9")
    app.rest()
    app.press("remedy")
    trail = Trail()
    trail.follow(app.rest())
    assert trail.footprints and not any(each.overshot for each in trail.footprints)


def test_the_strip_speaks_of_the_dotted_line_only_while_there_is_one(plain):
    app = plain
    app.rest()
    app.key(Qt.Key.Key_Left)
    app.rest()
    assert app.canvas.artist.next_model and "dotted line" in app.notice
    app.key(Qt.Key.Key_Right)
    app.rest()
    assert not app.canvas.artist.next_model and "in balance" in app.notice


@pytest.mark.parametrize("example, degree", [("circles", 2), ("xor", 2), ("sine", 3)])
def test_a_stiff_model_is_offered_the_degree_that_helps(launch, example, degree):
    app = launch(with_auto(change_settings(example_scene(example), degree=1)), play=True)
    app.rest()
    assert app.find("remedy").text() == f"Try degree {degree}"
    app.press("remedy")
    app.rest()
    assert app.scene.settings.degree == degree and not app.find("remedy").isVisible()


def test_separable_classes_look_like_a_success(launch):
    app = launch(clouds(20, 2, spread=0.05), play=True)
    app.rest()
    assert app.status.startswith("Separable")
    assert app.find("notice").property("tone") == "good"


@pytest.mark.parametrize("task", ["regression", "binary", "multiclass"])
def test_the_first_three_clicks_bring_no_jargon(cleared, task):
    app = cleared
    app.press(task)
    for place, key in (((-1.7, 0.5), "1"), ((1.9, -0.6), "2"), ((0.3, 0.9), "1")):
        if task != "regression":
            app.key(key)
        app.click(place)
        app.rest()
        said = f"{app.notice} {app.status} {app.find('optimizerInUse').text()}".lower()
        assert not [word for word in JARGON if word in said]


@pytest.mark.parametrize(
    ("alpha", "lam", "cause"), [("100", "0", "overshoots"), ("0.3", "10", "1 − αλ = −2")]
)
def test_divergence_is_explained_and_shows_no_nan(launch, alpha, lam, cause):
    app = launch(forecast())
    with Watchdog(app.window) as watchdog:
        app.type_into("alpha", alpha)
        app.type_into("lambda", lam)
        app.press("playButton")
        app.rest()
        app.hover((2, 20))
        watchdog.check(catch_up=True)
    assert app.status.startswith("Diverged") and cause in app.notice


def test_one_click_cures_divergence(launch):
    app = launch(forecast(alpha=0.3, lam=10), play=True)
    app.rest()
    assert "1 − αλ = −2" in app.notice
    assert app.status.startswith("Diverged")
    app.press("remedy")
    app.rest()
    assert app.frame.status is Status.CONVERGED


def test_one_click_cures_separable_data(launch):
    app = launch(clouds(10, 2, spread=0.05), play=True)
    app.rest()
    assert "separable" in app.notice
    assert not app.find("solveButton").isEnabled()
    app.press("remedy")
    app.rest()
    assert app.frame.status is Status.CONVERGED
