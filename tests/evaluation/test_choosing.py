"""Cross-validation, paths and resampling."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

from playground.evaluation.folds import CrossValidation
from playground.evaluation.paths import WeightPath
from playground.evaluation.resampling import BiasVariance, Resampling
from playground.evaluation.sweep import Sweep, Swept
from playground.model.tasks import Task
from playground.scene.edits import change_settings
from playground.scene.examples import example_scene
from playground.training.fit import fit
from playground.training.problems import build_problem
from tests.oracles import logistic_regression
from tests.scenes import clouds, scene_from_arrays

SEEDS = st.integers(0, 10**6)


def wide(seed, points, inputs, **settings):
    random = np.random.default_rng(seed)
    x = random.normal(size=(points, inputs)) + random.normal(size=(points, 1))
    t = x[:, :2] @ (2, -1) + random.normal(size=points)
    return scene_from_arrays(x, t, Task.REGRESSION, **settings)


def features(problem):
    return problem.objective.design[1:].T, problem.objective.targets[0]


@given(SEEDS, st.sampled_from([0, 0.05]), st.sampled_from([3, 14]))
def test_leave_one_out_by_leverage_equals_refitting(seed, lam, inputs):
    problem = build_problem(wide(seed, 12, inputs, lam=lam))
    oracle = Ridge(11 * lam, solver="svd") if lam else LinearRegression()
    scaled = make_pipeline(MinMaxScaler((-1, 1)), oracle)
    x, t = problem.training.x.T, problem.objective.targets[0]
    expected = cross_val_predict(scaled, x, t, cv=LeaveOneOut())
    score = CrossValidation(problem, "all", 0).score(0)
    np.testing.assert_allclose(score.logits[0], expected, atol=1e-6)


@pytest.mark.parametrize("seed", range(4))
def test_folds_are_in_proportion_and_pooled(seed):
    problem = build_problem(clouds(63, 2, spread=0.7, seed=seed, lam=0.01, holdout=0.2))
    folds, (x, t) = CrossValidation(problem, 5, seed), features(problem)
    parts, right = [fold.left_out for fold in folds.folds()], 0
    assert sorted(np.concatenate(parts)) == list(range(len(t))) and len(t) == 50
    assert np.ptp([t[part].sum() for part in parts]) <= 1 >= np.ptp([*map(len, parts)])
    for part in parts:
        rest = np.delete(np.arange(len(t)), part)
        oracle = logistic_regression(0.01 * len(rest), tol=1e-10).fit(x[rest], t[rest])
        right += np.sum(oracle.predict(x[part]) == t[part])
    assert folds.score(0).value == pytest.approx(right / len(t))
    assert not np.array_equal(replace(folds, seed=seed + 1).fold(0).left_out, parts[0])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--folds 1", "from 2"),
        ("--folds 121", "not 120"),
        ("--folds 3 --loss zero-one", "no optimum"),
    ],
)
def test_impossible_folds_are_refused(refusal, options, cause):
    assert cause in refusal("fit", "--example", "moons", *options.split())


def test_a_sweep_takes_the_values_and_folds_that_it_is_given(fit_json):
    trials = list(Sweep.of(example_scene("sine"), Swept.DEGREE, (1, 5), 4).run())
    for degree, trial in zip((1, 5), trials, strict=True):
        report = fit_json("--example", "sine", "--degree", degree, "--folds", 4)
        assert (trial.training, trial.held_out) == (report["rmse"], report["cv"]["rmse"])


@pytest.mark.parametrize(("points", "inputs"), [(60, 8), (8, 12)])
@pytest.mark.parametrize("seed", range(3))
def test_paths_agree_with_scikit_learn(seed, points, inputs):
    scene = wide(seed, points, inputs)
    x, t = features(build_problem(scene))
    for lam, weights in list(WeightPath.of(scene, "l1").run())[::4]:
        oracle = Lasso(lam, tol=1e-13, max_iter=10**7).fit(x, t)
        np.testing.assert_allclose(weights[0], [oracle.intercept_, *oracle.coef_], atol=1e-5)
        assert np.array_equal(weights[0, 1:] == 0, oracle.coef_ == 0)
    for lam, weights in list(WeightPath.of(scene, "l2").run())[::7]:
        np.testing.assert_allclose(weights[0, 1:], Ridge(points * lam).fit(x, t).coef_, atol=1e-7)


@pytest.mark.parametrize(("points", "spread"), [(12, 0.1), (60, 0.4), (3000, 0.4)])
def test_a_logistic_lasso_path_meets_the_conditions_for_a_minimum(points, spread):
    scene = clouds(points, 2, spread, degree=3)
    x, t = features(build_problem(scene))
    for lam, ((b, *w),) in WeightPath.of(scene, "l1").run():
        errors, is_used = expit(x @ w + b) - t, np.array(w) != 0
        slopes = errors @ x / points / lam
        assert abs(errors.mean()) < 1e-7 and np.abs(slopes).max() < 1.001
        np.testing.assert_allclose(slopes[is_used], -np.sign(w)[is_used], atol=1e-3)
    assert is_used.any()


@pytest.mark.parametrize(("degree", "lam"), [(8, 0.0), (12, 0.0), (12, 1e-9)])
def test_high_powers_of_many_points_lose_no_digits(degree, lam):
    scene = change_settings(example_scene("sine", 3000), degree=degree, lam=lam)
    x, t = features(build_problem(scene))
    oracle = Ridge(3000 * lam, solver="svd").fit(x, t)
    np.testing.assert_allclose(
        build_problem(scene).find_optimum().weights[0, 1:], oracle.coef_, atol=1e-8
    )


def test_the_bootstrap_spread_is_about_the_standard_error(fit_json):
    scene = replace(example_scene("line", 400), sample=None)
    x, t = scene.points.coordinates.T
    error = np.sqrt(np.polyfit(x, t, 1, cov=True)[1][0, 0])
    slopes = np.array([*Resampling.of(scene, 300).run()])[:, 0, 1]
    assert slopes.std() == pytest.approx(error, rel=0.15)
    assert slopes.mean() == pytest.approx(fit(scene).model.weights[0, 1], abs=error / 4)


def test_the_three_parts_add_up_to_the_error_on_new_points():
    parts, random = list(BiasVariance.of(example_scene("sine"), Swept.DEGREE).run()), np.random
    new_x = random.default_rng(0).uniform(-1, 1, 4000)
    new_t = -0.7 * np.sin(np.pi * new_x) + random.default_rng(1).normal(0, 0.12, 4000)
    samples = [example_scene("sine", seed=seed).points.coordinates.T for seed in range(200)]
    for degree in (1, 3, 7):
        errors = [np.polyval(np.polyfit(x, t, degree), new_x) - new_t for x, t in samples]
        assert sum(parts[degree][1:]) == pytest.approx(np.mean(np.square(errors)), rel=0.07)


def test_a_fan_of_classifiers_has_the_scene_s_shape():
    scene = change_settings(example_scene("blobs"), degree=2)
    fan = np.array([*Resampling.of(scene, 5).run()])
    assert fan.shape == (5, 3, 6) and fan.std(axis=0).min() > 0
