"""The model's equation, as Qt rich text."""

from html import escape

import numpy as np

from playground.geometry.equation import Printed, printed_in_u, printed_in_x
from playground.model.arrays import Floats, Ints
from playground.model.features import powers
from playground.scene.scene import Scene
from playground.scene.settings import Task
from playground.training.frame import Progress
from playground.ui.text import number, shorten
from playground.ui.theme import THEME, text_font

MOST_POINTS_CHECKED = 200
TERMS_WHILE_MOVING = (
    18  # over all rows: laying out more would cost frames, and nobody could read it
)

LINKS = {
    Task.REGRESSION: "",
    Task.BINARY: "<i>P</i>({positive}) = <i>σ</i>(<i>z</i>) = "
    "1 / (1 + <i>e</i><sup>−<i>z</i></sup>)",
    Task.MULTICLASS: "<i>P<sub>k</sub></i> = exp(<i>z<sub>k</sub></i>) / Σ<sub><i>j</i></sub> "
    "exp(<i>z<sub>j</sub></i>)",
}
UPDATE_RULE = "<b>W</b> ← (1 − <i>αλ</i>) <b>W</b> − <i>α</i> ∂<i>ℓ</i>/∂<b>W</b>"


def equations_html(scene: Scene, progress: Progress, moving: bool) -> str:
    model, problem = progress.model, progress.problem
    x = problem.x[:, :: problem.x.shape[1] // MOST_POINTS_CHECKED + 1]
    most_terms = max(TERMS_WHILE_MOVING // len(model.weights), 3) if moving else None
    xs, us = _variables("x", len(x)), _variables("u", len(x))

    def rows(printed: Printed, variables: list[str]) -> list[str]:
        return [
            f"{name} = {_polynomial(weights, digits, variables, model.degree, most_terms)}"
            for name, weights, digits in zip(
                _output_names(progress), printed.weights, printed.digits, strict=True
            )
        ]

    with np.errstate(all="ignore"):
        in_u = printed_in_u(model, x)
        in_x = in_u if model.scaling.is_identity else printed_in_x(model, x)
    lines = rows(in_x, xs) if in_x else rows(in_u, us)
    if LINKS[problem.task]:
        positive = escape(shorten(scene.class_names[problem.classes[1]]))
        lines.append(LINKS[problem.task].format(positive=positive))
    lines.append(UPDATE_RULE)
    if scene.column_names:
        named = zip([*xs, "<i>y</i>"], scene.column_names[: len(x) + scene.is_curve], strict=False)
        lines.append(note(", ".join(f"{v} is {escape(shorten(name, 40))}" for v, name in named)))
    if not model.scaling.is_identity:
        why = "" if in_x else " In the table’s units, rounded weights would mispredict."
        lines.append(note("Trained on inputs scaled to [−1, 1]." + why))
        scaling = zip(us, xs, model.scaling.centre, model.scaling.half_width, strict=True)
        lines += [
            f"{u} = ({x_name} {'−' if centre >= 0 else '+'} {number(abs(centre), 12)}) / "
            + number(half_width, 12)
            for u, x_name, centre, half_width in scaling
        ]
        lines += rows(in_u, us) if in_x else []
    return "".join(
        f"<p style='margin: 0 0 5px 16px; text-indent: -16px'>{line}</p>" for line in lines
    )


def _variables(letter: str, inputs: int) -> list[str]:
    if inputs == 1:
        return [f"<i>{letter}</i>"]
    return [f"<i>{letter}</i><sub>{index + 1}</sub>" for index in range(inputs)]


def _output_names(progress: Progress) -> list[str]:
    if progress.problem.task is not Task.MULTICLASS:
        return ["<i>y</i>" if progress.problem.task is Task.REGRESSION else "<i>z</i>"]
    return [
        f"<img src='marker:{index}' width='14' height='14'>&nbsp;<i>z</i><sub>{index + 1}</sub>"
        for index in progress.problem.classes
    ]


def _polynomial(
    weights: Floats, digits: Ints, variables: list[str], degree: int, most_terms: int | None
) -> str:
    """The bias comes last, as in z = w·x + b."""
    terms = list(zip(weights, digits, powers(len(variables), degree), strict=True))
    terms.append(terms.pop(0))
    pieces: list[str] = []
    for weight, count, term in terms[:most_terms]:
        factors = "".join(
            variable + (f"<sup>{power}</sup>" if power > 1 else "")
            for variable, power in zip(variables, term, strict=True)
            if power
        )
        sign = ("−" if weight < 0 else "+") + "&nbsp;" if pieces else "−" if weight < 0 else ""
        pieces.append(f"<nobr>{sign}{_magnitude(weight, count)}&#8201;{factors}</nobr>")
    return " ".join(pieces) + ("&nbsp;…" if len(pieces) < len(terms) else "")


def _magnitude(weight: float, digits: int) -> str:
    """Trailing zeros stay, so that a moving number keeps its width."""
    mantissa, _, exponent = f"{abs(weight):#.{digits}g}".partition("e")
    if exponent and not 0 <= int(exponent) < 7:
        return f"{mantissa}×10<sup>{number(int(exponent))}</sup>"
    return f"{abs(weight):.0f}" if exponent or not weight else mantissa.rstrip(".")


def note(html: str) -> str:
    font = text_font(0.92)
    style = f'color: {THEME.muted}; font-family: "{font.family()}"; font-size: {font.pixelSize()}px'
    return f"<span style='{style}'>{html}</span>"
