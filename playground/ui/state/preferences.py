"""What is remembered between launches: the appearance, the layout, and recent files."""

from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QByteArray, QSettings, QStandardPaths

from playground.files.tables.cells import Decimal
from playground.lessons.lesson import is_lesson_file
from playground.ui.style.text import local_decimal

MOST_RECENT, MOST_LESSONS = 10, 36
Value = TypeVar("Value", str, QByteArray)


def app_folder() -> Path:
    """By our own name, which is not the application's inside another program."""
    location = QStandardPaths.StandardLocation.GenericDataLocation
    return Path(QStandardPaths.writableLocation(location), "Linear Playground")


class Preferences:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @property
    def recent(self) -> list[Path]:
        return self._paths("recent")

    @property
    def lessons(self) -> list[Path]:
        """The user's own, the latest first."""
        return self._paths("lessons")

    @property
    def csv_decimal(self) -> Decimal:
        stored = self.recall("csv_decimal", "")
        return Decimal(stored) if stored in list(Decimal) else local_decimal()

    def remember(self, path: Path) -> None:
        path, settings = path.resolve(), self._settings()
        lists = {"recent": MOST_RECENT}
        if is_lesson_file(path.name):
            lists["lessons"] = MOST_LESSONS
        for key, most in lists.items():
            paths = list(dict.fromkeys([path, *self._paths(key)]))
            settings.setValue(key, [str(each) for each in paths[:most]])
        settings.setValue("folder", str(path.parent))

    def _paths(self, key: str) -> list[Path]:
        stored = self._settings().value(key, [], list)
        return [Path(name) for name in stored] if isinstance(stored, list) else []

    def recall(self, key: str, default: Value) -> Value:
        """The default too if what is stored is of another kind."""
        stored = self._settings().value(key, default)
        return stored if isinstance(stored, type(default)) else default

    def keep(self, **values: str | QByteArray) -> None:
        settings = self._settings()
        for key, value in values.items():
            settings.setValue(key, value)

    def _settings(self) -> QSettings:
        """Opened afresh, so that two windows see each other's changes."""
        return QSettings(str(self.folder / "settings.ini"), QSettings.Format.IniFormat)
