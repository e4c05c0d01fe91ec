"""The panels that make many fits."""

import numpy as np
import pytest

from playground.evaluation.grid import LAMBDAS
from playground.evaluation.sweep import Swept
from playground.files.scene_file import decode, save_scene
from playground.limits import InputError
from playground.scene.edits import change_settings
from playground.scene.examples import example_scene
from playground.ui.panels.sweep import SweepPanel
from playground.ui.panels.sweep_values import read_values
from tests.scenes import clouds


def test_a_sweep_cross_validates_typed_values_and_shows_each_fold(launch, fit_json, tmp_path):
    app = launch(example_scene("sine"))
    panel = app.open_panel("sweep")
    app.choose("tested", "5 folds")
    app.type_into("sweptValues", "1, 3,12")
    app.rest()
    assert [trial.setting for trial in panel.study.results] == [1, 3, 12]
    expected = fit_json("--example", "sine", "--degree", 12, "--folds", 5)["cv"]["rmse"]
    assert panel.study.results[2].held_out == pytest.approx(expected)
    app.type_into("sweptValues", "99")
    assert "from 0 to 15" in app.notice and len(panel.study.results) == 3

    app.choose("swept", "By fold")
    left_out = []
    for fold in range(1, 6):
        app.rest()
        app.click((fold, panel.chart.view.bottom + 0.5), plot=panel.chart)
        app.rest()
        left_out += app.canvas.refits[0].left_out.tolist()
    assert sorted(left_out) == list(range(30)) and "fold 5 of 5" in app.find("key").text()

    save_scene(path := tmp_path / "folds.playground", app.window.workspace.snapshot())
    other = launch(example_scene("sine"))
    other.window.workspace.arrange(decode(path.name, path.read_bytes()))
    other.rest()
    assert other.canvas.refits[0].title == "fold 5 of 5"
    other.choose("swept", "By degree")
    other.rest()
    assert len(other.find("sweep").study.results) == 3 and not other.canvas.refits


@pytest.mark.parametrize(
    ("text", "swept", "values"),
    [
        ("2 to 5", Swept.DEGREE, (2, 3, 4, 5)),
        ("1,2", Swept.DEGREE, (1, 2)),
        ("0,5; 1e-3", Swept.LAMBDA, (0.001, 0.5)),
        ("0.1,0.2", Swept.LAMBDA, (0.1, 0.2)),
        ("", Swept.LAMBDA, ()),
    ],
)
def test_values_as_people_type_them(text, swept, values):
    assert read_values(text, swept, 15) == values
    with pytest.raises(InputError, match="not “x”"):
        read_values("x", swept, 15)


def test_a_click_on_the_lasso_path_uses_that_penalty(launch):
    app = launch(example_scene("plane"), play=True)
    panel = app.open_panel("lassoPath")
    assert len(panel.study.results) == 50
    app.click((-0.3, 0.2), plot=panel.chart)
    assert app.scene.settings.penalty == "l1" and not app.rest().model.feature_weights.any()


def test_resampling_draws_a_fan_that_is_never_stale(launch):
    app = launch(example_scene("line"))
    panel = app.open_panel("spread")
    app.press("fanInPanel")
    app.rest()
    assert len(app.canvas.refits) == 30 and "fresh" in panel.chart.titles[1]
    old = panel.study.results[0]
    app.click((0.9, -0.9))
    assert all(each is not old for each in panel.study.results)
    app.rest()
    assert "bootstrap" in panel.chart.titles[1] and len(panel.values) == 200


def test_slow_work_can_be_stopped_and_started_again(launch):
    app = launch(example_scene("sine", 3000))
    app.session.set("loss", "absolute")
    app.pick_from("explore", "explore-biasVariance")
    panel = app.window.panels.cards[0].current
    app.wait_until(panel.stop.isVisible)
    app.press("biasVarianceStop")
    app.rest()
    assert panel.stop.text() == "Start again" and len(panel.study.results) < 11
    app.press("biasVarianceStop")
    assert panel.job.is_busy


def test_sweep_matches_polyfit_and_a_click_applies_the_value(launch):
    app = launch(example_scene("sine"))
    panel = app.open_panel("sweep")
    app.press("holdOut")
    app.rest()
    (x, t), held = app.coordinates.T, app.scene.held_out
    errors = np.polyval(np.polyfit(x[~held], t[~held], 5), x) - t
    trial = panel.study.results[5]
    expected = [np.sqrt(np.mean(errors[rows] ** 2)) for rows in (~held, held)]
    assert [trial.training, trial.held_out] == pytest.approx(expected)
    app.press("sweepUseBest")
    assert app.scene.settings.degree == np.argmin([each.held_out for each in panel.study.results])
    sweep = panel.study.request
    app.click((7, -1), plot=panel.chart)
    assert app.scene.settings.degree == 7
    assert panel.study.request is sweep

    app.choose("swept", "By λ")
    app.rest()
    app.click((-3, -1), plot=panel.chart)
    assert app.scene.settings.lam == 0.001
    app.choose("swept", "By points")
    app.rest()
    app.click((24, -1), plot=panel.chart)
    assert app.progress.problem.objective.points == 24


def test_an_edit_or_leaving_cancels_a_sweep(launch):
    app = launch(clouds(4000, 10, holdout=0.2, lam=1e-4))
    app.pick_from("explore", "explore-sweep")
    app.wait_until(lambda: app.window.findChild(SweepPanel))
    panel = app.find("sweep")
    first = panel.study.request
    app.wait_until(
        lambda: panel.study.results and panel.stop.isVisible() and "of 11" in panel.stop.text()
    )
    app.click((0, 0))
    assert panel.study.request is not first
    app.wait_until(lambda: panel.study.results)
    assert panel.study.results[0].position == 0
    app.press("close-sweep")
    assert len(panel.study.results) < 11
    assert not panel.job.is_busy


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
    app.press("ratesUseBest")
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
