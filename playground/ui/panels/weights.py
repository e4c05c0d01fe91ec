"""The weights, as bars with numbers that can be typed."""

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QSizePolicy, QStyledItemDelegate, QStyleOptionViewItem

from playground.limits import MAX_MAGNITUDE
from playground.model.arrays import Floats
from playground.notation import number, subscript
from playground.training.frame import Progress
from playground.ui.panels.number_table import Index, NumberTable
from playground.ui.panels.panel import Panel
from playground.ui.panels.parameters import weight_names
from playground.ui.plotting.painting import guarded
from playground.ui.speech.run import listed, sentences
from playground.ui.state.session import Session
from playground.ui.style.text import parse_number, shorten_apart
from playground.ui.style.theme import THEME, mix
from playground.ui.widgets.basic import button, column, label, set_available

MOST_TOLD = 10
SCALED = "For the inputs u, which are scaled to run from −1 to 1."


def bar_shares(weights: Floats) -> Floats:
    """From −1 to 1: in proportion up to about 1 and logarithmic beyond, so that a weight of 2
    is still seen beside one of a million."""
    full = 10 ** np.ceil(np.log10(max(np.abs(weights).max(initial=0), 1)))
    return np.arcsinh(weights) / np.arcsinh(full)


class BarDelegate(QStyledItemDelegate):
    def __init__(self, table: NumberTable) -> None:
        super().__init__(table)
        self._table = table
        self.shares = np.empty((0, 0))
        self.colours: list[str] = []

    @guarded
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        cell = QRectF(self._table.visualRect(index))
        share = self.shares[index.row(), index.column()]
        middle, narrow = cell.center().x(), len(self.colours) > 1
        top = cell.bottom() - 5 if narrow else cell.top() + 2  # a narrow cell has no room beside it
        bar = QRectF(middle, top, share * (cell.width() / 2 - 3), cell.bottom() - top - 1)
        colour = mix(THEME.card, self.colours[index.column()], 0.9 if narrow else 0.4)
        painter.fillRect(bar.normalized(), colour)
        painter.setPen(QColor(THEME.outline))
        painter.drawLine(QLineF(middle, top - 1, middle, cell.bottom()))
        current = self._table.hasFocus() and index == self._table.currentIndex()
        painter.setPen(QColor(THEME.accent if current else THEME.ink))
        painter.setFont(self._table.font())
        side = Qt.AlignmentFlag.AlignRight if share < 0 else Qt.AlignmentFlag.AlignLeft
        if narrow:
            side, cell = Qt.AlignmentFlag.AlignHCenter, cell.adjusted(-4, 0, 4, -5)
        elif share < 0:
            cell.setRight(middle)
        else:
            cell.setLeft(middle)
        room = cell.adjusted(4, 0, -4, 0)
        painter.drawText(room, side | Qt.AlignmentFlag.AlignVCenter, index.data())


class WeightsPanel(Panel):
    key, title = "weights", "Weights"
    terms = "w b u"
    tip = "A bar for each weight, as trained; long bars are logarithmic. Click one to type it."
    is_for_reading = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table = self._figure = NumberTable(self._typed)
        self.table.setAccessibleName("Weights")
        self.bars = BarDelegate(self.table)
        self.table.setItemDelegate(self.bars)
        self.table.clicked.connect(self.table.edit)
        self.sizes = label(role="caption")
        self.sizes.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.zero = button("Start at 0", "startFromZero", role="small", run=session.start_from_zero)
        self.bar.addWidget(self.sizes, 1)
        self.bar.addWidget(self.put_away(self.zero))
        self.scaled = label(SCALED, "caption", wrap=True)
        self.scaled.setObjectName("scaledWeights")
        self.scaled.setSizePolicy(self.sizes.sizePolicy())
        self.scaled.hide()
        self.setLayout(column(self.bar, self.scaled, self.table, spacing=2))

    def refresh(self) -> None:
        progress = self.progress
        already = None if self.session.scene.start else "The starting weights are zero already."
        set_available(self.zero, "Forget the starting weights that were typed or dragged.", already)
        if progress is None:
            self.table.show_numbers(np.empty((0, 0)), ())
            self.sizes.clear()
            return
        problem, weights = progress.problem, progress.now.weights
        classes = problem.output_classes if len(weights) > 1 else ()
        terms, biases = shorten_apart(weight_names(progress.scene), 30), problem.basis.biases
        terms, w = terms[biases:], progress.model.feature_weights
        self.bars.shares = bar_shares(weights.T)
        self.bars.colours = [THEME.classes[index] for index in classes] or [THEME.accent]
        self.table.horizontalHeader().setVisible(bool(classes))
        columns = shorten_apart([progress.scene.class_names[n] for n in classes], 8) or [""]
        rows = [f"w{subscript(n) * (len(terms) > 1)}  {term}" for n, term in enumerate(terms, 1)]
        self.table.show_numbers(weights.T, columns, ["b"] * biases + rows)
        norm, penalty = np.linalg.norm(w), problem.objective.penalty.value(w)
        charged = f", penalty R = {number(penalty)}" if progress.scene.settings.lam else ""
        self.sizes.setText(f"size ‖W‖ = {number(float(norm))}{charged}")
        self.scaled.setHidden(problem.basis.scaling.is_identity)
        self.table.fit_rows(self.is_staged)

    def tell(self, progress: Progress) -> str:
        scene, weights, biases = progress.scene, progress.now.weights, progress.problem.basis.biases
        terms, told = ["the bias"] * biases + weight_names(scene)[biases:], []
        for name, row in zip(progress.problem.output_names(scene), weights, strict=True):
            largest = sorted(np.argsort(-np.abs(row))[:MOST_TOLD])
            parts = [f"{number(row[n])} for {terms[n]}" for n in largest]
            whose = f" of {name}" if len(weights) > 1 else ""
            told.append(
                f"The {'largest ' * (len(row) > MOST_TOLD)}weights{whose} are {listed(parts)}"
            )
        return sentences(*told, f"Their {self.sizes.text()}", SCALED * self.scaled.isVisible())

    def _typed(self, term: int, output: int, text: str) -> None:
        try:
            value = parse_number(text)
        except ValueError:
            value = np.inf
        if abs(value) > MAX_MAGNITUDE:
            refusal = f"A weight must be a number within ±1e100, not “{text[:30]}”."
            self.session.document.refuse(refusal)
        elif self.progress and text != number(self.progress.now.weights[output, term], 4):
            weights = self.progress.now.weights.copy()
            weights[output, term] = value
            self.session.playback.pause()  # or it would move on before the next one is typed
            self.session.set_weights(weights, self.progress.problem)
