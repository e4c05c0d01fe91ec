"""What is odd about the points themselves, and so about the weights that they give."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from playground.notation import number
from playground.scene.dataset import UNDEFINED
from playground.scene.scene import Scene
from playground.scene.settings import Scale
from playground.training.notices import ADD_LAMBDA, Notice, Remedy
from playground.training.problem import Problem
from playground.training.problems import undefined_points

MOST_POINTS_CHECKED_FOR_DUPLICATES = 100  # in a larger table they are normal, and no puzzle
MOST_NAMED, MOST_SAMPLED = 3, 200
OUT_OF_REACH = 1e-3  # a bump's height
HUGE = 1e5  # times the width of the middle half of a column's values


def data_notices(scene: Scene, problem: Problem) -> Iterator[Notice]:
    yield from _of_formula(scene)
    yield from _too_few_points(scene, problem)
    yield from _unseen_levels(scene, problem)
    yield from _distant_bumps(scene, problem)
    yield from _huge_values(scene, problem)
    yield from _duplicates(scene, problem)
    if left_out := problem.left_out(scene):
        yield Notice(*left_out)


def _of_formula(scene: Scene) -> Iterator[Notice]:
    if scene.terms.formula and scene.terms.formula.remark:
        yield Notice("formula", scene.terms.formula.remark)
    for name, is_undefined in undefined_points(scene).items():
        count = np.count_nonzero(is_undefined)
        which = "1 point is" if count == 1 else f"{count:,} points are"
        yield Notice("undefined", f"{which} left out of the fit: {name} is {UNDEFINED} there.")


def _unseen_levels(scene: Scene, problem: Problem) -> Iterator[Notice]:
    """A level, or a pair of levels with a product term, that no training row has."""
    basis, x = problem.basis, problem.training.x
    counts = basis.coding.levels
    codes = {
        n: x[n].astype(int) for n, count in enumerate(counts) if count and n in scene.inputs_in_use
    }

    def named(index: int, level: int) -> str:
        return f"{scene.input_names[index]}={scene.levels[index][level]}"

    unseen = [
        named(n, level)
        for n, code in codes.items()
        for level in np.flatnonzero(np.bincount(code, minlength=counts[n]) == 0).tolist()
    ]
    variables = basis.coding.variables
    products = (term for term in basis.terms if len(term) > 1)
    multiplied = [
        {n for each in term for n in variables[each].inputs} for term in products if codes
    ]
    for a, b in () if unseen else combinations(codes, 2):
        if any({a, b} <= inputs for inputs in multiplied):
            seen = np.bincount(codes[a] * counts[b] + codes[b], minlength=counts[a] * counts[b])
            pairs = (divmod(int(cell), counts[b]) for cell in np.flatnonzero(seen == 0))
            unseen += [f"{named(a, first)} with {named(b, second)}" for first, second in pairs]
    if unseen:
        more = f", or {len(unseen) - MOST_NAMED:,} more" if len(unseen) > MOST_NAMED else ""
        text = f"No training row has {', or '.join(unseen[:MOST_NAMED])}{more}, so "
        yield Notice("unseen", text + "the weight and the prediction there do not come from data.")


def _distant_bumps(scene: Scene, problem: Problem) -> Iterator[Notice]:
    basis, objective = problem.basis, problem.objective
    if not basis.local_terms:
        return
    heights = objective.design[basis.local_terms]
    is_unreached = heights.max(axis=0, initial=0) < OUT_OF_REACH
    distant = int(np.count_nonzero(heights.max(axis=1) < OUT_OF_REACH))
    if scene.settings.scale is Scale.NONE and len(heights) and is_unreached.mean() > 0.25:
        text = "The bumps lie between −1 and 1, far from these unscaled points, so their weights "
        remedy = Remedy("Scale the inputs", "scale", Scale.UNIT)
        yield Notice("distant-bumps", text + "mean nothing. Scale the inputs.", remedy)
    elif distant and not objective.lam:
        which = "One bump is" if distant == 1 else f"{distant} bumps are"
        text = f"{which} far from every point, so the weights can be enormous."
        yield Notice("distant-bumps", text, ADD_LAMBDA)


def _huge_values(scene: Scene, problem: Problem) -> Iterator[Notice]:
    if scene.table.is_sketch:
        return
    columns = list(zip(scene.data.inputs, problem.training.x, strict=True))
    if not problem.classes:
        columns += zip(scene.data.targets, problem.objective.targets, strict=True)
    stride = problem.objective.points // MOST_SAMPLED + 1
    samples = np.sort([values[::stride] for _, values in columns])
    quartiles = samples[:, [samples.shape[1] // 4, -1 - samples.shape[1] // 4]].tolist()
    for (column, values), (low, high) in zip(columns, quartiles, strict=True):
        if column.ends[1] - column.ends[0] <= HUGE * (high - low):
            continue
        name = column.name
        farthest = float(max(values.min(), values.max(), key=lambda value: abs(value - low)))
        if abs(farthest - low) > HUGE * (high - low) > 0:
            text = f"In “{name}”, {number(farthest, 12)} is far beyond the other values. "
            yield Notice("huge", text + "If it stands for a missing one, leave its row out.")
            return


def _too_few_points(scene: Scene, problem: Problem) -> Iterator[Notice]:
    terms, points = problem.objective.design.shape
    if terms <= 1:
        return  # One point is enough to settle such a model.
    if points == 1:
        yield Notice("one-point", "One point: any slope through it fits exactly. Add another.")
    elif scene.is_curve and not scene.hidden_inputs and np.ptp(problem.training.x) == 0:
        text = "The points form a vertical line. A function has one value there, so the best it "
        yield Notice("vertical", text + "can do is their mean, at any slope.")
    elif terms > points and not problem.objective.lam:
        text = f"More terms ({terms}) than points ({points}): many weights fit equally well."
        if problem.objective.loss.quadratic and not problem.classes:
            text += " The optimum shown has the smallest."
        yield Notice("more-terms", text, ADD_LAMBDA)


def _duplicates(scene: Scene, problem: Problem) -> Iterator[Notice]:
    rows = problem.training.rows
    are_counted = scene.data.selection.counts is not None
    if len(rows) > MOST_POINTS_CHECKED_FOR_DUPLICATES or scene.is_along_axis or are_counted:
        return
    everything = np.column_stack([scene.points.coordinates, scene.places])
    places = [tuple(place) for place in everything[rows].tolist()]
    hidden = len(places) - len(set(places))
    if not hidden:
        return
    text = "1 point lies" if hidden == 1 else f"{hidden} points lie"
    text += " exactly on another, as the numbers show. Each counts in the cost."
    answers = map(tuple, problem.objective.targets.T.tolist())
    if problem.classes and len(set(zip(places, answers, strict=True))) > len(set(places)):
        text += " Where their classes differ, no boundary gets both right."
    yield Notice("duplicates", text)
