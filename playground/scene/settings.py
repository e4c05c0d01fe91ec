"""The choices that define a model and its training, each declared once."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, asdict, dataclass, fields, replace
from enum import StrEnum
from functools import cached_property
from typing import Any

import numpy as np

from playground.limits import MAX_TERMS, Bounds, max_degree
from playground.model.bases import BASES
from playground.model.basis import Basis
from playground.model.links import IDENTITY
from playground.model.loss import Loss
from playground.model.losses import losses_for
from playground.model.optimizer import Optimizer
from playground.model.optimizers import AUTO, OPTIMIZERS, PLAIN_DESCENT
from playground.model.penalties import PENALTIES
from playground.model.polynomial import Polynomial
from playground.model.tasks import Task
from playground.names import counted
from playground.notation import number
from playground.scene.setting import Invalidates, LinearScale, LogScale, Setting


class Scale(StrEnum):
    UNIT = "unit"
    NONE = "none"


TASK_TITLES = {
    Task.REGRESSION: "Regression",
    Task.BINARY: "Binary",
    Task.MULTICLASS: "Multi-class",
    Task.MULTILABEL: "Multi-label",
}
PICTURE, OPTIMUM, RUN, WEIGHTS = Invalidates


def _titles(table: Mapping[str, Any]) -> dict[str, str]:
    return {name: entry.title for name, entry in table.items()}


def _loss_for(task: Task) -> str:
    losses = _titles(losses_for(task))
    return Setting(
        "loss", "Loss", "What one point costs, given its logit and its target.", losses, RUN,
        help="the choices depend on the task (default: squared or cross-entropy)",
        section="model", tasks=(task,),
    ).default(next(iter(losses)))  # fmt: skip


def _why_no_degree(settings: "Settings") -> str | None:
    return "The formula sets the terms." if settings.formula else None


def _only_with(parameter: str) -> Callable[["Settings"], str | None]:
    users = [name for name, each in OPTIMIZERS.items() if parameter in asdict(each)]
    refusal = f"The {parameter} is only for the optimizer {' or '.join(users)}."
    return lambda settings: None if settings.optimizer in users else refusal


def _inputs_for(*tasks: Task, default: int) -> int:
    return Setting(
        "inputs", "Inputs", "", Bounds(1, MAX_TERMS, whole=True), WEIGHTS, section=None,
        describe=lambda inputs: counted(inputs, "input"), tasks=tasks,
    ).default(default)  # fmt: skip


@dataclass(frozen=True)
class Settings:
    # fmt: off
    task: Task = Setting(
        "task", "Task", "What is predicted.", TASK_TITLES, WEIGHTS,
        help="default: judged from the target", section=None,
    ).default(Task.BINARY)
    _: KW_ONLY
    # Counted apart, so that one picture can be a curve to fit or a plane to divide.
    regression_inputs: int = _inputs_for(Task.REGRESSION, default=1)
    classification_inputs: int = _inputs_for(*(t for t in Task if t.has_classes), default=2)
    basis: str = Setting(
        "basis", "Basis", "The features: powers of the inputs, or bumps spread across them.",
        {b.name: b.title for b in BASES}, WEIGHTS,
        help=f"default: {BASES[0].name}", why_not=_why_no_degree,
    ).default(BASES[0].name)
    degree: int = Setting(
        "degree", "Polynomial degree",
        "The highest power of the inputs, where 1 is straight; or the number of bumps. 0 is the "
        "bias alone.",
        Bounds(0, whole=True), WEIGHTS, section="model",
        help="of the polynomial, or the bumps along each input (default: 1)",
        relabel=lambda settings: settings.kind_of_basis.degree_title,
        most_typed=lambda scene: scene.terms.max_degree, short="Degree",
        describe="degree {}".format, caption=lambda _: "higher lets the model bend more",
        why_not=_why_no_degree,
    ).default(1)
    drop: tuple[str, ...] = Setting(
        "drop", "Terms", "Untick a term to leave it out of the model.", None, WEIGHTS,
        section=None, noun="terms", why_not=_why_no_degree,
        describe=lambda names: f"without {', '.join(names)}" if names else "all terms",
    ).default(())
    formula: str = Setting(  # the part after the ~, since compared models share their target
        "formula", "Formula", "The terms, written out.", str, WEIGHTS, section=None,
        describe="~ {}".format, why_not=lambda s: None if s.formula else "There is no formula.",
    ).default("")
    binary_loss: str = _loss_for(Task.BINARY)
    regression_loss: str = _loss_for(Task.REGRESSION)
    multiclass_loss: str = _loss_for(Task.MULTICLASS)
    multilabel_loss: str = _loss_for(Task.MULTILABEL)
    delta: float = Setting(
        "delta", "Huber’s δ", "The residual at which the loss turns from squared to straight.",
        Bounds(0, excluding=0), OPTIMUM, section="model", noun="δ", short="δ",
        help="where the huber loss turns straight, in the target's units (default: 1)",
        slider=LogScale(-2, 3), caption=lambda _: "bigger errors pull no harder",
        why_not=lambda s: None if hasattr(s.loss, "delta") else "Only the huber loss has a δ.",
    ).default(1.0)
    lam: float = Setting(
        "lambda", "Regularization λ",
        "How strongly large weights are penalized. The far left is exactly 0.",
        Bounds(0), OPTIMUM, help="strength of the penalty (default: 0)", section="model",
        noun="λ", short="λ", slider=LogScale(-8, 1, zero=True),
        caption=lambda _: "higher shrinks weights: smoother",
    ).default(0.0)
    penalty: str = Setting(
        "penalty", "Penalty", "L2 shrinks all weights; L1 sets some to 0.", _titles(PENALTIES),
        OPTIMUM, help="default: l2", describe=str.upper,
    ).default("l2")
    optimizer: str = Setting(
        "optimizer", "Optimizer",
        "How each step is chosen. Auto is gradient descent, unless that would be too slow.",
        _titles(OPTIMIZERS), PICTURE, help="default: gd, and auto in the window",
        section="training",
    ).default("gd")
    alpha: float | None = Setting(  # None follows the optimizer's default, such as 1/L
        "alpha", "Learning rate α",
        "The size of each step. Too small is slow; in the red part the steps overshoot and "
        "never settle. For gradient descent that is above 2 over the cost’s sharpest curvature.",
        Bounds(0, excluding=0), PICTURE, flag="--lr",
        help="learning rate (default: 1/L, and 0.1 for adam)",
        section="training", noun="α", short="α", slider=LogScale(-3, 2),
        describe=lambda alpha: f"α = {number(alpha, 6)}" if alpha else "default α",
    ).default(None)
    momentum: float = Setting(
        "momentum", "Momentum β", "The share of the last move that each step repeats.",
        Bounds(0, 1, excluding=1), PICTURE, section="training", noun="β", short="β",
        help="for momentum and adam: the share of the last move that is repeated (default: 0.9)",
        slider=LinearScale(0, 0.99, 0.01), caption=lambda _: "higher coasts further",
        why_not=_only_with("momentum"),
    ).default(0.9)
    batch: int = Setting(
        "batch", "Points in a batch",
        "How many points each step looks at. With all of them, it is plain descent.",
        Bounds(1, whole=True), PICTURE, section="training", short="Batch",
        help="for sgd: the points in a batch (default: 8)", slider=LinearScale(1, 64),
        describe="batch of {}".format, caption=lambda _: "fewer is noisier",
        why_not=_only_with("batch"),
    ).default(8)
    decay: float = Setting(
        "decay", "Decay of α", "After k steps, α is divided by 1 + decay × k. The far left is 0.",
        Bounds(0), PICTURE, section="training", short="Decay",
        help="for gd, sgd, momentum and adam: step k uses lr / (1 + decay * k) (default: 0)",
        slider=LogScale(-4, 0, zero=True), caption=lambda _: "higher shortens later steps",
        why_not=_only_with("decay"),
    ).default(0.0)
    scale: Scale = Setting(
        "scale", "Scaling", "Train on the inputs mapped to [−1, 1], or just as they are.",
        {Scale.UNIT: "To [−1, 1]", Scale.NONE: "None"}, WEIGHTS, help="default: unit, to [-1, 1]",
        describe=lambda scale: "scaled" if scale is Scale.UNIT else "not scaled",
    ).default(Scale.UNIT)
    threshold: float = Setting(
        "threshold", "Threshold logit r",
        "The answer is yes from this logit up. Raising it equals lowering the bias.",
        Bounds(), PICTURE, help="the logit from which the answer is yes (default: 0)",
        slider=LinearScale(-4, 4, 0.05), most_typed=lambda _: 1e6,
        describe=lambda r: f"r = {number(r, 6)}", short="Threshold r",
        caption=lambda settings: f"yes from {settings.answer_at_threshold}",
        why_not=lambda s: None if s.task.has_threshold else f"A {s.task} task has no threshold.",
    ).default(0.0)
    holdout: float = Setting(  # it restarts, or the weights would remember the points held out
        "holdout", "Held out to test, %",
        "The share of points kept out of training, to test on. They are drawn hollow.",
        Bounds(0, 1, excluding=1), RUN, help="a fraction of the points (default: 0)",
        section="training", noun="held-out share", short="Held out, %",
        slider=LinearScale(0, 90, 5), factor=100,
        describe=lambda share: f"{number(100 * share, 6)} % held out",
    ).default(0.0)
    # fmt: on

    def __getitem__(self, name: str) -> Any:  # noqa: ANN401
        """The value of a setting, by the name of its control."""
        return getattr(self, _FIELDS[self.task][name])

    def declared(self, name: str) -> Setting:
        return DECLARED[_FIELDS[self.task][name]]

    def changed(self, **changes: Any) -> "Settings":  # noqa: ANN401
        """A copy with changes, which go by the names of fields or of controls."""
        field_of = _FIELDS[changes.get("task", self.task)]
        return replace(self, **{field_of.get(name, name): new for name, new in changes.items()})

    def behind(self, what: Invalidates) -> dict[str, object]:
        """The values that this depends on."""
        return {name: self[name] for name in SETTINGS if self.declared(name).invalidates >= what}

    def difference(self, other: "Settings") -> str:
        """What a sentence calls the first setting that differs, if any does."""
        differing = (name for name in SETTINGS if self[name] != other[name])
        # Setting α ends Auto, which is no change of optimizer to speak of.
        named = (name for name in differing if not (name == "optimizer" and self.alpha))
        return next((SETTINGS[name].noun or name for name in named), "")

    def parameters_of(self, part: Any) -> dict[str, Any]:  # noqa: ANN401
        """The values for the fields of a loss or an optimizer."""
        return {each.name: self[each.name] for each in fields(part) if each.name in SETTINGS}

    def why_not(self, name: str) -> str | None:
        """Why there is nothing to set, if there is not."""
        if len(self.declared(name).choices) == 1:
            return f"A {self.task} task has only the {self[name]} {name}."
        return self.declared(name).why_not(self)

    @property
    def inputs(self) -> int:
        return self["inputs"]

    @cached_property
    def loss(self) -> Loss:
        loss = losses_for(self.task)[self["loss"]]
        return replace(loss, **self.parameters_of(loss))

    @cached_property
    def stepper(self) -> Optimizer:
        """The optimizer itself, with its parameters."""
        optimizer = OPTIMIZERS[self.optimizer]
        return replace(optimizer, **self.parameters_of(optimizer))

    @property
    def kind_of_basis(self) -> type[Basis]:
        if self.formula:
            return Polynomial
        return next(kind for kind in BASES if kind.name == self.basis)

    @property
    def letter_of_sum(self) -> str:
        """What an equation calls the weighted sum: y only where it is the prediction itself."""
        return "y" if self.loss.link is IDENTITY and not self.task.has_classes else "z"

    @property
    def cut(self) -> float:
        """The z from which the answer is yes."""
        return self.loss.middle + self.threshold if self.task.has_threshold else 0.0

    @property
    def answer_at_threshold(self) -> str:
        """The threshold is a logit, which is easily taken for a probability."""
        y = float(self.loss.predict(np.array([[self.cut]]))[0, 0])
        return f"{'probability' if self.loss.gives_probabilities else 'z ='} {number(y)}"

    @property
    def conflict(self) -> str | None:
        """Why this combination makes no sense, if it does not."""
        optimizer, limit = OPTIMIZERS[self.optimizer], max_degree(self.inputs)
        if self["loss"] not in (losses := losses_for(self.task)):
            return f"A {self.task} task has only the {' or '.join(losses)} loss."
        if refusal := optimizer.why_not(self.loss, PENALTIES[self.penalty]):
            return refusal
        if self.inputs > (most := self.kind_of_basis.most_inputs):
            return f"The {self.basis} basis takes at most {most} inputs, not {self.inputs}."
        if self.degree > limit:
            inputs = "one input" if self.inputs == 1 else f"{self.inputs} inputs"
            return f"Degree {self.degree} is over the limit of {limit} with {inputs}."
        return None

    def mended(self) -> "Settings":
        """A copy in which whatever is in conflict has given way."""
        basis = self.basis if self.inputs <= self.kind_of_basis.most_inputs else Settings.basis
        settings = replace(self, basis=basis, degree=min(self.degree, max_degree(self.inputs)))
        gives_way = settings.conflict or (settings.optimizer == AUTO and settings.alpha)
        return replace(settings, optimizer=PLAIN_DESCENT) if gives_way else settings


def _merged(name: str) -> Setting:
    first, *others = (setting for setting in DECLARED.values() if setting.name == name)
    choices = {key: title for each in (first, *others) for key, title in each.choices.items()}
    return replace(first, values=choices or first.values)


DECLARED: dict[str, Setting] = {each.name: each.metadata["setting"] for each in fields(Settings)}
"""By field."""
SETTINGS = {setting.name: _merged(setting.name) for setting in DECLARED.values()}
"""By name, with the choices of all tasks."""
OFFERED = {name: setting for name, setting in SETTINGS.items() if len(setting.choices) != 1}
FILE_KEYS = {"lambda" if name == "lam" else name: name for name in DECLARED}
_FIELDS = {task: {s.name: key for key, s in DECLARED.items() if task in s.tasks} for task in Task}
