"""The model's equation, as Qt rich text."""

from html import escape

import numpy as np

from playground.geometry.equation import Printed, printed_in_u, printed_in_x
from playground.model.arrays import Floats, Ints
from playground.model.features import powers
from playground.scene.scene import Scene
from playground.scene.settings import Task
from playground.training.frame import Frame, Progress
from playground.ui.panels.update_html import update_lines
from playground.ui.style.text import number, shorten
from playground.ui.style.theme import THEME, text_font

MOST_POINTS_CHECKED = 200
TERMS_WHILE_MOVING = (
    18  # over all rows: laying out more would cost frames, and nobody could read it
)


def equations_html(frame: Frame, progress: Progress, magnification: float) -> str:
    scene, model, problem = frame.scene, progress.model, progress.problem
    x = problem.training.x[:, :: problem.objective.points // MOST_POINTS_CHECKED + 1]
    most_terms = max(TERMS_WHILE_MOVING // len(model.weights), 3) if frame.is_moving else None
    xs, us = _variables("x", len(x)), _variables("u", len(x))
    names = _output_names(progress, round(14 * magnification))

    def rows(printed: Printed, variables: list[str]) -> list[str]:
        return [
            f"{name} = " + _polynomial(weights, digits, variables, model.degree, most_terms)
            for name, weights, digits in zip(names, printed.weights, printed.digits, strict=True)
        ]

    with np.errstate(all="ignore"):
        in_u = printed_in_u(model, x)
        in_x = in_u if model.scaling.is_identity else printed_in_x(model, x)
    lines = rows(in_x, xs) if in_x else rows(in_u, us)
    if meanings := _meanings(scene, xs):
        lines.append(note(meanings, magnification))
    if not model.scaling.is_identity:
        why = "" if in_x else " In the table’s units, rounded weights would mispredict."
        lines.append(note("Trained on inputs scaled to [−1, 1]." + why, magnification))
        scaling = zip(us, xs, model.scaling.centre, model.scaling.half_width, strict=True)
        lines += [
            f"{u} = ({x_name} {'−' if centre >= 0 else '+'} {number(abs(centre), 12)}) / "
            + number(half_width, 12)
            for u, x_name, centre, half_width in scaling
        ]
        lines += rows(in_u, us) if in_x else []
    if progress.next_update and not frame.playing:
        on = " on the ringed batch" if progress.next_update.batch is not None else ""
        lines.append(
            note(
                f"<i>J</i> = {number(progress.cost, 6)} now. Step {progress.step + 1:,}{on}:",
                magnification,
            )
        )
        lines += update_lines(progress, progress.next_update)
    style = "margin: 0 0 4px 16px; text-indent: -16px"
    return "".join(f"<p style='{style}'>{line}</p>" for line in lines)


def _meanings(scene: Scene, variables: list[str]) -> str:
    named = list(zip(variables, scene.column_names, strict=False))
    if scene.column_names and scene.settings.task is Task.REGRESSION:
        target = scene.column_names[1:2] if scene.is_curve else scene.value_names
        named += zip(["<i>y</i>"], target, strict=False)
    parts = [f"{variable} is {escape(shorten(name, 40))}" for variable, name in named]
    origins = zip(variables, scene.date_origins, strict=False)
    parts += [f"{variable} in days from {escape(origin)}" for variable, origin in origins if origin]
    if scene.settings.task is Task.BINARY:
        positive = escape(shorten(scene.class_names[1]))
        cut = number(scene.settings.cut, 6)
        if scene.settings.loss.middle and scene.settings.threshold:
            cut = f"½ + <i>r</i> = {cut}"
        parts.append(f"“{positive}” when <i>z</i> ≥ {cut}")
    return ", ".join(parts)


def _variables(letter: str, inputs: int) -> list[str]:
    if inputs == 1:
        return [f"<i>{letter}</i>"]
    return [f"<i>{letter}</i><sub>{index + 1}</sub>" for index in range(inputs)]


def _output_names(progress: Progress, size: int) -> list[str]:
    if progress.problem.task in (Task.REGRESSION, Task.BINARY):
        return ["<i>y</i>" if progress.problem.task is Task.REGRESSION else "<i>z</i>"]
    return [
        f"<img src='marker:{index}' width='{size}' height='{size}'>"
        f"&nbsp;<i>z</i><sub>{index + 1}</sub>"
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


def note(html: str, magnification: float = 1.0) -> str:
    font = text_font(0.9 * magnification)
    style = f'color: {THEME.muted}; font-family: "{font.family()}"; font-size: {font.pixelSize()}px'
    return f"<span style='{style}'>{html}</span>"
