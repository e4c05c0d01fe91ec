"""A button for each class: its marker, name and count. It picks the class to draw with."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QInputDialog, QMenu, QWidget

from playground.limits import MAX_CLASSES
from playground.model.tasks import Task
from playground.scene import point_edits
from playground.scene.scene import Scene
from playground.ui.plotting.markers import draw_marker
from playground.ui.plotting.painting import guarded, pen
from playground.ui.state.session import Session
from playground.ui.style.icons import set_icon
from playground.ui.style.text import shorten
from playground.ui.style.theme import THEME
from playground.ui.widgets.basic import STRETCH, button, row, set_available

MARKER_ROOM = 21
UNUSED = {
    Task.BINARY: "Binary uses the first two classes. Choose Multi-class for more.",
}


class Chip(QAbstractButton):
    def __init__(self, session: Session, index: int) -> None:
        super().__init__()
        self.setObjectName(f"class{index + 1}")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self._session, self._index = session, index
        self.name, self.count, self.chosen = "", 0, False
        self.adopt_appearance(1)
        self.clicked.connect(lambda: session.pick_class(index, toggle=True))

    def adopt_appearance(self, scale: float) -> None:
        self._scale, self._marker_room = scale, round(MARKER_ROOM * scale)

    def show_class(self, name: str, count: int, chosen: bool) -> None:
        if name != self.name:
            self.updateGeometry()
        self.name, self.count, self.chosen = name, count, chosen
        self.setAccessibleName(f"Class {name}, {count} points")
        self.update()

    def width_for(self, name: str) -> int:
        # Room for three digits whatever the count, so that chips stay put while points are added.
        text = self.fontMetrics().horizontalAdvance(f"{shorten(name, 12)} 000")
        return self._marker_room + text + 6

    def sizeHint(self) -> QSize:
        return QSize(self.width_for(self.name), self.fontMetrics().height() + 15)

    def minimumSizeHint(self) -> QSize:
        return QSize(self._marker_room + 12, self.sizeHint().height())

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        enabled, metrics = self.isEnabled(), self.fontMetrics()
        colour = THEME.classes[self._index] if enabled else THEME.disabled
        chosen = self.chosen and enabled
        edge = pen(colour, 2) if chosen else pen(THEME.outline)
        if self.hasFocus():
            edge = pen(THEME.accent, 2)
        inset = edge.widthF() / 2
        count = str(self.count) if self.count < 1000 else f"{self.count // 1000}k"
        room = self.width() - self._marker_room - 4 - metrics.horizontalAdvance(f" {count}")
        name = metrics.elidedText(self.name, Qt.TextElideMode.ElideRight, room)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(edge)
            painter.setBrush(QColor(THEME.window if self.underMouse() and enabled else THEME.card))
            body = QRectF(self.rect()).adjusted(inset, inset, -inset, -inset)
            painter.drawRoundedRect(body, 6, 6)
            centre = QPointF(12 * self._scale, self.height() / 2)
            draw_marker(painter, centre, self._index, colour, 4.6 * self._scale)
            text_area = self.rect().adjusted(self._marker_room, 0, 0, 0)
            painter.setPen(QColor(THEME.ink if enabled else THEME.disabled))
            painter.drawText(text_area, Qt.AlignmentFlag.AlignVCenter, name)
            text_area.adjust(metrics.horizontalAdvance(f"{name} ") if name else 0, 0, 0, 0)
            painter.setPen(QColor(THEME.muted if enabled else THEME.disabled))
            painter.drawText(text_area, Qt.AlignmentFlag.AlignVCenter, count)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._session.scene.settings.task.has_labels:
            self.click()  # there it is a switch, flicked twice
        else:
            self._rename()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_F2, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._rename()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        document, classes = self._session.document, len(self._session.scene.class_names)
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Rename…", self._rename)
        if self.count:
            menu.addAction("Empty it", lambda: self._edit("Empty class", point_edits.empty_class))
        if self._index == classes - 1 and classes > 2:
            remove = partial(document.edit, "Remove class", point_edits.remove_last_class)
            menu.addAction("Remove class", lambda: remove())
        menu.popup(event.globalPos())

    def _edit(self, label: str, change: Callable[..., Scene], *more: str) -> None:
        self._session.document.edit(label, lambda scene: change(scene, self._index, *more))

    def _rename(self) -> None:
        dialog = QInputDialog(self)
        dialog.setWindowTitle("Rename class")
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setLabelText("Name")
        dialog.setTextValue(self.name)
        dialog.textValueSelected.connect(
            partial(self._edit, "Rename class", point_edits.rename_class)
        )
        dialog.open()


class ClassChips(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._counted = session, session.scene.points
        self.chips = [Chip(session, index) for index in range(MAX_CLASSES)]
        self._add = button("", "addClass", role="icon")
        set_icon(self._add, "add")
        self._add.setAccessibleName("Add a class")
        self._add.clicked.connect(lambda: session.pick_class(len(session.scene.class_names)))
        self.setLayout(row(*self.chips, self._add, STRETCH, spacing=4))
        session.follow_setup(lambda _: self._refresh())
        session.playback.readout_due.connect(self._recount)
        session.view_state.changed.connect(self._refresh)

    def wanted_width(self) -> int:
        """For the scene's names, which the chips may not have been given yet."""
        named = zip(self.chips, self._session.scene.class_names, strict=False)
        return sum(chip.width_for(name) + 4 for chip, name in named) + self._add.sizeHint().width()

    def _recount(self) -> None:
        if self._session.scene.points is not self._counted:
            self._refresh()

    def _refresh(self) -> None:
        scene, chosen = self._session.scene, self._session.paint.labels
        self._counted = scene.points
        names, counts = scene.class_names, scene.class_counts()
        unused = UNUSED.get(scene.settings.task)
        for index, chip in enumerate(self.chips):
            chip.setVisible(
                index < len(names) and bool(index < scene.usable_classes or counts[index])
            )
            if index < len(names):
                chip.show_class(names[index], int(counts[index]), bool(chosen >> index & 1))
                tip = f"Draw “{names[index]}” (key {(index + 1) % 10}): {counts[index]:,} so far. "
                tip += "Right-click to rename or empty it."
                set_available(chip, tip, None if index < scene.usable_classes else unused)
        full = f"The limit is {MAX_CLASSES} classes." if len(names) == MAX_CLASSES else None
        set_available(self._add, "Add a class.", full)
        self._add.setVisible(scene.settings.task.has_row_per_class and not scene.is_named)
