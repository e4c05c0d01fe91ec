"""The strip above the canvas that holds a page's words."""

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QAction, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from playground.lessons.challenge import what_may_change
from playground.lessons.lesson import Page
from playground.lessons.prose import literal, without_markdown
from playground.names import counted
from playground.ui.plotting.painting import guarded
from playground.ui.style.appearance import apply_appearance
from playground.ui.style.text import shorten
from playground.ui.style.theme import SMALL_TEXT, text_font
from playground.ui.style.typesetting import formula_size, typeset
from playground.ui.teaching.answer_row import AnswerRow
from playground.ui.teaching.commands import TeachingActions
from playground.ui.teaching.lesson_player import Click, LessonPlayer, Phase
from playground.ui.teaching.presenting import PresentingActions
from playground.ui.teaching.vote_row import VoteRow
from playground.ui.widgets.basic import STRETCH, action_button, button, column, restyle, row
from playground.ui.widgets.prose import Prose

MARGIN, GAP = 14, 18
CHANGED = "You have changed this page. Press Restore: the question is about it as it was."
OUTDATED = "You have changed this page. Restore brings back its words."
NEXT = {Click.ANSWER: "Answer ›", Click.SOLVE: "Solution ›"}
ONE_LINE = 100_000  # a width at which nothing wraps
FORMULA_SHARES = (0.3, 0.55)  # of the width: at most, and if it would otherwise be too small
ALONE, ALONE_MARGIN = 1.5, 0.1  # the size of text that is alone, and its margins’ share
SMALLEST, MOST_SHARE = 0.6, 0.55  # of the type's usual size, and of the screen's height
NARROW_PIXELS = 800  # before they are magnified


class TypesetFormula(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._latex = ""

    def show_latex(self, latex: str, scale: float, widest: float) -> bool:
        """Returns False if it cannot be typeset."""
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
    refreshed = Signal()

    def __init__(
        self,
        player: LessonPlayer,
        actions: TeachingActions,
        presenting: PresentingActions,
        hand_in: QAction,
    ) -> None:
        super().__init__()
        self.setObjectName("lessonBar")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._player, self._scale, self._as_written = player, 1.0, ""
        self.place = button("", "pageList", "Go to any page. (G)", "link", actions.show_pages)
        centred = Qt.AlignmentFlag.AlignVCenter
        self.title, self.text, self.prompt = Prose(centred), Prose(), Prose(centred)
        self.prompt.setObjectName("prompt")
        for part in (self.title, self.text, self.prompt):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.formula = TypesetFormula()
        self._vote, self.answer = VoteRow(player), AnswerRow(player, actions.work)
        tip = "Your data come from your ID. Click to change it."
        self.student = button("", "studentLink", tip, "link", actions.ask_for_id)
        tip = "This machine has work on this lesson from an earlier visit."
        self.earlier = button(
            "Bring back my work", "earlierWork", tip, "link", actions.offer_earlier_work
        )
        self._hand_in = button("Hand in…", "handInNow", "", "primary", hand_in.trigger)
        self._work = actions.work
        actions.work.brought_back.connect(self._offer_earlier)
        player.page_began.connect(self._offer_earlier)
        moves = (actions["restorePage"], presenting["previousPage"], presenting["nextPage"])
        self._all_controls = action_button(presenting["allControls"], "small")
        buttons = map(action_button, moves, ["small"] * 3, ("Restore", "‹ Back", "Next ›"))
        self._restore, self._back, self._next = buttons
        self._leave = action_button(actions["leaveLesson"], "bare")
        self._is_presented = False
        top = row(
            self.title,
            self.earlier,
            self.student,
            self.place,
            4,
            self._all_controls,
            self._restore,
            self._back,
            self._next,
            self._hand_in,
            self._leave,
        )
        words = row(self.text, self.formula, spacing=GAP)
        top.setStretch(0, 1)
        words.setStretch(0, 1)
        self._body = column(words, self.prompt, self._vote, self.answer, spacing=3)
        self._rows = column(top, STRETCH, self._body, STRETCH, spacing=3, margins=(MARGIN, 5))
        self.setLayout(self._rows)
        self._fitted: object = None
        player.changed.connect(self._refresh)
        self._refresh()

    def set_presenting(self, presenting: bool) -> None:
        self._is_presented, self._fitted = presenting, None
        for unwanted in (self._leave, self._back):
            unwanted.setHidden(presenting)
        self._refresh()

    def adopt_appearance(self, scale: float) -> None:
        self._scale, self._fitted = scale, None
        self._all_controls.setHidden(scale > 1.3)  # it is in a menu too
        self.title.setFont(text_font(1.15 * scale, bold=True))
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh()

    @property
    def _is_narrow(self) -> bool:
        return self._is_presented and self.width() < NARROW_PIXELS * self._scale

    def _offer_earlier(self) -> None:
        player, lesson = self._player, self._player.lesson
        self.earlier.setVisible(bool(lesson and player.is_homework and self._work.earlier(lesson)))

    def _refresh(self) -> None:
        player, page = self._player, self._player.page
        self.setVisible(page is not None)
        if player.lesson is None or page is None:
            return
        script, lesson = page.script, player.lesson
        fitted = (page, self.width(), self.window().height())
        if fitted != self._fitted:
            self._fitted = fitted
            title = shorten(lesson.title, 30).replace("&", "&&") * (not self._is_narrow)
            self.place.setText(f"{title}  {player.number + 1}/{len(lesson.pages)}")
            self._hand_in.setVisible(player.is_homework and page is lesson.pages[-1])
            self.student.setVisible(lesson.document.personal)
            student = shorten(lesson.student).replace("&", "&&")
            self.student.setText(f"ID {student}" if student else "Enter your ID")
            own_title = "" if script.text_only else without_markdown(script.title)
            self.title.setText(own_title or literal(lesson.title))
            self._fit(page)
        self.text.setText(OUTDATED if player.is_outdated else self._text(page, player.phase))
        tone, text = _prompt(page, player.phase, player.shortfall, player.breaks_rules)
        tone, text = ("plain", "") if player.is_outdated else (tone, text)
        self._restore.setHidden(self._is_presented and not player.is_changed)
        self._next.setText(NEXT.get(player.next_click, "Next ›"))
        self.prompt.setText(text)
        restyle(self.prompt, "tone", tone)
        self.refreshed.emit()

    def _text(self, page: Page, phase: Phase) -> str:
        script = page.script
        text = (phase is not Phase.OPENING and script.text_after) or script.text
        has_heading = script.text_only and script.title
        return (
            (f"## {without_markdown(script.title)}\n\n" if has_heading else "")
            + text
            + self._as_written
        )

    def _fit(self, page: Page) -> None:
        """Words that are too long for their share of the window are set smaller."""
        is_alone, room = page.script.text_only, self.window().height()
        policy = QSizePolicy.Policy.Expanding if is_alone else QSizePolicy.Policy.Fixed
        self.setSizePolicy(QSizePolicy.Policy.Ignored, policy)
        margin = round(ALONE_MARGIN * self.width()) * is_alone
        self._body.setContentsMargins(margin, 0, margin, 0)
        self._body.setSpacing(GAP if is_alone else 3)
        self.title.setFixedHeight(self.title.heightForWidth(ONE_LINE))
        width, size = self.width() - 2 * (MARGIN + margin), ALONE if is_alone else 1.0
        most = room * (0.75 if is_alone else 0.35)
        while (height := self._set_words(page, size * self._scale, width)) > most:
            # The back row cannot read less, so the picture gives way while it can.
            is_least = self._is_presented and size <= SMALL_TEXT and height < MOST_SHARE * room
            if is_least or size <= SMALLEST:
                break
            size = max(size - 0.1, SMALL_TEXT if size > SMALL_TEXT else 0)
        apply_appearance(self._vote, max(size, 1) * self._scale)

    def _set_words(self, page: Page, scale: float, width: int) -> int:
        """With room for the page's longest words from the start, so that the canvas never jumps.
        Returns their height."""
        script = page.script
        for part in (self.text, self.prompt):
            part.setFont(text_font(scale))
        usual, most = (share * width for share in FORMULA_SHARES)
        least = formula_size(script.formula, SMALL_TEXT * scale, most).width()
        is_typeset = self.formula.show_latex(script.formula, 1.1 * scale, max(usual, least))
        self._as_written = "" if is_typeset else f" {literal(script.formula)}"
        beside = 0 if self.formula.isHidden() else self.formula.width() + GAP
        texts = {self._text(page, phase) for phase in Phase}
        texts |= {OUTDATED} if script.answer or script.text_after else set()
        self.text.setFixedHeight(max(self.text.height_of(each, width - beside) for each in texts))
        extremes = (None, "0" * 26)
        prompts = {_prompt(page, phase, lacking)[1] for phase in Phase for lacking in extremes}
        prompts |= {CHANGED} if script.question else set()
        self.prompt.setVisible(any(prompts))
        self.prompt.ensurePolished()  # for its padding
        self.prompt.setFixedHeight(max(self.prompt.height_of(p, width - 16) for p in prompts) + 2)
        return self.text.height() + self.prompt.height()


def _prompt(
    page: Page, phase: Phase, shortfall: str | None, breaks_rules: bool = False
) -> tuple[str, str]:
    """Returns the prompt's tone and its text."""
    script = page.script
    if challenge := script.challenge:
        if shortfall is None:
            return "solved", f"Solved! {challenge.solved}"
        if breaks_rules:
            return "question", f"Not like that: {literal(shortfall)}."
        now = f" So far: {literal(shortfall)}." if shortfall else ""
        return "question", f"Challenge: {challenge.task} {what_may_change(challenge)}{now}"
    if question := script.question:
        if breaks_rules:
            return "warning", CHANGED
        worth = counted(question.points, "point")
        return "question", f"Question ({worth}): {question.task}"
    if phase is Phase.ANSWERED and script.answer:
        return "answer", script.answer
    return ("question", f"Predict: {script.ask}") if script.ask else ("plain", "")
