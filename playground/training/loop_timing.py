"""The same logits computed twice: with loops, and as one matrix product."""

from dataclasses import dataclass
from timeit import repeat

from playground.training.frame import Progress

MOST_MULTIPLICATIONS = 100_000  # Python loops hold the GIL, so the timing is kept short


@dataclass(frozen=True)
class LoopTiming:
    points: int
    loops: float  # seconds, the best of three
    product: float


def logits_by_loops(rows: list[list[float]], weights: list[list[float]]) -> list[list[float]]:
    logits = []
    for features in rows:
        of_point = []
        for output_weights in weights:
            z = 0.0
            for j in range(len(features)):
                z += output_weights[j] * features[j]
            of_point.append(z)
        logits.append(of_point)
    return logits


def time_loops(progress: Progress) -> LoopTiming:
    weights = progress.now.weights
    design = progress.problem.objective.design[:, : MOST_MULTIPLICATIONS // weights.size].copy()
    rows, weight_lists = design.T.tolist(), weights.tolist()
    loops = min(repeat(lambda: logits_by_loops(rows, weight_lists), number=1, repeat=3))
    product = min(repeat(lambda: weights @ design, number=10, repeat=3)) / 10
    return LoopTiming(len(rows), loops, product)
