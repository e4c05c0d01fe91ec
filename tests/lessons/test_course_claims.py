"""The point of each lesson on judging and choosing a model, asserted on its own scenes."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from numpy.testing import assert_allclose

from playground.evaluation.folds import CrossValidation
from playground.evaluation.paths import WeightPath
from playground.evaluation.resampling import BiasVariance, fresh_samples
from playground.evaluation.summary import summarize
from playground.evaluation.sweep import Swept
from playground.scene.edits import change_settings
from playground.training.fit import fit
from playground.training.status import Status
from tests.lessons import invented
from tests.lessons.playing import page


def residuals(moment):
    return moment.objective.targets[0] - moment.progress.training.logits[0]


def test_goodness_of_fit():
    flat, tilted = page("goodness-of-fit", 1).afters
    areas = [np.sum(residuals(each) ** 2) for each in (flat, tilted)]
    assert tilted.figures["r2"] == pytest.approx(1 - areas[1] / areas[0])
    pages = [page("goodness-of-fit", number) for number in (2, 3)]
    four = _, bent, stray, lone = [moment for p in pages for moment in (p.before, p.after)]
    assert {round(each.figures["r2"], 2) for each in four} == {0.7}
    assert (np.diff(residuals(bent), 2) < 0).all()
    assert np.sum(abs(residuals(stray)) > 1) == 1 and lone.objective.leverages.max() > 0.999
    fits = [summarize(fit(change_settings(four[0].scene, degree=n))).figures for n in range(1, 7)]
    assert all(a["r2"] <= b["r2"] for a, b in pairwise(fits))
    assert fits[4]["adjusted_r2"] < fits[0]["adjusted_r2"]


def test_uncertainty():
    def slopes(scene):
        tables = (summarize(fit(each)).inference.coefficients for each in fresh_samples(scene, 400))
        return np.array([np.array(table)[:, 1] for table in tables]).T

    shown = page("uncertainty", 2)
    (slope, error, _, _, low, high), more = slopes(shown.before.scene), slopes(shown.after.scene)
    assert np.mean((low < 0.7) & (high > 0.7)) == pytest.approx(0.95, abs=0.025)
    assert slope.std() == pytest.approx(error.mean(), rel=0.1)
    assert more[1].mean() == pytest.approx(error.mean() / 2, rel=0.05)
    table = page("uncertainty", 4).after.coefficients
    assert table.p[1] < 1e-6 and table.p[2] > 0.2 and table.low[2] < 0 < table.high[2]


def test_outliers():
    middle, edge = page("outliers", 1), page("outliers", 2)
    assert (
        middle.after.w == pytest.approx(middle.before.w) and edge.after.w[0] < edge.before.w[0] / 2
    )
    assert edge.after.objective.leverages.sum() == pytest.approx(2)
    shown = page("outliers", 4)
    pairs = zip(shown.befores, shown.afters, strict=True)
    squared, huber, absolute = (np.abs(a.weights - b.weights).max() for a, b in pairs)
    assert squared > 0.3 and huber < 1e-3 and absolute < 1e-3


def test_categories():
    alone = page("categories", 1).after
    is_severe, days = alone.objective.design[1] == 1, alone.objective.targets[0]
    assert alone.w[0] == pytest.approx(days[is_severe].mean() - days[~is_severe].mean(), abs=1e-3)
    assert page("categories", 2).before.w[0] > 0 > page("categories", 2).after.w[0]
    assert page("categories", 3).after.coefficients.p[-1] < 0.01


def test_bias_variance():
    by_degree = list(BiasVariance.of(page("bias-variance", 2).before.scene, Swept.DEGREE).run())
    assert all(a.variance < b.variance for a, b in pairwise(by_degree))
    assert by_degree[1].bias2 > 5 * by_degree[8].bias2 and by_degree[8].noise == 0.3**2
    by_lambda = list(BiasVariance.of(page("bias-variance", 3).before.scene, Swept.LAMBDA).run())
    assert all(a.variance > b.variance for a, b in pairwise(by_lambda))
    assert by_lambda[-1].bias2 > 10 * min(each.bias2 for each in by_lambda)
    grid = np.linspace(-1, 1, 200)
    fits = (fit(each).model for each in fresh_samples(page("bias-variance", 2).after.scene, 300))
    misses = [model.logits(grid[None]) + 0.7 * np.sin(np.pi * grid) for model in fits]
    assert np.mean(np.square(misses)) + 0.3**2 == pytest.approx(sum(by_degree[3][1:]), rel=0.05)


def test_cross_validation():
    shown = page("cross-validation", 4).after
    x, t = shown.scene.points.coordinates.T
    refits = [np.polyval(np.polyfit(np.delete(x, n), np.delete(t, n), 4), x[n]) for n in range(30)]
    assert_allclose(t - refits, residuals(shown) / (1 - shown.objective.leverages))

    def error(seed, folds):
        fitted = fit(change_settings(shown.scene.resplit(seed), holdout=0.2 * (not folds)))
        return (
            CrossValidation(fitted.problem, folds, seed).score(0) if folds else fitted.held_out
        ).value

    split, folded = ([error(seed, folds) for seed in range(20)] for folds in (0, 10))
    assert np.std(folded) < np.std(split) / 3


def test_lasso():
    scene = page("lasso", 1).before.scene
    ridge, lasso = (
        np.array([stop.weights[0, 1:] for stop in WeightPath.of(scene, penalty).run()])
        for penalty in ("l2", "l1")
    )
    assert ridge.all() and not lasso[0].any()
    stays = np.count_nonzero(lasso, axis=0)
    assert stays[:2].min() > stays[2:].max()
    assert np.flatnonzero(page("lasso", 2).after.w).tolist() == [0, 1]
    corner = page("lasso", 3)
    assert all(corner.before.w) and np.count_nonzero(corner.after.w) == 1


def test_roc():
    assert page("roc", 1).before.score == 0.95 and page("roc", 1).before.figures["recall"] == 0
    shown = page("roc", 2)
    z, is_ill = shown.before.progress.training.logits[0], shown.before.objective.targets[0] == 1
    in_order = np.mean(z[is_ill, None] > z[~is_ill])
    assert [shown.before.figures["auc"], shown.after.figures["auc"]] == pytest.approx(
        [in_order] * 2
    )
    assert shown.after.figures["recall"] > shown.before.figures["recall"]
    assert page("roc", 3).after.figures["recall"] == 1


def test_margins():
    stopped, widest = page("margins", 1).after, page("margins", 3).after
    design, signs = stopped.objective.design, 2 * stopped.objective.targets[0] - 1

    def gap(moment, norm):
        return (signs * (moment.weights[0] @ design)).min() / norm

    assert (
        stopped.status is Status.CONVERGED
        and gap(widest, widest.norm) > 2 * gap(stopped, stopped.norm) > 0
    )
    radius, margin = (
        np.linalg.norm(design, axis=0).max(),
        gap(widest, np.linalg.norm(widest.weights)),
    )
    from_zero = fit(replace(stopped.scene, start=None), 1000, rests=True)
    assert from_zero.status is Status.CONVERGED and 0 < from_zero.steps <= (radius / margin) ** 2
    assert page("margins", 2).after.status is Status.RUNNING
    moved = page("margins", 4)
    assert moved.before.scene.points != moved.after.scene.points
    assert_allclose(
        fit(moved.before.scene).model.weights, fit(moved.after.scene).model.weights, atol=1e-6
    )


def test_features():
    seasonal, growth, lawn = (page("features", number) for number in (1, 3, 4))
    assert np.array_equal(seasonal.before.scene.places.T, invented.seasons())
    assert seasonal.after.weights[0] == pytest.approx(invented.SEASONAL_WEIGHTS, abs=0.3)
    assert seasonal.after.score < seasonal.before.score / 4
    powers, sine = (moment.y([900, 0])[0] for moment in page("features", 2).afters)
    assert 0 < sine < 24 and not -12 < powers < 36

    def arch_and_fan(moment):
        x, errors = (
            moment.scene.places[:, 0],
            moment.progress.training.predictions[0] - moment.objective.targets[0],
        )
        return np.corrcoef((x - 5) ** 2, errors)[0, 1], errors[-15:].std() / errors[18:33].std()

    assert np.array_equal(growth.before.scene.places.T, invented.growth())
    (arch, fan), (arch_after, fan_after) = map(arch_and_fan, (growth.before, growth.after))
    assert abs(arch) > 0.6 and fan > 3 and abs(arch_after) < 0.2 and fan_after < 1.5
    assert np.array_equal(lawn.before.scene.places.T, invented.lawns()[:2])
    assert lawn.after.w[2] == pytest.approx(0.25, abs=0.02)


def test_counts():
    line, poisson = page("counts", 2).afters
    assert np.array_equal(line.scene.places.T, invented.ice_creams())
    assert line.y([8, 0]) < 0 < poisson.y([8, 0])
    stepped = page("counts", 3)
    before, objective = stepped.before.progress, stepped.before.objective
    pulls = (np.exp(before.now.weights @ objective.design) - objective.targets) * objective.design
    expected = before.now.weights - before.alpha * pulls.mean(axis=1)
    np.testing.assert_allclose(stepped.after.progress.now.weights, expected)
    assert poisson.progress.training.predictions.sum() == pytest.approx(objective.targets.sum())
