"""`playground handout`: lessons as an A4 PDF, with each page's words, picture and panels."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from html import escape
from math import ceil
from time import sleep

from PySide6.QtCore import QBuffer, QEvent, QMarginsF, QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QPageSize, QPainter, QPdfWriter
from PySide6.QtWidgets import QApplication, QWidget

from playground.files.scene_format import Arrangement
from playground.lessons.lesson import Lesson, Page
from playground.lessons.playing import opening_frame, played_frame
from playground.lessons.prose import as_html
from playground.scene.scene import Scene
from playground.scene.view_options import Veil, ViewOptions
from playground.training.frame import Frame
from playground.ui.export.headless import start_without_display
from playground.ui.export.offscreen import OffscreenCanvas
from playground.ui.export.pictures import VECTOR_PIXEL_RATIO, paint_figure
from playground.ui.panels.column import PanelColumn
from playground.ui.panels.panel import Panel
from playground.ui.state.job import Job
from playground.ui.state.session import Session
from playground.ui.style.theme import THEME, text_font
from playground.ui.style.typesetting import formula_size, typeset
from playground.ui.widgets.prose import ProseDocument

# In the window's pixels. A sheet is drawn this wide, and scaled to the paper.
WIDTH, HEIGHT, MARGIN, FOOT = 900, 1273, 52, 26
TEXT_WIDTH = WIDTH - 2 * MARGIN
PICTURE_HEIGHT, PANEL_WIDTH, PANEL_HEIGHT, TITLE_HEIGHT, GAP = 340, 390, 200, 20, 9
TALLEST_PANELS, FORMULA_SHARE = 720, 0.36


def handout_bytes(
    lessons: Sequence[Lesson], with_answers: bool, report: Callable[[int, int], None]
) -> bytes:
    start_without_display()
    buffer, stage = QBuffer(), PanelStage()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(stage.panels.logicalDpiX())
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())
    writer.setTitle(", ".join(lesson.title for lesson in lessons))
    writer.setCreator("Linear Playground")
    pages = [(lesson, number) for lesson in lessons for number in range(len(lesson.pages))]
    try:
        with QPainter(writer) as painter:
            sheets = Sheets(writer, painter)
            for done, (lesson, number) in enumerate(pages, 1):
                _print_page(sheets, stage, lesson, number, with_answers)
                report(done, len(pages))
    finally:
        stage.finish()
    return bytes(buffer.data().data())


class Sheets:
    """Hands out room down each sheet of paper, and then down the next."""

    def __init__(self, writer: QPdfWriter, painter: QPainter) -> None:
        self.painter, self._writer, self._count, self._top = painter, writer, 0, 0.0
        painter.scale(writer.width() / WIDTH, writer.width() / WIDTH)

    def take(self, height: float, footer: str, is_fresh: bool) -> float:
        """The top of that much room."""
        if is_fresh or self._top + height > HEIGHT - MARGIN - FOOT:
            if self._count:
                self._writer.newPage()
            self._count, self._top = self._count + 1, MARGIN
            foot = QRectF(MARGIN, HEIGHT - MARGIN - FOOT / 2, TEXT_WIDTH, FOOT)
            self.painter.setFont(text_font(0.92))
            self.painter.setPen(QColor(THEME.muted))
            self.painter.drawText(foot, Qt.AlignmentFlag.AlignLeft, footer)
            self.painter.drawText(foot, Qt.AlignmentFlag.AlignRight, str(self._count))
        top, self._top = self._top, self._top + height + 3 * GAP
        return top

    def write(self, text: ProseDocument, top: float) -> float:
        """Returns where the next thing goes."""
        text.draw(self.painter, QPointF(MARGIN, top), QColor(THEME.ink))
        return top + text.size().height() + GAP

    def draw(self, figure: QWidget, corner: QPointF, scale: float = 1.0) -> None:
        self.painter.save()
        self.painter.translate(corner)
        self.painter.scale(scale, scale)
        paint_figure(self.painter, figure, VECTOR_PIXEL_RATIO)
        self.painter.restore()


class PanelStage(QWidget):
    """The window's panels, off screen."""

    def __init__(self) -> None:
        super().__init__()
        self._session = Session(Scene(), self)
        self.panels = PanelColumn(self._session)
        self.panels.setParent(self)
        self.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.resize(WIDTH, 2 * HEIGHT)
        self.show()
        self.panels.setStyleSheet("QScrollBar { width: 0; height: 0 }")

    def set_up(self, page: Page, frame: Frame, is_played: bool, veil: Veil) -> list[Panel]:
        """Those of the page that may be seen."""
        session, arrangement = (
            self._session,
            (page.played if is_played else page.opening).arrangement,
        )
        if not arrangement.panels_shown:
            return []
        self.panels.hide()
        session.view_state.set(**arrangement.view_options, page_veil=veil)
        session.document.host(frame.scene)
        checkpoints = [own.progress.checkpoint if own.progress else None for own in frame.models]
        session.playback.reset()
        session.playback.steer(lambda trainer: trainer.resume(checkpoints))
        self._settle()
        self.panels.arrange(arrangement.panels, None, arrangement.controls, is_shown=False)
        cards = [card for card in self.panels.cards if not card.why_covered]
        for card in self.panels.cards:
            card.setHidden(card not in cards)
        height = max(PICTURE_HEIGHT + 30, (PANEL_HEIGHT + 40) * len(cards))
        self.panels.resize(QSize(PANEL_WIDTH, height) / _shrink(arrangement))
        self.panels.setSizes([1000] * self.panels.count())
        self.panels.show()
        self._settle()
        return [card.current for card in cards]

    def finish(self) -> None:
        self._session.close()
        self.deleteLater()

    def _settle(self) -> None:
        """An answer may ask for another, so it must stay quiet for a few rounds."""
        jobs, quiet = self._session.findChildren, 0
        while quiet < 5:
            QApplication.processEvents()
            is_busy = any(job.is_busy for job in jobs(Job))
            quiet = (quiet + 1) * (self._session.playback.scheduler.is_idle and not is_busy)
            sleep(0 if quiet else 0.002)


def _print_page(
    sheets: Sheets, stage: PanelStage, lesson: Lesson, number: int, answers: bool
) -> None:
    page = lesson.pages[number]
    script = page.script
    is_played = not script.challenge and (answers or not script.ask)
    veil = Veil.NOTHING if answers else page.veil
    frame = played_frame(page) if is_played else opening_frame(page)
    saved = page.played if is_played else page.opening
    panels = stage.set_up(page, frame, is_played, veil)
    beside, shrink = PANEL_WIDTH * bool(panels), _shrink(saved.arrangement)
    needs = sum(panel.figure.height() for panel in panels)
    shrink = min(shrink, TALLEST_PANELS / (needs or 1))
    heights = [ceil(panel.figure.height() * shrink) for panel in panels]
    tall = max(
        PICTURE_HEIGHT + 110 * (len(frame.models) > 2), sum(heights) + TITLE_HEIGHT * len(panels)
    )
    options = replace(ViewOptions(**saved.arrangement.view_options), page_veil=veil)
    size = QSize(TEXT_WIDTH - beside, min(tall, PICTURE_HEIGHT + 130))
    canvas = OffscreenCanvas(frame.veiled(veil), saved.scene.view, options, size)

    formula = formula_size(script.formula, 1.15, FORMULA_SHARE * TEXT_WIDTH)
    as_written = escape(script.formula) * formula.isEmpty()
    heading = _text("".join(_headings(lesson, number)))
    words = _text(f"{as_html(script.text)} {as_written}", TEXT_WIDTH - formula.width() - GAP)
    prompts = _text("".join(_prompts(page, answers)))
    middle = max(words.size().height(), formula.height())
    needed = heading.size().height() + middle + tall + prompts.size().height() + 3 * GAP
    top = sheets.write(heading, sheets.take(needed, lesson.title, is_fresh=not number))
    sheets.write(words, top)
    if not formula.isEmpty():
        corner = QPointF(WIDTH - MARGIN - formula.width(), top)
        typeset(script.formula).render(sheets.painter, QRectF(corner, QSizeF(formula)))
    top += middle + GAP
    sheets.draw(canvas, QPointF(MARGIN, top))
    sheets.write(prompts, top + tall + GAP)
    for panel, height in zip(panels, heights, strict=True):
        left = WIDTH - MARGIN - PANEL_WIDTH + 2 * GAP
        sheets.painter.setFont(text_font(bold=True))
        sheets.painter.setPen(QColor(THEME.muted))
        sheets.painter.drawText(QPointF(left, top + TITLE_HEIGHT - 6), panel.title)
        sheets.draw(panel.figure, QPointF(left, top + TITLE_HEIGHT), shrink)
        top += TITLE_HEIGHT + height
    canvas.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def _shrink(arrangement: Arrangement) -> float:
    """On paper, an enlarged panel shows more rather than larger."""
    return 0.62 if arrangement.enlarged else 1.0


def _headings(lesson: Lesson, number: int) -> Iterator[str]:
    if not number:
        yield f"<h1>{escape(lesson.title)}</h1>"
    yield f"<h3>{number + 1}. {as_html(lesson.pages[number].script.title)}</h3>"


def _prompts(page: Page, answers: bool) -> Iterator[str]:
    script, challenge = page.script, page.script.challenge
    parts = {"Predict": script.ask, "Answer": script.answer * answers}
    if challenge:
        parts |= {"Challenge": challenge.task, "Once solved": challenge.solved * answers}
    return (f"<p><b>{name}:</b> {as_html(text)}</p>" for name, text in parts.items() if text)


def _text(html: str, width: float = TEXT_WIDTH) -> ProseDocument:
    return ProseDocument(html, text_font(1.15), width)
