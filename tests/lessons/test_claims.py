"""Each lesson's point, asserted on its own scenes."""

import json
from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import linprog

from playground.evaluation.sweep import LAMBDAS, Sweep, Swept
from playground.files.scripts import STYLES, Recipe
from playground.scene.edits import change_settings
from playground.scene.point_edits import remove_points
from playground.training.fit import fit
from playground.training.loop_timing import logits_by_loops
from playground.training.status import Status
from tests.lessons.playing import page

GRID = np.array(np.meshgrid(*[np.linspace(-1.1, 1.1, 41)] * 2)).reshape(2, -1)


def swept(scene, kind, values=(), folds=0):
    sweep = Sweep.of(scene, kind, values, folds)
    trials = list(sweep.run())
    return SimpleNamespace(trials=trials, best=sweep.best(trials))


def separable(moment, bias=None):
    """By linear programming: every point on its own side, by a small margin."""
    design, signs = moment.objective.design.T, 2 * moment.objective.targets[0] - 1
    bounds = [(bias, bias)] + [(None, None)] * (design.shape[1] - 1)
    margins = np.full(len(signs), -1e-3)
    return linprog(0 * design[0], -signs[:, None] * design, margins, bounds=bounds).success


def test_forecast():
    assert_allclose(page("forecast", 1).after.weights, [[16, 1.9]], atol=1e-3)
    assert page("forecast", 2).after.y() == pytest.approx(25.5)
    season = page("forecast", 3).after
    assert season.score > 3 * fit(change_settings(season.scene, degree=2)).training.value


def test_gradient_descent():
    step = page("gradient-descent", 2)
    assert step.before.cost == 217.625
    assert_allclose(step.after.progress.next_update.weights, [[2.075, 5.425]])
    assert page("gradient-descent", 3).after.status is Status.CONVERGED


def test_learning_rate():
    small, right, swinging, large = page("learning-rate", 1).afters
    assert right.status is Status.CONVERGED and right.steps < swinging.steps
    assert (small.status, large.status) == (Status.RUNNING, Status.DIVERGED)
    slopes = [record.weights[0, 1] for record in swinging.progress.history[:30]]
    assert (np.diff(np.sign(np.diff(slopes))) != 0).all()
    below, above = (fit(change_settings(right.scene, alpha=a), 20_000) for a in (0.2394, 0.2396))
    assert (below.cost < 0.2, above.status) == (True, Status.DIVERGED)
    assert page("learning-rate", 2).after.status is Status.CONVERGED
    assert page("learning-rate", 3).after.status is Status.DIVERGED
    assert page("learning-rate", 4).after.objective.condition_number < 2
    assert right.objective.condition_number > 50


def test_two_inputs():
    descended, solved = page("two-inputs", 1).after, page("two-inputs", 2).after
    direct, *_ = np.linalg.lstsq(solved.objective.design.T, solved.objective.targets[0])
    assert solved.progress.now.solved and descended.steps > 5
    assert_allclose([descended.weights[0], solved.weights[0]], [direct] * 2, atol=1e-4)


@pytest.mark.parametrize(("number", "style"), [(2, "loops"), (3, "numpy"), (4, "torch")])
def test_vectorization(capsys, number, style):
    shown = page("vectorization", number)
    script = STYLES[style](Recipe(shown.before.scene, shown.before.steps))
    assert shown.script.panel_state["codeLine"] in script
    if style == "torch":
        pytest.importorskip("torch")
    exec(script, {})
    assert_allclose(json.loads(capsys.readouterr().out), shown.before.weights, atol=1e-12)
    design, weights = shown.before.objective.design, shown.before.weights
    assert_allclose(logits_by_loops(design.T.tolist(), weights.tolist()), (weights @ design).T)


def test_polynomials():
    models = *_, third, ninth = page("polynomials", 2).afters
    assert ninth.score < 1e-4
    assert ninth.held_out > 10 * third.held_out and ninth.norm > 100 * third.norm
    assert min(models, key=lambda model: model.held_out) is third
    falling, square, cube = page("polynomials", 3).after.w
    assert falling < -abs(square) and cube > abs(square)
    assert page("polynomials", 5).after.held_out < 1.3 * third.held_out


def test_validation():
    by_degree = swept(page("validation", 1).before.scene, Swept.DEGREE)
    errors = [trial.held_out for trial in by_degree.trials]
    assert 2 * min(errors) < min(errors[0], errors[-1])
    assert (np.diff([trial.training for trial in by_degree.trials]) < 1e-9).all()
    sixth, third = page("validation", 1).before, page("validation", 1).after
    assert 2 * sixth.score < third.score
    few, many = page("validation", 2).before, page("validation", 2).after
    assert many.held_out - many.score < 0.02 * (few.held_out - few.score)


def test_regularization():
    scene = page("regularization", 2).before.scene
    norms = [
        np.linalg.norm(fit(change_settings(scene, lam=lam)).model.weights[:, 1:]) for lam in LAMBDAS
    ]
    assert (np.diff(norms) < 0).all()
    assert LAMBDAS[2] < swept(scene, Swept.LAMBDA).best.setting < LAMBDAS[-3]
    rested = page("regularization", 4).after
    assert_allclose(rested.progress.loss_gradient[0, 1:], -0.3 * np.array(rested.w), atol=1e-5)


def test_collinear():
    sane, wild = page("collinear", 1).afters
    assert [each.objective.penalty.value(np.array(each.w)) for each in (sane, wild)] == [1, 101]
    assert wild.score == pytest.approx(sane.score, rel=0.15)
    assert_allclose(page("collinear", 2).after.w, [1, 1], atol=0.05)
    rested = page("collinear", 3).after.w
    assert sum(rested) == pytest.approx(2, abs=0.05) and rested[0] > 1


def test_half_spaces():
    raised, lowered = page("half-spaces", 4).afters
    answers = [m.progress.model.logits(GRID) >= m.settings.cut for m in (raised, lowered)]
    assert np.array_equal(*answers) and raised.mistakes == lowered.mistakes > 0
    shown = page("half-spaces", 2).before
    foot = np.array(shown.probe) - shown.z()[0] / shown.norm * np.array(shown.w) / shown.norm
    assert shown.z(foot) == pytest.approx(0)
    assert (page("half-spaces", 5).before.objective.design[0] == 1).all()


def test_rain():
    trained = page("rain", 1).after
    assert trained.w[0] > 0 > trained.w[1]
    on_boundary = (20, -(trained.b + 20 * trained.w[0]) / trained.w[1])
    assert trained.y(on_boundary) == pytest.approx(0.5)
    assert page("rain", 2).after.y() == 0.5


def test_logic_gates():
    gate_not, gate_and, no_slice = (page("logic-gates", number) for number in (1, 2, 3))
    assert (gate_not.after.weights.tolist(), gate_not.after.mistakes) == ([[1, -2]], 0)
    assert (gate_and.after.weights.tolist(), gate_and.after.mistakes) == ([[-1.5, 1, 1]], 0)
    assert gate_not.before.mistakes and gate_and.before.mistakes
    assert gate_and.after.objective.design[:, 0].tolist() == [1, 0, 0]
    through_origin = page("logic-gates", 5).after
    assert (through_origin.z(), through_origin.mistakes) == (0, 0)
    assert page("logic-gates", 6).after.mistakes == 0
    assert separable(no_slice.before, -1.5) and not separable(no_slice.after, 0.5)


def test_xor():
    straight, curved = page("xor", 2).afters
    assert (separable(straight), separable(curved), curved.mistakes) == (False, True, 0)
    assert page("xor", 3).before.mistakes == 1 and page("xor", 4).after.mistakes == 0


def test_losses():
    zero_one, squared, sigmoid, entropy = page("losses", 4).afters
    assert all(model.settings.lam == 0 for model in page("losses", 4).afters)
    start = page("losses", 4).before.weights
    assert np.array_equal(zero_one.weights, start)
    assert np.array_equal(page("losses", 1).after.weights, page("losses", 1).before.weights)
    assert squared.mistakes > 0 == page("losses", 2).before.mistakes
    near = remove_points(squared.scene, squared.scene.points.coordinates[:, 0] >= 2)
    assert fit(near).training.value == 1
    assert (sigmoid.status, sigmoid.score, entropy.score) == (Status.STALLED, 0, 1)
    assert [model.score for model in page("losses", 3).afters] == [0, 1]
    assert page("losses", 5).after.mistakes == 0 < page("losses", 5).before.mistakes


def test_same_update():
    for number in (1, 3):
        shown = page("same-update", number).before
        x, t = shown.objective.design, shown.objective.targets
        y = shown.settings.loss.predict(shown.weights @ x)
        assert_allclose(shown.progress.loss_gradient, (y - t) @ x.T / 4)
    linear, logistic = page("same-update", 4), page("same-update", 5)
    assert_allclose(linear.before.progress.loss_gradient, logistic.before.progress.loss_gradient)
    assert linear.after.y([6]) > 1 > logistic.after.y([6])
    wrong = page("same-update", 6)
    z, t, loss = wrong.before.z([1])[:, None], np.ones((1, 1)), wrong.before.settings.loss
    assert (z, loss.per_point(z, t), loss.derivative(z, t)) == (-1000, 1000, -1)
    recovered = page("same-update", 7).after
    assert recovered.mistakes == 0 and 10 <= recovered.steps <= 12
    assert wrong.before.cost == np.logaddexp(0, -z) == np.logaddexp(0, z) - t * z


def test_softmax():
    assert_allclose(page("softmax", 1).after.z(), [-1, 0, 0], atol=1e-12)
    assert_allclose(page("softmax", 1).after.y(), [0.1554, 0.4223, 0.4223], atol=5e-5)
    shifted = page("softmax", 2)
    assert_allclose(shifted.after.z() - shifted.before.z(), 3)
    assert_allclose(shifted.after.y(), shifted.before.y())
    two = page("softmax", 4).after
    assert two.y([0.3])[1] == pytest.approx(1 / (1 + np.exp(-np.diff(two.z([0.3]))[0])))


def test_regions():
    shown = page("regions", 2).after
    z = shown.progress.model.logits(GRID)
    assert np.array_equal(shown.settings.loss.predict(z).argmax(axis=0), z.argmax(axis=0))
    tied = page("regions", 5).after
    leads = np.diff(tied.weights, axis=0)
    assert np.ptp(tied.z(np.linalg.solve(leads[:, 1:], -leads[:, 0]))) < 1e-9
    binary, softmax = page("regions", 3).afters
    assert binary.settings.lam == 0 and binary.mistakes > 0
    assert_allclose(softmax.weights[1] - softmax.weights[0], binary.weights[0], atol=1e-3)


def test_precipitation():
    for shown in (page("precipitation", 1).after, page("precipitation", 2).after):
        y = np.array([shown.y([day]) for day in range(1, 181)])
        assert_allclose(y.sum(axis=1), 1)
        leaders = dict.fromkeys(shown.scene.class_names[index] for index in y.argmax(axis=1))
        assert list(leaders) == ["snow", "sleet", "rain", "hail"]
    assert shown.y([20])[1] > 0.9 and shown.y()[[0, 2]].sum() > 0.95


def test_multi_label():
    softmax, sigmoids = page("multi-label", 1).afters
    assert softmax.y().sum() == pytest.approx(1) and sigmoids.y().sum() > 1.2
    for number in (2, 3):
        labels = (page("multi-label", number).after.progress.model.logits(GRID) >= 0).sum(axis=0)
        assert {0, 1, 2} <= set(labels)
