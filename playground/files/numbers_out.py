"""Points, weights and history as CSV, and the equation as LaTeX."""

import csv
import io
from collections.abc import Iterable, Sequence

import numpy as np

from playground.files.tables.cells import Decimal, read_number
from playground.geometry.equation import Printed, printed_in_u, printed_in_x
from playground.model.features import powers, term_names
from playground.scene.comparison import model_names
from playground.scene.scene import Scene
from playground.scene.settings import Task
from playground.training.frame import Frame, Progress

_LATEX_ESCAPES = str.maketrans(
    {mark: "\\" + mark for mark in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", '"': r"\textquotedbl{}"}
)


def points_csv(scene: Scene) -> bytes:
    """The inputs and then the target, so that opening the file gives the same task."""
    points, task = scene.points, scene.settings.task
    names, columns = (
        list(scene.input_names),
        points.coordinates[:, : scene.settings.inputs].T.tolist(),
    )
    if task is Task.REGRESSION:
        names += scene.target_names
        columns += scene.regression_targets.T.tolist()
    elif task is Task.MULTILABEL:
        names += scene.class_names
        columns += points.has_label(range(len(scene.class_names))).astype(int).tolist()
    else:
        names.append("class")
        columns.append([scene.class_names[index] for index in points.classes])
    if scene.settings.holdout:
        names.insert(0, "set")
        columns.insert(0, np.where(scene.held_out, "held out", "training").tolist())
    return _csv(names, zip(*columns, strict=True))


def weights_csv(frame: Frame) -> bytes:
    if not frame.compared:
        return _csv(*_weights_table(frame.progresses[0]))
    # Models may differ in their terms and outputs, so each weight gets a row.
    rows = []
    for name, progress in _named(frame):
        (_, *outputs), table = _weights_table(progress)
        rows += [
            (name, output, term, weight)
            for term, *weights in table
            for output, weight in zip(outputs, weights, strict=True)
        ]
    return _csv(["model", "output", "term", "weight"], rows)


def _weights_table(progress: Progress) -> tuple[list[str], Iterable[Sequence[object]]]:
    """In the user's units, and as trained too when the inputs are scaled."""
    scene, model = progress.scene, progress.model
    outputs = [scene.class_names[index] for index in progress.problem.output_classes] or list(
        scene.target_names
    )
    names, columns = ["term", *outputs], model.user_weights().tolist()
    if not model.scaling.is_identity:
        names += [f"{name} (as trained)" for name in outputs]
        columns += model.weights.tolist()
    return names, zip(term_names(scene.input_names, model.degree), *columns, strict=True)


def history_csv(frame: Frame) -> bytes:
    rows = [
        (name, each.step, each.cost, "" if np.isnan(each.held_out_loss) else each.held_out_loss)
        for name, progress in _named(frame)
        for each in progress.history
    ]
    first = 0 if frame.compared else 1
    return _csv(["model", "step", "cost", "held-out loss"][first:], (row[first:] for row in rows))


def equations_latex(frame: Frame) -> str:
    return "\n".join(
        (f"% {name}\n" if frame.compared else "") + equation_latex(progress)
        for name, progress in _named(frame)
    )


def _named(frame: Frame) -> list[tuple[str, Progress]]:
    names = model_names(frame.scene)
    return [
        (name, own.progress) for name, own in zip(names, frame.models, strict=True) if own.progress
    ]


def equation_latex(progress: Progress) -> str:
    scene, model, problem = progress.scene, progress.model, progress.problem
    x = problem.training.x[:, :: problem.objective.points // 200 + 1]
    marks = [""] if len(x) == 1 else [f"_{{{index + 1}}}" for index in range(len(x))]
    with np.errstate(all="ignore"):
        in_x = None if model.scaling.is_identity else printed_in_x(model, x)
        printed = in_x or printed_in_u(model, x)
    in_u = in_x is None and not model.scaling.is_identity
    variables = [("u" if in_u else "x") + mark for mark in marks]
    outputs = ["y" if problem.task is Task.REGRESSION else "z"]
    if len(model.weights) > 1 or problem.task is Task.MULTILABEL:
        outputs = [f"z_{{{_text(scene.class_names[index])}}}" for index in problem.classes]
    lines = [
        f"{name} &= {_polynomial(printed, row, variables, model.degree)}"
        for row, name in enumerate(outputs)
    ]
    if in_u:
        maps = zip(marks, model.scaling.centre, model.scaling.half_width, strict=True)
        lines += [
            rf"u{mark} &= \frac{{x{mark} {_signed(-centre, 12)}}}{{{_size(half, 12)}}}"
            for mark, centre, half in maps
        ]
    lines += [
        f"x{mark} &= {_text(name)}" for mark, name in zip(marks, scene.column_names, strict=False)
    ]
    return "\\begin{aligned}\n" + " \\\\\n".join(lines) + "\n\\end{aligned}\n"


def _polynomial(printed: Printed, row: int, variables: list[str], degree: int) -> str:
    terms = [
        _signed(weight, digits)
        + "".join(
            rf"\,{name}" + (f"^{{{power}}}" if power > 1 else "")
            for name, power in zip(variables, term, strict=True)
            if power
        )
        for weight, digits, term in zip(
            printed.weights[row], printed.digits[row], powers(len(variables), degree), strict=True
        )
    ]
    return " ".join([*terms[1:], terms[0]]).removeprefix("+ ")


def _signed(value: float, digits: int) -> str:
    return f"{'-' if value < 0 else '+'} {_size(value, digits)}"


def _size(value: float, digits: int) -> str:
    mantissa, _, exponent = f"{float(f'{abs(value):.{digits}g}'):.{max(digits, 6)}g}".partition("e")
    return rf"{mantissa} \times 10^{{{int(exponent)}}}" if exponent else mantissa


def _text(name: str) -> str:
    return rf"\text{{{' '.join(name.split()).translate(_LATEX_ESCAPES)}}}"


def _csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([_inert(cell) for cell in row] for row in (header, *rows))
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel misreads accents


def _inert(cell: object) -> object:
    """A spreadsheet would run a name that begins like a formula. An apostrophe keeps it text."""
    if (
        isinstance(cell, str)
        and cell.lstrip()[:1] in tuple("=+-@")
        and read_number(cell, Decimal.POINT) is None
    ):
        return "'" + cell
    return cell
