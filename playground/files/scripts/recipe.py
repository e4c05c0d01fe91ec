"""What a script has to do, and the parts that all styles share."""

import textwrap
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from playground.files.scripts.features import CannotExpress as CannotExpress
from playground.files.scripts.features import FeatureCode, feature_code
from playground.files.scripts.losses import LossCode, loss_code
from playground.model.loss import Loss
from playground.model.optimizer import Memory, Optimizer, State
from playground.model.optimizers import AUTO, PLAIN_DESCENT, REWEIGHTED
from playground.model.optimum import Cancelled, Optimum, Outcome
from playground.notation import PYTHON
from playground.scene.edits import change_settings
from playground.scene.scene import Scene
from playground.scene.settings import Settings
from playground.training.auto import InUse
from playground.training.history import Checkpoint, Record
from playground.training.problem import Problem
from playground.training.problems import build_problem
from playground.training.run import Run
from playground.training.status import Status

MOST_STEPS = {"gd": 10_000, "momentum": 40_000}  # tried in turn, to reach the optimum
MOST_REWEIGHTED_STEPS = 3000
WIDTH = 88
CAUSES = {
    Outcome.SEPARABLE: "the data is separable",
    Outcome.INSEPARABLE: "no weights get every point right",
    Outcome.ROUNDED: "rounding hides it",
}
BREAK_TIE = """
# L1 costs the same for any shift between a term's middle two weights. Take a central one.
def centred(column):
    low, high = sorted(column)[len(column) // 2 - 1 :][:2]
    while low < (shift := (low + high) / 2) < high:
        low, high = (shift, high) if sum(1 / (w - shift) for w in column) < 0 else (low, shift)
    return [w - shift for w in column]

columns = list(zip(*{0}))
W = list(zip(*columns[:{1}], *map(centred, columns[{1}:])))"""


@dataclass(frozen=True, eq=False)
class DescentRecipe:
    optimizer: str
    alpha: float
    steps: int
    start: Record
    stepper: Optimizer
    alphas: Sequence[float] = ()  # one for each step, if the optimizer chooses them as it goes

    @property
    def memory(self) -> Memory:
        return self.stepper.recalled(
            State(self.start.weights, self.start.weights, self.start.memory)
        )

    def __getitem__(self, parameter: str) -> float:
        """One of the optimizer's, or 0 if it has none of that name."""
        return asdict(self.stepper).get(parameter, 0)


@dataclass(frozen=True, eq=False)
class Recipe:
    """A number of steps from the checkpoint or the start; or, with None, the optimum."""

    scene: Scene
    steps: int | None = None
    checkpoint: Checkpoint | None = None
    cancelled: Cancelled = lambda: False
    in_use: InUse | None = None  # what Auto chose, in the window

    @cached_property
    def problem(self) -> Problem:
        return build_problem(self.scene)

    @property
    def loss(self) -> Loss:
        return self.scene.settings.loss

    @property
    def loss_code(self) -> LossCode:
        return loss_code(self.loss)

    @property
    def features(self) -> FeatureCode:
        return feature_code(self.scene.basis)

    @property
    def biases(self) -> int:
        return self.scene.basis.biases

    @property
    def weights_comment(self) -> str:
        return f"# A row for each output, with {'the bias first' if self.biases else 'no bias'}."

    def filled(self, code: str) -> list[str]:
        """Lines of the loss's code, with its parameters."""
        return code.format(**asdict(self.loss)).splitlines()

    @property
    def penalty(self) -> str | None:
        return self.scene.settings.penalty if self.scene.settings.lam else None

    def require_optimum(self) -> Optimum:
        with np.errstate(all="ignore"):
            optimum = self.problem.find_optimum(self.cancelled)
        if optimum.outcome is not Outcome.FOUND:
            cause = CAUSES.get(optimum.outcome, "its loss leads to none")
            cure = "" if self.loss.only_separates else "λ, or "
            raise CannotExpress(f"This model has no optimum: {cause}. Set {cure}a number of steps.")
        return optimum

    def require_features(self, what: str) -> None:
        if self.scene.basis.size == self.biases:
            raise CannotExpress(
                f"{what} needs at least one feature, and {self.scene.terms} has none."
            )

    def descent(self, style: str, optimizers: Sequence[str]) -> DescentRecipe:
        """The steps to take, by one of the optimizers that a style can write out."""
        with np.errstate(all="ignore"):
            if self.steps is None:
                return self._descent_to_optimum(optimizers)
            name = self.scene.settings.optimizer.replace(AUTO, PLAIN_DESCENT)
            if name not in optimizers:
                known = ", ".join(optimizers)
                raise CannotExpress(f"The {style} style can step by {known}, not by {name} here.")
            run = Run(self.problem, self.scene)
            run.use(self.in_use or run.in_use)
            if self.checkpoint:
                run.resume(self.checkpoint)
            start, alphas = run.now, []
            while run.now.step < start.step + self.steps and not (
                run.has_diverged or self.cancelled()
            ):
                alphas += [run.next_update().alpha] if run.in_use.adapts_alpha else []
                run.step()
            steps = run.now.step - start.step  # divergence may cut it short
            name = name if run.optimizer == run.in_use.optimizer else PLAIN_DESCENT
            return DescentRecipe(name, run.alpha, steps, start, run.optimizer, alphas[:steps])

    def _descent_to_optimum(self, optimizers: Sequence[str]) -> DescentRecipe:
        optimum = self.require_optimum()
        if not self.loss.smooth:
            return self._reweighted_to(optimum, optimizers)
        for name in (each for each in MOST_STEPS if each in optimizers):
            plain = change_settings(
                self.scene, optimizer=name, alpha=None, momentum=Settings.momentum, decay=0.0
            )
            run = Run(self.problem, replace(plain, start=None))
            run.optimum, start = optimum, run.now
            run.take(MOST_STEPS[name], lambda: run.is_at_rest or self.cancelled())  # noqa: B023
            if run.verdict is Status.CONVERGED:
                # Twice that, since the weights settle later than the cost does.
                steps = int(float(f"{2.2 * run.now.step + 10:.1e}"))
                return DescentRecipe(name, run.alpha, steps, start, run.optimizer)
        raise CannotExpress(
            "Descent would need too many steps to reach this optimum. "
            "Set a number of steps, or use scikit-learn."
        )

    def _reweighted_to(self, optimum: Optimum, optimizers: Sequence[str]) -> DescentRecipe:
        """The weights themselves must agree, since many may share the lowest cost."""
        scene = replace(change_settings(self.scene, optimizer=REWEIGHTED, alpha=None), start=None)
        if REWEIGHTED in optimizers and scene.settings.optimizer == REWEIGHTED:
            run, near = Run(self.problem, scene), 1e-6 * np.abs(optimum.weights).max()
            start = run.now
            for _ in range(MOST_REWEIGHTED_STEPS // 50):
                run.take(50, self.cancelled)
                if np.abs(run.now.weights - optimum.weights).max() <= near:
                    return DescentRecipe(REWEIGHTED, run.alpha, run.now.step, start, run.optimizer)
        raise CannotExpress(
            f"Descent does not come to rest at this optimum of the {self.loss.name} loss. "
            "Set a number of steps, or use scikit-learn."
        )


def literal(name: str, rows: ArrayLike, wrapper: str = "") -> str:
    """An assignment of rows of numbers, packed into lines."""
    opening, closing = (f"{wrapper}([", "])") if wrapper else ("[", "]")
    written = ([repr(x).removesuffix(".0") for x in row] for row in np.asarray(rows).tolist())
    items = [f"[{', '.join(row)}]" for row in written]
    if len(items) < 20 and len(whole := f"{name} = {opening}{', '.join(items)}{closing}") <= WIDTH:
        return whole
    lines = ["   "]
    for item in items:
        if len(lines[-1]) + len(item) + 2 > WIDTH and lines[-1].strip():
            lines.append("   ")
        lines[-1] += f" {item},"
    return "\n".join([f"{name} = {opening}", *lines, closing])


def assemble(recipe: Recipe, title: str, imports: list[str], body: list[str], weights: str) -> str:
    """Everything round a style's body, which finds `inputs`, `targets` and the basis's table
    defined, and leaves the trained weights, as lists, in the expression `weights`."""
    scene, problem, features = recipe.scene, recipe.problem, recipe.features
    has_tie = recipe.loss.ignores_shift and recipe.penalty == "l1" and len(problem.classes) % 2 == 0
    if has_tie and recipe.steps is None:
        body, weights = [*body, BREAK_TIE.format(weights, recipe.biases)], "W"
    scaling, ending = problem.basis.scaling, [f"print(json.dumps({weights}))", ""]
    lines = [
        *_inputs(scene, problem),
        f"# Targets: {', '.join(map(ascii, problem.output_names(scene)))}",
        literal("targets", problem.objective.targets.T),
    ]
    if features.table:
        lines += [f"# {features.comment}", literal(*features.table)]
    if not scaling.is_identity:
        lines += [
            "# Training is on u = (x - centre) / half, which lies in [-1, 1].",
            f"centre, half = {list(scaling.centre)}, {list(scaling.half_width)}",
            "inputs = [[(x - c) / h for x, c, h in zip(row, centre, half)] for row in inputs]",
        ]
        if features.unscale:
            ending = [features.unscale.format(weights), "print(json.dumps(weights))", ""]
    head = [f'"""Linear Playground: {scene.settings.task}, {title}."""', "", "import json"]
    if any("math." in line for line in (*lines, *body, *ending)):
        head.append("import math")
    return "\n".join([*head, *imports, "", *lines, "", *body, "", *ending])


def _inputs(scene: Scene, problem: Problem) -> list[str]:
    """The lines that define `inputs`. ascii() keeps any name on its one line, inside its
    comment."""
    coding, names = problem.basis.coding, ", ".join(map(ascii, scene.terms.column_names))
    columns = [each.value(problem.training.x) for each in coding.data_columns]
    lines = [
        f"# A row for each training point. Inputs: {names}",
        literal("inputs", np.reshape(columns, (len(columns), problem.objective.points)).T),
    ]
    if list(coding.variables) != coding.data_columns:
        variables = coding.written([f"x[{n}]" for n in range(len(columns))], PYTHON)
        lines += [
            f"# The formula's variables: {', '.join(map(ascii, scene.variable_names))}",
            f"inputs = [[{', '.join(variables)}] for x in inputs]",
        ]
    return lines


def constants(recipe: Recipe, descent: DescentRecipe) -> str:
    if not (recipe.penalty or descent.stepper.uses_curvature):
        return f"alpha, steps = {descent.alpha!r}, {descent.steps}"
    return f"alpha, lam, steps = {descent.alpha!r}, {recipe.scene.settings.lam!r}, {descent.steps}"


def loop_head(recipe: Recipe, descent: DescentRecipe) -> list[str]:
    """The lines that open the training loop. With mini-batches, they leave the rows in `batch`."""
    first = descent.start.step if descent.stepper.stochastic or descent["decay"] else 0
    head = [f"for step in range({f'{first}, {first} + ' if first else ''}steps):"]
    if descent["decay"]:
        given = f"first_alpha, decay = alpha, {descent['decay']!r}"
        head = [given, *head, "    alpha = first_alpha / (1 + decay * step)"]
    if descent.alphas:
        listed = textwrap.wrap(f"alphas = {[*descent.alphas]}", WIDTH, subsequent_indent="    ")
        head = ["# Auto chose each step's alpha as it went.", *listed, "for alpha in alphas:"]
    if not (size := descent["batch"]):
        return head
    seed, is_steady = recipe.scene.seed, recipe.scene.is_steady
    shuffle = [f"    order = np.random.default_rng([{seed}, epoch]).permutation(len(X))"]
    if is_steady:
        shuffle = [
            f'    stream = shake_256(f"1:order {seed} {{epoch}}".encode()).digest(8 * len(X))',
            '    order = np.argsort(np.frombuffer(stream, "<u8"))',
        ]
    return [
        *["from hashlib import shake_256  # it shuffles alike under every NumPy", ""] * is_steady,
        *head,
        f"    epoch, index = divmod(step, (len(X) + {size - 1}) // {size})",
        *shuffle,
        f"    batch = order[{size} * index : {size} * index + {size}]",
    ]
