"""A table's columns, changed in place."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget, QWidgetAction

from playground.scene.dataset import Selection
from playground.ui.state.session import Session
from playground.ui.widgets.basic import column
from playground.ui.widgets.column_form import ColumnForm


class ColumnsMenu(QMenu):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session = session
        self.form: ColumnForm | None = None
        self.aboutToShow.connect(self._show_scene)
        session.follow_setup(lambda _: self._show_scene() if self.isVisible() else None)

    def _show_scene(self) -> None:
        if self.form is None:
            self.form = ColumnForm(self._select, partial(self._session.set, "drop"))
            self._content, self._holder = QWidget(), QWidgetAction(self)
            self._content.setLayout(column(self.form, margins=(12, 10)))
            self._holder.setDefaultWidget(self._content)
            self.addAction(self._holder)
        scene = self._session.scene
        if scene.dataset:
            self.form.show_columns(scene.dataset, scene.settings.task, scene)
            self.form.rows.activate()
            self._content.setFixedSize(self._content.layout().sizeHint())  # type: ignore[union-attr]
            self._holder.setText(str(self._content.height()))  # only this makes a menu resize

    def _select(self, selection: Selection) -> None:
        self._session.select_columns(selection)
        self._show_scene()  # if it was refused, the controls go back
