"""Every number in a page's words, in order, against the page as it really plays."""

import re

import numpy as np
import pytest

from playground.evaluation.folds import CrossValidation
from playground.evaluation.resampling import BiasVariance
from playground.evaluation.sweep import Swept
from playground.lessons.course import NAMES, built_in
from playground.lessons.playing import frame_after
from playground.lessons.prose import pieces
from playground.scene.edits import change_settings
from tests.lessons.invented import SEASONAL_WEIGHTS
from tests.lessons.playing import page
from tests.lessons.test_claims import swept

WORDS = {"three": 3, "four": 4, "ten": 10}
NUMBER = re.compile(r"(?<![\w.])−?\d+(?:,\d{3})*(?:\.\d+)?|\b(?:three|four|ten)\b", re.I | re.A)


def limits(p, *measures):
    return [p.script.challenge.goal[measure].max for measure in measures]


def each(models, setting):
    return [getattr(model.settings, setting) for model in models]


def at(moment, row):
    return moment.scene.points.coordinates[row].tolist()


def unscaled_steps(p):
    return frame_after(change_settings(p.before.scene, scale=UNSCALED), play="run").progress.step


def gradient(moment):
    return moment.progress.loss_gradient[0]


def last_target(moment):
    return moment.objective.targets[0, -1]


def error_of_last(moment):
    return moment.y(at(moment, -1)[:1]) - last_target(moment)


def pull_of_last(moment):
    return error_of_last(moment).item() * at(moment, -1)[0]


def pulls(moment):
    x, t = moment.scene.places.T
    return (moment.weights.item() * x - t) * x


def sums_of_products(moment):
    x, t = moment.scene.places.T
    return [x @ t, x @ x]


def slope_for_any_weight(moment):
    xt, xx = sums_of_products(moment)
    return rf"\text{{slope}} = \frac{{{xx:g} w - {xt:g}}}{{{moment.points}}}"


def least_count(moment):
    return moment.objective.targets.min()


def decay(moment):
    return 1 - moment.settings.alpha * moment.settings.lam


def scaled_ends(moment):
    return moment.objective.design[1, [0, -1]]


def penalty(moment, w):
    return moment.objective.penalty.value(np.array(w))


def margin(moment):
    """The least z at which a positive point costs nothing."""
    z = np.arange(-30, 30)[None] / 10
    return z[0, moment.settings.loss.per_point(z, np.ones_like(z)) == 0].min()


def best_degree(moment, folds=0):
    return swept(moment.scene, Swept.DEGREE, range(9), folds).best.setting


def fall(p):
    return at(p.before, -1)[1] - at(p.after, -1)[1]


def group_means(moment):
    return [moment.objective.targets[0, moment.objective.design[1] == n].mean() for n in (0, 1)]


def least_error(moment):
    return min(
        BiasVariance.of(moment.scene, Swept.DEGREE).run(), key=lambda each: sum(each[1:])
    ).setting


def loss_at(moment, name, z):
    return moment.settings.changed(loss=name).loss.per_point(np.array([[z]]), np.ones((1, 1)))[0]


UNSCALED = page("learning-rate", 1).before.settings.scale
# In the order: title, text, question, answer, challenge. A plain number is part of a definition.
# fmt: off
QUOTED = {
    ("forecast", 1): lambda p: [*p.after.w, p.after.b],
    ("forecast", 2): lambda p: [p.after.probe[0], *p.after.w, p.after.probe[0], p.after.b, *p.after.y()],
    ("forecast", 3): lambda p: [p.after.points, p.after.score],
    ("gradient-descent", 1): lambda p: [p.before.b + p.before.norm, p.before.cost],
    ("gradient-descent", 2): lambda p: [*p.before.y([1]), *p.before.objective.targets[0], p.before.settings.alpha, p.before.b + p.before.norm, gradient(p.before)[1], p.after.progress.next_update.weights[0, 1], *page("gradient-descent", 3).after.w],
    ("gradient-descent", 3): lambda p: [*p.after.w, p.after.b],
    ("gradient-descent", 4): lambda p: limits(p, "cost"),
    ("learning-rate", 1): lambda p: [len(p.afters)] * 2 + [each(p.afters, "alpha")[i] for i in (1, 0, 2, 3)],
    ("learning-rate", 2): lambda p: [p.before.settings.alpha],
    ("learning-rate", 3): lambda p: [p.before.settings.alpha, 2 / p.before.objective.curvature],
    ("learning-rate", 4): lambda p: [*scaled_ends(p.before), unscaled_steps(p), p.after.steps],
    ("momentum", 4): lambda p: limits(p, "steps"),
    ("learning-rate", 5): lambda p: limits(p, "steps"),
    ("two-inputs", 1): lambda p: p.after.w,
    ("two-inputs", 2): lambda p: p.after.w,
    ("two-inputs", 3): lambda p: limits(p, "score"),
    ("vectorization", 2): lambda p: [p.before.steps],
    ("vectorization", 5): lambda p: [p.before.points],
    ("slope", 1): lambda p: [*gradient(p.before), p.before.settings.alpha, *p.before.weights[0], *p.after.weights[0]],
    ("slope", 3): lambda p: [*p.before.weights[0], page("slope", 2).before.settings.alpha, p.before.settings.alpha],
    ("slope", 4): lambda p: [p.before.probe[0], *p.before.weights[0], *p.after.weights[0], *p.before.y([3]), *p.after.y([3]), *2 * [p.before.probe[0]]],
    ("slope", 7): lambda p: [at(p.before, 0)[0], *p.before.weights[0], *2 * [*error_of_last(p.before)], at(p.before, 0)[0], *gradient(p.before)],
    ("slope", 8): lambda p: [p.before.points, pull_of_last(p.before), *pulls(p.before), p.before.points, *gradient(p.before), *p.before.weights[0], *p.before.progress.next_update.weights[0]],
    ("slope", 9): lambda _: page("slope", 8).before.scene.places.T.ravel(),
    ("slope", 10): lambda p: [*sums_of_products(p.before), *p.after.weights[0]],
    ("polynomials", 1): lambda p: [p.after.points, p.after.settings.degree, p.after.score, p.after.held_out],
    ("polynomials", 2): lambda p: [len(p.afters), *each(p.afters, "degree"), p.after.settings.degree, p.after.held_out, p.afters[2].settings.degree, p.afters[2].held_out],
    ("polynomials", 4): lambda p: [p.before.settings.degree, p.before.norm, p.after.settings.degree, p.after.norm],
    ("validation", 1): lambda p: [p.before.settings.degree, p.after.settings.degree, page("polynomials", 2).after.settings.degree, 4, 8, swept(p.before.scene, Swept.DEGREE).best.setting],
    ("validation", 2): lambda p: [p.before.settings.degree, p.before.points, p.after.settings.degree, p.after.points, p.after.score, p.after.held_out],
    ("validation", 3): lambda p: limits(p, "held_out_score"),
    ("regularization", 1): lambda p: [len(p.afters), *set(each(p.afters, "degree")), *(m.norm for m in p.afters)],
    ("regularization", 2): lambda p: [page("regularization", 1).afters[1].settings.lam, p.after.held_out, p.after.settings.lam, page("regularization", 1).afters[1].held_out, page("regularization", 1).afters[1].settings.lam],
    ("regularization", 3): lambda p: [p.before.settings.alpha, p.before.settings.lam, 1, *p.before.w, decay(p.before), *p.before.w, *p.after.w],
    ("regularization", 5): lambda p: [p.before.settings.degree, *limits(p, "held_out_score")],
    ("collinear", 1): lambda p: [*p.afters[0].w, *p.after.w, *{sum(m.w) for m in p.afters}, *p.after.probe, *p.afters[0].y(), *p.after.y()],
    ("collinear", 2): lambda p: [penalty(p.before, p.before.w), *p.before.w, penalty(p.before, (1, 1)), 1, 1, p.before.settings.lam, *p.before.w, *p.after.w],
    ("half-spaces", 1): lambda p: [p.before.settings.cut, *p.before.w, p.before.b, p.after.b],
    ("half-spaces", 2): lambda p: [*p.before.z(), *p.after.z(), p.after.z()[0] / p.after.norm],
    ("half-spaces", 4): lambda p: [p.afters[0].settings.threshold, p.before.b - p.after.b, p.after.settings.threshold],
    ("half-spaces", 5): lambda p: [*set(p.before.objective.design[0])],
    ("rain", 1): lambda p: p.before.y((15, 25)),
    ("rain", 2): lambda p: [*p.before.probe, *p.before.z(), *p.before.y(), *p.after.probe, *p.after.y(), *p.after.z()],
    ("rain", 3): lambda p: limits(p, "mistakes"),
    ("logic-gates", 1): lambda p: [*p.before.objective.design[1], p.after.b, *p.after.w],
    ("logic-gates", 2): lambda p: [p.before.weights.size, p.before.b, *p.after.w],
    ("logic-gates", 3): lambda p: [p.before.points, p.before.objective.design[1:].any(axis=0).sum(), *at(p.before, 0), p.after.b],
    ("xor", 2): lambda p: [p.after.settings.degree, p.afters[0].settings.degree, *p.afters[0].y((0, 1)), p.after.settings.degree],
    ("losses", 1): lambda p: [loss_at(p.before, "zero-one", -1.0), loss_at(p.before, "zero-one", 1.0)],
    ("losses", 2): lambda p: [*np.unique(p.before.objective.targets), p.after.mistakes],
    ("losses", 4): lambda p: [len(p.afters)] * 2,
    ("losses", 5): lambda p: [margin(p.before)],
    ("same-update", 1): lambda p: [p.before.points, *np.unique(p.before.objective.targets), *p.before.y([2]), at(p.before, -1)[0], *p.before.y([4]), last_target(p.before), at(p.before, -1)[0], pull_of_last(p.before), gradient(p.before)[1]],
    ("same-update", 2): lambda p: [p.script.text_after.count(r"\cdot") + 1],
    ("same-update", 3): lambda p: [*p.before.y([2]), gradient(page("same-update", 1).before)[1], gradient(p.before)[1]],
    ("same-update", 4): lambda p: [p.before.probe[0], last_target(p.before), *p.after.y([6]), *np.unique(p.before.objective.targets)],
    ("same-update", 5): lambda p: [last_target(p.before), *p.after.y([6]), *p.after.y([-99]), *p.after.y([99])],
    ("same-update", 6): lambda p: [*p.before.weights[0], last_target(p.before), *p.before.y([1]), at(p.before, 1)[0], *p.before.y([1]), last_target(p.before), at(p.before, 1)[0], *gradient(p.before), (p.before.y([-1]) - p.before.objective.targets[0, 0]).item() * at(p.before, 0)[0]],
    ("same-update", 7): lambda p: [p.before.settings.alpha, *gradient(p.before), *-p.before.settings.alpha * gradient(p.before)],
    ("same-update", 8): lambda _: page("same-update", 6).before.y([1]),
    ("same-update", 9): lambda _: [*page("same-update", 6).before.z([1]), np.exp(0), page("same-update", 6).before.cost],
    ("same-update", 10): lambda _: [np.exp(-1000), 1 + np.exp(-1000), np.log(1 + np.exp(-1000)), page("same-update", 6).before.cost],
    ("softmax", 1): lambda p: [p.before.y().sum(), *p.after.z(), *p.after.y()],
    ("softmax", 2): lambda p: [*p.before.z(), p.after.b - p.before.b],
    ("softmax", 3): lambda p: [len(p.before.y()), p.before.z()[0], p.after.z()[0], p.after.y()[1], p.after.y()[0]],
    ("regions", 1): lambda p: [len(p.after.weights)],
    ("regions", 4): lambda p: limits(p, "mistakes", "degree"),
    ("precipitation", 1): lambda p: [*set(p.before.y([50])), p.after.y([50]).sum()],
    ("precipitation", 2): lambda p: [len(p.before.y()), p.before.probe[0], p.after.probe[0]],
    ("multi-label", 1): lambda p: [len(p.after.y()), p.afters[0].y().sum(), p.after.y().sum()],
    ("multi-label", 2): lambda p: [len(p.after.weights)],
    ("polynomials", 5): lambda p: [len(p.after.w)],
    ("logic-gates", 5): lambda p: p.after.weights[0],
    ("losses", 7): lambda p: [loss_at(p.before, "cross-entropy", 0.0), loss_at(p.before, "sigmoid-squared", -99.0)],
    ("regions", 5): lambda p: [len(p.after.weights)],
    ("goodness-of-fit", 1): lambda p: [100 * p.after.figures["r2"], 2 * p.afters[0].cost, 2 * p.after.cost],
    ("goodness-of-fit", 2): lambda p: [p.before.figures["r2"]],
    ("goodness-of-fit", 3): lambda p: [p.before.figures["r2"]],
    ("goodness-of-fit", 4): lambda p: [p.before.figures["adjusted_r2"], p.after.settings.degree, p.after.figures["r2"], p.after.figures["adjusted_r2"]],
    ("goodness-of-fit", 5): lambda p: limits(p, "score"),
    ("uncertainty", 1): lambda p: [p.before.points],
    ("uncertainty", 2): lambda p: [p.before.coefficients.se[1], p.after.points / p.before.points, p.after.coefficients.se[1], p.after.points / p.before.points],
    ("uncertainty", 3): lambda p: [95, 95],
    ("uncertainty", 4): lambda p: [p.after.w[1], p.after.coefficients.p[2]],
    ("outliers", 1): lambda p: [fall(p), *p.after.w],
    ("outliers", 2): lambda p: [fall(p), *p.before.w, *p.after.w],
    ("outliers", 3): lambda p: [p.before.objective.leverages.sum(), p.before.objective.leverages[-1], p.before.objective.leverages.mean()],
    ("categories", 1): lambda p: [*np.unique(p.after.objective.design[1]), *group_means(p.after), p.after.b, *p.after.w],
    ("categories", 2): lambda p: [p.before.w[0], p.after.w[0]],
    ("categories", 3): lambda p: [-p.after.w[0], -p.after.w[0] - p.after.w[2]],
    ("bias-variance", 2): lambda p: [3, 3, least_error(p.before)],
    ("bias-variance", 3): lambda p: [p.before.settings.degree],
    ("cross-validation", 1): lambda p: [best_degree(p.before), best_degree(p.after)],
    ("cross-validation", 2): lambda p: [p.script.show["folds"]],
    ("cross-validation", 3): lambda p: [int(p.script.panel_state["tested"]), best_degree(p.before, 10), best_degree(page("cross-validation", 1).after), best_degree(p.after, 10)],
    ("cross-validation", 4): lambda p: [p.before.settings.degree, p.before.score, CrossValidation(p.before.progress.problem, "all", 0).score(0).value, best_degree(p.before, "all"), CrossValidation(p.after.progress.problem, "all", 0).score(0).value],
    ("lasso", 1): lambda p: [p.after.settings.lam],
    ("lasso", 2): lambda p: [p.after.settings.lam],
    ("roc", 1): lambda p: [p.before.points, p.before.objective.targets.sum(), 100 * p.before.score],
    ("roc", 2): lambda p: [p.after.figures["auc"]],
    ("roc", 3): lambda p: [100 * p.after.figures["precision"], p.after.objective.targets.sum(), p.after.objective.targets.sum() / p.after.figures["precision"]],
    ("roc", 4): lambda p: limits(p, "mistakes"),
    ("margins", 1): lambda p: [p.after.steps],
    ("margins", 3): lambda p: [margin(p.before)],
    ("features", 1): lambda p: [p.after.b, *p.after.w, *SEASONAL_WEIGHTS],
    ("features", 2): lambda p: [p.befores[0].settings.degree],
    ("features", 3): lambda p: [p.after.w[0], np.exp(p.after.w[0])],
    ("features", 4): lambda p: [p.before.score, p.after.score],
    ("counts", 1): lambda p: [least_count(p.before), p.after.probe[0], p.after.y()[0]],
    ("counts", 2): lambda p: [least_count(p.after), np.exp(p.after.w[0])],
    ("counts", 4): lambda p: [
        *(0, p.after.objective.targets.sum(), p.after.progress.training.predictions.sum()),
        gradient(p.after)[0],
    ],
}
# fmt: on
PAGES = [(name, n) for name in NAMES for n in range(1, len(built_in(name).pages) + 1)]


@pytest.mark.parametrize(("lesson", "number"), PAGES)
def test_the_numbers_on_a_page_are_true_to_their_last_digit(lesson, number):
    played = page(lesson, number)
    script, challenge = played.script, played.script.challenge
    words = [script.title, script.text, script.ask, script.answer, script.text_after]
    words += [challenge.task, challenge.solved] if challenge else []
    quoted = NUMBER.findall("".join(e.typed for e in pieces(" ".join(words)) if not e.latex))
    actual = list(QUOTED.get((lesson, number), lambda _: [])(played))
    assert len(quoted) == len(actual), (quoted, actual)
    for text, value in zip(quoted, actual, strict=True):
        said = WORDS.get(text.lower()) or float(text.replace("−", "-").replace(",", ""))
        assert value == pytest.approx(said, abs=0.5001 * 10 ** -len(text.partition(".")[2])), actual


@pytest.mark.parametrize(
    ("lesson", "number", "written"),
    [
        ("forecast", 2, lambda m: f"y = {m.w[0]:g} x + {m.b:g}"),
        ("slope", 10, slope_for_any_weight),
        ("rain", 2, lambda m: f"z = {m.w[0]:g} x_1 - {-m.w[1]:g} x_2 - {-m.b:g}"),
    ],
)
def test_formulas_that_quote_weights(lesson, number, written):
    assert page(lesson, number).script.formula == written(page(lesson, number).before)
