"""Explanations of awkward states, each with its remedy if it has one."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from playground.limits import OUT_OF_MEMORY
from playground.model.losses import losses_for
from playground.model.optimizers import AUTO, OPTIMIZERS
from playground.model.optimum import Optimum, Outcome
from playground.notation import SCREEN, number
from playground.scene.scene import Scene
from playground.scene.settings import Scale
from playground.training.problem import NothingToLearn, Problem
from playground.training.run import Run
from playground.training.stability import alpha_limit
from playground.training.status import Status

ILL_CONDITIONED = 1000
HINT = "hint"
ONLY_ZEROS = "some counts are all 0, which the weights can approach for ever but never reach"
ASIDES = ("duplicates", "scaled")  # these kinds come last


@dataclass(frozen=True)
class Remedy:
    """One click that mends things, as a rule by changing a setting."""

    title: str
    setting: str
    value: object
    restarts: bool = False


ADD_LAMBDA = Remedy("Use λ = 0.01", "lambda", 0.01)
SKIP_AHEAD = Remedy("Skip ahead", "", None)  # it changes the pace alone


@dataclass(frozen=True)
class Notice:
    kind: str
    text: str
    remedy: Remedy | None = None
    urgent: bool = False
    is_good: bool = False


def unexpected(error: BaseException) -> str:
    if isinstance(error, MemoryError):
        return f"{OUT_OF_MEMORY} Your scene is safe."
    return f"Something went wrong ({type(error).__name__}, logged). Your scene is safe."


def failure_notice(error: Exception) -> Notice:
    return Notice("error", f"{unexpected(error)} Any edit starts training again.", urgent=True)


def waiting_notice(scene: Scene, missing: NothingToLearn) -> Notice:
    if not len(scene.points):
        return Notice("no-points", f"{missing} Click on the canvas to place some.")
    if missing.lacking == "a second class":
        return Notice("one-class", f"{missing} Pick another above, then click.")
    return Notice("waiting", str(missing))


def run_notices(run: Run) -> Iterator[Notice]:
    """Why the run is not simply converging."""
    verdict = run.verdict
    if verdict is Status.DIVERGED:
        text = f"Diverged: the cost blew up after step {run.now.step:,}. {_overshoot(run)}"
        yield Notice("diverged", text, _safe_alpha(run, restarts=True), urgent=True)
    elif verdict is Status.OSCILLATING:
        text = f"The cost keeps bouncing. {_overshoot(run)}"
        yield Notice("oscillating", text, _safe_alpha(run, restarts=True), urgent=True)
    elif verdict is Status.STALLED:
        usual = next(iter(losses_for(run.scene.settings.task)))
        text = f"{run.problem.objective.loss.why_stalled}, so there is no gradient to follow."
        yield Notice("stalled", text, Remedy(f"Use {usual}", "loss", usual))
    elif run.is_climbing:
        text = f"The cost rises at every step. {_overshoot(run)}"
        yield Notice("climbing", text, _safe_alpha(run, restarts=True), urgent=True)
    elif verdict is Status.CONVERGED and run.optimum and run.optimum.outcome is Outcome.FOUND:
        yield from _tie_notice(run, run.optimum)
    elif run.is_crawling:
        yield from _crawl_notice(run)
    elif verdict is None and run.now.step > 1000:
        yield from _hover_notice(run)


def _tie_notice(run: Run, optimum: Optimum) -> Iterator[Notice]:
    """From zero weights a curved cost ties only on odd points, which have their own notices."""
    loss, best = run.problem.objective.loss, optimum.weights
    may_tie = (
        not loss.smooth
        or loss.has_straight_tails
        or (run.scene.start is not None and not loss.ignores_shift)
    )
    if may_tie and np.abs(run.now.weights - best).max() > 0.1 * (np.abs(best).max() + 1e-9):
        text = "Many weights share the lowest cost. The optimum shown is another."
        yield Notice("not-unique", text)


def _overshoot(run: Run) -> str:
    objective = run.problem.objective
    if run.alpha < run.optimizer.stable_below(objective):
        return f"α = {run.alpha:.4g} suits all the points together, but overshoots on some batches."
    limit = alpha_limit(run.optimizer, objective, run.optimum)
    is_beyond = limit and run.alpha > limit.alpha
    stable = f"; the steps are stable below {limit.alpha:.4g}" if limit and is_beyond else ""
    text = f"α = {run.alpha:.4g} overshoots{stable}."
    shrink_factor = 1 - run.alpha * objective.ridge
    if shrink_factor < -1 and not run.optimizer.uses_curvature:
        text += f" Here λ alone does it: 1 − αλ = {number(shrink_factor)}."
    return text


def _safe_alpha(run: Run, restarts: bool) -> Remedy:
    """A restart, because the weights that a bad α left may be enormous."""
    safe = run.optimizer.safe_alpha(run.problem.objective)
    is_default = safe == run.optimizer.default_alpha(run.problem.objective)
    value = None if is_default else float(f"{safe:.3g}")
    return Remedy(f"Use α = {value}" if value else "Use an α that works", "alpha", value, restarts)


def small_alpha_notice(run: Run, seconds: float | None) -> Notice:
    """With how long the run would take, unless its pace is as quick as it is going to be."""
    text = f"α = {run.alpha:.4g} is too small"
    if seconds is None:
        text += ": each step moves so little that it takes very many."
        return Notice("small-alpha", text, _safe_alpha(run, restarts=False))
    text += f": with steps this short, reaching the best fit takes {_roughly(seconds)}."
    return Notice("small-alpha", text, SKIP_AHEAD)


def _roughly(seconds: float) -> str:
    for unit, count in (("seconds", 60), ("minutes", 60), ("hours", 24), ("days", 365)):
        if seconds < 2 * count:
            return f"about {float(f'{seconds:.2g}'):.0f} {unit}"
        seconds /= count
    return "years"


def _crawl_notice(run: Run) -> Iterator[Notice]:
    objective, optimizer = run.problem.objective, run.optimizer
    if optimizer.slows_down:
        text = "Slow: the decay has made the steps too short to get there."
        yield Notice("decayed", text, Remedy("Use no decay", "decay", 0.0))
        return
    if run.alpha < 0.05 * optimizer.default_alpha(objective):
        yield small_alpha_notice(run, None)
        return
    if objective.condition_number > ILL_CONDITIONED and not optimizer.uses_curvature:
        ratio = SCREEN.figure(f"{objective.condition_number:.0e}")
        text = f"Slow: the cost is a long, narrow valley to creep along (condition number {ratio})."
        cure = AUTO if objective.loss.quadratic else "newton"
    else:
        text = "Slow: near the optimum the cost is far flatter in some directions than in others."
        cure = "newton"
    if not objective.penalty.smooth:
        cure = "momentum"
    remedy = Remedy(f"Optimizer: {OPTIMIZERS[cure].title}", "optimizer", cure)
    yield Notice(
        "ill-conditioned", text, None if isinstance(optimizer, type(OPTIMIZERS[cure])) else remedy
    )


def _hover_notice(run: Run) -> Iterator[Notice]:
    loss, optimizer = run.problem.objective.loss, run.optimizer
    hovers = optimizer.stochastic or (optimizer.hovers_at_kinks and not loss.smooth)
    if hovers and not (loss.only_separates or optimizer.slows_down):
        cause = "Each batch pulls its own way" if run.optimizer.stochastic else "The loss has kinks"
        smaller = float(f"{run.alpha / 4:.2g}")
        remedy = Remedy(f"Use α = {smaller:g}", "alpha", smaller)
        yield Notice("hovering", f"{cause}, so steps hover; a smaller α gets closer.", remedy)


def optimum_notices(optimum: Optimum, problem: Problem) -> Iterator[Notice]:
    """Why there is no optimum to show."""
    if optimum.outcome is Outcome.SEPARABLE and not problem.classes:
        yield Notice("zero-counts", f"No optimum: {ONLY_ZEROS}.", ADD_LAMBDA)
    elif optimum.outcome is Outcome.SEPARABLE:
        what = "The classes are" if optimum.cost < 1e-3 else "Some classes or points are"
        text = f"{what} separable: they can be told apart perfectly. One catch: the weights could "
        yield Notice(
            "separable", text + "grow for ever, unless λ holds them.", ADD_LAMBDA, is_good=True
        )
    elif optimum.outcome is Outcome.SATURATED:
        text = "No optimum: this loss gives up on some points, and lets the weights grow for ever."
        yield Notice("saturated", text, ADD_LAMBDA)
    elif optimum.outcome is Outcome.SHRINKABLE:
        text = (
            "No optimum: λ would shrink any dividing line to nothing. The first one ends the run."
        )
        yield Notice("separator", text, Remedy("Use λ = 0", "lambda", 0.0))
    elif optimum.outcome is Outcome.INSEPARABLE:
        text = "No weights get every point right, so the perceptron will never stop."
        yield Notice("inseparable", text, Remedy("Use the hinge", "loss", "hinge"))
    elif optimum.outcome is Outcome.FLAT:
        loss = problem.objective.loss.title
        yield Notice("flat", f"No optimum is shown: the {loss} loss has no slope to search by.")
    elif optimum.outcome is Outcome.NO_METHOD:
        yield Notice("no-method", "There is no optimum to show: no solver here fits this loss.")
    elif optimum.outcome is Outcome.ROUNDED:
        text = "The optimum is lost in rounding, as the terms are too alike. Try a lower degree."
        is_scaled = not problem.basis.scaling.is_identity
        remedy = None if is_scaled else Remedy("Scale the inputs", "scale", Scale.UNIT)
        yield Notice("rounded", text, remedy)
    elif optimum.outcome is Outcome.UNFINISHED:
        text = "No optimum was found: the cost is too nearly flat for the arithmetic."
        yield Notice("no-optimum", text, ADD_LAMBDA if problem.objective.lam < 0.01 else None)
    elif not problem.objective.loss.convex:
        yield Notice("local", "This cost is not convex, so the dashed optimum may be only local.")


def scaling_notices(scene: Scene) -> Iterator[Notice]:
    scaling = scene.basis.scaling
    if not scaling.is_identity:
        us, xs = SCREEN.variables("u", scaling.variables), scene.basis.coding.symbols(SCREEN)
        maps = zip(scaling.formulas(us, xs, SCREEN, 8), us, xs, strict=True)
        changed = " and ".join(each for each, u, x in maps if each != f"{u} = {x}")
        how = f": {changed}" if scaling.variables <= 2 else ""
        text = f"For training, the inputs are scaled to between −1 and 1{how}."
        yield Notice("scaled", text, Remedy("Don’t scale", "scale", Scale.NONE))
