"""The map of degree and λ, against scikit-learn's grid search."""

import warnings
from time import perf_counter

import numpy as np
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import PolynomialFeatures

from playground.evaluation.folds import CrossValidation
from playground.evaluation.grid import LAMBDAS, ErrorGrid
from playground.scene.examples import example_scene
from playground.training.problems import build_problem
from tests.benchmarks.rows import Row

POINTS, FOLDS = 200, 5
STRENGTHS = np.array(LAMBDAS) * POINTS * (FOLDS - 1) / FOLDS  # theirs are for a summed loss


def searched(scene, model, strengths, scoring):
    """The mean score for each degree and λ, on our folds."""
    problem = build_problem(scene)
    tests = [CrossValidation(problem, FOLDS, scene.seed).left_out(n) for n in range(FOLDS)]
    splits = [(np.delete(np.arange(POINTS), test), test) for test in tests]
    pipeline = Pipeline([("a", PolynomialFeatures(include_bias=False)), ("b", model)])
    values = {"a__degree": range(1, 11), **strengths}
    search = GridSearchCV(pipeline, values, scoring=scoring, cv=splits, refit=False)
    with warnings.catch_warnings(action="ignore"):
        search.fit(problem.training.x.T, problem.objective.targets[0])
    return search.cv_results_["mean_test_score"].reshape(10, -1)


def least_squares(scene):
    scores = searched(scene, Ridge(), {"b__alpha": STRENGTHS}, "neg_mean_squared_error")
    return np.sqrt(-scores)


def logistic(scene):
    model = LogisticRegression(solver="newton-cholesky", tol=1e-8)
    return 1 - searched(scene, model, {"b__C": 1 / STRENGTHS}, "accuracy")


def grid():
    for name, example, peer, goal in (
        ("least squares", "sine", least_squares, 10),
        ("logistic", "moons", logistic, 3),
    ):
        scene, began = example_scene(example, POINTS, 0.2), perf_counter()
        with np.errstate(all="ignore"):
            ours = np.array([column.errors for column in ErrorGrid.of(scene, FOLDS).run()])
        between = perf_counter()
        theirs = peer(scene)
        speed = (perf_counter() - between) / (between - began)
        title = f"speed of the map of degree and λ, {name}"
        yield Row(title, "scikit-learn’s grid search", speed, at_least=goal)
        yield Row(
            "… the largest difference in an error", "", np.abs(ours - theirs).max(), at_most=0.01
        )
