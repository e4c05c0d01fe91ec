"""The panel that shows the equation."""

from time import monotonic

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QKeyEvent, QKeySequence, QTextDocument
from PySide6.QtWidgets import QTextEdit

from playground.limits import MAX_CLASSES
from playground.training.frame import Frame
from playground.training.status import Status
from playground.ui.markers import marker_sprite
from playground.ui.panels.equation_html import equations_html, note
from playground.ui.theme import MATH_FAMILIES, THEME, text_font

NOTHING_YET = "The model’s equation appears once there is something to learn."
SECONDS_BETWEEN_UPDATES = 0.12  # digits that change faster are a blur


class EquationsPanel(QTextEdit):
    def __init__(self) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False)
        self.setObjectName("equations")
        self.setAccessibleName("Equations")
        self.setFrameShape(QTextEdit.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        font = text_font(1.15)
        font.setFamilies(MATH_FAMILIES)
        self.document().setDefaultFont(font)
        self._html = ""
        self._updated_at = 0.0

    def show_frame(self, frame: Frame) -> None:
        moving = frame.busy and frame.status in (Status.RUNNING, Status.OSCILLATING)
        if moving and monotonic() - self._updated_at < SECONDS_BETWEEN_UPDATES:
            return
        self._updated_at = monotonic()
        html = (
            equations_html(frame.scene, frame.progress, moving)
            if frame.progress
            else note(NOTHING_YET)
        )
        if html != self._html:
            self._html = html
            scrolled = self.verticalScrollBar().value()
            self.setHtml(html)
            self.verticalScrollBar().setValue(scrolled)

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        """The classes' markers, and nothing else: no name in a table can make it read a file."""
        url = QUrl(name)
        if kind == QTextDocument.ResourceType.ImageResource.value and url.scheme() == "marker":
            index = int(url.path()) % MAX_CLASSES
            return marker_sprite(index, THEME.classes[index], 4.6, 3.0)
        return None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy) or event.matches(
            QKeySequence.StandardKey.SelectAll
        ):
            super().keyPressEvent(event)
        else:
            event.ignore()
