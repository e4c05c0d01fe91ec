"""Measurements on the learning alone."""

import tracemalloc
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from timeit import timeit

import numpy as np
from sklearn.linear_model import lasso_path

from playground.evaluation.folds import CrossValidation
from playground.evaluation.paths import follow_path, lambdas_for
from playground.lessons.handin import save_handin
from playground.lessons.lesson import read_lesson
from playground.lessons.marking import Marking
from playground.lessons.marks_table import marks_table
from playground.lessons.submissions import Collection
from playground.model.solvers.solve import find_optimum
from playground.model.tasks import Task
from playground.scene.edits import change_settings
from playground.training.fit import fit
from playground.training.problems import build_problem
from playground.training.run import Run
from tests.benchmarks.rows import Row, moons, reference
from tests.lessons.homework import SAMPLE_HOMEWORK, work_of
from tests.oracles import logistic_regression
from tests.scenes import scene_from_arrays


def time_ratio(first, second, calls):
    """Taking turns, so that both meet the same machine."""
    rounds = [(timeit(first, number=calls), timeit(second, number=calls)) for _ in range(31)]
    return np.median([mine / theirs for mine, theirs in rounds])


def _run(points):
    scene = reference(points)
    return Run(build_problem(scene), scene)


def softmax_step():
    for points in (10_000, 100_000):
        run = _run(points)
        run.take(10)
        ratio = time_ratio(run.step, _floor(run), calls=200_000 // points)
        against = "its two products, with exp and log between"
        yield Row(f"one softmax step, {points:,} points", against, ratio, at_most=1.2)


def _floor(run):
    """What no step can do without: an exp for each logit, and a log for each point's loss."""
    weights, design = run.now.weights, run.problem.objective.design

    def step():
        z = weights @ design
        np.log(np.exp(z, out=z)[0])
        return z @ design.T

    return step


def logistic_optimum():
    for points in (500, 10_000):
        objective = build_problem(moons(points)).objective
        # A fresh objective each time, so that nothing it has cached is used.
        ours = lambda: find_optimum(replace(objective))  # noqa: B023, E731
        speed = time_ratio(_newton_cholesky(objective, ours().cost), ours, calls=3)
        yield Row(f"speed of logistic optimum, {points:,} points", "scikit-learn’s", speed, 1.5)


def _newton_cholesky(objective, cost):
    """At the loosest tolerance that reaches the same cost, to nine digits."""
    x, t = np.ascontiguousarray(objective.design[1:].T), objective.targets[0]
    strength = objective.lam * objective.points
    for tolerance in 10.0 ** -np.arange(3, 13):
        model = logistic_regression(strength, solver="newton-cholesky", tol=tolerance).fit(x, t)
        if objective.cost(np.append(model.intercept_, model.coef_)[None]) <= cost * (1 + 1e-9):
            return lambda: model.fit(x, t)
    raise AssertionError("scikit-learn did not reach the same cost")


def ten_times_the_points():
    ratio = time_ratio(_run(100_000).step, _run(10_000).step, calls=10)
    yield Row("time per step, 100,000 points", "10,000 points", ratio, at_most=12)
    ratio = _peak_bytes(100_000) / _peak_bytes(10_000)
    yield Row("memory to train and solve, 100,000 points", "10,000 points", ratio, at_most=12)


def _peak_bytes(points):
    tracemalloc.start()
    fit(reference(points), steps=20)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def _many_inputs(points, inputs):
    random = np.random.default_rng(0)
    x = random.normal(size=(points, inputs)) + random.normal(size=(points, 1))
    t = x[:, :5] @ random.normal(size=5) + random.normal(size=points)
    return scene_from_arrays(x, t, Task.REGRESSION)


def choosing():
    scene = _many_inputs(10_000, 10)
    ratio = time_ratio(
        lambda: CrossValidation(build_problem(scene), "all", 0).score(0),
        lambda: build_problem(scene).find_optimum(),
        calls=3,
    )
    yield Row("leave-one-out for least squares, 10,000 points", "one fit", ratio, at_most=5)
    for points, inputs in ((442, 10), (10_000, 50)):
        problem = build_problem(change_settings(_many_inputs(points, inputs), penalty="l1"))
        objective, lambdas = problem.objective, lambdas_for(problem.objective)
        x, t = objective.design[1:].T, objective.targets[0]
        ratio = time_ratio(
            lambda: list(follow_path(objective, lambdas)),  # noqa: B023
            lambda: lasso_path(x - x.mean(axis=0), t - t.mean(), alphas=lambdas),  # noqa: B023
            calls=1,
        )
        yield Row(f"50-value lasso path, {points:,} × {inputs}", "scikit-learn’s", ratio, at_most=3)


def marking():
    lesson, submissions = read_lesson(SAMPLE_HOMEWORK), []
    with TemporaryDirectory() as folder:
        for n in range(300):  # about half of the answers are wrong
            path = Path(folder, f"{n}.handin")
            save_handin(path, f"Student {n}", work_of(lesson, f"s{n}", n % 2), f"s{n}")
            submissions += Collection([path]).found

    def seconds(count):
        marking = Marking(tuple(submissions[:count]), (lesson,))
        return timeit(lambda: marks_table(marking, list(marking.run())), number=1)

    seconds(3)
    ratio = np.median([seconds(300) / seconds(30) for _ in range(3)])
    yield Row("marking 300 personal hand-ins", "30", ratio, at_most=12)
