"""Every loss with every penalty and every optimizer."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from sklearn.linear_model import Lasso
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC

from playground.model.losses import losses_for
from playground.model.optimizers import OPTIMIZERS
from playground.model.penalties import PENALTIES
from playground.model.tasks import Task
from playground.scene import edits
from playground.scene.settings import Settings
from playground.training.fit import fit
from playground.training.problems import build_problem
from playground.training.run import Run
from playground.training.status import Status
from tests.oracles import logistic_regression
from tests.scenes import clouds, forecast, with_allowed_targets

LAM, POINTS = 0.01, 48
SMOOTH = ("squared", "cross-entropy", "sigmoid-squared", "huber", "poisson")
LOSSES = [(task, name) for task in Task for name in losses_for(task)]
EVERYTHING = [
    Settings(task, degree=2, lam=LAM, penalty=penalty, optimizer=optimizer).changed(loss=loss)
    for (task, loss), penalty, optimizer in product(LOSSES, PENALTIES, OPTIMIZERS)
]


def every(wanted):
    chosen = [settings for settings in EVERYTHING if wanted(settings)]
    names = [f"{s.task}-{s.loss.name}-{s.penalty}-{s.optimizer}" for s in chosen]
    return pytest.mark.parametrize("settings", chosen, ids=names)


def scene_for(settings):
    classes = 2 if settings.task is Task.BINARY else 3
    return with_allowed_targets(replace(clouds(POINTS, classes, spread=0.45), settings=settings))


def can_descend(settings):
    return not settings.conflict and settings.loss.name not in ("zero-one", "perceptron")


@every(lambda s: can_descend(s) and s.loss.smooth and s.optimizer not in ("sgd", "online", "adam"))
def test_full_batch_optimizers_reach_the_optimum(settings):
    scene = scene_for(settings)
    optimum, descended = fit(scene), fit(scene, 30 if settings.optimizer == "newton" else 2500)
    assert (optimum.status, descended.status) == (Status.CONVERGED, Status.CONVERGED)
    np.testing.assert_allclose(descended.model.weights, optimum.model.weights, atol=2e-4)
    assert np.array_equal(descended.model.weights == 0, optimum.model.weights == 0)


@every(
    lambda s: (
        can_descend(s) and s.optimizer != "online" and (s.optimizer == "sgd" or not s.loss.smooth)
    )
)
def test_sgd_and_hinge_come_within_one_percent(settings):
    """At a twentieth of the default α, after 3,000 steps."""
    alpha = 0.05 / build_problem(scene_for(settings)).objective.curvature
    scene = scene_for(replace(settings, alpha=alpha))
    lowest = fit(scene).cost
    assert lowest <= fit(scene, 3000).cost <= 1.01 * lowest


@every(lambda s: can_descend(s) and s.loss.smooth and s.optimizer == "adam")
def test_adam_with_decay_comes_within_a_thousandth(settings):
    scene = scene_for(replace(settings, decay=0.01))
    assert fit(scene, 2500).cost == pytest.approx(fit(scene).cost, rel=1e-3)


@every(lambda s: not s.conflict)
@pytest.mark.parametrize("logit", [-1000, 1000])
def test_steps_from_extreme_logits_stay_finite(settings, logit):
    scene = scene_for(settings)
    problem = build_problem(scene)
    weights = problem.objective.zero_weights()
    weights[0, 0] = logit
    result = fit(edits.start_from(scene, weights, problem.classes), 3)
    assert result.steps == 3
    assert np.isfinite([result.cost, *result.model.weights.flat]).all()


@every(lambda s: s.conflict)
def test_only_an_optimizer_that_does_not_suit_the_cost_is_ruled_out(settings):
    suited = {"preconditioned": SMOOTH, "newton": SMOOTH, "reweighted": ("hinge", "absolute")}
    assert settings.loss.name not in suited[settings.optimizer] or settings.penalty == "l1"


ORACLES = {
    ("regression", "squared", "l1"): Lasso(LAM, tol=1e-14),
    ("binary", "squared", "l1"): Lasso(LAM, tol=1e-14),
    ("binary", "hinge", "l2"): SVC(kernel="linear", C=1 / (LAM * POINTS), tol=1e-10),
    **{
        (task, "cross-entropy", penalty): logistic_regression(
            LAM * POINTS,
            l1_ratio=float(penalty == "l1"),
            solver="saga",
            tol=1e-11,
            max_iter=10**5,
            random_state=0,
        )
        for task in ("binary", "multiclass", "multilabel")
        for penalty in PENALTIES
    },
}


@every(lambda s: s.optimizer == "gd" and (s.task, s.loss.name, s.penalty) in ORACLES)
def test_the_optimum_matches_scikit_learn(settings):
    scene = scene_for(settings)
    result, oracle = fit(scene), ORACLES[settings.task, settings.loss.name, settings.penalty]
    features = result.problem.objective.design[1:].T
    targets = scene.points.coordinates[:, 1] if scene.is_curve else scene.points.classes
    if settings.task is Task.MULTILABEL:
        parts = OneVsRestClassifier(oracle).fit(features, targets).estimators_
    else:
        parts = [oracle.fit(features, targets)]
    expected = np.vstack([np.column_stack([p.intercept_, np.atleast_2d(p.coef_)]) for p in parts])
    np.testing.assert_allclose(result.model.weights, expected, atol=1e-4)


def test_zero_one_never_moves():
    result = fit(clouds(20, 2, binary_loss="zero-one"), 50)
    assert (result.status, result.steps, result.cost) == (Status.STALLED, 50, 0.5)
    assert not result.model.weights.any()


def test_momentum_by_hand():
    first, plain = fit(forecast(alpha=0.1), 1), fit(forecast(alpha=0.1), 2)
    heavy = fit(forecast(alpha=0.1, optimizer="momentum"), 2)
    np.testing.assert_allclose(heavy.model.weights, plain.model.weights + 0.9 * first.model.weights)


def test_momentum_is_stable_to_its_own_limit_and_no_further():
    limit = OPTIMIZERS["momentum"].stable_below(build_problem(forecast()).objective)
    assert fit(forecast(alpha=0.99 * limit, optimizer="momentum"), 900).status is Status.CONVERGED
    assert fit(forecast(alpha=1.01 * limit, optimizer="momentum"), 900).status is Status.DIVERGED


def test_a_soft_threshold_by_hand():
    weights = fit(forecast(alpha=0.1, lam=10, penalty="l1"), 1).model.weights
    np.testing.assert_allclose(weights, [[2.075, 5.425 - 1]])
    assert fit(forecast(alpha=0.1, lam=60, penalty="l1"), 1).model.weights[0, 1] == 0


def test_batches_of_eight_cover_every_point_each_pass_and_follow_the_seed():
    def batches(seed):
        scene = replace(clouds(20, 2, optimizer="sgd"), seed=seed)
        run, seen = Run(build_problem(scene), scene), []
        for _ in range(6):
            seen.append(run.next_update().batch.tolist())
            run.step()
        return seen

    seen = batches(0)
    assert [len(batch) for batch in seen] == [8, 8, 4] * 2
    assert sorted(np.concatenate(seen[:3])) == sorted(np.concatenate(seen[3:])) == list(range(20))
    assert seen[0] != seen[3]
    assert seen == batches(0) != batches(1)
