"""What is remembered between launches: the appearance, the layout, and recent files."""

from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QByteArray, QSettings, QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from playground.files.disk import as_file_name
from playground.files.tables.cells import Decimal
from playground.lessons.lesson import is_lesson_file
from playground.ui.style.text import local_decimal

MOST_RECENT, MOST_LESSONS = 10, 36
LESSONS = "Lessons (*.lesson *.toml)"
ANYTHING = (
    "Tables, scenes and lessons (*.playground *.lesson *.toml *.csv *.tsv *.tab *.txt *.dat *.data "
    "*.arff *.xlsx *.xls *.ods)"
)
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

    def ask_what_to_open(self, parent: QWidget, kind: str = ANYTHING) -> Path | None:
        kinds = f"{kind};;All files (*)"
        name, _ = QFileDialog.getOpenFileName(parent, "Open", str(self._last_folder()), kinds)
        return Path(name) if name else None

    def ask_for_several(self, parent: QWidget, kind: str) -> list[Path]:
        kinds = f"{kind};;All files (*)"
        names, _ = QFileDialog.getOpenFileNames(parent, "Open", str(self._last_folder()), kinds)
        return [Path(name) for name in names]

    def ask_for_folder(self, parent: QWidget) -> Path | None:
        name = QFileDialog.getExistingDirectory(parent, "Choose a folder", str(self._last_folder()))
        return Path(name) if name else None

    def ask_where_to_save(self, parent: QWidget, stem: str, kinds: dict[str, str]) -> Path | None:
        """`kinds` names each suffix. The path that comes back has one of them."""
        filters = {f"{title} (*{suffix})": suffix for suffix, title in kinds.items()}
        dialog = QFileDialog(parent, "Save", str(self._last_folder()), ";;".join(filters))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(next(iter(kinds)))
        dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen]))
        dialog.selectFile(as_file_name(stem))
        path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
        dialog.deleteLater()
        while path and path.suffix.lower() not in kinds:  # a name such as "rate 0.5"
            path = path.with_name(f"{path.name}.{dialog.defaultSuffix()}")
            if path.exists():  # the dialog has not asked about replacing this one
                return self.ask_where_to_save(parent, path.name, kinds)
        if path:
            self._settings().setValue("folder", str(path.parent))
        return path

    def _last_folder(self) -> Path:
        return Path(str(self._settings().value("folder", str(Path.cwd()))))

    def _settings(self) -> QSettings:
        """Opened afresh, so that two windows see each other's changes."""
        return QSettings(str(self.folder / "settings.ini"), QSettings.Format.IniFormat)
