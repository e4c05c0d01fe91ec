"""What a script has to do, and the parts that all styles share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from playground.limits import InputError
from playground.model.arrays import Floats
from playground.model.features import powers
from playground.model.solvers.optimum import Outcome, find_optimum
from playground.scene.edits import change_settings
from playground.scene.scene import Scene
from playground.scene.settings import Task
from playground.training.history import Checkpoint, Record
from playground.training.problem import Problem, build_problem
from playground.training.run import Run
from playground.training.status import Status

MOST_STEPS = {"gd": 10_000, "momentum": 40_000}  # tried in turn, to reach the optimum
WIDTH = 88


class CannotExpress(InputError):
    """This style has no way to give this model's weights."""


@dataclass(frozen=True, eq=False)
class Descent:
    optimizer: str
    alpha: float
    steps: int
    start: Record


@dataclass(frozen=True, eq=False)
class Recipe:
    """A number of steps from the checkpoint or the start; or, with None, the optimum."""

    scene: Scene
    steps: int | None = None
    checkpoint: Checkpoint | None = None
    cancelled: Callable[[], bool] = lambda: False

    @cached_property
    def problem(self) -> Problem:
        return build_problem(self.scene)

    @property
    def loss(self) -> str:
        settings = self.scene.settings
        return "softmax" if settings.task is Task.MULTICLASS else settings.loss_name

    @property
    def penalty(self) -> str | None:
        return self.scene.settings.penalty if self.scene.settings.lam else None

    def require_optimum(self) -> None:
        with np.errstate(all="ignore"):
            outcome = find_optimum(self.problem.objective, self.cancelled).outcome
        if outcome is not Outcome.FOUND:
            cause = (
                "the data is separable"
                if outcome is Outcome.SEPARABLE
                else "its loss leads to none"
            )
            raise CannotExpress(f"This model has no optimum: {cause}. Set λ, or a number of steps.")

    def descent(self, style: str, optimizers: Sequence[str]) -> Descent:
        """The steps to take, by one of the optimizers that a style can write out."""
        with np.errstate(all="ignore"):
            if self.steps is None:
                return self._descent_to_optimum(optimizers)
            name = self.scene.settings.optimizer
            if name not in optimizers:
                raise CannotExpress(
                    f"The {style} style can step by {', '.join(optimizers)}, not by {name} here."
                )
            run = Run(self.problem, self.scene)
            if self.checkpoint:
                run.resume(self.checkpoint)
            start = run.now
            run.take(self.steps, self.cancelled)  # divergence may cut it short
            return Descent(name, run.alpha, run.now.step - start.step, start)

    def _descent_to_optimum(self, optimizers: Sequence[str]) -> Descent:
        self.require_optimum()
        if not self.problem.objective.loss.smooth:
            raise CannotExpress(
                "Descent only hovers near the hinge’s optimum. Set a number of steps."
            )
        optimum = find_optimum(self.problem.objective, self.cancelled)
        for name in (each for each in MOST_STEPS if each in optimizers):
            run = Run(
                self.problem,
                replace(change_settings(self.scene, optimizer=name, alpha=None), start=None),
            )
            run.optimum, start = optimum, run.now
            run.take(MOST_STEPS[name], lambda: run.is_at_rest or self.cancelled())  # noqa: B023
            if run.verdict is Status.CONVERGED:
                # Twice that, since the weights settle later than the cost does.
                return Descent(name, run.alpha, int(float(f"{2.2 * run.now.step + 10:.1e}")), start)
        raise CannotExpress(
            "Descent would need too many steps to reach this optimum. "
            "Set a number of steps, or use scikit-learn."
        )


def literal(name: str, rows: Floats | Sequence[Sequence[float]], wrapper: str = "") -> str:
    """An assignment of rows of numbers, packed into lines."""
    opening, closing = (f"{wrapper}([", "])") if wrapper else ("[", "]")
    items = [
        "[" + ", ".join(repr(number).removesuffix(".0") for number in row) + "]"
        for row in np.asarray(rows).tolist()
    ]
    if len(items) < 20 and len(whole := f"{name} = {opening}{', '.join(items)}{closing}") <= WIDTH:
        return whole
    lines = ["   "]
    for item in items:
        if len(lines[-1]) + len(item) + 2 > WIDTH and lines[-1].strip():
            lines.append("   ")
        lines[-1] += f" {item},"
    return "\n".join([f"{name} = {opening}", *lines, closing])


def assemble(recipe: Recipe, title: str, imports: list[str], body: list[str], weights: str) -> str:
    """Everything round a style's body, which finds `inputs`, `targets` and `powers` defined and
    leaves the trained weights, as lists, in the expression `weights`."""
    scene, problem = recipe.scene, recipe.problem
    scaling, scaled = problem.scaling, not problem.scaling.is_identity
    outputs = [scene.class_names[index] for index in problem.output_classes] or scene.target_names
    lines = [
        f'"""Linear Playground: {scene.settings.task}, {title}."""',
        "",
        "import json",
        *["import math"] * (scaled or "import math" in imports),
        *[line for line in imports if line != "import math"],
        "",
        # ascii() keeps any name on its one line, inside the comment.
        f"# A row for each training point. Inputs: {', '.join(map(ascii, scene.input_names))}",
        literal("inputs", problem.training.x.T),
        f"# Targets: {', '.join(map(ascii, outputs))}",
        literal("targets", problem.objective.targets.T),
        "# The power of each input in each term. The first term is the constant 1.",
        literal("powers", powers(scaling.inputs, problem.degree)),
    ]
    if scaled:
        lines += [
            "# Training is on u = (x - centre) / half, which lies in [-1, 1].",
            f"centre, half = {list(scaling.centre)}, {list(scaling.half_width)}",
            "inputs = [[(x - c) / h for x, c, h in zip(row, centre, half)] for row in inputs]",
        ]
    lines += ["", *body, ""]
    if scaled:
        lines += [
            "# Multiply each term of u out, to get the weights in the units of x.",
            "def share(term, part):",
            "    factors = zip(term, part, centre, half)",
            "    parts = [math.comb(p, q) * (-c) ** abs(p - q) / h**p for p, q, c, h in factors]",
            "    return math.prod(parts)",
            "",
            "weights = [",
            "    [sum(w * share(term, part) for w, term in zip(row, powers)) for part in powers]",
            f"    for row in {weights}",
            "]",
        ]
    return "\n".join([*lines, f"print(json.dumps({'weights' if scaled else weights}))", ""])


def hyperparameters(recipe: Recipe, descent: Descent) -> str:
    return f"alpha, lam, steps = {descent.alpha!r}, {recipe.scene.settings.lam!r}, {descent.steps}"


def batch_loop(recipe: Recipe, descent: Descent) -> list[str]:
    """The head of a loop over mini-batches, which leaves their rows in `batch`."""
    first = descent.start.step
    return [
        f"for step in range({f'{first}, {first} + ' if first else ''}steps):",
        "    epoch, index = divmod(step, (len(X) + 7) // 8)",
        f"    order = np.random.default_rng([{recipe.scene.seed}, epoch]).permutation(len(X))",
        "    batch = order[8 * index : 8 * index + 8]",
    ]
