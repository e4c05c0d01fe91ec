"""The formulas behind the current choices, typeset."""

import re

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from playground.model.optimum import Cancelled
from playground.model.penalties import PENALTIES
from playground.scene.scene import Scene
from playground.ui.plotting.painting import guarded
from playground.ui.state.job import Job
from playground.ui.state.session import Session
from playground.ui.style.theme import SMALL_TEXT, THEME, text_font
from playground.ui.style.typesetting import formula_svg, typeset
from playground.ui.widgets.basic import timer

MEAN_LOSS = r"\frac{1}{N} \sum \mathcal{L}"
ROW_PIXELS, TITLE_PIXELS = 44, 62
AFTER_PAINT_SECONDS = 0.01  # so that the first picture does not wait for the library to load


def formulas(scene: Scene) -> list[tuple[str, str]]:
    """A title and the LaTeX for each. No word of the user's goes into them."""
    settings, loss = scene.settings, scene.settings.loss
    inputs = r"\mathbf{x}" if scene.basis.scaling.is_identity else r"\mathbf{u}"
    features = inputs if scene.basis.is_linear else rf"\psi({inputs})"
    penalty = PENALTIES[settings.penalty]
    penalized = rf"\ell + \lambda \cdot {penalty.formula}, \quad " if settings.lam else ""
    biases = scene.basis.biases
    parts = ([rf"\mathbf{{W}} {features}"] if scene.basis.size > biases else []) + ["b"] * biases
    updates = settings.stepper.formulas(penalty if settings.lam else None, biases)
    rows = [
        ("Model", "z = " + (" + ".join(parts) or "0")),
        *(("", definition) for definition in scene.basis.definitions),
        ("", loss.link.formula),
        ("Loss", rf"\mathcal{{L}} = {loss.formula}"),
        ("", rf"\frac{{\partial \mathcal{{L}}}}{{\partial z}} = {loss.derivative_formula}"),
        ("Cost", rf"J = {penalized}\ell = {MEAN_LOSS}"),
        *(("" if n else "Update", formula) for n, formula in enumerate(updates)),
    ]
    if loss.quadratic and (penalty.smooth or not settings.lam):
        ridge = r" + N \lambda \mathbf{I}_W" if settings.lam else ""
        direct = rf"(\mathbf{{X}}^\top \mathbf{{X}}{ridge})^{{-1}} \mathbf{{X}}^\top \mathbf{{t}}"
        rows.append(("Direct", (r"(b, \mathbf{w})" if biases else r"\mathbf{w}") + f" = {direct}"))
    return rows


def _prepare(rows: list[tuple[str, str]], cancelled: Cancelled) -> None:
    for _, latex in rows:
        if not cancelled():
            formula_svg(latex)


class FormulaList(QWidget):
    """New formulas are typeset on another thread, and appear a moment later."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.rows: list[tuple[str, str]] = []
        self._magnification = 1.0
        self._ready: set[str] = set()
        self._job = Job(session, _prepare)
        self._job.answered.connect(self._show_prepared)
        self._soon = timer(self, AFTER_PAINT_SECONDS, lambda: self._job.ask(self.rows))

    def show_rows(self, rows: list[tuple[str, str]], magnification: float) -> None:
        if (rows, magnification) != (self.rows, self._magnification):
            self.rows, self._magnification = rows, magnification
            self.updateGeometry()
            self.update()

    def typeset_now(self) -> None:
        """An export cannot wait for the other thread."""
        self._ready.update(latex for _, latex in self.rows)

    def _show_prepared(self) -> None:
        if self._job.answer:
            self._ready.update(latex for _, latex in self._job.answer[0])
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(200, round(sum(self._heights()) * self._magnification))

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        if self._job.asked != self.rows and not self._soon.isActive():
            self._soon.start()
        width, top = self.width() / self._magnification, 0.0
        with QPainter(self) as painter:
            painter.scale(self._magnification, self._magnification)
            painter.setFont(text_font(SMALL_TEXT))
            for (title, latex), height in zip(self.rows, self._heights(), strict=True):
                area = QRectF(4, top, width, height)
                top += height
                is_in_view = painter.transform().mapRect(area).intersects(QRectF(event.rect()))
                if is_in_view and latex in self._ready:
                    painter.setPen(QColor(THEME.muted))
                    painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, title)
                    size = typeset(latex).viewBoxF().size()
                    size *= min(1, (width - TITLE_PIXELS) / size.width(), height / size.height())
                    corner_y = area.center().y() - size.height() / 2
                    place = QRectF(TITLE_PIXELS, corner_y, size.width(), size.height())
                    typeset(latex).render(painter, place)

    def _heights(self) -> list[float]:
        return [ROW_PIXELS if re.search("frac|sum", latex) else 26 for _, latex in self.rows]
