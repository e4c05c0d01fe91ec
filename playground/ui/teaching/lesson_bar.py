"""The strip above the canvas that holds a page's words."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from playground.lessons.lesson import Page
from playground.lessons.prose import as_html, escape_dollars
from playground.ui.plotting.painting import guarded
from playground.ui.style.text import shorten
from playground.ui.style.theme import text_font
from playground.ui.style.typesetting import formula_size, typeset
from playground.ui.teaching.commands import TeachingActions
from playground.ui.teaching.lesson_player import LessonPlayer, Phase
from playground.ui.teaching.presenting import PresentingActions
from playground.ui.widgets.basic import action_button, button, column, restyle, row
from playground.ui.widgets.prose import Prose

MARGIN, GAP = 14, 18
ONE_LINE = 100_000  # a width at which nothing wraps
FORMULA_SHARE = 0.3  # of the width, at most


class Formula(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._latex = ""

    def show_latex(self, latex: str, scale: float, widest: float) -> bool:
        """False if it cannot be typeset."""
        size = formula_size(latex, scale, widest)
        self._latex = "" if size.isEmpty() else latex
        self.setVisible(bool(self._latex))
        if self._latex:
            self.setFixedSize(size.toSize() + QSize(1, 1))
            self.setAccessibleName(latex)
            self.update()
        return self._latex == latex

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        if self._latex:
            renderer: QSvgRenderer = typeset(self._latex)
            with QPainter(self) as painter:
                renderer.render(painter, QRectF(self.rect()))


class LessonBar(QFrame):
    def __init__(
        self, player: LessonPlayer, actions: TeachingActions, presenting: PresentingActions
    ) -> None:
        super().__init__()
        self.setObjectName("lessonBar")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._player, self._scale = player, 1.0
        self.place = button("", "pageList", "Go to any page. (G)", "link", actions.show_pages)
        centred = Qt.AlignmentFlag.AlignVCenter
        self.title, self.text, self.prompt = Prose(centred), Prose(), Prose(centred)
        self.prompt.setObjectName("prompt")
        for part in (self.title, self.text, self.prompt):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.formula = Formula()
        moves = (actions["restorePage"], presenting["previousPage"], presenting["nextPage"])
        self._all_controls = action_button(presenting["allControls"], "small")
        buttons = map(action_button, moves, ["small"] * 3, ("Restore", "‹ Back", "Next ›"))
        top = row(
            self.title,
            self.place,
            4,
            self._all_controls,
            *buttons,
            action_button(actions["leaveLesson"], "bare"),
        )
        words = row(self.text, self.formula, spacing=GAP)
        top.setStretch(0, 1)
        words.setStretch(0, 1)
        self.setLayout(column(top, words, self.prompt, spacing=3, margins=(MARGIN, 5)))
        self._fitted: object = None
        player.changed.connect(self._refresh)
        self._refresh()

    def adopt_appearance(self, scale: float) -> None:
        self._scale, self._fitted = scale, None
        self._all_controls.setHidden(scale > 1.3)  # it is in a menu too
        self.title.setFont(text_font(1.15 * scale, bold=True))
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        player, page = self._player, self._player.page
        self.setVisible(page is not None)
        if player.lesson is None or page is None:
            return
        if (page, self.width()) != self._fitted:
            self._fitted = (page, self.width())
            lesson = shorten(player.lesson.title, 30).replace("&", "&&")
            self.place.setText(f"{lesson}  {player.number + 1}/{len(player.lesson.pages)}")
            self.title.setText(as_html(page.script.title or player.lesson.title))
            self._fit(page)
        tone, text = _prompt(page, player.phase, player.shortfall, player.breaks_rules)
        self.prompt.setText(as_html(text))
        restyle(self.prompt, "tone", tone)

    def _fit(self, page: Page) -> None:
        """Room for the page's longest prompt from the start, so that the canvas never jumps."""
        script, width = page.script, self.width() - 2 * MARGIN
        widest = FORMULA_SHARE * width
        is_typeset = self.formula.show_latex(script.formula, 1.1 * self._scale, widest)
        text = script.text if is_typeset else f"{script.text} {escape_dollars(script.formula)}"
        self.text.setText(as_html(text))
        beside = 0 if self.formula.isHidden() else self.formula.width() + GAP
        self.text.setFixedHeight(self.text.heightForWidth(width - beside))
        self.title.setFixedHeight(self.title.heightForWidth(ONE_LINE))
        extremes = (None, "0" * 26)
        prompts = [_prompt(page, phase, lacking)[1] for phase in Phase for lacking in extremes]
        self.prompt.setVisible(any(prompts))
        self.prompt.ensurePolished()  # for its padding
        heights = (self.prompt.height_of(as_html(each), width - 16) for each in prompts)
        self.prompt.setFixedHeight(max(heights) + 2)


def _prompt(
    page: Page, phase: Phase, shortfall: str | None, breaks_rules: bool = False
) -> tuple[str, str]:
    """Its tone and its text."""
    script = page.script
    if challenge := script.challenge:
        if shortfall is None:
            return "solved", f"Solved! {challenge.solved}"
        if breaks_rules:
            return "question", f"Not like that: {shortfall}."
        return "question", f"Challenge: {challenge.task}" + f"  [{shortfall}]" * bool(shortfall)
    if phase is Phase.ANSWERED and script.answer:
        return "answer", script.answer
    return ("question", f"Predict: {script.ask}") if script.ask else ("plain", "")
