"""Speaking to a screen reader. Nothing here does any work until a reader asks."""

from functools import cache

from PySide6.QtCore import QObject
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QAccessibleWidget, QWidget


class Described:
    """A widget whose description is worked out when it is read. So it is never out of date, and
    a reader is not told of each change, as it would be if the text were set at every frame."""

    accessible_role = QAccessible.Role.Grouping

    def describe(self) -> str:
        return ""

    def accessibleDescription(self) -> str:
        return self.describe()


class DescribedInterface(QAccessibleWidget):
    def text(self, kind: QAccessible.Text) -> str:
        widget = self.object()
        assert isinstance(widget, QWidget)
        if kind is QAccessible.Text.Description:
            return widget.accessibleDescription()
        if kind is QAccessible.Text.Name:
            return widget.accessibleName()
        return super().text(kind)


@cache
def offer_descriptions() -> None:
    QAccessible.installFactory(_interface_for)


def _interface_for(class_name: str, target: QObject) -> DescribedInterface | None:
    if isinstance(target, Described) and isinstance(target, QWidget):
        return DescribedInterface(target, target.accessible_role)
    return None


def has_listener() -> bool:
    return QAccessible.isActive()


def announce(source: QWidget, text: str) -> None:
    if text and has_listener():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(source, text))
