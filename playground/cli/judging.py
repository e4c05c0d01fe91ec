"""What `playground fit` adds for --summary and --folds."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from playground.evaluation.folds import CrossValidation
from playground.evaluation.summary import TITLES, summarize
from playground.limits import InputError
from playground.model.arrays import Floats
from playground.training.fit import Fit

COLUMNS = {"se": "Std. error", "p": "p-value", "low": "95% from", "high": "to"}
INTERVALS = {"confidence": "95% confidence", "prediction": "95% prediction"}
Table = list[list[str]]


@np.errstate(all="ignore")
def summary_report(fit: Fit, x: Floats) -> dict[str, Any]:
    summary = summarize(fit)
    report: dict[str, Any] = dict(summary.figures)
    if inference := summary.inference:
        report |= {key: [getattr(inference.coefficients, key).tolist()] for key in COLUMNS}
        for key in list(INTERVALS)[: 2 if inference.goodness else 1]:
            ends = inference.intervals(x, for_new_point=key == "prediction")
            if not np.isfinite(ends).all():
                raise InputError("An interval overflows: --predict is too far from the data.")
            report[key] = ends.T.tolist()
    return report | ({"why": summary.why} if summary.why else {})


@np.errstate(all="ignore")
def folds_report(folds: CrossValidation, cut: float) -> dict[str, Any]:
    value = folds.score(cut).value
    if not np.isfinite(value):
        raise InputError("The error on the left-out points overflows. Lower the degree.")
    return {"folds": folds.count, folds.problem.measure.lower(): value}


def summary_facts(summary: dict[str, Any]) -> Table:
    titles = {key: title.replace("²", "^2") for key, title in TITLES.items()}
    facts = [[titles[key], f"{summary[key]:.6g}"] for key in TITLES if key in summary]
    return facts + ([["Left out", summary["why"]]] if "why" in summary else [])


def coefficient_table(report: dict[str, Any]) -> Table:
    summary = report["summary"]
    if "se" not in summary:
        return []
    columns = [report["weights"][0], *(summary[key][0] for key in COLUMNS)]
    rows = zip(report["terms"], *columns, strict=True)
    body = [[term, *(f"{value:.6g}" for value in values)] for term, *values in rows]
    return [["Term", "Weight", *COLUMNS.values()], *body]


def with_intervals(table: Table, summary: dict[str, Any]) -> Table:
    """The table of predictions, with a column for each kind that there is."""
    for key in (key for key in INTERVALS if key in summary):
        cells: Sequence[str] = [INTERVALS[key], *(f"{a:.6g} to {b:.6g}" for a, b in summary[key])]
        table = [[*row, cell] for row, cell in zip(table, cells, strict=True)]
    return table
