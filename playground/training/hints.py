"""One quiet suggestion for a run that has finished, but with a poor fit."""

import numpy as np

from playground.limits import InputError
from playground.model.arrays import Floats
from playground.names import first_few
from playground.notation import number
from playground.scene.edits import change_settings
from playground.scene.scene import Scene
from playground.training.notices import HINT, Notice, Remedy
from playground.training.problem import Problem
from playground.training.problems import build_problem

# An error is a share of the error that a constant prediction makes.
POOR_ERROR = 0.4
CLEARLY_BETTER = 0.6  # times the error
MOST_POINTS_TRIED, MOST_WEIGHTS_TRIED, HIGHEST_DEGREE_TRIED = 400, 200, 3
LOWEST_OVERFITTING_DEGREE, WEAK_LAMBDA, STRONG_LAMBDA = 3, 1e-5, 0.01
POINTS_PER_TERM = 2.5  # with fewer, a better fit proves nothing
ENOUGH_TO_HOLD_OUT = 20
REGION_CELLS = 24  # along each input
SOME_LAMBDA = Remedy("Try λ = 0.001", "lambda", 0.001)
HOLD_OUT = Remedy("Hold out 30 %", "holdout", 0.3)


def hint(scene: Scene, problem: Problem, weights: Floats) -> Notice | None:
    advice = None
    if not scene.settings.formula:  # or else its terms were chosen on purpose
        advice = _overfitting(scene, problem, weights) or _underfitting(scene, problem, weights)
    if why := _why_no_region(scene, problem, weights):
        is_held = scene.settings.lam > STRONG_LAMBDA
        return Notice(HINT, why, SOME_LAMBDA if is_held else advice.remedy if advice else None)
    return advice


def _why_no_region(scene: Scene, problem: Problem, weights: Floats) -> str:
    """For a class that is predicted at no point, nor anywhere between the points."""
    settings, x = scene.settings, problem.training.x
    if not problem.classes or settings.task.has_labels or len(x) > 2 or any(scene.levels):
        return ""
    grid = np.meshgrid(*(np.linspace(each.min(), each.max(), REGION_CELLS) for each in x))
    places = np.hstack([x[:, :MOST_POINTS_TRIED], np.reshape(grid, (len(x), -1))])
    chosen = problem.choices(problem.model(weights).logits(places), settings.cut)
    wins = chosen.any(axis=1) if len(chosen) > 1 else np.array([not chosen.all(), chosen.any()])
    losers = [f"“{scene.class_names[problem.classes[n]]}”" for n in np.flatnonzero(~wins)]
    if not losers or (settings.task.has_threshold and settings.threshold):
        return ""
    text = f"{first_few(losers, 3)} {'wins' if len(losers) == 1 else 'win'} no region: "
    if settings.lam > STRONG_LAMBDA:
        return (
            text + f"λ = {number(settings.lam)} keeps the model so flat that a larger class wins."
        )
    return text + "with few points, or points amid the others, another class is always likelier."


def _overfitting(scene: Scene, problem: Problem, weights: Floats) -> Notice | None:
    settings, points = scene.settings, problem.objective.points
    if settings["degree"] < LOWEST_OVERFITTING_DEGREE or settings.lam >= WEAK_LAMBDA:
        return None
    seen, held_out = problem.errors(weights, settings.cut)
    if held_out is not None:
        text = "Overfitting: the model does far worse on the hollow points, which it has not seen."
        return Notice(HINT, text, SOME_LAMBDA) if held_out > 1.5 * seen + 0.15 else None
    if settings.task.has_classes:
        is_suspect = problem.basis.size > 10 and points < POINTS_PER_TERM * problem.basis.size
    else:
        is_suspect = _left_out_error(problem, weights) > 2 * seen + 0.15
    text = "This may be overfitting: it bends to suit these very points, not new ones like them."
    remedy = HOLD_OUT if points >= ENOUGH_TO_HOLD_OUT else SOME_LAMBDA
    return Notice(HINT, text, remedy) if is_suspect else None


def _left_out_error(problem: Problem, weights: Floats) -> float:
    """Each residual as least squares would have it without that point, from its leverage."""
    objective = problem.objective
    leverages = objective.leverages
    if leverages.max() > 1 - 1e-9:
        return np.inf
    predictions = objective.loss.predict(weights @ objective.design)
    residuals = (predictions - objective.targets) / (1 - leverages)
    return float(np.sqrt(np.mean(residuals**2))) / problem.constant_error


def _underfitting(scene: Scene, problem: Problem, weights: Floats) -> Notice | None:
    """Only a change that has been tried, and does clearly better, is offered."""
    settings = scene.settings
    error = problem.errors(weights, settings.cut)[0]
    if error < POOR_ERROR or not settings.loss.smooth:
        return None
    rows = problem.training.rows
    if len(rows) > MOST_POINTS_TRIED:
        rows = np.random.default_rng(0).choice(rows, MOST_POINTS_TRIED, replace=False)
    degree = settings["degree"]
    stiff = f"At {scene.terms} the model cannot bend enough to follow these points."
    trials = [
        Notice(HINT, stiff, Remedy(f"Try {scene.terms.described_at(higher)}", "degree", higher))
        for higher in range(degree + 1, HIGHEST_DEGREE_TRIED + 1)
    ]
    if settings.lam > STRONG_LAMBDA and weights.size <= MOST_WEIGHTS_TRIED:
        text = f"λ = {number(settings.lam)} holds the weights too small to follow these points."
        trials.insert(0, Notice(HINT, text, SOME_LAMBDA))
    for trial in trials:
        assert trial.remedy
        changed = change_settings(scene, **{trial.remedy.setting: trial.remedy.value})
        added_terms = changed.basis.size > scene.basis.size
        if added_terms and len(rows) < POINTS_PER_TERM * changed.basis.size / settings.inputs:
            continue
        try:
            tried = build_problem(changed, (rows, rows[:0]))
        except InputError:  # it has too many terms, or the sample lacks a class
            continue
        if tried.errors(tried.find_optimum().weights, settings.cut)[0] < CLEARLY_BETTER * error:
            return trial
    return None
