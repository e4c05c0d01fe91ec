"""The numbers that a question can ask for."""

from collections.abc import Callable

import numpy as np

from playground.files.places import predicted_place
from playground.lessons.challenge import MEASURES
from playground.lessons.lesson_format import WrittenKey
from playground.model.linear_model import LinearModel
from playground.names import position_of
from playground.notation import PLAIN
from playground.training.frame import Progress

Quantity = Callable[[Progress, WrittenKey], float]
SCORES = ("cost", "score", "held_out_score", "cv_score", "r2", "norm", "mistakes")


def _output(progress: Progress, key: WrittenKey) -> int:
    names = progress.problem.output_names(progress.scene)
    return position_of(key.output, names, "output") if key.output or len(names) > 1 else 0


def _weight(progress: Progress, key: WrittenKey, model: LinearModel) -> float:
    terms = progress.problem.basis.term_names(progress.scene.variable_names, PLAIN)
    return float(model.weights[_output(progress, key), position_of(key.term, terms, "term")])


def _prediction(progress: Progress, key: WrittenKey) -> float:
    x = np.array([predicted_place(key.at, progress.scene, None, "at")]).T
    return float(progress.predict(x)[_output(progress, key), 0])


def _measure(name: str) -> Quantity:
    return lambda progress, _: MEASURES[name].of(progress, len(progress.scene.points))


QUANTITIES: dict[str, Quantity] = {
    "weight": lambda progress, key: _weight(progress, key, progress.model.in_user_units),
    "trained_weight": lambda progress, key: _weight(progress, key, progress.model),
    "prediction": _prediction,
    **{name: _measure(name) for name in SCORES},
}
