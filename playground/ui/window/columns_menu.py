"""A table's columns, changed in place."""

from functools import partial

from PySide6.QtWidgets import QWidget, QWidgetAction

from playground.files.sharing import needed_columns, with_saving
from playground.scene.column import Saving
from playground.scene.dataset import Dataset, Selection
from playground.ui.state.session import Session
from playground.ui.style.text import shorten
from playground.ui.widgets.basic import STRETCH, button, column, label, row
from playground.ui.widgets.check_list import CheckList
from playground.ui.widgets.column_form import ColumnForm
from playground.ui.widgets.pop_up import ControlsMenu


class ColumnsMenu(ControlsMenu):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session = session
        self.form: ColumnForm | None = None
        self.aboutToShow.connect(self._show_scene)
        session.follow_setup(lambda _: self._show_scene() if self.isVisible() else None)

    def _show_scene(self) -> None:
        if self.form is None:
            self.form = ColumnForm(self._select, partial(self._session.set, "drop"))
            self.saved = CheckList[int]("savedColumns", "Also save", self._mark, 3)
            self.saved.setFixedWidth(self.form.terms.width())
            title = label("Also save")
            title.setToolTip("A saved scene or lesson has only the columns in use, and these.")
            self.form.rows.addRow(title, self.saved)
            tip = "Choose the terms yourself: a log, a sine, or one product."
            formula = button(
                "Write a formula…", "columnsFormula", tip, "link", self._ask_for_formula
            )
            self._content, self._holder = QWidget(), QWidgetAction(self)
            self._content.setLayout(column(self.form, row(STRETCH, formula), margins=(12, 10)))
            self._holder.setDefaultWidget(self._content)
            self.addAction(self._holder)
        scene = self._session.scene
        if not scene.table.is_sketch:
            self.form.show_columns(scene.data, scene.settings.task, scene)
            self._show_saved(scene.data)
            self.form.rows.activate()
            self._content.setFixedSize(self._content.layout().sizeHint())  # type: ignore[union-attr]
            self._holder.setText(str(self._content.height()))  # only this makes a menu resize

    def _ask_for_formula(self) -> None:
        self.close()
        self._session.formula_wanted.emit()

    def _show_saved(self, dataset: Dataset) -> None:
        assert self.form
        needed = needed_columns(dataset)
        spare = {n: c for n, c in enumerate(dataset.columns) if not (n in needed or c.cuts)}
        ticked = [n for n, each in spare.items() if each.saving is not Saving.NO]
        self.saved.show_entries({n: shorten(each.name, 40) for n, each in spare.items()}, ticked)
        self.form.rows.setRowVisible(self.saved, bool(spare))

    def _mark(self, index: int, is_wanted: bool) -> None:
        saving = Saving.CHOSEN if is_wanted else Saving.NO
        self._session.document.edit(
            "Change saved columns", lambda s: with_saving(s, [index], saving)
        )

    def _select(self, selection: Selection) -> None:
        self._session.select_columns(selection)
        self._show_scene()  # if it was refused, the controls go back
