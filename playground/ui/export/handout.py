"""`playground handout`: lessons as an A4 PDF, with each page's words, picture and panels."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from PySide6.QtCore import QBuffer, QEvent, QMarginsF, QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QPageSize, QPainter, QPdfWriter
from PySide6.QtWidgets import QApplication, QWidget

from playground.lessons.challenge import what_may_change
from playground.lessons.lesson import Lesson, Page
from playground.lessons.playing import opening_frame, played_frame
from playground.lessons.prose import literal, without_markdown
from playground.lessons.questions import right_choice, right_number
from playground.limits import InputError
from playground.scene.view_options import Veil, ViewOptions
from playground.ui.export.headless import start_without_display
from playground.ui.export.offscreen import OffscreenCanvas
from playground.ui.export.panel_stage import PanelStage
from playground.ui.export.pictures import VECTOR_PIXEL_RATIO, paint_figure
from playground.ui.panels.panel import Panel
from playground.ui.style.theme import SMALL_TEXT, THEME, text_font
from playground.ui.style.typesetting import formula_size, typeset
from playground.ui.widgets.prose import ProseDocument

# In the window's pixels. A sheet is drawn this wide, and scaled to the paper.
WIDTH, HEIGHT, MARGIN, FOOT = 900, 1273, 52, 26
TEXT_WIDTH = WIDTH - 2 * MARGIN
PICTURE_HEIGHT, PANEL_WIDTH, PANEL_HEIGHT, TITLE_HEIGHT, GAP = 340, 390, 250, 20, 9
ENLARGED_WIDTH, FORMULA_SHARE = 500, 0.36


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
            self.painter.setFont(text_font(SMALL_TEXT))
            self.painter.setPen(QColor(THEME.muted))
            self.painter.drawText(foot, Qt.AlignmentFlag.AlignLeft, footer)
            self.painter.drawText(foot, Qt.AlignmentFlag.AlignRight, str(self._count))
        top, self._top = self._top, self._top + height + 3 * GAP
        return top

    def write(self, text: ProseDocument, top: float) -> float:
        """Returns where the next thing goes."""
        text.draw(self.painter, QPointF(MARGIN, top), QColor(THEME.ink))
        return top + text.size().height() + GAP

    def draw(self, figure: QWidget, place: QRectF) -> None:
        self.painter.save()
        self.painter.setClipRect(place)
        self.painter.translate(place.topLeft())
        paint_figure(self.painter, figure, VECTOR_PIXEL_RATIO)
        self.painter.restore()


def _print_page(
    sheets: Sheets, stage: PanelStage, lesson: Lesson, number: int, answers: bool
) -> None:
    page = lesson.pages[number]
    script = page.script
    is_played = not script.challenge and (answers or not (script.ask or script.question))
    veil = Veil.NOTHING if answers else page.veil
    frame = played_frame(page) if is_played else opening_frame(page)
    saved = page.played if is_played else page.opening
    arrangement = saved.arrangement
    is_alone = arrangement.enlarged or len(arrangement.panels) == 1
    width = ENLARGED_WIDTH if arrangement.enlarged else PANEL_WIDTH
    each = QSize(width, PICTURE_HEIGHT + 50 if is_alone else PANEL_HEIGHT)
    panels = stage.set_up(arrangement, frame, veil, each)
    heights = [_height_shown(panel) for panel in panels]
    tall = max(
        PICTURE_HEIGHT + (110 if len(frame.models) > 2 else 0),
        sum(heights) + TITLE_HEIGHT * len(panels),
    )
    tall *= not script.text_only
    options = replace(ViewOptions(**arrangement.view_options), page_veil=veil)
    size = QSize(TEXT_WIDTH - (width if panels else 0), min(tall, PICTURE_HEIGHT + 130))

    formula = formula_size(script.formula, 1.15, FORMULA_SHARE * TEXT_WIDTH)
    as_written = literal(script.formula) * formula.isEmpty()
    heading = _text("\n\n".join(_headings(lesson, number)))
    text = (is_played and script.text_after) or script.text
    words = _text(f"{text} {as_written}", TEXT_WIDTH - formula.width() - GAP)
    prompts = _text("\n\n".join(_prompts(page, answers)))
    middle = max(words.size().height(), formula.height())
    needed = heading.size().height() + middle + tall + prompts.size().height() + 3 * GAP
    top = sheets.write(heading, sheets.take(needed, lesson.title, is_fresh=not number))
    sheets.write(words, top)
    if not formula.isEmpty():
        corner = QPointF(WIDTH - MARGIN - formula.width(), top)
        typeset(script.formula).render(sheets.painter, QRectF(corner, QSizeF(formula)))
    top += middle + GAP
    if not script.text_only:
        canvas = OffscreenCanvas(frame.veiled(veil), saved.scene.view, options, size)
        sheets.draw(canvas, QRectF(QPointF(MARGIN, top), size))
        canvas.deleteLater()
    sheets.write(prompts, top + tall + GAP)
    for panel, height in zip(panels, heights, strict=True):
        left = WIDTH - MARGIN - width + 2 * GAP
        sheets.painter.setFont(text_font(bold=True))
        sheets.painter.setPen(QColor(THEME.muted))
        sheets.painter.drawText(QPointF(left, top + TITLE_HEIGHT - 6), panel.title)
        sheets.draw(panel.figure, QRectF(left, top + TITLE_HEIGHT, width, height))
        top += TITLE_HEIGHT + height
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def _height_shown(panel: Panel) -> int:
    """A table that scrolls is cut off where the screen cuts it off, and not shrunk."""
    return min(panel.figure.height(), panel.height())


def _headings(lesson: Lesson, number: int) -> Iterator[str]:
    if not number:
        yield f"# {literal(lesson.title)}"
        yield f"With the data of {literal(lesson.student)}" if lesson.student else ""
    yield f"### {number + 1}. {without_markdown(lesson.pages[number].script.title)}"


def _prompts(page: Page, answers: bool) -> Iterator[str]:
    script = page.script
    parts = {"Predict": script.ask, "Answer": script.answer * answers}
    if challenge := script.challenge:
        task = f"{challenge.task} {what_may_change(challenge)}"
        parts |= {"Challenge": task, "Once solved": challenge.solved * answers}
    if question := script.question:
        choices = "".join(f"\n- {choice}" for choice in question.choices)
        parts = {"Question": question.task + choices, "Answer": _key(page) if answers else ""}
    return (f"**{name}:** {text}" for name, text in parts.items() if text)


def _key(page: Page) -> str:
    """The right answer. There is none for a sentence, or in the students' copy."""
    assert page.script.question
    with suppress(InputError):
        is_choice = page.script.question.kind == "choice"
        return right_choice(page) if is_choice else f"{right_number(page):.6g}"
    return ""


def _text(words: str, width: float = TEXT_WIDTH) -> ProseDocument:
    return ProseDocument(words, text_font(1.15), width)
