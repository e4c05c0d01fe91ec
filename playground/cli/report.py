"""What `playground fit` prints."""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np

from playground.cli.source import Source
from playground.limits import InputError
from playground.model.features import term_names
from playground.model.optimizers import OPTIMIZERS
from playground.scene.settings import Task
from playground.training.fit import Fit
from playground.training.status import Status

EXPLANATIONS = {
    Status.STOPPED: "not at the optimum yet",
    Status.SEPARABLE: "some or all points separate, so there is no optimum; try --lambda 0.01",
    Status.STALLED: "there is no gradient to follow; try --loss cross-entropy",
    Status.OSCILLATING: "the cost keeps bouncing; try --lr {safe_alpha:.3g}",
    Status.DIVERGED: "this is the last step before; try --lr {safe_alpha:.3g}",
}


def fit_report(source: Source, fit: Fit, positions: Sequence[Sequence[float]]) -> dict[str, Any]:
    scene, problem = source.scene, fit.problem
    x = np.array(positions, dtype=float).reshape(-1, scene.settings.inputs).T
    with np.errstate(all="ignore"):
        predictions = problem.objective.loss.predict(fit.model.logits(x))
        weights = fit.model.user_weights()
    if not np.isfinite(predictions).all():
        raise InputError("A prediction overflows: --predict is too far from the data.")
    if not np.isfinite(weights).all():
        raise InputError("The weights overflow in the table's units. Lower the degree.")
    measure = "rmse" if problem.task is Task.REGRESSION else "accuracy"
    held_out = len(problem.held_out.rows) if problem.held_out else 0
    report = {
        "task": problem.task.value,
        "n": problem.objective.points + held_out,
        "skipped": len(source.skipped),
        "classes": [scene.class_names[index] for index in problem.classes],
        "terms": term_names(scene.input_names, problem.degree),
        "weights": weights.tolist(),
        "cost": fit.cost,
        measure: fit.score,
        "steps": fit.steps,
        "status": fit.status.value,
        "predictions": predictions.T.tolist(),
    }
    if fit.held_out_score is not None:
        if not np.isfinite(fit.held_out_score):
            raise InputError("The error on the held-out points overflows. Lower the degree.")
        report["held_out"] = {"n": held_out, measure: fit.held_out_score}
    return report


def as_json(report: dict[str, Any]) -> str:
    return json.dumps(report, allow_nan=False)


def as_text(
    report: dict[str, Any], source: Source, fit: Fit, positions: Sequence[Sequence[float]]
) -> str:
    scene, settings = source.scene, source.scene.settings
    outputs = _output_names(report, source)
    status = f"{fit.status} after {fit.steps:,} step{'' if fit.steps == 1 else 's'}"
    if fit.status in EXPLANATIONS:
        safe_alpha = OPTIMIZERS[settings.optimizer].safe_alpha(fit.problem.objective)
        status += ": " + EXPLANATIONS[fit.status].format(safe_alpha=safe_alpha)
    elif not fit.steps:
        status = "converged: solved directly"
    skipped = f" ({len(source.skipped):,} skipped)" if source.skipped else ""
    facts = [
        ["Data", f"{scene.title}, {report['n']:,} point{'s' * (report['n'] != 1)}{skipped}"],
        ["Task", str(source.choice or fit.problem.task)],
        [
            "Model",
            f"degree {settings.degree}, {settings.loss_name} loss, "
            f"lambda {settings.lam:g} ({settings.penalty})",
        ],
        ["Status", status],
        ["Cost", f"{fit.cost:.6g}"],
        ["RMSE", f"{fit.score:.6g}"] if "rmse" in report else ["Accuracy", f"{fit.score:.1%}"],
    ]
    if fit.held_out_score is not None:
        score = (
            f"RMSE {fit.held_out_score:.6g}"
            if "rmse" in report
            else f"accuracy {fit.held_out_score:.1%}"
        )
        facts.append(["Held out", f"{report['held_out']['n']:,} of the points, {score}"])
    if report["classes"]:
        positive = " (positive)" if fit.problem.task is Task.BINARY else ""
        facts.insert(2, ["Classes", ", ".join(report["classes"]) + positive])
    for name, origin in zip(scene.input_names, scene.date_origins, strict=False):
        if origin:
            facts.append(["Dates", f"{name} counts days from {origin}"])
    sections = [_aligned(facts), *_weight_sections(report, source, fit, outputs)]
    if positions:
        heading = "Probability at" if settings.loss.gives_probabilities else "Prediction at"
        rows = [
            [", ".join(f"{value:g}" for value in position), *(f"{y:.6g}" for y in prediction)]
            for position, prediction in zip(positions, report["predictions"], strict=True)
        ]
        sections.append(_aligned([[heading, *outputs], *rows]))
    return "\n\n".join(sections)


def _output_names(report: dict[str, Any], source: Source) -> list[str]:
    if report["classes"]:
        return [f"for {name}" for name in report["classes"][-len(report["weights"]) :]]
    return list(source.scene.target_names)


def _weight_sections(
    report: dict[str, Any], source: Source, fit: Fit, outputs: list[str]
) -> list[str]:
    def table(heading: str, terms: list[str], weights: list[list[float]]) -> str:
        rows = [
            [term, *(f"{weight:.8g}" for weight in column)]
            for term, *column in zip(terms, *weights, strict=True)
        ]
        return _aligned([[heading, *outputs], *rows])

    sections = [table("Weights", report["terms"], report["weights"])]
    scaling = fit.model.scaling
    if not scaling.is_identity:
        names = [f"u{index + 1}" for index in range(scaling.inputs)]
        maps = [
            f"{u} = ({x} {'-' if centre >= 0 else '+'} {abs(centre):.10g}) / {half_width:.10g}"
            for u, x, centre, half_width in zip(
                names, source.scene.input_names, scaling.centre, scaling.half_width, strict=True
            )
        ]
        trained = table(
            "As trained", term_names(names, fit.model.degree), fit.model.weights.tolist()
        )
        sections.append("\n".join([trained, *maps]))
    return sections


def _aligned(rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()
        for row in rows
    )
