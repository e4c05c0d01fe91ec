"""How good, how sure and which model, through the window."""

import numpy as np
import pytest
import statsmodels.api as sm
from PySide6.QtCore import Qt
from sklearn.metrics import roc_auc_score

from playground.evaluation.sweep import Swept
from playground.files.scene_file import decode, save_scene
from playground.limits import InputError
from playground.notation import number
from playground.scene.edits import change_settings
from playground.scene.examples import example_scene
from playground.ui.panels.sweep_values import read_values
from tests.scenes import clouds
from tests.ui.driver import pixels_of


def oracle(app):
    x, t = app.coordinates.T
    return sm.OLS(t, sm.add_constant(x)).fit()


def line_of(app, refit):
    return app.progress.problem.model(refit.weights).in_user_units.weights[0]


def test_the_p_value_and_the_bands_follow_a_dragged_point(launch):
    app = launch(example_scene("line", 8, noise=0.3), play=True)
    table = app.open_panel("summary").table
    app.press("bandInPanel")
    app.press("prediction_bandInPanel")
    app.press("vectors")
    for place in ((0.9, -0.9), (0.8, 0.2)):
        app.drag(app.coordinates[0], (0, 0), place)
        app.rest()
        fitted = oracle(app)
        assert table.rows[1][0][2:5:2] == [number(fitted.bse[1]), number(fitted.pvalues[1], 2)]
        assert f"R² {number(fitted.rsquared)}" in table.figures
    low = fitted.get_prediction([1, -1.1]).conf_int()[0, 0]
    inside, outside = app.colours_at([(-1.1, low + 0.04), (-1.1, low - 0.04)]).sum(axis=1)
    assert inside < outside - 20 and outside < 3 * 255


def test_under_a_penalty_or_on_the_way_it_says_why_and_shows_no_number(launch):
    app = launch(example_scene("line"))
    table = app.open_panel("summary").table
    app.press("bandInPanel")
    assert not table.rows and "only at the optimum" in table.why
    app.press("solveButton")
    app.rest()
    assert len(table.rows) == 2 and "95 % confidence" in app.find("key").text()
    app.type_into("lambda", "0.1")
    app.rest()
    assert not table.rows and "no band: λ is not 0" in app.find("key").text()


def test_clicking_a_point_s_leverage_draws_the_fit_without_it(launch):
    app = launch(example_scene("line"))
    panel = app.open_panel("leverage")
    influence = oracle(app).get_influence()
    np.testing.assert_allclose(panel.places[:, 1], influence.cooks_distance[0])
    row = influence.hat_matrix_diag.argmax()
    app.click(panel.places[row], plot=panel.chart)
    app.rest()
    (refit,) = app.canvas.refits
    x, t = np.delete(app.coordinates, row, axis=0).T
    np.testing.assert_allclose(line_of(app, refit), np.polyfit(x, t, 1)[::-1])
    panel = app.open_panel("residualPlot")
    app.press("solveButton")
    app.rest()
    np.testing.assert_allclose(panel.places[:, 1], oracle(app).resid, atol=1e-9)


@pytest.mark.parametrize("key", ["roc", "precisionRecall"])
def test_dragging_along_a_curve_moves_the_threshold_and_the_confusion_matrix(launch, key):
    app = launch(clouds(60, 2, spread=0.7), play=True)
    panel = app.open_panel(key)
    score = app.progress.training
    assert panel.ranking.auc == pytest.approx(
        roc_auc_score(score.split.answers[0], score.logits[0])
    )
    before, curve = pixels_of(app.canvas), panel.curve(panel.ranking)
    app.drag(curve[20], curve[35], curve[-1], plot=panel.chart)
    counts = app.open_panel("confusion").counts
    assert counts[:, 1].sum() >= 58 and app.scene.settings.threshold < -1
    assert (pixels_of(app.canvas) != before).any()
    app.undo()
    assert app.scene.settings.threshold == 0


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
    panel = app.find("biasVariance")
    app.wait_until(panel.stop.isVisible)
    app.press("biasVarianceStop")
    app.rest()
    assert panel.stop.text() == "Start again" and len(panel.study.results) < 11
    app.press("biasVarianceStop")
    assert panel.job.is_busy


def test_the_hinge_shows_its_support_vectors(launch):
    scene = clouds(40, 2, spread=0.15, lam=0.01, optimizer="auto")
    app = launch(change_settings(scene, loss="hinge"), play=True)
    score = app.rest().training
    margins = np.abs(score.logits[0])
    assert 0 < len(rows := app.canvas.artist.support_vectors) < 15
    assert margins[rows].max() < np.delete(margins, rows).min()
    assert "support vector" in app.find("key").text()


def test_the_perceptron_never_claims_to_converge_on_xor(launch):
    app = launch(change_settings(example_scene("xor"), loss="perceptron", degree=1, lam=0.0))
    for _ in range(30):
        app.key(Qt.Key.Key_Right)
    app.rest()
    assert "never stop" in app.notice and "Converged" not in app.status
