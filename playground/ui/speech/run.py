"""How a run has gone, and how well its model does."""

import numpy as np

from playground.names import counted
from playground.notation import number
from playground.scene.view_options import Veil
from playground.training.frame import Progress
from playground.ui.style.text import percent

BOUNCING = 0.2  # the share of steps at which the cost rose, above which it is said to bounce


def sentences(*parts: str) -> str:
    """Each gets a full stop if it lacks one, and empty ones are left out."""
    said = filter(None, map(str.strip, parts))
    return " ".join(text if text[-1] in ".?!" else f"{text.rstrip(':')}." for text in said)


def listed(parts: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))


def cost_course(progress: Progress) -> str:
    if progress.veil >= Veil.PANELS:
        return ""
    costs, now = np.array([record.cost for record in progress.path]), number(progress.shown_cost)
    lowest = f"The lowest possible is {number(progress.goal.cost)}." if progress.goal else ""
    if progress.now.solved or progress.has_arrived:
        lowest = "That is as low as it goes." if progress.goal else ""
    if len(costs) < 2 or costs[0] == costs[-1]:
        return sentences(f"The cost is {now}.", lowest)
    has_risen = costs[-1] > costs[0]
    bounces = not has_risen and np.mean(np.diff(costs) > 0) > BOUNCING
    way = "risen" if has_risen else "fallen, bouncing up and down," if bounces else "fallen"
    steps = counted(progress.step - progress.path[0].step, "step")
    return sentences(f"The cost has {way} from {number(costs[0])} to {now} in {steps}.", lowest)


def scores(progress: Progress) -> str:
    if progress.veil >= Veil.PANELS:
        return ""
    training, held_out = progress.training, progress.held_out
    if not progress.problem.classes:
        tested = f", and {number(held_out.value)} on the held-out points" if held_out else ""
        return f"The typical error is {number(0 if progress.is_exact else training.value)}{tested}."
    wrong = int(training.wrong.sum())
    tested = f", and {percent(held_out.value)} on the held-out points" if held_out else ""
    mistakes = counted(wrong, "mistake") if wrong else "no mistakes"
    return f"It makes {mistakes}, and its accuracy is {percent(training.value)}{tested}."
