"""Points, weights and history as CSV, and the equation as LaTeX."""

from collections.abc import Iterable, Sequence
from itertools import compress

import numpy as np

from playground.files.csv_out import Rows, csv_bytes, delimited
from playground.files.tables.cells import Decimal
from playground.geometry.equation import Printed, printed_forms
from playground.model.arrays import Mask
from playground.notation import LATEX, PLAIN
from playground.scene.comparison import model_names
from playground.scene.scene import Scene
from playground.training.frame import Frame, Progress

_LATEX_ESCAPES = str.maketrans(
    {mark: "\\" + mark for mark in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", '"': r"\textquotedbl{}"}
)


def points_csv(scene: Scene, decimal: Decimal = Decimal.POINT) -> bytes:
    return csv_bytes(_points_table(scene), decimal)


def points_for_pasting(scene: Scene, decimal: Decimal, chosen: Mask) -> str:
    names, *rows = _points_table(scene)
    return delimited([names, *compress(rows, chosen)], decimal, "\t")


def _points_table(scene: Scene) -> Rows:
    """The inputs and then the target, so that opening the file gives the same task."""
    points, task = scene.points, scene.settings.task
    names, columns = list(scene.input_names), points.coordinates.T[scene.input_columns].tolist()
    for index in filter(scene.levels_of, scene.input_columns):
        columns[index] = [scene.levels[index][int(level)] for level in columns[index]]
    if not task.has_classes:
        names += scene.target_names
        columns += scene.regression_targets.T.tolist()
    elif task.has_labels:
        names += scene.class_names
        columns += points.has_label(range(len(scene.class_names))).astype(int).tolist()
    else:
        names.append("class")
        columns.append([scene.class_names[index] for index in points.classes])
    if scene.settings.holdout:
        names.insert(0, "set")
        columns.insert(0, np.where(scene.held_out, "held out", "training").tolist())
    return [names, *zip(*columns, strict=True)]


def weights_csv(frame: Frame, decimal: Decimal = Decimal.POINT) -> bytes:
    if not frame.compared:
        header, table = _weights_table(frame.progresses[0])
        return csv_bytes([header, *table], decimal)
    # Models may differ in their terms and outputs, so each weight gets a row.
    rows = []
    for name, progress in _named(frame):
        (_, *outputs), table = _weights_table(progress)
        rows += [
            (name, output, term, weight)
            for term, *weights in table
            for output, weight in zip(outputs, weights, strict=True)
        ]
    return csv_bytes([("model", "output", "term", "weight"), *rows], decimal)


def _weights_table(progress: Progress) -> tuple[list[str], Iterable[Sequence[object]]]:
    """The weights in the user's units, and as trained too when the inputs are scaled."""
    scene, model = progress.scene, progress.model
    outputs = progress.problem.output_names(scene)
    names, columns = ["term", *outputs], model.in_user_units.weights.tolist()
    if model.in_user_units is not model:
        names += [f"{name} (as trained)" for name in outputs]
        columns += model.weights.tolist()
    return names, zip(model.basis.term_names(scene.variable_names, PLAIN), *columns, strict=True)


def history_csv(frame: Frame, decimal: Decimal = Decimal.POINT) -> bytes:
    rows = [
        (name, each.step, each.cost, "" if np.isnan(each.held_out_loss) else each.held_out_loss)
        for name, progress in _named(frame)
        for each in progress.history
    ]
    header, first = ("model", "step", "cost", "held-out loss"), 0 if frame.compared else 1
    return csv_bytes((row[first:] for row in (header, *rows)), decimal)


def equations_latex(frame: Frame) -> str:
    heading = "% {}\n" if frame.compared else ""
    return "\n".join(heading.format(name) + equation_latex(own) for name, own in _named(frame))


def _named(frame: Frame) -> list[tuple[str, Progress]]:
    models = zip(model_names(frame.scene), frame.models, strict=True)
    return [(name, own.progress) for name, own in models if own.progress]


def equation_latex(progress: Progress) -> str:
    scene, model, problem = progress.scene, progress.model, progress.problem
    scaling, task = model.basis.scaling, scene.settings.task
    in_x, in_u = printed_forms(model, problem.training.x)
    xs, us = model.basis.coding.symbols(LATEX), LATEX.variables("u", scaling.variables)
    outputs = [scene.settings.letter_of_sum]
    if task.has_row_per_class:
        outputs = [f"z_{{{_text(name)}}}" for name in problem.output_names(scene)]
    terms = model.basis.term_names(xs if in_x else us, LATEX)
    lines = [f"{name} &= {_sum(in_x or in_u, row, terms)}" for row, name in enumerate(outputs)]
    if outputs == ["z"] and not task.has_classes:
        lines.append(scene.settings.loss.link.formula.replace("=", "&=", 1))
    lines += ["& " + definition for definition in model.basis.definitions]
    if not in_x or (model.basis.definitions and not scaling.is_identity):
        lines += [
            rf"{u} &= \frac{{{x} {_signed(-centre, 12)}}}{{{LATEX.number(half, 12)}}}"
            for u, x, centre, half in zip(us, xs, scaling.centre, scaling.half_width, strict=True)
        ]
    if scene.column_names:
        names = scene.terms.column_names
        symbols = LATEX.variables("x", len(names))
        lines += [f"{x} &= {_text(name)}" for x, name in zip(symbols, names, strict=True)]
    return "\\begin{aligned}\n" + " \\\\\n".join(lines) + "\n\\end{aligned}\n"


def _sum(printed: Printed, row: int, terms: list[str]) -> str:
    """Any bias comes last."""
    pairs = list(zip(map(_signed, printed.weights[row], printed.digits[row]), terms, strict=True))
    products = [LATEX.times.join(pair) for pair in pairs if pair[1] != "1"]
    return " ".join(products + [weight for weight, term in pairs if term == "1"]).removeprefix("+ ")


def _signed(value: float, digits: int) -> str:
    return f"{'-' if value < 0 else '+'} {LATEX.number(abs(value), digits)}"


def _text(name: str) -> str:
    return rf"\text{{{' '.join(name.split()).translate(_LATEX_ESCAPES)}}}"
