"""Summaries against statsmodels and scikit-learn, and the reasons for giving no number."""

from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from playground.cli import main
from playground.evaluation.influence import influence
from playground.evaluation.ranking import Ranking
from playground.evaluation.summary import summarize
from playground.model.tasks import Task
from playground.training.fit import fit
from tests.scenes import clouds, make_scene, scene_from_arrays

SEEDS = st.integers(0, 10**6)
LINE = "x,y\n1,18\n2,20\n3,21\n4,24\n5,23\n"


def sample(seed, task=Task.REGRESSION, **settings):
    """Its scene, and the design in the user's units."""
    random = np.random.default_rng(seed)
    points, inputs = random.integers(60, 120), random.integers(1, 4)
    u = random.normal(size=(points, inputs))
    x = u * 10.0 ** random.integers(-1, 3, inputs) + random.normal(size=inputs)
    t = u @ random.normal(size=inputs) / 2 + random.logistic(size=points)
    scene = scene_from_arrays(x, t > 0 if task.has_classes else t, task, **settings)
    return scene, sm.add_constant(x), 1.0 * (t > 0) if task.has_classes else t


@given(SEEDS, st.booleans())
def test_least_squares_agrees_with_statsmodels(seed, has_bias):
    scene, design, t = sample(seed, drop=() if has_bias else ("1",))
    used = design[:, not has_bias :]
    summary, oracle = summarize(fit(scene)), sm.OLS(t, used).fit()
    expected = {"r2": oracle.rsquared, "adjusted_r2": oracle.rsquared_adj, "f": oracle.fvalue}
    assert summary.figures == pytest.approx(
        expected | {"rse": oracle.scale**0.5, "f_p": oracle.f_pvalue, "df": oracle.df_resid},
        rel=1e-6,
    )
    table = (oracle.params, oracle.bse, oracle.tvalues, oracle.pvalues, *oracle.conf_int().T)
    np.testing.assert_allclose(summary.inference.coefficients, table, rtol=1e-6)
    for is_new in (False, True):
        ends = summary.inference.intervals(design[:, 1:].T, is_new)
        np.testing.assert_allclose(ends.T, oracle.get_prediction(used).conf_int(is_new), rtol=1e-6)


@given(SEEDS)
def test_logistic_regression_agrees_with_statsmodels(seed):
    scene, design, t = sample(seed, Task.BINARY)
    summary = summarize(fit(scene))
    oracle = sm.GLM(t, design, sm.families.Binomial()).fit(tol=1e-13)
    table = (oracle.params, oracle.bse, oracle.tvalues, oracle.pvalues, *oracle.conf_int().T)
    np.testing.assert_allclose(summary.inference.coefficients, table, rtol=1e-4, atol=1e-9)
    ends = summary.inference.intervals(design[:, 1:].T)
    np.testing.assert_allclose(ends.T, oracle.get_prediction(design).conf_int(), rtol=1e-5)


@given(SEEDS)
def test_influence_agrees_with_statsmodels(seed):
    scene, design, t = sample(seed)
    oracle = sm.OLS(t, design).fit().get_influence()
    expected = (oracle.hat_matrix_diag, oracle.cooks_distance[0], oracle.resid_studentized_external)
    np.testing.assert_allclose(influence(fit(scene).problem.objective), expected, rtol=1e-6)


@given(SEEDS)
def test_curves_agree_with_scikit_learn_despite_ties(seed):
    score = fit(clouds(40, 2, spread=0.8, seed=seed)).training
    z, t = np.round(score.logits * 2) / 2, score.split.answers[0]
    ranking = Ranking.of(replace(score, logits=z))
    assert ranking.auc == pytest.approx(metrics.roc_auc_score(t, z[0]))
    assert ranking.average_precision == pytest.approx(metrics.average_precision_score(t, z[0]))
    oracle = metrics.roc_curve(t, z[0], drop_intermediate=False)[:2]
    np.testing.assert_allclose((ranking.false_alarms, ranking.recalls), oracle)
    stages = list(range(len(ranking.recalls)))
    assert [ranking.stage_at(ranking.cut_for(stage)) for stage in stages] == stages


@pytest.mark.parametrize(
    ("content", "options", "cause", "kept"),
    [
        (LINE, "--lambda 0.1", "penalty", "r2 adjusted_r2 rse"),
        (LINE, "--steps 1", "only at the optimum", "r2 adjusted_r2 rse df"),
        (LINE, "--loss huber", "only for the squared", "r2 adjusted_r2 rse"),
        (LINE, "--degree 4", "more points", "r2 df"),
        ("x,y\n1,3\n2,5\n3,7\n", "", "exact", "r2 adjusted_r2 rse df"),
        ("x,y\n1,3\n2,3\n3,3\n", "--task regression", "does not vary", "rse df"),
        ("a,b,y\n1,2,3\n2,4,4\n3,6,7\n4,8,8.5\n", "", "collinear", "r2 adjusted_r2 rse df"),
        (
            "x,y\n1,no\n2,no\n3,yes\n4,yes\n",
            "",
            "separable",
            "auc precision recall deviance pseudo_r2",
        ),
        ("x,y\n1,a\n2,b\n3,c\n4,a\n", "", "two classes", ""),
    ],
)
def test_where_the_formulas_do_not_hold_it_says_why(table, fit_json, content, options, cause, kept):
    summary = fit_json(table(content), "--summary", *options.split())["summary"]
    assert cause in summary.pop("why")
    assert list(summary) == kept.split()


def test_an_undefined_precision_is_left_out(table, fit_json):
    path = table("x,y\n1,no\n2,yes\n3,no\n4,yes\n")
    summary = fit_json(path, "--summary", "--threshold", 50)["summary"]
    assert "precision" not in summary and "always no" in summary["why"]
    assert summary["recall"] == 0 and "se" in summary


def test_held_out_points_take_no_part():
    scene = make_scene(np.random.default_rng(0).random((30, 2)), task=Task.REGRESSION, holdout=0.3)
    x, t = scene.points.coordinates[~scene.held_out].T
    oracle = sm.OLS(t, sm.add_constant(x)).fit()
    np.testing.assert_allclose(summarize(fit(scene)).inference.coefficients.se, oracle.bse)


def test_the_text_has_the_same_numbers(table, fit_json, capsys):
    arguments = [str(table(LINE)), "--summary", "--folds", "all", "--predict", "6"]
    report = fit_json(*arguments)
    assert main(["fit", *arguments]) == 0
    text, summary = capsys.readouterr().out, report["summary"]
    for value in (report["cv"]["rmse"], summary["r2"], *summary["p"][0], *summary["prediction"][0]):
        assert f"{value:.6g}" in text
