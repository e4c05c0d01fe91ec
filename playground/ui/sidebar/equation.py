"""The model's equation in brief. Each number has a place of its own, so nothing moves in play."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QAccessible, QColor, QFont, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from playground.geometry.equation import MOST_POINTS_CHECKED, printed_forms
from playground.model.arrays import Floats
from playground.model.linear_model import LinearModel
from playground.model.links import IDENTITY, LOG
from playground.notation import SCREEN, number, subscript
from playground.training.frame import Frame, Progress
from playground.training.problem import Problem
from playground.ui.plotting.painting import guarded
from playground.ui.state.session import Session
from playground.ui.style.theme import MATH_FAMILIES, SMALL_TEXT, THEME, text_font
from playground.ui.widgets.described import Described

USUAL_LINES, MOST_LINES = 3, 6
UNSEEN = 1e-4  # a term that adds this share of what there is to predict is what is left of a 0
MOST_TERMS_A_LINE = 13  # more than fit, so that a longer sum still ends in “…”
FIGURES, FEWER_FIGURES = 5, 3  # for a line's two numbers, and for more


class Sum(NamedTuple):
    name: str
    colour: str
    terms: list[tuple[str, str, str]]  # each a sign, a number and a factor


def figures_for(outputs: int, terms: int) -> int:
    return FIGURES if outputs == 1 and terms <= 2 else FEWER_FIGURES


def brief_number(value: float, figures: int) -> str:
    """Without its sign, in about this many figures whatever its size."""
    size = abs(value)
    if size < 1e-13 or 10.0 ** (2 - figures) <= size < 10 ** (figures + 1):
        return f"{size:.{max(figures - len(f'{size:.0f}'), 0)}f}"
    return number(size, 2 if figures == FIGURES or size > 1 else 1)


def _without_noise(model: LinearModel, problem: Problem) -> Floats:
    some = np.s_[:, :: problem.objective.points // MOST_POINTS_CHECKED + 1]
    targets = problem.objective.targets[some]
    is_direct = problem.objective.loss.link is IDENTITY
    size = (np.ptp(targets) or np.abs(targets).max()) if is_direct else 1
    with np.errstate(all="ignore"):
        reach = np.abs(model.basis.design(problem.training.x[some])).max(axis=1)
        is_noise = (np.abs(model.weights) * reach < UNSEEN * size) & (reach > 0)
    return np.where(is_noise & (np.abs(model.weights) < UNSEEN), 0, model.weights)


def sums_of(progress: Progress) -> list[Sum]:
    """The bias comes last, as in z = w·x + b."""
    model, problem = progress.model, progress.problem
    in_x, _ = printed_forms(model, problem.training.x)
    us = SCREEN.variables("u", model.basis.scaling.variables)
    variables = model.basis.coding.symbols(SCREEN) if in_x else us
    factors, biases = model.basis.term_names(variables, SCREEN), model.basis.biases
    order = [*range(biases, len(factors)), *range(biases)]
    several, sums = progress.scene.settings.task.has_row_per_class, []
    order = order[: MOST_TERMS_A_LINE * (1 if several else USUAL_LINES)]
    figures = figures_for(*model.weights.shape)
    shown = model.in_user_units if in_x else model
    for row, exact in enumerate(_without_noise(shown, problem)):
        weights = exact.copy()
        if np.abs(exact).max() > 0.1:  # beside these, what is left of a bias of 0 is noise
            weights[:biases] = exact[:biases].round(figures - 1)
        terms = [
            (
                "−" if weights[n] < 0 else "+",
                brief_number(weights[n], figures),
                factors[n] if n >= biases else "",
            )
            for n in order
        ]
        settings, colour = progress.scene.settings, THEME.ink
        name = "log y" if settings.loss.link is LOG else settings.letter_of_sum
        if several:
            name, colour = (
                name + subscript(problem.classes[row] + 1),
                THEME.classes[problem.classes[row]],
            )
        sums.append(Sum(name, colour, terms))
    return sums


class BriefEquation(Described, QWidget):
    accessible_role = QAccessible.Role.Equation

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("equation")
        self.setAccessibleName("The model’s equation")
        self.setWhatsThis("The model now, rounded. Explore → Equations has every digit.")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._sums: list[Sum] = []
        self._scale = 1.0
        session.playback.readout_due.connect(self._show_frame)

    def text(self) -> str:
        def written(each: Sum) -> str:
            terms = " ".join(" ".join(filter(None, term)) for term in each.terms[:12])
            return f"{each.name} = {terms.removeprefix('+ ')}"

        return "; ".join(map(written, self._sums))

    def describe(self) -> str:
        return self.text()

    def words(self) -> str:
        return f"{self.text()} weight bias"

    def adopt_appearance(self, scale: float) -> None:
        self._scale = scale
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(200, round(self._lines * 20 * self._scale))

    @property
    def _lines(self) -> int:
        return min(max(len(self._sums), USUAL_LINES), MOST_LINES)

    def _show_frame(self, frame: Frame) -> None:
        progress = frame.progress
        is_shown = progress and self.isVisible()
        sums = sums_of(progress) if progress and is_shown else []
        if sums != self._sums:
            lines, self._sums = self._lines, sums
            if self._lines != lines:
                self.updateGeometry()
            self.update()

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        several, line = len(self._sums) > 1, 0
        font = text_font(self._scale * (1.08 if several else 1.15))
        font.setFamilies(MATH_FAMILIES)
        with QPainter(self) as painter:
            painter.setFont(font)
            shown = self._sums[: MOST_LINES - (len(self._sums) > MOST_LINES)]
            for each in shown:
                line = self._draw_sum(
                    painter, font, each, line, line if several else self._lines - 1
                )
            if rest := len(self._sums) - len(shown):
                painter.setFont(text_font(SMALL_TEXT * self._scale))
                painter.setPen(QColor(THEME.muted))
                corner = Qt.AlignmentFlag.AlignBottom
                painter.drawText(self.rect(), corner, f"and {rest} more, in Explore → Equations")

    def _draw_sum(self, painter: QPainter, font: QFont, each: Sum, line: int, last: int) -> int:
        """It may fill the lines up to the last. Returns the line after those that it used."""
        metrics = QFontMetricsF(font)
        width = metrics.horizontalAdvance
        slot = width("." + "0" * figures_for(len(self._sums), len(each.terms)))

        def write(text: str, left: float) -> None:
            painter.drawText(
                QPointF(left, line * self.height() / self._lines + metrics.ascent()), text
            )

        painter.setPen(QColor(each.colour))
        write(f"{each.name} =", 0)
        painter.setPen(QColor(THEME.ink))
        left = indent = width(f"{each.name} = ")
        for place, (sign, figures, factor) in enumerate(each.terms):
            room = width("− ") + max(slot, width(figures)) + width(f" {factor} " if factor else "")
            if left + room + (width("…") if place + 1 < len(each.terms) else 0) > self.width():
                if line == last:
                    write("…", left)
                    break
                line, left = line + 1, indent
            write(sign if sign == "−" or place > 0 else "", left)
            write(f"{figures} {factor}", left + width("− "))
            left += room
        return line + 1
