"""Choosing the class list, and which of its columns has the IDs."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from playground.lessons.roster import Roster, read_roster
from playground.limits import InputError
from playground.ui.state.file_dialogs import FileDialogs
from playground.ui.state.preferences import Preferences
from playground.ui.style.text import shorten
from playground.ui.widgets.basic import STRETCH, DropDown, button, label, row

LISTS = "Class lists (*.csv *.tsv *.txt *.xlsx *.xls *.ods)"
TIP = "As your course site exports its gradebook, or a plain column of IDs."


class RosterRow(QWidget):
    changed = Signal()
    refused = Signal(str)

    def __init__(self, preferences: Preferences, unchosen: str) -> None:
        """`unchosen` says what happens while no column is."""
        super().__init__()
        self._preferences, self._unchosen = preferences, unchosen
        self.roster: Roster | None = None
        self._name = label()
        self._columns: DropDown[str] = DropDown("idColumn", {}, lambda _: self.changed.emit())
        self._columns.setAccessibleName("The column of IDs")
        self._columns.setSizeAdjustPolicy(DropDown.SizeAdjustPolicy.AdjustToContents)
        choose = button("Class list…", "chooseRoster", TIP, run=self._choose)
        choose.setAutoDefault(False)
        self.setLayout(row(choose, self._name, self._columns, STRETCH))
        self._columns.hide()

    @property
    def id_column(self) -> str | None:
        return (self._columns.value or None) if self.roster else None

    def _choose(self) -> None:
        FileDialogs(self, self._preferences).ask_for_file(LISTS, self._read)

    def _read(self, path: Path) -> None:
        try:
            self.roster = roster = read_roster(path)
        except InputError as refusal:
            self.refused.emit(str(refusal))
            return
        titles = roster.header[: roster.identity_width(max(roster.likely_columns))]
        self._name.setText(shorten(roster.name, 30))
        self._columns.set_choices({"": self._unchosen} | {t: f"IDs in “{t}”" for t in titles if t})
        self._columns.setVisible(len(titles) > 1)
        self.changed.emit()
