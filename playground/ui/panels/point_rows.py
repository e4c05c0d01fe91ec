"""The rows of the table of points. A row's numbers are worked out only when it is in view."""

from collections.abc import Callable
from functools import cache
from math import floor, log10
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QObject, Qt
from PySide6.QtGui import QColor

from playground.model.arrays import Floats
from playground.notation import number
from playground.scene.scene import Scene
from playground.training.frame import Progress
from playground.ui.panels import point_cells
from playground.ui.panels.number_table import ROOT, Index, Role
from playground.ui.panels.parameters import term_names
from playground.ui.style.text import shorten, tooltip
from playground.ui.style.theme import THEME, mix

ROOMY_COLUMNS = 5
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
PLAIN_ERROR = "y - t"


class Worked(NamedTuple):
    """One point, through one output of the model."""

    terms: Floats
    target: float
    logit: float
    prediction: float
    error: float


class WorkedColumn(NamedTuple):
    title: str
    tip: str
    of: Callable[[Worked], float] | None = None  # none for what the user may type
    term: int | None = None  # the one whose gradient is this column's mean


def worked_columns(progress: Progress, shows_terms: bool) -> list[WorkedColumn]:
    names, problem = term_names(progress.problem), progress.problem
    loss = progress.scene.settings.loss
    if shows_terms:
        tip = "A term: a column of the design matrix X."
        return [
            *(WorkedColumn(name, tip, _term(n)) for n, name in enumerate(names)),
            WorkedColumn("t", "The target.", lambda row: row.target),
            WorkedColumn("z", "The row of terms times the weights.", lambda row: row.logit),
        ]
    word, meaning = "error", "The prediction minus the target."
    if loss.derivative_formula != PLAIN_ERROR:
        word, meaning = "pull", "The slope of this point’s loss, as its score z rises."
    scaled = "" if problem.basis.scaling.is_identity else " u is the input, scaled to [−1, 1]."
    bias = 0 if problem.basis.biases else None
    gap = " " if len(names) <= 2 else "\n"
    chance = "The probability that the target is 1." if loss.gives_probabilities else ""
    return [
        WorkedColumn("prediction", chance or "The model’s answer.", lambda row: row.prediction),
        WorkedColumn(
            word, meaning + " Its mean is the gradient for b.", lambda row: row.error, bias
        ),
        *(
            WorkedColumn(
                f"{word}{gap}× {name}", f"The pull on the weight of {name}.{scaled}", _pull(n), n
            )
            for n, name in enumerate(names)
            if n != bias
        ),
    ]


def _term(index: int) -> Callable[[Worked], float]:
    return lambda row: row.terms[index]


def _pull(index: int) -> Callable[[Worked], float]:
    return lambda row: row.error * row.terms[index]


@np.errstate(all="ignore")
def work_out(progress: Progress, output: int, row: int) -> Worked | None:
    """Returns None for a point that is not trained on."""
    rows, objective = progress.problem.training.rows, progress.problem.objective
    place = int(np.searchsorted(rows, row))
    if place == len(rows) or rows[place] != row:
        return None
    terms, t = objective.design[:, [place]], objective.targets[:, [place]]
    z = progress.now.weights @ terms
    parts = (t, z, objective.loss.predict(z), objective.loss.derivative(z, t))
    return Worked(terms[:, 0], *(float(part[output, 0]) for part in parts))


def _row_count(scene: Scene, most: int | None) -> int:
    return len(scene.points) + 1 if most is None else min(len(scene.points), most)


def _in_full(value: float) -> str:
    return number(value, 12)


class PointRows(QAbstractTableModel):
    """After the points comes a blank row, in which a new one is typed."""

    def __init__(self, parent: QObject, typed: Callable[[int, int, str], None]) -> None:
        super().__init__(parent)
        self.scene, self._typed = Scene(), typed
        self.columns: list[WorkedColumn] = []
        self.worked: Callable[[int], Worked | None] = lambda _: None
        self.draft: dict[int, str] = {}  # the cells of the new point so far
        self.most: int | None = None  # if it is set, there is no blank row either
        self.pointed_row: int | None = None
        self.hardest_row: int | None = None

    @property
    def typed_columns(self) -> int:
        return sum(column.of is None for column in self.columns)

    def show_points(self, scene: Scene, most: int | None) -> None:
        """Rows come and go at the end, so that a cell stays open while it is typed in."""
        before, after = self.rowCount(), _row_count(scene, most)
        if scene.shape != self.scene.shape or scene.is_other_data_than(self.scene):
            self.draft, self.worked = {}, lambda _: None
        if after > before:
            self.beginInsertRows(ROOT, before, after - 1)
        elif after < before:
            self.beginRemoveRows(ROOT, after, before - 1)
        self.scene, self.most = scene, most
        if after != before:
            self.endInsertRows() if after > before else self.endRemoveRows()

    def show_model(self, progress: Progress | None, output: int, shows_terms: bool) -> None:
        tip = "Click a cell and type to change it. The blank row adds a point."
        columns = [
            WorkedColumn(shorten(title, 14), tip) for title in point_cells.titles(self.scene)
        ]
        if progress:
            columns = ([] if shows_terms else columns) + worked_columns(progress, shows_terms)
        self.worked = cache(lambda row: work_out(progress, output, row) if progress else None)
        before, after = len(self.columns), len(columns)
        are_renamed = [each.title for each in columns] != [each.title for each in self.columns]
        if after > before:
            self.beginInsertColumns(ROOT, before, after - 1)
        elif after < before:
            self.beginRemoveColumns(ROOT, after, before - 1)
        self.columns = columns
        if after != before:
            self.endInsertColumns() if after > before else self.endRemoveColumns()
        if are_renamed:
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, after - 1)

    def rowCount(self, parent: Index = ROOT) -> int:
        return _row_count(self.scene, self.most)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.columns)

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if role == Role.DisplayRole:
            return self._shown_text(index.row(), index.column())
        if role == Role.AccessibleTextRole:
            return f"{self.name_of(index)}: {self._shown_text(index.row(), index.column())}"
        if role == Role.EditRole:
            return self.typed_text(index.row(), index.column())
        if role == Role.BackgroundRole:
            return self._tint(index.row(), index.column())
        if role == Role.ForegroundRole and self._is_prompt(index.row(), index.column()):
            return QColor(THEME.muted)
        return RIGHT if role == Role.TextAlignmentRole else None

    def name_of(self, cell: Index) -> str:
        row = "new row" if cell.row() == len(self.scene.points) else f"row {cell.row() + 1}"
        return f"{' '.join(self.columns[cell.column()].title.split())}, {row}"

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> object:
        if orientation is Qt.Orientation.Vertical:
            is_new = section == len(self.scene.points)
            return ("+" if is_new else str(section + 1)) if role == Role.DisplayRole else None
        if role == Role.ToolTipRole:
            return tooltip(self.columns[section].tip)
        if role == Role.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom
        return self.columns[section].title if role == Role.DisplayRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        usual = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        return usual | Qt.ItemFlag.ItemIsEditable if index.column() < self.typed_columns else usual

    def setData(self, index: Index, value: object, role: int = Role.EditRole) -> bool:
        if str(value).strip() not in ("", self.typed_text(index.row(), index.column())):
            self._typed(index.row(), index.column(), str(value))
        return True

    @property
    def decimals(self) -> int:
        return 4 if len(self.columns) <= ROOMY_COLUMNS else 3

    def rounded(self, value: float) -> str:
        """Every number is written to about the same width, whatever its size."""
        if not value or not np.isfinite(value):
            return number(value + 0.0)
        power = floor(log10(abs(value)))
        if not -self.decimals <= power <= self.decimals + 1:
            figures = number(value / 10**power, self.decimals - 2)
            return f"{figures}e{power}".replace("-", "−")
        return number(value, max(self.decimals + 1 + min(power, 0), power + 1))

    def typed_text(self, row: int, column: int, write: Callable[[float], str] = _in_full) -> str:
        if row == len(self.scene.points) or column > self.scene.settings.inputs:
            return self.draft.get(column, "")
        return point_cells.cell_text(self.scene, row, column, write)

    def _is_prompt(self, row: int, column: int) -> bool:
        is_new = row == len(self.scene.points)
        return is_new and column < self.typed_columns and column not in self.draft

    def _shown_text(self, row: int, column: int) -> str:
        worked, of = self.worked(row), self.columns[column].of
        if self._is_prompt(row, column):
            return "type…"
        if of is None:
            text, is_target = (
                self.typed_text(row, column, self.rounded),
                column == self.typed_columns - 1,
            )
            has_number = worked and is_target and self.scene.settings.task.has_classes
            return f"{shorten(text, 8)}: {worked.target:g}" if worked and has_number else text
        if worked and row < len(self.scene.points):
            return self.rounded(of(worked))
        is_first = column == self.typed_columns and row < len(self.scene.points)
        return (
            "held out"
            if is_first and bool(self.scene.points.split_keys[row] < self.scene.settings.holdout)
            else ""
        )

    def _tint(self, row: int, column: int) -> QColor | None:
        if row == self.pointed_row:
            return mix(THEME.card, THEME.accent, 0.22)
        if row == self.hardest_row:
            return QColor(THEME.warning)
        return QColor(THEME.window) if self.columns[column].of else None
