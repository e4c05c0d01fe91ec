"""What `playground fit` prints."""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np

from playground.api import judging
from playground.api.source import Source
from playground.files.scene_format import Matrix
from playground.geometry.equation import reproducing_digits
from playground.limits import InputError
from playground.model.arrays import Floats
from playground.model.linear_model import LinearModel
from playground.model.optimum import Outcome
from playground.names import counted
from playground.notation import PLAIN
from playground.scene.formulas import formula_text
from playground.scene.scene import Scene
from playground.scene.settings import Settings
from playground.training.fit import FinishedRun
from playground.training.notices import ASIDES, ONLY_ZEROS
from playground.training.problem import Problem
from playground.training.problems import undefined_points
from playground.training.remarks import data_notices
from playground.training.status import Status

EXPLANATIONS: dict[Status | Outcome, str] = {
    Status.STOPPED: "not at the optimum yet",
    Outcome.NO_METHOD: "there is no optimum to show, as no solver fits this loss; try --steps",
    Outcome.ROUNDED: "the optimum was not reached: rounding hides it; scale, or lower the degree",
    Outcome.INSEPARABLE: "no weights get every point right, so the perceptron never stops; "
    "these are the hinge loss's",
    Status.SEPARABLE: "some or all points separate, so there is no optimum; try --lambda 0.01",
    Status.STALLED: "there is no gradient to follow; try --loss {usual_loss}",
    Status.OSCILLATING: "the cost keeps bouncing; try --lr {safe_alpha:.3g}",
    Status.DIVERGED: "this is the last step before; try --lr {safe_alpha:.3g}",
}
CANCELLING = "\nThese cancel too much to predict with. Use the weights as trained, below."


@np.errstate(all="ignore")
def weights_of(model: LinearModel) -> Floats:
    weights = model.in_user_units.weights
    if not np.isfinite(weights).all():
        raise InputError("The weights overflow in the table's units. Lower the degree.")
    return weights


def inputs_at(positions: Matrix, fit: FinishedRun) -> Floats:
    return np.array(positions, dtype=float).reshape(-1, fit.scene.settings.inputs).T


def fit_report(
    source: Source, fit: FinishedRun, positions: Matrix, summarizes: bool
) -> dict[str, Any]:
    scene, problem = source.scene, fit.problem
    x = inputs_at(positions, fit)
    with np.errstate(all="ignore"):
        predictions = fit.predict(x)
    if not np.isfinite(predictions).all():
        raise InputError("A prediction overflows: --predict is too far from the data.")
    weights = weights_of(fit.model)
    measure = problem.measure.lower()
    held_out = len(problem.held_out.rows) if problem.held_out else 0
    report = {
        "task": scene.settings.task.value,
        "n": problem.objective.points + held_out,
        "skipped": scene.data.skipped + int(np.any([*undefined_points(scene).values()], 0).sum()),
        "classes": [scene.class_names[index] for index in problem.classes],
        "terms": problem.basis.term_names(scene.variable_names, PLAIN),
        "weights": weights.tolist(),
        "cost": fit.cost,
        measure: fit.training.value,
        "steps": fit.steps,
        "status": fit.status.value,
        "predictions": predictions.T.tolist(),
    }
    if fit.held_out:
        if not np.isfinite(fit.held_out.value):
            raise InputError("The error on the held-out points overflows. Lower the degree.")
        report["held_out"] = {"n": held_out, measure: fit.held_out.value}
    summary = judging.summary_report(fit, x) if summarizes else {}
    if remarks := [*remarks_on(scene, problem), *judging.summary_remarks(fit, summary)]:
        report["remarks"] = remarks
    if summarizes:
        report["summary"] = summary
    return report


def remarks_on(scene: Scene, problem: Problem) -> list[str]:
    return [each.text for each in data_notices(scene, problem) if each.kind not in ASIDES]


def trouble_with(fit: FinishedRun) -> list[str]:
    """How the run ended, unless that is at the optimum or just where the steps ran out."""
    is_as_asked = fit.status is Status.CONVERGED or _cause(fit) is Status.STOPPED
    return [] if is_as_asked else [f"{_status(fit)}."]


def _cause(fit: FinishedRun) -> Status | Outcome:
    outcome = fit.optimum.outcome if fit.optimum else fit.status
    return outcome if fit.status is Status.STOPPED and outcome in EXPLANATIONS else fit.status


def _status(fit: FinishedRun) -> str:
    settings, cause = fit.scene.settings, _cause(fit)
    status = f"{fit.status} after {counted(fit.steps, 'step')}"
    if cause is Status.SEPARABLE and not settings.task.has_classes:
        return f"{status}: {ONLY_ZEROS}; try --lambda 0.01"
    if cause in EXPLANATIONS:
        safe_alpha = settings.stepper.safe_alpha(fit.problem.objective)
        usual = Settings(settings.task)["loss"]
        return f"{status}: {EXPLANATIONS[cause].format(safe_alpha=safe_alpha, usual_loss=usual)}"
    return status if fit.steps else "converged: solved directly"


def as_json(report: dict[str, Any]) -> str:
    return json.dumps(report, allow_nan=False)


def as_text(
    report: dict[str, Any], source: Source, fit: FinishedRun, positions: Sequence[str]
) -> str:
    scene, settings = source.scene, source.scene.settings
    prefix = "for " if settings.task.has_classes else ""
    outputs = [prefix + name for name in fit.problem.output_names(scene)]
    measure, written = fit.problem.measure, "{:.1%}" if settings.task.has_classes else "{:.6g}"
    skipped = f" ({report['skipped']:,} skipped)" if report["skipped"] else ""
    penalty = f"lambda {settings.lam:g} ({settings.penalty})"
    terms = formula_text(scene) if settings.formula else scene.terms
    points = f"{report['n']:,} point{'' if report['n'] == 1 else 's'}"
    facts = [
        ["Data", f"{scene.title}, {points}{skipped}"],
        ["Task", source.table.described if source.table else settings.task],
        [
            "Model",
            f"{terms}, {settings.loss.name} loss, {penalty}",
        ],
        ["Status", _status(fit)],
        ["Cost", f"{fit.cost:.6g}"],
        [measure[0].upper() + measure[1:], written.format(fit.training.value)],
    ]
    if fit.held_out:
        score = f"{measure} {written.format(fit.held_out.value)}"
        facts.append(["Held out", f"{report['held_out']['n']:,} of the points, {score}"])
    if cv := report.get("cv"):
        score = f"{measure} {written.format(cv[measure.lower()])}"
        facts.append(["Cross-validated", f"{cv['folds']:,} folds, {score}"])
    if report["classes"]:
        positive = "" if settings.task.has_row_per_class else " (positive)"
        facts.insert(2, ["Classes", ", ".join(report["classes"]) + positive])
    for index, name in enumerate(scene.input_names):
        if origin := scene.origin_of(index):
            facts.append(["Dates", f"{name} counts days from {origin}"])
    if settings.task.has_threshold:
        answer = f"yes from {settings.answer_at_threshold}"
        facts.append(["Threshold", f"{settings.threshold:g} on the logit: {answer}"])
    facts += [["Note", str(note)] for note in (source.table.notes if source.table else ())]
    facts += [["Remark", remark] for remark in report.get("remarks", ())]
    sections = [_aligned(facts), *_weight_sections(report, fit, outputs)]
    if "summary" in report:
        tables = (
            judging.summary_facts(report["summary"], scene),
            judging.coefficient_table(report),
        )
        sections += map(_aligned, tables)
    if positions:
        heading = "Probability at" if settings.loss.gives_probabilities else "Prediction at"
        rows = [
            [", ".join(map(str.strip, position.split(","))), *(f"{y:.6g}" for y in prediction)]
            for position, prediction in zip(positions, report["predictions"], strict=True)
        ]
        table = judging.with_intervals([[heading, *outputs], *rows], report.get("summary", {}))
        sections.append(_aligned(table))
    return "\n\n".join(filter(None, sections))


def _weight_sections(report: dict[str, Any], fit: FinishedRun, outputs: list[str]) -> list[str]:
    model, scaling, x = fit.model, fit.model.basis.scaling, fit.problem.training.x

    def table(heading: str, terms: list[str], form: LinearModel) -> str:
        digits = reproducing_digits(form, model, x)
        columns = [[f"{weight:.{digits or 17}g}" for weight in row] for row in form.weights]
        rows = _aligned([[heading, *outputs], *zip(terms, *columns, strict=True)])
        if digits is None and form is not model:
            return rows + CANCELLING
        return rows

    sections = [table("Weights", report["terms"], model.in_user_units)]
    if not scaling.is_identity:
        us = [PLAIN.symbol("u", index + 1) for index in range(scaling.variables)]
        trained = table("As trained", model.basis.term_names(us, PLAIN), model)
        distance = max(np.abs(scaling.centre) / scaling.half_width)
        digits = min(10 + int(np.log10(max(distance, 1))), 17)
        maps = scaling.formulas(us, fit.scene.variable_names, PLAIN, digits)
        lines = maps if model.in_user_units is model else [trained, *maps]
        sections.append("\n".join(lines))
    return sections


def _aligned(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
