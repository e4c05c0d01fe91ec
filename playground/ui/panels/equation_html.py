"""The model's equation and its next update, as Qt rich text."""

from collections.abc import Iterator
from functools import partial
from html import escape

from playground.geometry.equation import Printed, printed_forms
from playground.model.arrays import Floats, Ints
from playground.model.links import LOG
from playground.model.optimizer import Update
from playground.notation import HTML, SCREEN, number
from playground.scene.comparison import model_names
from playground.scene.scene import Scene
from playground.training.frame import Frame, Progress
from playground.ui.panels.parameters import parameter_name, parameters
from playground.ui.style.text import shorten
from playground.ui.style.theme import SMALL_TEXT, THEME, text_font

MOST_PARAMETERS = 4
DIGITS = 5

TERMS_WHILE_MOVING = 18  # over all rows: more would cost frames, and nobody could read them


def equations_html(frame: Frame, progress: Progress, magnification: float) -> str:
    scene, model, scaling = frame.scene, progress.model, progress.model.basis.scaling
    most_terms = max(TERMS_WHILE_MOVING // len(model.weights), 3) if frame.is_moving else None
    xs, us = model.basis.coding.symbols(HTML), HTML.variables("u", scaling.variables)
    names = _output_names(progress, round(14 * magnification))

    def rows(printed: Printed, variables: list[str]) -> list[str]:
        terms = model.basis.term_names(variables, HTML)
        sums = map(partial(_sum, terms, most_terms), printed.weights, printed.digits)
        return [f"{name} = {total}" for name, total in zip(names, sums, strict=True)]

    in_x, in_u = printed_forms(model, progress.problem.training.x)
    lines = rows(in_x, xs) if in_x else rows(in_u, us)
    if scene.settings.loss.link is LOG:
        lines.append("<i>y</i> = <i>e</i><sup><i>z</i></sup>")
    if meanings := _meanings(scene):
        lines.append(note(meanings, magnification))
    if not scaling.is_identity:
        why = "" if in_x else " In the table’s units, rounded weights would mispredict."
        lines.append(note("Trained on inputs scaled to [−1, 1]." + why, magnification))
        if not frame.is_moving or scaling.variables <= 2:
            lines += scaling.formulas(us, xs, SCREEN, 12)
            lines += rows(in_u, us) if in_x and in_x is not in_u else []
    forms = len(lines)
    update = None if frame.playing else progress.unveiled.next_update  # its result stays hidden
    if update:
        on = " on the ringed batch" if update.batch is not None else ""
        heading = f"<i>J</i> = {number(progress.cost, 6)} now. Step {progress.step + 1:,}{on}:"
        lines += [note(heading, magnification), *update_lines(progress, update)]
    if frame.compared and update:
        lines = [*_updates_side_by_side(frame, magnification), *lines[:forms]]
    return _paragraphs(lines)


def update_html(frame: Frame, magnification: float, is_taken: bool) -> str:
    """Each model's next update, and nothing else. In play its numbers could not be read."""
    if frame.is_moving:
        return note("Pause to see the next step worked out.", magnification)
    lines = []
    for name, own in zip(model_names(frame.scene), frame.models, strict=True):
        if own.progress and (update := own.progress.unveiled.next_update):
            which = "The step just taken" if is_taken else "The next step"
            heading = note(f"{escape(name) if frame.compared else which}:", magnification)
            progress = own.progress.unveiled if is_taken else own.progress
            lines += [heading, *update_lines(progress, update)]
    return _paragraphs(lines)


def _paragraphs(lines: list[str]) -> str:
    style = "margin: 0 0 4px 16px; text-indent: -16px"
    return "".join(f"<p style='{style}'>{line}</p>" for line in lines)


def _updates_side_by_side(frame: Frame, magnification: float) -> Iterator[str]:
    for name, own in zip(model_names(frame.scene), frame.models, strict=True):
        if own.progress and (update := own.progress.unveiled.next_update):
            yield note(f"{escape(name)}, step {own.progress.step + 1:,}:", magnification)
            yield from update_lines(own.progress, update)


def _meanings(scene: Scene) -> str:
    task, columns, named = scene.settings.task, scene.basis.coding.data_columns, []
    variables = HTML.variables("x", len(columns))
    if scene.column_names:
        is_named = not task.has_classes and (scene.is_curve or scene.data.targets[0].name)
        target = scene.target_names if is_named else ()
        named = list(
            zip([*variables, "<i>y</i>"], (*scene.terms.column_names, *target), strict=False)
        )
    parts = [f"{variable} is {escape(shorten(name, 40))}" for variable, name in named]
    origins = zip(variables, (scene.origin_of(each.index) for each in columns), strict=True)
    parts += [f"{variable} in days from {escape(origin)}" for variable, origin in origins if origin]
    if task.has_classes and not task.has_row_per_class:
        positive = escape(shorten(scene.class_names[1]))
        cut = number(scene.settings.cut, 6)
        if scene.settings.loss.middle and scene.settings.threshold:
            cut = f"½ + <i>r</i> = {cut}"
        parts.append(f"“{positive}” when <i>z</i> ≥ {cut}")
    return ", ".join(parts)


def _output_names(progress: Progress, size: int) -> list[str]:
    if not progress.scene.settings.task.has_row_per_class:
        return [HTML.symbol(progress.scene.settings.letter_of_sum)]
    marked = f"<img src='marker:{{}}' width='{size}' height='{size}'>&nbsp;"
    return [marked.format(each) + HTML.symbol("z", each + 1) for each in progress.problem.classes]


def _sum(names: list[str], most_terms: int | None, weights: Floats, digits: Ints) -> str:
    """The bias comes last, as in z = w·x + b."""
    terms = list(zip(weights, digits, names, strict=True))
    if names[0] == "1":
        terms = [*terms[1:], (weights[0], digits[0], "")]
    pieces: list[str] = []
    for weight, count, factors in terms[:most_terms]:
        sign = ("−" if weight < 0 else "+") + "&nbsp;" if pieces else "−" if weight < 0 else ""
        pieces.append(f"<nobr>{sign}{_magnitude(weight, count)}&#8201;{factors}</nobr>")
    return " ".join(pieces) + ("&nbsp;…" if len(pieces) < len(terms) else "")


def _magnitude(weight: float, digits: int) -> str:
    """Trailing zeros stay, so that a moving number keeps its width."""
    text = f"{abs(weight):#.{digits}g}"
    is_whole = not weight or ("e" in text and 1 <= float(text) < 1e7)
    return f"{abs(weight):.0f}" if is_whole else HTML.figure(text).rstrip(".")


def note(html: str, magnification: float = 1.0) -> str:
    font = text_font(SMALL_TEXT * magnification)
    style = f'color: {THEME.muted}; font-family: "{font.family()}"; font-size: {font.pixelSize()}px'
    return f"<span style='{style}'>{html}</span>"


def update_lines(progress: Progress, update: Update, output: int | None = None) -> list[str]:
    problem = progress.problem
    lines, everything = [], [each for each in parameters(problem) if output in (None, each[0])]
    for parameter in everything[:MOST_PARAMETERS]:
        working = progress.optimizer.working(problem.objective, update, parameter, _factor)
        name = parameter_name(problem, parameter)
        result = "?" if progress.veil else number(update.weights[parameter], DIGITS)
        lines.append(f"<i>{name}</i> ← {working} <nobr>= <b>{result}</b></nobr>")
    if len(everything) > MOST_PARAMETERS:
        lines.append(f"… and {len(everything) - MOST_PARAMETERS} more alike")
    return lines


def _factor(value: float) -> str:
    text = number(value, DIGITS)
    return f"({text})" if value < 0 else text
