"""Asking for files. A dialog calls back with its answer, since waiting for one would also keep a
notebook's kernel waiting."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from playground.files.disk import as_file_name
from playground.ui.state.preferences import Preferences

LESSONS = "Lessons (*.lesson *.toml)"
ANYTHING = (
    "Tables, scenes and lessons (*.playground *.lesson *.toml *.csv *.tsv *.tab *.txt *.dat *.data "
    "*.arff *.xlsx *.xls *.ods)"
)
Mode = QFileDialog.FileMode
Taker = Callable[[Path], object]


class FileDialogs:
    def __init__(self, parent: QWidget, preferences: Preferences) -> None:
        self._parent, self._preferences = parent, preferences

    def ask_for_file(self, kind: str, take: Taker) -> None:
        dialog = self._dialog("Open", Mode.ExistingFile, f"{kind};;All files (*)")
        _show(dialog, lambda paths: take(paths[0]))

    def ask_for_files(self, kind: str, take: Callable[[list[Path]], object]) -> None:
        _show(self._dialog("Open", Mode.ExistingFiles, f"{kind};;All files (*)"), take)

    def ask_for_folder(self, take: Taker) -> None:
        dialog = self._dialog("Choose a folder", Mode.Directory)
        dialog.setOption(QFileDialog.Option.ShowDirsOnly)
        _show(dialog, lambda paths: take(paths[0]))

    def ask_where_to_save(
        self, stem: str, kinds: dict[str, str], take: Taker, waits: bool = False
    ) -> None:
        """`kinds` names each suffix, and the path that is taken has one of them. It `waits` for
        the answer where a window is about to close."""
        filters = {f"{title} (*{suffix})": suffix for suffix, title in kinds.items()}
        dialog = self._dialog("Save", Mode.AnyFile, ";;".join(filters))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(next(iter(kinds)))
        dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen]))
        dialog.selectFile(as_file_name(stem))

        def check(paths: list[Path]) -> None:
            path = paths[0]
            if path.suffix.lower() not in kinds:  # a name such as "rate 0.5"
                path = path.with_name(f"{path.name}.{dialog.defaultSuffix()}")
                if path.exists():  # the dialog has not asked about replacing this one
                    self.ask_where_to_save(path.name, kinds, take, waits)
                    return
            self._preferences.keep(folder=str(path.parent))
            take(path)

        _show(dialog, check, waits)

    def _dialog(self, title: str, mode: Mode, kinds: str = "") -> QFileDialog:
        folder = self._preferences.recall("folder", str(Path.cwd()))
        dialog = QFileDialog(self._parent.window(), title, folder, kinds)
        dialog.setFileMode(mode)
        return dialog


def _show(dialog: QFileDialog, take: Callable[[list[Path]], object], waits: bool = False) -> None:
    def finish(is_accepted: int) -> None:
        if is_accepted:
            take([*map(Path, dialog.selectedFiles())])
        dialog.deleteLater()

    if waits:
        finish(dialog.exec())
    else:
        dialog.finished.connect(finish)
        dialog.open()
