"""The preview's controls for how a file is read. Each is an option of the command line too."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLineEdit, QSpinBox, QWidget

from playground.files.tables.cells import Decimal
from playground.files.tables.dates import DateOrder
from playground.files.tables.grid import Grid
from playground.files.tables.reading import Reading
from playground.ui.style.text import shorten
from playground.ui.widgets.basic import DropDown, check_box, label

DETECTED = "As detected"
DECIMALS = {None: DETECTED, Decimal.POINT: "Point: 1,234.5", Decimal.COMMA: "Comma: 1.234,5"}
DATE_ORDERS = {
    None: DETECTED,
    DateOrder.DMY: "Day first",
    DateOrder.MDY: "Month first",
    DateOrder.YMD: "Year first",
}
ENCODINGS = {
    None: DETECTED, "utf-8": "UTF-8", "utf-16-le": "UTF-16", "cp1252": "Western (1252)",
    "cp1250": "Central European", "cp1251": "Cyrillic", "cp1253": "Greek", "cp1254": "Turkish",
    "cp1255": "Hebrew", "cp1256": "Arabic", "cp1257": "Baltic", "cp1258": "Vietnamese",
    "cp874": "Thai", "cp932": "Japanese", "gb18030": "Chinese, simplified",
    "cp950": "Chinese, traditional", "cp949": "Korean", "mac_roman": "Mac Roman", "cp850": "DOS",
}  # fmt: skip
MISSING = {False: "NA, ?, - and the like", True: "Only empty, and:"}
TITLES = {
    "header_row": "Header line", "decimal": "Decimals", "date_order": "Dates",
    "encoding": "Encoding", "missing": "Missing", "transpose": "Sideways", "match_case": "Capitals",
    "sheet": "Sheet",
}  # fmt: skip


class HeaderLine(QSpinBox):
    def textFromValue(self, value: int) -> str:
        return str(value or "0 (none)")


class ReadingForm(QWidget):
    def __init__(self, changed: Callable[[Reading], None]) -> None:
        super().__init__()
        self._reading, self._changed = Reading(), changed
        self._sheet: str | None = None  # the one that is shown, if there is a choice
        self.sheet: DropDown[str] = DropDown("sheet", {}, self._ask)
        self.decimal = DropDown("decimal", DECIMALS, self._ask)
        self.date_order = DropDown("dateOrder", DATE_ORDERS, self._ask)
        self.encoding = DropDown("encoding", ENCODINGS, self._ask)
        self.missing = DropDown("missing", MISSING, self._ask)
        self.marks = QLineEdit(placeholderText="such as -999, ?")
        self.marks.setObjectName("missingBox")
        self.marks.setAccessibleName("Marks for a missing value")
        self.marks.editingFinished.connect(self._ask)
        self.header_row = HeaderLine(minimum=-1, maximum=10**6)
        self.header_row.setSpecialValueText(DETECTED)
        self.header_row.setObjectName("headerRowBox")
        self.header_row.setKeyboardTracking(False)
        self.header_row.valueChanged.connect(self._ask)
        self.transpose = check_box("a variable in each row", "transpose")
        self.transpose.clicked.connect(self._ask)
        self.match_case = check_box("AA and Aa differ", "matchCase")
        self.match_case.clicked.connect(self._ask)
        self._titles = {setting: label(title) for setting, title in TITLES.items()}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        places = ((0, 0), (0, 2), (0, 4), (1, 0), (1, 2), (2, 0), (2, 2), (2, 4))
        for (setting, title), (row, place) in zip(self._titles.items(), places, strict=True):
            getattr(self, setting).setAccessibleName(title.text())
            grid.addWidget(title, row, place, Qt.AlignmentFlag.AlignRight)
            grid.addWidget(getattr(self, setting), row, place + 1)
        grid.addWidget(self.marks, 1, 4, 1, 2)
        grid.setColumnStretch(6, 1)

    def show_reading(self, reading: Reading, grid: Grid | None) -> None:
        self._reading, sheets = reading, grid.sheets if grid else ()
        self._sheet = grid.sheet if grid and len(sheets) > 1 else None
        self.sheet.set_choices({sheet: shorten(sheet, 40) for sheet in sheets})
        if grid and sheets:
            self.sheet.show_value(grid.sheet)
        for setting, applies in (("sheet", len(sheets) > 1), ("encoding", not sheets)):
            for part in (self._titles[setting], getattr(self, setting)):
                part.setVisible(applies)
        self.decimal.show_value(reading.decimal)
        self.date_order.show_value(reading.date_order)
        self.encoding.show_value(reading.encoding)
        self.missing.show_value(reading.missing is not None)
        self.marks.setVisible(reading.missing is not None)
        self.marks.setText(", ".join(reading.missing or ()))
        self.header_row.blockSignals(True)
        self.header_row.setValue(-1 if reading.header_row is None else reading.header_row)
        self.header_row.blockSignals(False)
        self.transpose.setChecked(reading.transpose)
        self.match_case.setChecked(reading.match_case)

    def _ask(self, _: object = None) -> None:
        marks = tuple(filter(None, map(str.strip, self.marks.text().split(","))))
        reading = Reading(
            self.sheet.value if self.sheet.count() > 1 else None,
            self.decimal.value,
            self.date_order.value,
            self.encoding.value,
            None if self.header_row.value() < 0 else self.header_row.value(),
            self.transpose.isChecked(),
            marks if self.missing.value else None,
            self.match_case.isChecked(),
        )
        if (reading.sheet, reading.transpose) == (self._sheet, self._reading.transpose):
            # The lines are the same lines, so the ticks on them still hold.
            reading = replace(reading, skip=self._reading.skip, keep=self._reading.keep)
        if reading != self._reading:
            self._reading = reading
            self._changed(reading)
