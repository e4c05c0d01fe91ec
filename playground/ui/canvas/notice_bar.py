"""The strip under the canvas that explains what is going on. What it says never resizes it."""

from dataclasses import replace

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from playground.scene.view_options import Perspective, Tool, ViewOptions
from playground.training.frame import Frame, Progress
from playground.training.notices import HINT, Notice, Remedy
from playground.ui.state.session import Session
from playground.ui.style.text import tooltip
from playground.ui.style.theme import SMALL_TEXT, text_font
from playground.ui.widgets.basic import button, label, restyle, row, timer

MESSAGE_SECONDS = 9
NARROW_LETTERS = 115  # with fewer to a line, the longest explanations take a third line
HOW_TO = {
    Tool.POINT: "Click to add a point, drag to move it, right-click to remove it. The wheel zooms.",
    Tool.SPRAY: "Hold the button to spray points. The brush’s size is under More.",
    Tool.PAINT: "Drag over points to give them the chosen class, labels or value.",
    Tool.ERASE: "Drag over points to erase them. The brush’s size is under More.",
}
HOW_TO_SEE = {
    Perspective.SURFACE: "The height is the model’s prediction at each place. Drag to turn it.",
    Perspective.BOWL: "The height is the cost of each choice of weights, and training rolls "
    "downhill. Drag to turn it.",
    Perspective.LIFT: "Each point is moved up or down by the model’s curved terms, such as "
    "x₁² + x₂². Then a flat plane has one class above it and the other below. Drag to turn it.",
}
HOW_TO_TABLE = "Each point is a row of your table. Columns chooses what to predict, and from what."
HOW_TO_BEAT = [
    f"Get your cost as low as you can: drag the knobs to slide and tilt the line{also}. "
    "Play carries on from there."
    for also in (", and the arrow’s tip to make it surer", "")
]
HOW_TO_STEP = [
    f"Each red {mark} is a point’s pull: {how} a far point, which has more leverage. Together they "
    "pull the model one step downhill, to the dotted line. That is gradient descent."
    for mark, how in (
        ("disc", "wider for a larger error, and for"),
        ("arrow", "longer for a larger error, and thicker for"),
    )
]
ONLY_STRAIGHT = Notice(
    "turn",
    "Your turn is for straight lines. The knobs only slide and tilt this curve, so it may never "
    "reach the best.",
    Remedy("Use degree 1", "degree", 1),
)
HOW_TO_GUESS = (
    "Where will the next step put the line? Each point pulls on it, as the red marks show. Drag "
    "the knobs to your guess, and then press Step."
)
IN_BALANCE = "This is the best fit. The red pulls are in balance, so the model stays where it is."
HOW_TO_LABEL = "Switch any of the labels above on or off, then click to add a point that has them."


def _about_pulls(progress: Progress | None) -> str:
    """What the pulls mean. It is empty while none can be drawn."""
    if progress is None or not progress.is_paused or progress.veil:
        return ""
    return IN_BALANCE if progress.has_arrived else HOW_TO_STEP[progress.scene.is_curve]


class NoticeBar(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("notice")
        self._session = session
        self._notices: tuple[Notice, ...] = ()
        self._message: Notice | None = None
        self._kind_in_front, self._about_pulls = "", ""
        self.text = label(wrap=True)
        self.floats = False
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.remedy = button("", "remedy", run=self._apply_remedy)
        self.pager = button("", "nextNotice", "Show the next explanation.", "link", self._turn_page)
        self.pager.setAccessibleName("Next explanation")
        self.remedy.setAccessibleDescription("Apply the suggested remedy.")
        layout = row(self.text, self.remedy, self.pager, margins=(8, 2))
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.adopt_appearance(1)

        self._expiry = timer(self, MESSAGE_SECONDS, self._drop_message)
        session.document.message.connect(self._show_message)
        session.document.changed.connect(self._drop_message)
        session.playback.frame_ready.connect(self._show_frame)
        self._game = (False, False, False)
        session.follow_options(self._show_options)

    @property
    def shown(self) -> Notice | None:
        if self._session.options.is_users_turn:
            scene = self._session.scene
            is_curved = scene.settings.degree > 1 and not scene.settings.formula
            bare = ONLY_STRAIGHT if is_curved else replace(ONLY_STRAIGHT, remedy=None)
            return self._message or (None if scene.basis.is_straight else bare)
        if self._session.options.is_guessing:
            return self._message
        in_front = (notice for notice in self._notices if notice.kind == self._kind_in_front)
        return self._message or next(in_front, next(iter(self._notices), None))

    def adopt_appearance(self, scale: float) -> None:
        self.text.setFont(text_font(SMALL_TEXT * scale))
        self._fit_height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_height()

    def _fit_height(self) -> None:
        metrics = self.text.fontMetrics()
        is_narrow = self.width() < NARROW_LETTERS * metrics.averageCharWidth()
        height = (3 if is_narrow else 2) * metrics.lineSpacing()
        if self.floats:  # then it pushes nothing about, so it can be as tall as its words
            buttons = (each for each in (self.remedy, self.pager) if not each.isHidden())
            room = self.width() - 24 - sum(each.sizeHint().width() + 8 for each in buttons)
            height = max(self.text.heightForWidth(room), self.remedy.sizeHint().height())
            self.move(self.x(), self.geometry().bottom() - height - 5)
        self.setFixedHeight(height + 6)

    def set_floating(self, floats: bool) -> None:
        """A floating bar shows itself only for messages and for trouble."""
        self.floats = floats
        self.show()
        self._refresh()

    def _show_frame(self, frame: Frame) -> None:
        # In a lesson a hint would give the answer away, and the scaling is the author's affair.
        unwanted: tuple[str, ...] = (HINT, "scaled") if self._session.document.is_in_lesson else ()
        about_pulls = _about_pulls(frame.progress)
        if about_pulls in HOW_TO_STEP and frame.progress and frame.progress.step:
            unwanted += (
                "scaled",
                "separable",
            ) * self._session.options.pulls  # the pulls come first
        notices = tuple(each for each in frame.notices if each.kind not in unwanted)
        if (notices, about_pulls) == (self._notices, self._about_pulls):
            return
        self._about_pulls = about_pulls
        known = {notice.kind for notice in self._notices}
        self._notices = notices
        for notice in notices:
            if notice.urgent or notice.kind not in known:
                self._kind_in_front = notice.kind
                self._message = None if notice.urgent else self._message
                break
        self._refresh()

    def _show_options(self, options: ViewOptions) -> None:
        game = (options.is_users_turn, options.is_guessing, options.dragged_guess is not None)
        if game != self._game:
            self._game, self._message = game, None
        self._refresh()

    def _show_message(self, text: str, urgent: bool) -> None:
        self._message = Notice("message", text, urgent=urgent)
        # A verdict on a guess stays until the next guess.
        self._expiry.stop() if self._session.options.is_guessing else self._expiry.start()
        self._refresh()

    def _drop_message(self) -> None:
        self._message = None
        self._refresh()

    def _turn_page(self) -> None:
        if self.shown in self._notices:
            following = (self._notices.index(self.shown) + 1) % len(self._notices)
            self._kind_in_front = self._notices[following].kind
            self._refresh()

    def _apply_remedy(self) -> None:
        if self.shown and self.shown.remedy:
            self._session.apply_remedy(self.shown.remedy)

    def _refresh(self) -> None:
        notice = self.shown
        tool = self._session.options.tool
        if self.floats:
            # A comparison's headings show trouble, and a lesson's page explains its own.
            document = self._session.document
            is_as_given = document.is_in_lesson and not document.is_modified
            is_explained = document.scene.pinned or (is_as_given)
            troubled = notice is not None and notice.urgent and not is_explained
            self.setVisible(troubled or self._message is not None)
        labelling = self._session.scene.settings.task.has_labels and tool is Tool.POINT
        how_to = HOW_TO_LABEL if labelling else HOW_TO[tool]
        is_own_table = self._session.scene.is_named and not self._session.document.is_in_lesson
        if is_own_table and tool is Tool.POINT:
            how_to = HOW_TO_TABLE
        if self._session.options.is_users_turn:
            task = self._session.scene.settings.task
            how_to = HOW_TO_BEAT[not task.has_threshold]
        elif self._session.options.is_guessing:
            how_to = HOW_TO_GUESS
        elif self._about_pulls and self._session.options.pulls:
            how_to = self._about_pulls
        view = self._session.options.view_of(self._session.scene)
        self.text.setText(notice.text if notice else HOW_TO_SEE.get(view, how_to))
        self.text.setToolTip(tooltip(notice.text) if notice else "")
        tone = "good" if notice and notice.is_good else "info" if notice else "plain"
        restyle(self, "tone", "urgent" if notice and notice.urgent else tone)
        self.remedy.setVisible(bool(notice and notice.remedy))
        if notice and notice.remedy:
            self.remedy.setText(notice.remedy.title)
        self.pager.setVisible(len(self._notices) > 1 and notice in self._notices)
        if notice in self._notices:
            self.pager.setText(f"{self._notices.index(notice) + 1}/{len(self._notices)} ›")
        if self.floats:
            self._fit_height()
