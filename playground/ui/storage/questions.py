"""What is asked before any work is lost."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from playground.files.disk import fingerprint_of

Saver = Callable[[], bool]
Buttons, Roles = QMessageBox.StandardButton, QMessageBox.ButtonRole


def ask_to_save(parent: QWidget, question: str, save: Saver) -> bool:
    """Whether the work may now be dropped."""
    box = QMessageBox(QMessageBox.Icon.Question, "Unsaved work", question, parent=parent)
    box.setStandardButtons(Buttons.Save | Buttons.Discard | Buttons.Cancel)
    answer = box.exec()
    box.deleteLater()
    return save() if answer == Buttons.Save else answer == Buttons.Discard


def save_unless_changed(
    parent: QWidget, path: Path, fingerprint: str | None, save: Saver, save_as: Saver
) -> bool:
    """Another window, or another person, may have saved to the file since it was opened."""
    if fingerprint_of(path) in (None, fingerprint):
        return save()
    text = f"{path.name} has been changed since you opened it. Replacing it loses those changes."
    box = QMessageBox(QMessageBox.Icon.Warning, "The file has changed", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    elsewhere = box.addButton("Save as…", Roles.AcceptRole)
    replacing = box.addButton("Replace", Roles.DestructiveRole)
    box.addButton(Buttons.Cancel)
    box.setDefaultButton(elsewhere)
    box.exec()
    answer = box.clickedButton()
    box.deleteLater()
    return save_as() if answer is elsewhere else answer is replacing and save()
