"""The next update with its numbers filled in, for checking by hand."""

from playground.model.optimizers import MOMENTUM, OPTIMIZERS, Update
from playground.notation import number
from playground.training.frame import Progress
from playground.ui.panels.parameters import parameter_name, parameters

MOST_PARAMETERS = 4
DIGITS = 5
ROUNDING = 1e-14  # what is left of an exact 0


def update_lines(progress: Progress, update: Update) -> list[str]:
    problem, settings = progress.problem, progress.scene.settings
    alpha, lam = _factor(update.alpha), _factor(settings.lam)
    uses_curvature = OPTIMIZERS[settings.optimizer].uses_curvature
    lines, everything = [], parameters(problem)
    for parameter in everything[:MOST_PARAMETERS]:
        penalized = parameter[1] > 0 and not uses_curvature
        old = _factor(progress.now.weights[parameter])
        if penalized and problem.objective.penalty.smooth:
            old = f"(1 − {alpha}·{lam})·{old}"
        slope = update.direction[parameter]
        if abs(update.alpha * slope) < ROUNDING * abs(progress.now.weights[parameter]):
            slope = 0.0
        working = f"{old} − {alpha}·{_factor(slope)}"
        if update.carried is not None:
            working += f" + {MOMENTUM}·{_factor(update.carried[parameter])}"
        if penalized and not problem.objective.penalty.smooth:
            working = f"soft({working}, {alpha}·{lam})"
        name = parameter_name(problem, parameter)
        result = number(update.weights[parameter], DIGITS)
        lines.append(f"<i>{name}</i> ← {working} <nobr>= <b>{result}</b></nobr>")
    if len(everything) > MOST_PARAMETERS:
        lines.append(f"… and {len(everything) - MOST_PARAMETERS} more alike")
    return lines


def _factor(value: float) -> str:
    text = number(value, DIGITS)
    return f"({text})" if value < 0 else text
