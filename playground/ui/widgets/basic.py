"""Small widgets, and shorthand for building them."""

from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QAction, QHelpEvent, QKeyEvent, QStandardItemModel, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QStyledItemDelegate,
    QToolTip,
    QVBoxLayout,
    QWidget,
)

from playground.ui.style.text import explanation, tooltip
from playground.ui.style.theme import SMALL_TEXT, text_font

Value = TypeVar("Value")
OnClick = Callable[[], object] | None
STRETCH = None
Item = QWidget | QLayout | int | None
"""A widget, a layout, a gap in pixels, or STRETCH."""


class Card(QFrame):
    """A white rounded surface; the style sheet draws it."""


def row(*items: Item, spacing: int = 6, margins: tuple[int, int] = (0, 0)) -> QBoxLayout:
    return _fill(QHBoxLayout(), items, spacing, margins)


def column(*items: Item, spacing: int = 6, margins: tuple[int, int] = (0, 0)) -> QBoxLayout:
    return _fill(QVBoxLayout(), items, spacing, margins)


def _fill(
    layout: QBoxLayout, items: tuple[Item, ...], spacing: int, margins: tuple[int, int]
) -> QBoxLayout:
    layout.setSpacing(spacing)
    layout.setContentsMargins(*margins, *margins)
    for item in items:
        if isinstance(item, QWidget):
            layout.addWidget(item)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        elif item is None:
            layout.addStretch(1)
        else:
            layout.addSpacing(item)
    return layout


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """Plain text always: Qt would otherwise guess that a name such as <b> is HTML."""
    result = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    if role:
        result.setProperty("role", role)
        result.setFont(text_font(SMALL_TEXT, bold=role == "heading"))
    return result


def keep_lines(label: QLabel, lines: int) -> None:
    """So that what it says never moves its neighbours."""
    label.setFixedHeight(label.fontMetrics().size(0, "\n" * (lines - 1)).height())


def scrolling(content: QWidget) -> QScrollArea:
    """Up and down only."""
    result = QScrollArea(widgetResizable=True)
    result.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    result.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    result.setWidget(content)
    return result


def replace_content(scroller: QScrollArea, content: QWidget) -> None:
    """The old one is deleted later, since one of its controls may be what asked for this."""
    if old := scroller.takeWidget():
        old.setParent(scroller)
        old.deleteLater()
    scroller.setWidget(content)


def titled(title: str, control: QWidget) -> QWidget:
    """A row that can be hidden as one."""
    result = QWidget()
    result.setLayout(row(label(title), STRETCH, control))
    return result


class _MenuButton(QPushButton):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Qt opens the menu for Space alone."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Down):
            self.showMenu()
        else:
            super().keyPressEvent(event)


def button(text: str, name: str, tip: str = "", role: str = "", run: OnClick = None) -> QPushButton:
    result = _MenuButton(text) if role == "dropdown" else QPushButton(text)
    result.setObjectName(name)
    set_tip(result, tip)
    result.setProperty("role", role)
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # so that after a click, Space still plays
    if run:
        result.clicked.connect(run)
    return result


def check_box(text: str, name: str, tip: str = "") -> QCheckBox:
    result = QCheckBox(text)
    result.setObjectName(name)
    set_tip(result, tip)
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return result


def action_button(action: QAction, role: str = "", text: str | None = None) -> QPushButton:
    """A button that mirrors an action. With the role "icon" or "bare" it has no text."""
    result = button("", action.objectName() + "Button", role=role)

    def mirror() -> None:
        title = action.text().partition("\t")[0].replace("&", "")
        result.setText("" if role in ("icon", "bare") else text or title)
        result.setAccessibleName(title)
        result.setIcon(action.icon())
        set_tip(result, action.whatsThis())
        result.setEnabled(action.isEnabled())
        result.setCheckable(action.isCheckable())
        result.setChecked(action.isChecked())

    mirror()
    action.changed.connect(mirror)
    result.clicked.connect(action.trigger)
    result.clicked.connect(mirror)  # the action may have refused to change its tick
    return result


def set_available(target: QWidget | QAction, tip: str, why_not: str | None) -> None:
    """A control that does not apply is disabled, and its tooltip says why."""
    target.setEnabled(why_not is None)
    set_tip(target, why_not or tip)


def set_tip(target: QWidget | QAction, tip: str) -> None:
    """A screen reader would otherwise be given the tooltip's markup."""
    if isinstance(target, QWidget):
        target.setAccessibleDescription(tip)
    else:
        target.setWhatsThis(tip)
    target.setToolTip(tip and tooltip(tip))


def restyle(widget: QWidget, name: str, value: str) -> None:
    """Set a property that the style sheet selects on."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        for part in (widget, *widget.findChildren(QWidget)):
            font = part.font()  # which polishing would reset
            part.style().unpolish(part)
            part.style().polish(part)
            part.setFont(font)


class Segments(QFrame, Generic[Value]):
    """A row of buttons, of which one is chosen. `choices` gives each value's text and tooltip."""

    def __init__(
        self, choices: Mapping[Value, tuple[str, str]], chosen: Callable[[Value], None]
    ) -> None:
        super().__init__()
        self.buttons = {
            key: button(text, str(key).lower(), tip) for key, (text, tip) in choices.items()
        }
        group = QButtonGroup(self)
        for value, segment in self.buttons.items():
            segment.setCheckable(True)
            segment.clicked.connect(lambda _=False, value=value: chosen(value))
            group.addButton(segment)
        self.setLayout(row(*self.buttons.values(), spacing=0, margins=(3, 3)))

    def show_value(self, value: Value) -> None:
        self.buttons[value].setChecked(True)


class DropDown(QComboBox, Generic[Value]):
    """A drop-down list of values. `chosen` is called only when the user picks one."""

    def __init__(
        self, name: str, choices: Mapping[Value, str], chosen: Callable[[Value], None]
    ) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setItemDelegate(QStyledItemDelegate(self))  # only that kind heeds the style sheet
        self.key_of: Callable[[Value], str] = str
        self.set_choices(choices)
        self.activated.connect(lambda _: chosen(self.value))

    @property
    def value(self) -> Value:
        return self._values[self.currentIndex()]

    @property
    def keys(self) -> list[str]:
        """What is saved for each value. Unlike its title, that must never change."""
        return list(map(self.key_of, self._values))

    def set_choices(self, choices: Mapping[Value, str]) -> None:
        self._values = list(choices)
        self.clear()
        self.setMaxVisibleItems(16)
        self.addItems(list(choices.values()))

    def rule_out(self, why_not: Callable[[Value], str | None]) -> None:
        """Disable the values for which there is a reason, and give it as their tooltip."""
        model = self.model()
        assert isinstance(model, QStandardItemModel)
        for index, value in enumerate(self._values):
            reason = why_not(value)
            model.item(index).setEnabled(reason is None)
            model.item(index).setToolTip(tooltip(reason) if reason else "")

    def describe(self, name: str, tip: str) -> None:
        """Make it a small list for a panel, with this name and tooltip."""
        self.setProperty("role", "small")
        self.setAccessibleName(name)
        self.setToolTip(tip)

    def setAccessibleName(self, name: str) -> None:
        """On Linux and macOS, Qt gives a reader the chosen value in place of the name."""
        super().setAccessibleName(name)
        self.setAccessibleDescription(name)

    def show_value(self, value: Value) -> None:
        self.setCurrentIndex(self._values.index(value))

    def event(self, event: QEvent) -> bool:
        """Its tooltip also explains the choice that is made."""
        if event.type() is not QEvent.Type.ToolTip or not isinstance(event, QHelpEvent):
            return super().event(event)
        QToolTip.showText(event.globalPos(), explanation(self.currentText(), self.toolTip()), self)
        return True

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()  # scrolling the column must not change the model


def timer(
    parent: QObject, seconds: float, run: Callable[[], object], repeats: bool = False
) -> QTimer:
    result = QTimer(parent, singleShot=not repeats, interval=round(1000 * seconds))
    result.setTimerType(Qt.TimerType.PreciseTimer)
    result.timeout.connect(run)
    return result


def chain_tabs(before: QWidget, newcomer: QWidget) -> None:
    """Qt puts the controls of a widget that is added late at the end of the Tab order."""
    controls, each = [], newcomer.nextInFocusChain()
    while each and each is not newcomer:
        if newcomer.isAncestorOf(each) and each.focusPolicy() & Qt.FocusPolicy.TabFocus:
            controls.append(each)
        each = each.nextInFocusChain()
    for first, second in pairwise([before, *controls]):
        QWidget.setTabOrder(first, second)
