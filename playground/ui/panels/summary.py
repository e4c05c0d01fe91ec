"""How good the fit is, and how sure we are of each weight."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from playground.evaluation.inference import MANY_OUTPUTS, NOT_THERE, why_never
from playground.evaluation.summary import summarize
from playground.files.scene_format import Controls
from playground.scene.scene import Scene
from playground.training.frame import Progress
from playground.ui.artists.kinds import artist_for
from playground.ui.panels.panel import Panel
from playground.ui.panels.summary_words import (
    INTERVAL,
    P_VALUE,
    Words,
    scores_alone,
    summary_words,
    with_p_values_only,
)
from playground.ui.plotting.painting import guarded
from playground.ui.speech.run import sentences
from playground.ui.state.session import Session
from playground.ui.style.text import tooltip
from playground.ui.style.theme import SMALL_TEXT, THEME, text_font
from playground.ui.widgets.basic import STRETCH, button, check_box, column, row, scrolling

NUMBER_PIXELS = 54  # with less for each column, a name gets its own line
WIDE_COLUMNS = {INTERVAL: 112, P_VALUE: 64}
LINE_PIXELS = 17
ROOMY_PIXELS = 450
HEADLINE = 1.3  # the size of scores that are all that a presented page shows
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
        self.content, self.magnification = Words(), 1.0
        self._name_widths: list[float] = []
        self._shape: object = None

    @property
    def figures(self) -> str:
        return self.content.figures

    @property
    def rows(self) -> Sequence[tuple[list[str], bool]]:
        return self.content.rows

    @property
    def why(self) -> str:
        return self.content.notes

    def show_words(self, words: Words, scale: float) -> None:
        if (words, scale) == (self.content, self.magnification):
            return
        self.content, self.magnification = words, scale
        terms = [cells[0] for cells, _ in words.rows]
        shape = (terms, words.headings, self._figure_lines, len(words.notes), scale)
        if shape != self._shape:
            metrics, self._shape = QFontMetricsF(text_font(SMALL_TEXT)), shape
            self._name_widths = [metrics.horizontalAdvance(term) + 8 for term in terms]
            self.updateGeometry()
        self.update()

    @property
    def _figure_lines(self) -> float:
        return self.figures.count("\n") + 1.3

    @property
    def _column_widths(self) -> list[int]:
        headings = self.content.headings
        return [WIDE_COLUMNS.get(heading, NUMBER_PIXELS) for heading in headings]

    @property
    def _width(self) -> float:
        return self.width() / self.magnification - 2

    @property
    def name_width(self) -> float:
        """That of the longest name which leaves room for the numbers."""
        room = max(self._width - sum(self._column_widths), 0)
        return max([min(room, 40.0), *(width for width in self._name_widths if width <= room)])

    def _own_lines(self) -> list[bool]:
        """For each row, whether its name stands above its numbers."""
        room = self.name_width
        return [width > room for width in self._name_widths[: len(self.rows)]]

    def _why_box(self, top: float) -> QRectF:
        box, wraps = QRectF(0, top, self._width, 9999), Qt.TextFlag.TextWordWrap.value
        height = QFontMetricsF(text_font(SMALL_TEXT)).boundingRect(box, wraps, self.why).height()
        return QRectF(0, top, self._width, height + 2 if self.why else 0)

    def sizeHint(self) -> QSize:
        lines = self._figure_lines + 0.4 + len(self.rows) + bool(self.rows) + sum(self._own_lines())
        return QSize(200, round(self._why_box(lines * LINE_PIXELS).bottom() * self.magnification))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.updateGeometry()

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        width, scale = self._width, self.magnification
        first, last = event.rect().top() / scale - 2 * LINE_PIXELS, event.rect().bottom() / scale
        with QPainter(self) as painter:
            painter.scale(scale, scale)
            for line, text in enumerate(self.figures.split("\n")):
                box = QRectF(0, line * LINE_PIXELS, width, LINE_PIXELS)
                _write(painter, box, text, THEME.ink, bold=not line)
            top = self._figure_lines * LINE_PIXELS
            if self.rows:
                self._write_numbers(painter, top, self.content.headings, THEME.muted, False)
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
            painter.setFont(text_font(SMALL_TEXT))
            painter.setPen(QColor(THEME.muted))
            painter.drawText(
                self._why_box(top + 0.4 * LINE_PIXELS), Qt.TextFlag.TextWordWrap.value, self.why
            )

    def _write_numbers(
        self, painter: QPainter, top: float, cells: Sequence[str], colour: str, is_bold: bool
    ) -> None:
        left = self.name_width
        widths = self._column_widths
        stretch = (self._width - left) / sum(widths)
        for cell, width, heading in zip(cells, widths, self.content.headings, strict=True):
            box = QRectF(left, top, stretch * width, LINE_PIXELS)
            _write(painter, box, cell, colour, is_bold and heading == P_VALUE, right=True)
            left += stretch * width


def _write(
    painter: QPainter, box: QRectF, text: str, colour: str, bold: bool, right: bool = False
) -> None:
    """A number that is too wide is made smaller, and a name is cut short."""
    font, room = text_font(SMALL_TEXT, bold), box.width() - 3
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
    terms = (
        "standard error, t value, p-value, R², degrees of freedom, F test, baseline, odds ratio, "
        "deviance, AIC, VIF, confidence"
    )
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
        self._is_about_p_values = False
        self._vif = check_box("VIF", "showVif", "How much the other terms blur each weight.")
        self._vif.toggled.connect(self._show_latest)
        tip = "Go straight to the best fit, and stay there through later edits."
        self._solve = button("Solve", "solveSummary", tip, "small", session.playback.solve)
        tip = "Show the F test, and each weight with its standard error and p-value."
        self._tests = check_box("Tests", "showTests", tip)
        self._tests.setChecked(True)
        self._tests.toggled.connect(self._show_latest)
        for box in (self._tests, *self.bands.values(), self._vif):
            self.bar.addWidget(box)
        self.bar.addStretch()
        content = QWidget()
        content.setLayout(column(self.table, row(self._solve, STRETCH), STRETCH))
        scroller = scrolling(content)
        scroller.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        scroller.setAccessibleName("Summary")
        self.setLayout(column(scroller, self.put_away(self.bar), spacing=2))

    @staticmethod
    def why_not(scene: Scene) -> str | None:
        return MANY_OUTPUTS.sentence if why_never(scene) is MANY_OUTPUTS else None

    def restore(self, controls: Controls) -> None:
        self._is_about_p_values = bool(controls.get("pValuesOnly"))
        super().restore(controls)

    def tell(self, progress: Progress) -> str:
        words = self.table.content
        rows = (
            f"{term}: {', '.join(map(' '.join, zip(words.headings, cells, strict=True)))}"
            for (term, *cells), _ in words.rows
        )
        return sentences(*words.figures.splitlines(), *rows, words.notes)

    def refresh(self) -> None:
        assert self.frame
        scene, progress = self.frame.scene, self.progress
        offered = artist_for(scene).offered(scene)
        for option, box in self.bands.items():
            box.setVisible(option in offered and self._tests.isChecked())
        is_least_squares = scene.settings.loss.quadratic and not scene.settings.task.has_classes
        has_several, shows_tests = (
            scene.basis.size - scene.basis.biases > 1,
            self._tests.isChecked(),
        )
        self._vif.setVisible(is_least_squares and has_several and shows_tests)
        words = Words()
        if progress and not shows_tests:
            words = scores_alone(summarize(progress.unveiled))
        elif progress:
            words = summary_words(
                self.frame, progress, summarize(progress.unveiled), self._vif.isChecked()
            )
        if self._is_about_p_values:
            words = with_p_values_only(words)
        is_headline = self.is_staged and not shows_tests
        is_roomy = self.width() > ROOMY_PIXELS * self.magnification
        is_large = is_headline or (self.is_staged and self._is_about_p_values and is_roomy)
        self.table.show_words(words, self.magnification * (HEADLINE if is_large else 1))
        if (least := self.table.sizeHint().height() if is_headline else None) != self.least_height:
            self.least_height = least
            self.height_wanted.emit()
        self._solve.setVisible(NOT_THERE.sentence in words.notes and not self.frame.is_moving)
