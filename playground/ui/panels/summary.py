"""How good the fit is, and how sure we are of each weight."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QWidget

from playground.evaluation.goodness import FROM_ZERO
from playground.evaluation.inference import MANY_OUTPUTS, why_never
from playground.evaluation.summary import Summary, summarize
from playground.notation import number
from playground.scene.scene import Scene
from playground.ui.painters.kinds import painter_for
from playground.ui.panels.panel import Panel
from playground.ui.panels.parameters import term_titles
from playground.ui.plotting.painting import guarded
from playground.ui.state.session import Session
from playground.ui.style.text import tooltip
from playground.ui.style.theme import THEME, text_font
from playground.ui.widgets.basic import STRETCH, column

NAMES = {
    "r2": "R²", "adjusted_r2": "adjusted", "rse": "residual SE", "f": "F",
    "auc": "AUC", "precision": "precision", "recall": "recall",
}  # fmt: skip
HEADINGS = ("weight", "std. err.", "p-value", "95 % interval")
NUMBER_SHARES = (0.2, 0.2, 0.22, 0.38)  # of what the terms' names leave
NUMBERS_PIXELS = 250  # with less, a long name gets a line of its own
LINE_PIXELS, SIGNIFICANT = 17, 0.05
EXPLAINED = (
    "R² is the share of the target’s variation that the model accounts for, and the residual "
    "standard error is a typical miss. A weight’s standard error is how much it varies from sample "
    "to sample. Its p-value is the chance of a weight this far from 0 if the true one is 0: under "
    "0.05 it is bold."
)
Align = Qt.AlignmentFlag


class SummaryTable(QWidget):
    """Painted by hand, since a table view would cost a drag its frames."""

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setToolTip(tooltip(EXPLAINED))
        self.figures, self.why, self.magnification = "", "", 1.0
        self.rows: list[tuple[list[str], bool]] = []  # the cells, and whether p is small
        self._terms: list[str] = []
        self._name_widths: list[float] = []

    def show_summary(self, summary: Summary | None, terms: list[str], scale: float) -> None:
        shown = (self.figures, self.why, self.rows, self.magnification)
        figures, self.magnification = summary.figures if summary else {}, scale
        names = NAMES | ({"r2": "R² (from 0)"} if summary and summary.is_from_zero else {})
        self.figures = "   ".join(f"{names[k]} {number(figures[k])}" for k in names if k in figures)
        self.why, self.rows = summary.why if summary else "There is no model yet.", []
        if summary and summary.inference:
            for term, *row in zip(terms, *summary.inference.coefficients, strict=True):
                weight, se, p, low, high = map(float, row)
                chance = "<0.0001" if p < 1e-4 else number(p, 2)
                ends = f"{number(low)} to {number(high)}"
                self.rows.append(
                    ([term, number(weight), number(se), chance, ends], p < SIGNIFICANT)
                )
        if summary and summary.is_from_zero:
            self.why = f"{FROM_ZERO} {self.why}".rstrip()
        if (terms, len(self.rows), self.why, scale) != (
            self._terms,
            len(shown[2]),
            shown[1],
            shown[3],
        ):
            metrics, self._terms = QFontMetricsF(text_font(0.92)), terms
            self._name_widths = [metrics.horizontalAdvance(term) + 8 for term in terms]
            self.updateGeometry()
        if shown != (self.figures, self.why, self.rows, scale):
            self.update()

    @property
    def _width(self) -> float:
        return self.width() / self.magnification - 2

    @property
    def name_width(self) -> float:
        """That of the longest name which leaves room for the numbers."""
        room = max(self._width - NUMBERS_PIXELS, 0.2 * self._width)
        return max([40.0, *(width for width in self._name_widths if width <= room)])

    def _own_lines(self) -> list[bool]:
        """For each row, whether its name stands above its numbers."""
        room = self.name_width
        return [width > room for width in self._name_widths[: len(self.rows)]]

    def _why_box(self, top: float) -> QRectF:
        box, wraps = QRectF(0, top, self._width, 9999), Qt.TextFlag.TextWordWrap.value
        height = QFontMetricsF(text_font(0.92)).boundingRect(box, wraps, self.why).height()
        return QRectF(0, top, self._width, height + 2 if self.why else 0)

    def sizeHint(self) -> QSize:
        lines = 1.2 + len(self.rows) + bool(self.rows) + sum(self._own_lines())
        return QSize(200, round(self._why_box(lines * LINE_PIXELS).bottom() * self.magnification))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.updateGeometry()

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        width, scale = self._width, self.magnification
        first, last = event.rect().top() / scale - 2 * LINE_PIXELS, event.rect().bottom() / scale
        with QPainter(self) as painter:
            painter.scale(scale, scale)
            _write(painter, QRectF(0, 0, width, LINE_PIXELS), self.figures, THEME.ink, bold=True)
            top = 1.2 * LINE_PIXELS
            if self.rows:
                self._write_numbers(painter, top, HEADINGS, THEME.muted, False)
                top += LINE_PIXELS
            for ((term, *cells), is_bold), has_line in zip(
                self.rows, self._own_lines(), strict=True
            ):
                if first < top < last:
                    _write(painter, QRectF(0, top, width, LINE_PIXELS), term, THEME.ink, False)
                    self._write_numbers(
                        painter, top + has_line * LINE_PIXELS, cells, THEME.ink, is_bold
                    )
                top += LINE_PIXELS * (1 + has_line)
            painter.setFont(text_font(0.92))
            painter.setPen(QColor(THEME.muted))
            painter.drawText(self._why_box(top), Qt.TextFlag.TextWordWrap.value, self.why)

    def _write_numbers(
        self, painter: QPainter, top: float, cells: Sequence[str], colour: str, is_bold: bool
    ) -> None:
        left = self.name_width
        room = self._width - left
        for cell, share, heading in zip(cells, NUMBER_SHARES, HEADINGS, strict=True):
            box = QRectF(left, top, share * room, LINE_PIXELS)
            _write(painter, box, cell, colour, is_bold and heading == "p-value", right=True)
            left += share * room


def _write(
    painter: QPainter, box: QRectF, text: str, colour: str, bold: bool, right: bool = False
) -> None:
    """A number that is too wide is made smaller, and a name is cut short."""
    font, room = text_font(0.92, bold), box.width() - 3
    if (needed := QFontMetricsF(font).horizontalAdvance(text)) > room:
        font = text_font(max(0.88 * room / needed, 0.62 if right or bold else 0.85), bold)
        text = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideMiddle, box.width())
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(
        box, (Align.AlignRight if right else Align.AlignLeft) | Align.AlignVCenter, text
    )


class SummaryPanel(Panel):
    key, title = "summary", "Summary"
    terms = "standard error, p-value, R², RMSE, confidence"
    is_tall = True
    tip = "How good the fit is, and how sure we are of each weight: R², p-values and bands."
    is_for_reading = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table = self._figure = SummaryTable()
        self.bands = {
            "band": self.option_box("band", "Confidence band"),
            "prediction_band": self.option_box("prediction_band", "Prediction band"),
        }
        for box in self.bands.values():
            self.bar.addWidget(box)
        self.bar.addStretch()
        content, scroller = QWidget(), QScrollArea(widgetResizable=True)
        content.setLayout(column(self.table, STRETCH))
        scroller.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        scroller.setAccessibleName("Summary")
        scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroller.setWidget(content)
        self.setLayout(column(scroller, self.bar, spacing=2))

    @staticmethod
    def why_not(scene: Scene) -> str | None:
        return MANY_OUTPUTS.sentence if why_never(scene) is MANY_OUTPUTS else None

    def refresh(self) -> None:
        assert self.frame
        scene, progress = self.frame.scene, self.progress
        offered = painter_for(scene).offered(scene)
        for option, box in self.bands.items():
            box.setVisible(option in offered)
        summary, terms = (summarize(progress), term_titles(scene)) if progress else (None, [])
        self.table.show_summary(summary, terms, self.magnification)
