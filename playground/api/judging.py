"""What `playground fit` adds for --summary and --folds."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from playground.evaluation.folds import CrossValidation
from playground.evaluation.goodness import FROM_ZERO
from playground.evaluation.likelihood import doubt_about_counts
from playground.evaluation.summary import TITLES, summarize
from playground.limits import InputError
from playground.model.arrays import Floats
from playground.scene.scene import Scene
from playground.training.fit import FinishedRun

COLUMNS = {"se": "Std. error", "t": "t", "p": "p-value", "low": "95% from", "high": "to"}
INTERVALS = {"confidence": "95% confidence", "prediction": "95% prediction"}
Table = list[list[str]]


@np.errstate(all="ignore")
def summary_report(fit: FinishedRun, x: Floats) -> dict[str, Any]:
    summary = summarize(fit)
    report: dict[str, Any] = dict(summary.figures)
    if inference := summary.inference:
        report |= {key: [getattr(inference.coefficients, key).tolist()] for key in COLUMNS}
        for key in list(INTERVALS)[: 2 if inference.goodness else 1]:
            ends = inference.intervals(x, for_new_point=key == "prediction")
            if not np.isfinite(ends).all():
                raise InputError("An interval overflows: --predict is too far from the data.")
            report[key] = ends.T.tolist()
        vif = inference.inflation(fit.problem.training.x)
        if vif is not None and np.isfinite(vif).all():
            report["vif"] = vif.tolist()
    if summary.odds_ratios is not None:
        report["odds_ratio"] = summary.odds_ratios.tolist()
    return report | ({"why": summary.why} if summary.why else {})


def summary_remarks(fit: FinishedRun, summary: dict[str, Any]) -> list[str]:
    """What makes these figures misleading."""
    from_zero = [FROM_ZERO] if "r2" in summary and not fit.problem.basis.has_constant else []
    doubt = doubt_about_counts(fit) if "se" in summary else ""
    return [*from_zero, *filter(None, [doubt])]


@np.errstate(all="ignore")
def folds_report(folds: CrossValidation, cut: float) -> dict[str, Any]:
    value = folds.score(cut).value
    if not np.isfinite(value):
        raise InputError("The error on the left-out points overflows. Lower the degree.")
    return {"folds": folds.count, folds.problem.measure.lower(): value}


def summary_facts(summary: dict[str, Any], scene: Scene) -> Table:
    titles = {key: title.replace("²", "^2") for key, title in TITLES.items()}
    facts = [[titles[key], f"{summary[key]:.6g}"] for key in TITLES if key in summary]
    for index, name in enumerate(scene.input_names):
        if levels := [scene.levels[index][n] for n in scene.basis.baselines(index)]:
            facts.append(["Baseline", f"{name}={' or '.join(levels)}"])
    return facts + ([["Left out", summary["why"]]] if "why" in summary else [])


def coefficient_table(report: dict[str, Any]) -> Table:
    summary = report["summary"]
    if "se" not in summary:
        return []
    columns = {"Weight": report["weights"][0]} | {COLUMNS[key]: summary[key][0] for key in COLUMNS}
    if "odds_ratio" in summary:
        columns["Odds ratio"] = summary["odds_ratio"][0]
    cells = {title: [f"{value:.6g}" for value in values] for title, values in columns.items()}
    if vif := [f"{value:.6g}" for value in summary.get("vif", ())]:
        cells["VIF"] = [""] * (len(report["terms"]) - len(vif)) + vif
    return [["Term", *cells], *map(list, zip(report["terms"], *cells.values(), strict=True))]


def with_intervals(table: Table, summary: dict[str, Any]) -> Table:
    """The table of predictions, with a column for each kind that there is."""
    for key in (key for key in INTERVALS if key in summary):
        cells: Sequence[str] = [INTERVALS[key], *(f"{a:.6g} to {b:.6g}" for a, b in summary[key])]
        table = [[*row, cell] for row, cell in zip(table, cells, strict=True)]
    return table
