"""A fit's figures, by the names that `playground fit --summary` gives them."""

from dataclasses import dataclass

import numpy as np

from playground.evaluation.goodness import Goodness
from playground.evaluation.inference import MANY_OUTPUTS, SEPARABLE, Inference, Reason, infer
from playground.evaluation.likelihood import Likelihood
from playground.evaluation.ranking import Ranking
from playground.model.arrays import Floats
from playground.training.frame import Progress

TITLES = {
    "r2": "R²", "adjusted_r2": "Adjusted R²", "rse": "Residual standard error",
    "df": "Degrees of freedom", "f": "F", "f_p": "p-value of F", "auc": "AUC",
    "precision": "Precision", "recall": "Recall", "deviance": "Deviance", "aic": "AIC",
    "pseudo_r2": "Pseudo-R²",
}  # fmt: skip


@dataclass(frozen=True, eq=False)
class Summary:
    figures: dict[str, float]  # those that are defined
    inference: Inference | None
    why: str  # for whatever is left out
    is_from_zero: bool = False  # whether R² is measured from 0 rather than from the mean
    odds_ratios: Floats | None = None  # shaped like the weights


@np.errstate(all="ignore")
def summarize(progress: Progress) -> Summary:
    """The summary of a fit on its training points."""
    found, loss = infer(progress), progress.problem.objective.loss
    if found is MANY_OUTPUTS:
        why = "A summary is given only for one regression target or two classes."
        return Summary({}, None, why)
    figures, reasons = (_of_classes if progress.problem.classes else _of_values)(progress)
    odds_ratios = None
    if loss.is_likelihood:
        figures |= _of_likelihood(progress)
    if loss.is_likelihood and loss.link.gives_odds and found is not SEPARABLE:
        odds_ratios = np.exp(progress.model.in_user_units.weights)
        if not np.isfinite(odds_ratios).all():
            odds_ratios = None
            reasons.append("An odds ratio overflows in these units.")
    inference = None if isinstance(found, Reason) else found
    if isinstance(found, Reason):
        reasons.append(found.sentence)
    elif not np.isfinite(found.coefficients).all():
        inference = None
        reasons.append("The standard errors overflow in these units.")
    elif test := found.f_test:
        figures |= {"f": test.f, "f_p": test.p}
    elif found.goodness:
        reasons.append("F needs a term besides the bias.")
    defined = {key: n for key, n in figures.items() if n is not None and np.isfinite(n)}
    is_from_zero = "r2" in defined and not progress.problem.basis.has_constant
    return Summary(defined, inference, " ".join(reasons), is_from_zero, odds_ratios)


def _of_likelihood(progress: Progress) -> dict[str, float | None]:
    """AIC counts the terms as free, which they are only at an optimum with no penalty."""
    likelihood, goal = Likelihood.of(progress), progress.goal
    figures: dict[str, float | None] = {"deviance": likelihood.deviance}
    if goal and progress.has_arrived and not goal.objective.lam:
        figures["aic"] = likelihood.aic(goal.objective.whitening.rank)
    if progress.problem.classes:
        figures["pseudo_r2"] = likelihood.pseudo_r2
    return figures


def _of_values(progress: Progress) -> tuple[dict[str, float | None], list[str]]:
    fit = Goodness.of(progress)
    reasons = []
    if not fit.total:
        reasons.append("R² is undefined, as the target does not vary.")
    if fit.freedom <= 0:
        reasons.append("No degrees of freedom are left to measure the noise by.")
    figures = {"r2": fit.r2, "adjusted_r2": fit.adjusted_r2, "rse": fit.rse}
    objective = progress.problem.objective
    if objective.loss.quadratic and not objective.lam:
        figures["df"] = max(fit.freedom, 0)
    return figures, reasons


def _of_classes(progress: Progress) -> tuple[dict[str, float | None], list[str]]:
    ranking = Ranking.of(progress.training)
    if ranking is None:
        return {}, ["The logits overflow."]
    stage = ranking.stage_at(progress.scene.settings.cut)
    precision = float(ranking.precisions[stage]) if stage else None
    figures = {
        "auc": float(ranking.auc),
        "precision": precision,
        "recall": float(ranking.recalls[stage]),
    }
    if not stage:
        return figures, ["Precision is undefined, as the answer is always no."]
    return figures, []
