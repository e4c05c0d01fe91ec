"""What the Summary says: a few lines of figures, a row for each term, and notes."""

from typing import NamedTuple

import numpy as np

from playground.evaluation.goodness import FROM_ZERO, FTest
from playground.evaluation.likelihood import doubt_about_counts
from playground.evaluation.nesting import nested_test
from playground.evaluation.summary import Summary
from playground.notation import number
from playground.scene.comparison import model_names
from playground.scene.scene import Scene
from playground.training.frame import Frame, Progress
from playground.ui.panels.parameters import term_titles
from playground.ui.style.text import shorten

LINES_OF_FIGURES = (
    {"r2": "R²", "adjusted_r2": "adjusted", "rse": "residual SE"},
    {"auc": "AUC", "precision": "precision", "recall": "recall"},
    {"deviance": "deviance", "aic": "AIC", "pseudo_r2": "pseudo-R²"},
)
COMPARED_BY_DIFFERENCE = ("deviance", "aic")  # so they need more digits
SIGNIFICANT, LEAST_P = 0.05, 1e-4
P_VALUE, INTERVAL = "p-value", "95 % interval"


class Words(NamedTuple):
    figures: str = ""
    headings: tuple[str, ...] = ()
    rows: tuple[tuple[list[str], bool], ...] = ()  # the term and its cells, and whether p is small
    notes: str = "There is no model yet."


def summary_words(frame: Frame, progress: Progress, summary: Summary, shows_vif: bool) -> Words:
    columns = _columns(progress, summary, shows_vif)
    are_small = summary.inference.coefficients.p < SIGNIFICANT if summary.inference else ()
    cells = map(list, zip(term_titles(progress.scene), *columns.values(), strict=True))
    rows = tuple(zip(cells, map(bool, are_small), strict=False))
    from_zero = FROM_ZERO if summary.is_from_zero else ""
    notes = [*_comparisons(frame, progress), _baselines(progress.scene), from_zero, summary.why]
    notes += [doubt_about_counts(progress)] if summary.inference else []
    return Words(_figures(progress, summary), tuple(columns), rows, "\n".join(filter(None, notes)))


def with_p_values_only(words: Words) -> Words:
    """Each weight with its p-value and its interval, for a page that is about those."""
    kept = [
        n for n, heading in enumerate(words.headings) if not n or heading in (P_VALUE, INTERVAL)
    ]
    rows = tuple(([term, *(cells[n] for n in kept)], bold) for (term, *cells), bold in words.rows)
    return Words("", tuple(words.headings[n] for n in kept), rows, "") if rows else words


def scores_alone(summary: Summary) -> Words:
    """For a class that has not met the tests yet."""
    names = {"r2": "R²", "adjusted_r2": "adjusted R²", **LINES_OF_FIGURES[1]}
    if "r2" not in summary.figures:
        names |= LINES_OF_FIGURES[2]
    scores = (
        f"{name} {number(summary.figures[key])}"
        for key, name in names.items()
        if key in summary.figures
    )
    return Words("   ".join(scores), notes=FROM_ZERO if summary.is_from_zero else "")


def _figures(progress: Progress, summary: Summary) -> str:
    figures, lines = summary.figures, []
    is_for_counts = "deviance" in figures and not progress.problem.classes
    for names in LINES_OF_FIGURES[-1:] if is_for_counts else LINES_OF_FIGURES:
        if summary.is_from_zero and "r2" in names:
            names = names | {"r2": "R² (from 0)"}
        digits = {key: 5 if key in COMPARED_BY_DIFFERENCE else 3 for key in names if key in figures}
        lines.append("   ".join(f"{names[k]} {number(figures[k], digits[k])}" for k in digits))
    if summary.inference and summary.inference.f_test:
        lines.append(_tested(summary.inference.f_test))
    elif "df" in figures:
        lines.append(f"{figures['df']:,} degrees of freedom")
    return "\n".join(filter(None, lines))


def _columns(progress: Progress, summary: Summary, shows_vif: bool) -> dict[str, list[str]]:
    if (inference := summary.inference) is None:
        return {}
    found = inference.coefficients
    columns = {
        "weight": [*map(number, found.weights)],
        "std. err.": [*map(number, found.se)],
        "t value" if inference.goodness else "z value": [*map(number, found.t)],
        P_VALUE: [*map(_chance, found.p)],
        INTERVAL: [
            f"{number(a)} to {number(b)}" for a, b in zip(found.low, found.high, strict=True)
        ],
    }
    if summary.odds_ratios is not None:
        columns["odds ratio"] = [number(ratio, 4) for ratio in summary.odds_ratios[0]]
    if shows_vif and (vif := inference.inflation(progress.problem.training.x)) is not None:
        columns["VIF"] = [""] * inference.basis.biases + [*map(number, np.nan_to_num(vif))]
    return columns


def _chance(p: float) -> str:
    return f"<{LEAST_P}" if p < LEAST_P else number(p, 2)


def _tested(test: FTest) -> str:
    chance = f"p < {LEAST_P}" if test.p < LEAST_P else f"p = {number(test.p, 2)}"
    return (
        f"F {number(test.f, 4)} on {test.added} and {test.freedom:,} degrees of freedom, {chance}"
    )


def _baselines(scene: Scene) -> str:
    named = [
        f"{shorten(name)} = {' or '.join(shorten(scene.levels[index][n]) for n in levels[:3])}"
        for index, name in enumerate(scene.input_names)
        if scene.levels_of(index) and (levels := scene.basis.baselines(index))
    ]
    return (
        f"Baseline, which the other levels are compared with: {'; '.join(named)}." if named else ""
    )


def _comparisons(frame: Frame, progress: Progress) -> list[str]:
    """The F tests of this model against each one that is pinned."""
    if progress.problem.classes:
        return []
    sentences = []
    for place, (name, own) in enumerate(zip(model_names(frame.scene), frame.models, strict=True)):
        if place == frame.scene.current or own.progress is None:
            continue
        nesting, other = nested_test(progress, own.progress), f"“{shorten(name, 50)}”"
        if isinstance(nesting, str):
            sentences.append(f"No F test against {other}: {nesting}.")
            continue
        larger = "that model’s" if nesting.is_first_smaller else "this model’s"
        verdict = "more" if nesting.test.p < SIGNIFICANT else "no more"
        help_given = f"So {larger} extra terms help {verdict} than chance would."
        sentences.append(f"Against {other}: {_tested(nesting.test)}. {help_given}")
    return sentences
