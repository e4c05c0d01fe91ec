"""What is remembered between launches: the appearance, the layout, and recent files."""

from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QByteArray, QSettings, QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

MOST_RECENT = 10
Value = TypeVar("Value", str, QByteArray)


def app_folder() -> Path:
    location = QStandardPaths.StandardLocation.AppLocalDataLocation
    return Path(QStandardPaths.writableLocation(location))


class Preferences:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @property
    def recent(self) -> list[Path]:
        stored = self._settings().value("recent", [], list)
        return [Path(name) for name in stored] if isinstance(stored, list) else []

    def remember(self, path: Path) -> None:
        paths = [path.resolve(), *(each for each in self.recent if each != path.resolve())]
        settings = self._settings()
        settings.setValue("recent", [str(each) for each in paths[:MOST_RECENT]])
        settings.setValue("folder", str(paths[0].parent))

    def recall(self, key: str, default: Value) -> Value:
        """The default too if what is stored is of another kind."""
        stored = self._settings().value(key, default)
        return stored if isinstance(stored, type(default)) else default

    def keep(self, **values: str | QByteArray) -> None:
        settings = self._settings()
        for key, value in values.items():
            settings.setValue(key, value)

    def ask_what_to_open(self, parent: QWidget) -> Path | None:
        patterns = "*.playground *.lesson *.toml *.csv *.tsv *.tab *.txt *.dat *.data *.arff"
        patterns += " *.xlsx *.xls *.ods"
        kinds = f"Tables, scenes and lessons ({patterns});;All files (*)"
        name, _ = QFileDialog.getOpenFileName(parent, "Open", str(self._last_folder()), kinds)
        return Path(name) if name else None

    def ask_where_to_save(self, parent: QWidget, stem: str, kinds: dict[str, str]) -> Path | None:
        """`kinds` names each suffix. The path that comes back has one of them."""
        filters = {f"{title} (*{suffix})": suffix for suffix, title in kinds.items()}
        dialog = QFileDialog(parent, "Save", str(self._last_folder()), ";;".join(filters))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(next(iter(kinds)))
        dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen]))
        dialog.selectFile(stem)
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
