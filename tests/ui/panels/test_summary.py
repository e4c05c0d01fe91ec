"""The panels that judge one fit."""

import numpy as np
import pytest
import statsmodels.api as sm
from sklearn.metrics import confusion_matrix, multilabel_confusion_matrix, roc_auc_score

from playground.notation import number
from playground.scene.examples import example_scene
from playground.ui.style.text import shorten_apart
from tests.files.test_tables import load
from tests.scenes import clouds
from tests.ui.driver import pixels_of
from tests.ui.moves import stepped

LEVELS = ["African American", "Asian", "Caucasian", "Pacific Islander", "Native American", "Other"]
GROUPS = "Ethnicity,x,y\n" + "".join(f"{LEVELS[n % 6]},{n},{n * n % 17}\n" for n in range(36))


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


@pytest.mark.parametrize("task", ["binary", "multiclass", "multilabel"])
def test_confusion_matches_scikit_learn(launch, task):
    app = launch(clouds(90, 2 if task == "binary" else 3, spread=0.5, holdout=0.3))
    app.press(task)
    panel = app.open_panel("confusion")
    z, classes = stepped(app, 9).model.logits(app.coordinates.T).T, app.scene.points.classes
    for rows in (~app.scene.held_out, app.scene.held_out):
        if task == "multilabel":
            matrices = multilabel_confusion_matrix(np.eye(3)[classes[rows]], z[rows] >= 0)
            expected = matrices.reshape(3, 4)[:, [3, 0, 1, 2]]
        else:
            chosen = z[:, 0] >= 0 if task == "binary" else z.argmax(axis=1)
            expected = confusion_matrix(classes[rows], chosen[rows])
        assert panel.counts.tolist() == expected.tolist()
        app.press("confusionHeldOut")


def test_the_summary_can_leave_out_the_tests(launch):
    app = launch(example_scene("line"))
    summary = app.open_panel("summary")
    app.press("solveButton")
    app.wait_until(lambda: summary.table.rows)
    r2 = summary.table.figures.split()[1]
    app.press("showTests")
    assert not summary.table.rows and "\n" not in summary.table.figures
    assert summary.table.figures.startswith(f"R² {r2}   adjusted R² ")


def test_the_summary_writes_each_term_whole(launch):
    app = launch(load(GROUPS, ["Ethnicity", "x"], ["y"]).scene)
    app.press("solveButton")
    table = app.open_panel("summary").table
    names = [cells[0] for cells, _ in table.rows]
    assert {"Ethnicity=Asian", "Ethnicity=Caucasian"} <= set(names)
    assert table.fontMetrics().horizontalAdvance(max(names, key=len)) < table.width()
    assert len(set(shorten_apart(["Ethnicity=Asian", "Ethnicity=Caucasian"], 5))) == 2
