"""The point of each lesson on the steps of descent, asserted on its own scenes."""

from dataclasses import replace

import numpy as np
import pytest

from playground.geometry.cost_line import CostLine
from playground.lessons.course import NAMES, built_in
from playground.model.optimizer import State
from playground.scene.edits import change_settings
from playground.training.fit import fit
from playground.training.status import Status
from tests.lessons.playing import page


def slope_at(moment):
    now = moment.progress
    return CostLine(moment.objective, now.now.weights, (0, 0), now.cost, now.loss_gradient).slope


def steps_to_converge(scene):
    result = fit(scene, 5000, rests=True)
    assert result.status is Status.CONVERGED
    return result.step


def weight(moment):
    return moment.progress.now.weights[0, 0]


def test_slope():
    first, (x, t) = page("slope", 1), page("slope", 1).before.scene.places.T
    assert slope_at(first.before) == pytest.approx(np.mean((2 * x - t) * x))
    assert slope_at(first.before) > 0 and weight(first.after) < weight(first.before)
    hops = np.diff([each.weights[0, 0] for each in page("slope", 2).after.progress.history])
    assert (hops > 0).all() and (np.diff(hops) < 0).all()
    long = page("slope", 3)
    assert long.after.progress.cost > long.before.progress.cost
    assert -slope_at(long.after) > slope_at(long.before) > 0
    alone = page("slope", 7).before
    assert slope_at(alone) == pytest.approx((weight(alone) * x[-1] - t[-1]) * x[-1])
    solved = page("slope", 10).after
    assert slope_at(solved) == pytest.approx(0, abs=1e-12)
    assert weight(solved) == pytest.approx(x @ t / (x @ x))


def test_sgd():
    start = page("sgd", 1).before
    now, optimizer = start.progress, replace(start.settings.stepper, batch=7)
    states = (State(now.now.weights, now.loss_gradient, step=n) for n in range(6))
    updates = [optimizer.step(start.objective, state, 0.1) for state in states]
    mean = sum(len(each.batch) * each.direction for each in updates) / 40
    assert mean == pytest.approx(now.loss_gradient)

    def gap(moment):
        costs = [each.cost for each in moment.progress.history[-50:]]
        return np.mean(costs) - moment.progress.goal.cost

    one, eight, whole = page("sgd", 2).afters
    assert gap(one) > gap(eight) and whole.status is Status.CONVERGED
    assert page("sgd", 3).after.status is not Status.CONVERGED
    fixed, decaying = page("sgd", 4).afters
    assert gap(decaying) < gap(fixed) / 100


def test_momentum():
    plain, heavy, adam = (steps_to_converge(each.scene) for each in page("momentum", 1).afters)
    assert 3 * heavy < plain and adam < plain
    scene = page("momentum", 4).before.scene
    by_descent = fit(change_settings(scene, optimizer="gd", alpha=scene.settings.alpha), 20)
    assert np.array_equal(fit(scene, 20).now.weights, by_descent.now.weights)
    coasting = page("momentum", 3).after.progress
    assert max(each.weights[0, 0] for each in coasting.history) > 1.2 * coasting.goal.weights[0, 0]


def test_every_built_in_vote_has_choices():
    votes = [page for name in NAMES for page in built_in(name).document.page if page.ask]
    assert all(len({*vote.choices}) >= 2 for vote in votes)
