"""A fit's figures, by the names that `playground fit --summary` gives them."""

from dataclasses import dataclass

import numpy as np

from playground.evaluation.goodness import Goodness
from playground.evaluation.inference import MANY_OUTPUTS, Inference, Reason, infer
from playground.evaluation.ranking import Ranking
from playground.training.frame import Progress

TITLES = {
    "r2": "R²", "adjusted_r2": "Adjusted R²", "rse": "Residual standard error", "f": "F",
    "f_p": "p-value of F", "auc": "AUC", "precision": "Precision", "recall": "Recall",
}  # fmt: skip


@dataclass(frozen=True, eq=False)
class Summary:
    figures: dict[str, float]  # those that are defined
    inference: Inference | None
    why: str  # for whatever is left out
    is_from_zero: bool = False  # whether R² is measured from 0 rather than from the mean


@np.errstate(all="ignore")
def summarize(progress: Progress) -> Summary:
    """On the training points."""
    inference = infer(progress)
    if inference is MANY_OUTPUTS:
        return Summary(
            {}, None, "A summary is given only for one regression target or two classes."
        )
    figures, reasons = (_of_classes if progress.problem.classes else _of_values)(progress)
    defined = {key: float(value) for key, value in figures.items() if value is not None}
    is_from_zero = "r2" in defined and not progress.problem.basis.has_constant
    if isinstance(inference, Reason):
        return Summary(defined, None, " ".join([*reasons, inference.sentence]), is_from_zero)
    if not np.isfinite(inference.coefficients).all():
        return Summary(defined, None, "The standard errors overflow in these units.", is_from_zero)
    if inference.f_test:
        defined["f"], defined["f_p"] = inference.f_test
    elif inference.goodness:
        reasons.append("F needs a term besides the bias.")
    return Summary(defined, inference, " ".join(reasons), is_from_zero)


def _of_values(progress: Progress) -> tuple[dict[str, float | None], list[str]]:
    fit = Goodness.of(progress)
    reasons = ["R² is undefined, as the target does not vary."] * (not fit.total)
    reasons += ["No degrees of freedom are left to measure the noise by."] * (fit.freedom <= 0)
    return {"r2": fit.r2, "adjusted_r2": fit.adjusted_r2, "rse": fit.rse}, reasons


def _of_classes(progress: Progress) -> tuple[dict[str, float | None], list[str]]:
    ranking = Ranking.of(progress.training)
    if ranking is None:
        return {}, ["The logits overflow."]
    stage = ranking.stage_at(progress.scene.settings.cut)
    precision = ranking.precisions[stage] if stage else None
    figures = {"auc": ranking.auc, "precision": precision, "recall": ranking.recalls[stage]}
    return figures, ["Precision is undefined, as the answer is always no."] * (not stage)
