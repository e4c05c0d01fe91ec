"""Predicting, probing and tuning descent, through the window."""

import json
from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm
from PySide6.QtCore import Qt
from scipy.stats import norm

from playground.evaluation.grid import LAMBDAS
from playground.evaluation.summary import summarize
from playground.lessons.course import built_in
from playground.model import losses
from playground.model.tasks import Task
from playground.scene.edits import change_settings, for_watching
from playground.scene.examples import example_scene
from playground.ui.style.theme import THEME, rgb
from tests.probit import Probit
from tests.scenes import clouds, make_scene
from tests.ui.driver import pixels_of


def test_a_probit_loss_is_fitted_named_and_drawn_as_itself(launch, monkeypatch):
    monkeypatch.setattr(losses, "LOSSES", [*losses.LOSSES, Probit()])
    scene = clouds(60, 2, spread=0.7)
    app = launch(replace(scene, settings=scene.settings.changed(loss="probit")))
    app.key(Qt.Key.Key_O)
    progress = app.settle()
    expected = sm.Probit(scene.points.classes, sm.add_constant(scene.places)).fit(disp=0)
    assert progress.now.weights[0] == pytest.approx(expected.params, abs=1e-5)
    assert summarize(progress).odds_ratios is None
    assert np.isfinite(progress.problem.objective.evaluate(50 * progress.now.weights)[1]).all()

    b, *w = expected.params
    across = np.array(w) / np.dot(w, w)
    place = (norm.ppf(0.875) - b) * across + 0.5 * np.array([-w[1], w[0]]) / np.hypot(*w)
    shade = app.canvas.artist._probability_key().stops[7].name()
    assert np.abs(app.colours_at([place])[0] - rgb(shade)).max() <= 4
    panel = app.open_panel("link")
    assert panel.chart.titles[1] == "Φ(z)"
    assert panel.places[:, 1] == pytest.approx(norm.cdf(panel.places[:, 0]))


def test_each_setting_is_shown_only_with_an_optimizer_that_uses_it(launch):
    app = launch(for_watching(example_scene("line")))
    for title, expected in {
        "Auto": [], "Gradient descent": ["decay"], "Mini-batch SGD": ["batch", "decay"],
        "Adam": ["momentum", "decay"], "Newton": [],
    }.items():  # fmt: skip
        app.choose("optimizer", title)
        assert [
            n for n in ("momentum", "batch", "decay") if app.find(f"{n}Box").isVisible()
        ] == expected


def test_the_slope_shows_the_hop_and_its_dot_drags_the_model(launch):
    scene = make_scene([(1, 1), (2, 3)], task=Task.REGRESSION, drop=("1",), alpha=0.1)
    app = launch(scene)
    panel = app.open_panel("slope")
    assert (panel.line.slope, panel.landing) == pytest.approx((-3.5, 0.35))
    assert (
        panel.sentence.text()
        == "The slope is negative, so the cost falls to the right, where w is higher."
    )
    app.drag((0, 2), (1, 2), (2, 2), plot=panel.chart)
    assert app.rest().now.weights[0, 0] == pytest.approx(2, abs=0.02)
    assert "positive" in panel.sentence.text()
    for alpha, words in (("0.6", "but lands lower"), ("0.9", "lands higher up")):
        app.type_into("alpha", alpha)
        app.rest()
        assert words in panel.sentence.text()


def guess(app, name, pixels):
    app.settle()
    knob = next(each for each in app.canvas.artist.knobs if each.name == name)
    app.drag(
        *(app.canvas.view.to_data(knob.pixel + share * np.array(pixels)) for share in (0, 0.5, 1))
    )
    app.rest()


def test_a_guess_changes_nothing_and_step_judges_it(launch):
    places = [(-1, 0.2), (0, 0.5), (1, 0.8)]
    app = launch(make_scene(places, task=Task.REGRESSION, alpha=0.3), play=True)
    app.rest()
    assert not app.find("guessStepButton").isVisible()
    app.session.playback.pause()
    app.press("guessStepButton")
    scene = app.scene
    assert (
        app.settle().step == 0 and app.canvas.artist.next_model is None and app.canvas.artist.pulls
    )
    guess(app, "slide", (0, -30))
    assert app.scene is scene and not app.progress.now.weights.any()
    app.press("stepButton")
    assert app.rest().now.weights[0] == pytest.approx([0.15, 0.06])
    assert app.notice.startswith("Right: the left end rose and the right end rose.")
    guess(app, "slide", (0, 30))
    app.press("stepButton")
    assert app.notice.startswith("Not this time") and "the one at (1, 0.8)" in app.notice
    guess(app, "tilt", (0, -30))
    app.press("stepButton")
    assert app.notice.startswith("As you guessed, the right end rose. But the left end rose")
    app.press("playButton")
    assert not app.session.options.is_guessing


def test_the_real_step_is_a_right_guess_for_a_boundary(launch):
    app = launch(for_watching(example_scene("clouds")))
    app.press("guessStepButton")
    for _ in range(3):
        app.session.guessing.drag_to(app.rest().unveiled.next_update.weights)
        app.press("stepButton")
        assert app.notice.startswith("Right: ") and "more room" in app.notice


def test_a_vote_s_pick_stands_once_the_page_is_played_and_is_not_kept(launch):
    app = launch()
    app.window.lesson_player.open(built_in("slope"))
    app.lay_out()
    app.press("vote2")
    app.press("nextPageButton")
    app.press("vote1")
    assert [app.find(f"vote{n}").isChecked() for n in (1, 2)] == [False, True]
    app.press("restorePageButton")
    assert not app.find("vote2").isChecked() and not app.window.teaching.work.attempts


def test_the_map_draws_the_carried_move(launch):
    app = launch()
    app.window.lesson_player.open(built_in("momentum"), 1)
    app.rest()
    picture = pixels_of(app.find("weightSpace").chart)
    assert (np.abs(picture - rgb(THEME.held_out)).max(axis=-1) < 30).sum() > 20


def test_every_alpha_is_tried_and_the_divergent_ones_are_marked(launch):
    scene = change_settings(example_scene("line"), degree=2)
    app = launch(scene)
    panel = app.open_panel("rates")
    x, t = np.vander(scene.places[:, 0], 3), scene.places[:, 1]
    limit = 2 / np.linalg.eigvalsh(x.T @ x / 20)[-1]
    for rate in panel.study.results:
        assert rate.is_unstable == (rate.alpha > limit)
        w = np.zeros(3)
        for _ in range(0 if rate.is_unstable else 30):
            w -= rate.alpha * (x @ w - t) @ x / 20
        assert rate.is_unstable or rate.cost == pytest.approx(np.mean((x @ w - t) ** 2) / 2)
    app.press("useBestRate")
    assert limit / 2 < app.scene.settings.alpha < limit


def test_a_click_on_the_map_sets_degree_and_lambda_as_one_edit(launch):
    app = launch(example_scene("sine"))
    before, panel = app.scene, app.open_panel("grid")
    assert np.shape([each.errors for each in panel.study.results]) == (10, len(LAMBDAS))
    results = panel.study.results
    app.click((7, -3), plot=panel.chart)
    assert (app.scene.settings.degree, app.scene.settings.lam) == (7, 0.001)
    assert panel.study.results is results
    app.canvas.setFocus()
    app.undo()
    assert app.scene == before


def test_the_code_panel_s_script_gives_the_window_s_weights_after_an_edit(launch, capsys):
    app = launch(for_watching(example_scene("line")))
    for _ in range(2):
        app.click((0.5, -0.9 + 0.01 * len(app.coordinates)))
        for _ in range(3):
            app.press("stepButton")
    panel = app.open_panel("code")
    exec(panel.script, {})
    assert np.array(json.loads(capsys.readouterr().out)) == pytest.approx(app.progress.now.weights)
    assert "cannot repeat" in panel.caption.text()


def test_the_slope_does_not_promise_a_lower_cost_when_another_weight_overshoots(launch):
    app = launch(make_scene([(-1, 4), (0, 5), (1, 6)], task=Task.REGRESSION, alpha=2.5))
    panel, before = app.open_panel("slope"), app.rest().cost
    assert panel.line.costs(np.array([panel.landing]))[0] < before
    assert panel.sentence.text().endswith("the cost rises.")
    app.press("stepButton")
    assert app.rest().cost > before
