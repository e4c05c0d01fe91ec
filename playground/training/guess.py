"""A starting guess that is plainly wrong, so that there is a way to go.

From zero weights, the first step already points a boundary the right way. So the guess is a rough
straight fit, turned well away from the truth. It is not turned right round, since the weights would
then pass through zero, where the whole plane changes sides at once.
"""

from dataclasses import replace

import numpy as np

from playground.model.arrays import Floats
from playground.model.links import IDENTITY
from playground.model.losses import SquaredError
from playground.model.objective import Objective
from playground.model.solvers.solve import direct_solution
from playground.scene.comparison import with_models
from playground.scene.scene import Pin, Scene, Start
from playground.training.problem import NothingToLearn, Problem
from playground.training.problems import build_problem

MOST_POINTS = 300
TURN_DEGREES = (100, 120)
SUREST_LOGIT = 4.0  # at the edge of the points
FAINT_RIDGE = 1e-7


def guessed_weights(problem: Problem, scene: Scene) -> Floats | None:
    """A wrong guess to start from, or None where the start could decide which of several optima is
    reached.

    The weights are the smallest that give their logits at the points. So they have no part that
    training could not take away again, even with more terms than points.
    """
    objective = problem.objective
    has_many_optima = not objective.penalty.smooth and objective.condition_number > 1e12
    if not scene.guess or not objective.loss.convex or (objective.lam and has_many_optima):
        return None
    if objective.loss.has_straight_tails:  # far points that pull equally leave the bottom level
        return None
    some = problem.training.part(
        np.arange(0, objective.points, objective.points // MOST_POINTS + 1)
    )
    random = np.random.default_rng([scene.seed, scene.guess])
    logits = _wrong_logits(_places(some.x, scene), some.objective, scene, random)
    design = some.objective.design
    sizes = np.abs(design).max(axis=1)
    ridge = FAINT_RIDGE * min(sizes[sizes > 0].min(initial=1), 1) ** 2
    weights = direct_solution(
        Objective(design, logits, SquaredError(), ridge, biases=objective.biases)
    )
    return weights if np.isfinite(objective.cost(weights)) else None


def with_guesses_kept(scene: Scene, known: list[Problem | None]) -> Scene:
    """The scene with each model's guess as its start, for a file. `known` are their problems, if at
    hand."""

    def pin(model: Scene, problem: Problem | None) -> Pin:
        if model.start or not model.guess:
            return Pin(model.settings, model.start)
        try:
            problem = problem or build_problem(model)
        except NothingToLearn:
            return Pin(model.settings)
        weights = guessed_weights(problem, model)
        return Pin(model.settings, None if weights is None else Start.of(weights, problem.classes))

    pins = [pin(*each) for each in zip(scene.models, known, strict=True)]
    return replace(with_models(scene, pins, scene.current), guess=0)


def _places(x: Floats, scene: Scene) -> Floats:
    """The points' places along the first two numeric inputs, or else the first one, each from −1 to
    1."""
    numbers = [n for n in scene.input_columns if not scene.levels_of(n)][: 2 - scene.is_curve]
    places = x[numbers or [0]]
    low, high = places.min(axis=1, keepdims=True), places.max(axis=1, keepdims=True)
    spans = np.where(high > low, high - low, 1)
    if not scene.takes_ranges_from_points:  # a few clicks may span little of the canvas
        spans = np.maximum(high - low, np.ptp(scene.ranges[: len(places)], axis=1)[:, None] / 2)
    places = (2 * places - low - high) / spans
    ways, spreads, _ = np.linalg.svd(places, full_matrices=False)
    if len(spreads) == 2 and spreads[1] < 1e-6 * spreads[0]:  # points in a row have one direction
        along = ways[:, :1].T @ places
        return along / max(np.abs(along).max(), 1)
    return places


def _wrong_logits(
    places: Floats, objective: Objective, scene: Scene, random: np.random.Generator
) -> Floats:
    t, loss = objective.targets, objective.loss
    middle = t.mean(axis=1, keepdims=True)
    centred = places - places.mean(axis=1, keepdims=True)
    trends = (t - middle) @ centred.T
    trends += 1e-6 * (np.abs(trends).max() or 1) * random.normal(size=trends.shape)
    side = random.choice([-1, 1]) if scene.guess == 1 else (-1) ** scene.guess
    if len(places) == 2:
        turn = np.exp(1j * side * np.radians(random.uniform(*TURN_DEGREES)))
        turned = (trends[:, 0] + 1j * trends[:, 1]) * turn
        tilts = np.column_stack([turned.real, turned.imag]) / np.abs(turned)[:, None]
        shapes = tilts @ places
    elif scene.settings.task.has_classes:  # a boundary on a line cannot turn, so it is moved
        away = -np.sign(places.mean()) if abs(places.mean()) > 0.1 else side
        beyond = random.uniform(0.85, 1) + 1.5 * (objective.points < 4)
        shapes = trends / np.abs(trends).max() * (places - away * beyond)
    else:
        shapes = -np.sign(trends) * random.uniform(0.6, 0.9) * places + side * random.uniform(
            0.1, 0.3
        )
    if loss.ignores_shift:
        return SUREST_LOGIT * (shapes - shapes.mean(axis=0))
    if scene.settings.task.has_classes:
        reach = SUREST_LOGIT if loss.gives_probabilities else loss.aims[1] - loss.aims[0]
        return loss.middle + reach * shapes
    low, high = np.percentile(t, [5, 95], axis=1, keepdims=True)
    if loss.link is not IDENTITY:  # the logit of a count of 0 would be far too low
        low, high = loss.link.logit_of(np.maximum([low, high], middle / 4))
    least = 0 if scene.takes_ranges_from_points else np.ptp(scene.value_range) / 4
    return (low + high) / 2 + np.maximum((high - low) / 2, least) * shapes
