"""The model's equation with its numbers, the next update, and the formulas behind them."""

from math import ceil

from PySide6.QtCore import QSizeF, Qt, QUrl
from PySide6.QtGui import QKeyEvent, QKeySequence, QTextDocument
from PySide6.QtWidgets import QScrollArea, QTextEdit, QWidget

from playground.files.scene_format import Controls
from playground.limits import MAX_CLASSES
from playground.training.frame import Frame, Progress
from playground.ui.panels.equation_html import equations_html, note, update_html
from playground.ui.panels.panel import Panel
from playground.ui.panels.typeset_rules import FormulaList, formulas
from playground.ui.plotting.markers import marker_sprite
from playground.ui.speech.run import sentences
from playground.ui.state.session import Session
from playground.ui.style.theme import MATH_FAMILIES, THEME, text_font
from playground.ui.widgets.basic import STRETCH, column

ALONE = 1.3  # the size of an update that is all that a presented panel shows
NOTHING_YET = "The model’s numbers appear once there is something to learn."


class LiveText(QTextEdit):
    """Rich text that is as tall as its contents, and can be selected and copied."""

    def __init__(self, name: str, description: str) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False)
        self.setObjectName(name)
        self.setAccessibleName(description)
        self.setFrameShape(QTextEdit.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self._shown: object = None
        self._only_grows = self._was_moving = False

    def show_html(self, html: str, magnification: float, moving: bool) -> None:
        """While the numbers move it only grows, so that what is below it keeps still."""
        if (shown := (html, magnification, THEME.ink)) != self._shown:
            self._shown, self._only_grows = shown, moving and self._was_moving
            self._was_moving = moving
            font = text_font(1.12 * magnification)
            font.setFamilies(MATH_FAMILIES)
            self.document().setDefaultFont(font)
            self.setHtml(html)
            self._fit(self.document().size())

    @property
    def lines(self) -> list[str]:
        return self.toPlainText().replace("\N{OBJECT REPLACEMENT CHARACTER}", "").splitlines()

    def adopt_appearance(self, scale: float) -> None:
        self._shown = None  # the new font has replaced the document's

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        """The classes' markers, and nothing else: no name in a table can make it read a file."""
        url = QUrl(name)
        if kind == QTextDocument.ResourceType.ImageResource.value and url.scheme() == "marker":
            index = int(url.path()) % MAX_CLASSES
            return marker_sprite(index, THEME.classes[index], 4.6, 3.0).toImage()
        return None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys = QKeySequence.StandardKey
        if event.matches(keys.Copy) or event.matches(keys.SelectAll):
            super().keyPressEvent(event)
        else:
            event.ignore()

    def _fit(self, size: QSizeF) -> None:
        self.setFixedHeight(max(ceil(size.height()), self.minimumHeight() * self._only_grows))


class EquationsPanel(Panel):
    key, title = "equations", "Equations"
    terms = "z y t x u ψ w b J ℒ ℓ N σ α λ"
    is_tall = True
    tip = "The model with its numbers, the next update when paused, and the formulas."
    is_for_reading = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.text, self.formulas = (
            LiveText("equationText", "The model’s equation"),
            FormulaList(session),
        )
        self._shows_rules = True
        self._asked: Frame | None = None  # whose update was veiled
        self._content = content = QWidget()
        content.setLayout(column(self.text, self.formulas, STRETCH, spacing=0))
        scroller = QScrollArea(widgetResizable=True)
        scroller.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        scroller.setAccessibleName("Equations")
        scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroller.setWidget(content)
        self.setLayout(column(scroller))

    @property
    def figure(self) -> QWidget:
        self.formulas.typeset_now()
        return self._content

    def tell(self, progress: Progress) -> str:
        return sentences(*self.text.lines)

    def apply_controls(self, controls: Controls) -> None:
        """With `updateOnly`, a page leaves out all but the update that it is about."""
        self._shows_rules = not controls.get("updateOnly")
        self.formulas.setVisible(self._shows_rules)
        self.refresh()

    def restore(self, controls: Controls) -> None:
        super().restore({"updateOnly": False} | controls)

    def _update(self) -> str:
        """Right after a step that the class was asked about, it is that step and not the next."""
        assert self.frame and self.progress
        if self.progress.veil:
            self._asked = self.frame
        asked = self._asked and self._asked.progress
        if asked and (asked.scene, asked.step + 1) == (self.progress.scene, self.progress.step):
            assert self._asked
            return update_html(self._asked, self.magnification, is_taken=True)
        return update_html(self.frame, self.magnification, is_taken=False)

    def refresh(self) -> None:
        assert self.frame
        progress, size = self.progress, self.magnification
        html = note(NOTHING_YET)
        if progress:
            html = (
                equations_html(self.frame, progress, size) if self._shows_rules else self._update()
            )
        is_alone = self.is_staged and not (self._shows_rules or self.frame.compared)
        self.text.show_html(html, size * (ALONE if is_alone else 1), self.frame.is_moving)
        self.formulas.show_rows(formulas(self.frame.scene_in_use), self.magnification)
