"""The entries of the Export menu, and what they do."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QApplication, QInputDialog, QMenu, QWidget

from playground.files import numbers_out
from playground.files.disk import write_bytes
from playground.files.tables.cells import Decimal
from playground.geometry.picture_size import PictureSize
from playground.limits import InputError
from playground.training.frame import Frame
from playground.training.status import Status
from playground.ui.export.offscreen import OffscreenCanvas
from playground.ui.export.pictures import image_of, picture_bytes
from playground.ui.export.run_export import RunExport
from playground.ui.panels.panel import Panel
from playground.ui.state.file_dialogs import FileDialogs
from playground.ui.state.preferences import Preferences
from playground.ui.state.session import Session
from playground.ui.widgets.basic import set_available
from playground.ui.workspace import Workspace

PICTURE_KINDS = {".png": "PNG image", ".svg": "SVG drawing", ".pdf": "PDF"}
RUN_KINDS = {".gif": "Animated GIF", ".html": "Web page"}
HIDDEN = "The model is hidden for now."
CSV, TEX = {".csv": "CSV table"}, {".tex": "LaTeX"}
MOST_PIXELS, CANVAS_SIZE = 8000, QSize(*PictureSize.of().laid_out)


class Exports:
    def __init__(
        self, menu: QMenu, session: Session, workspace: Workspace, preferences: Preferences
    ) -> None:
        self._menu, window = menu, workspace.canvases.window()
        self._session, self._canvases, self._panels = session, workspace.canvases, workspace.panels
        self._preferences, self._window = preferences, window
        self._dialogs = FileDialogs(window, preferences)
        self.run_export = RunExport(session, window)

    def fill(self) -> None:
        """It is filled afresh each time, since it lists the panels that are in view."""
        self._menu.clear()
        frame = self._frame
        untrained = None if frame.progresses else HIDDEN if frame.veil else "There is no model yet."
        panels = [card.current for card in self._panels.cards if card.current.isVisible()]
        for name, panel in (("Canvas", None), *((each.title, each) for each in panels)):
            self._offer(f"{name} as a picture…", partial(self._save_picture, name, panel))
            self._offer(f"Copy picture of {name.lower()}", partial(self._copy_picture, panel))
            self._menu.addSeparator()
        has_run = any(each.step > each.history[0].step for each in frame.progresses)
        no_run = untrained or (None if has_run else "Take some steps first.")
        self._offer("The run as a GIF…", partial(self._save_run, ".gif"), no_run)
        self._offer("The run as a web page…", partial(self._save_run, ".html"), no_run)
        self._menu.addSeparator()
        scene, out = self._session.scene, numbers_out
        mark = self._preferences.csv_decimal
        for title, name, kinds, make in (
            ("Points as CSV…", "points", CSV, lambda: out.points_csv(scene, mark)),
            ("Weights as CSV…", "weights", CSV, lambda: out.weights_csv(frame, mark)),
            ("Cost history as CSV…", "history", CSV, lambda: out.history_csv(frame, mark)),
            ("Equation as LaTeX…", "equation", TEX, lambda: out.equations_latex(frame).encode()),
        ):
            why_not = None if name == "points" else untrained
            self._offer(title, partial(self._save, name, kinds, make), why_not)
        self._offer("Copy equation as LaTeX", partial(self._copy_latex, frame), untrained)
        self._menu.addSeparator()
        commas = self._menu.addAction("CSV with semicolons and decimal commas")
        commas.setCheckable(True)
        commas.setChecked(mark is Decimal.COMMA)
        other = next(each for each in Decimal if each is not mark)
        commas.triggered.connect(lambda: self._preferences.keep(csv_decimal=other.value))

    def _offer(self, title: str, run: Callable[[], None], why_not: str | None = None) -> None:
        action = self._menu.addAction(title)
        action.triggered.connect(lambda: run())
        if why_not:
            set_available(action, "", why_not)

    @property
    def _frame(self) -> Frame:
        untrained = Frame(self._session.scene, Status.WAITING, False, False, (), None)
        return self._session.playback.frame or untrained

    def _offscreen(self, frame: Frame) -> OffscreenCanvas:
        canvas = self._canvases.first
        canvas.hold_points_in_view()
        return OffscreenCanvas(frame, canvas.plane_view, canvas.options, CANVAS_SIZE)

    @contextmanager
    def _figure(self, panel: Panel | None) -> Iterator[QWidget]:
        if panel:
            yield panel.figure
            return
        canvas = self._offscreen(self._frame)
        try:
            yield canvas
        finally:
            canvas.deleteLater()

    def _save(self, name: str, kinds: dict[str, str], make: Callable[[], bytes]) -> None:
        self._dialogs.ask_where_to_save(name, kinds, partial(self._write, make))

    def _write(self, make: Callable[[], bytes], path: Path) -> None:
        try:
            write_bytes(path, make())
            self._session.document.tell(f"Exported {path.name}.")
        except InputError as refusal:
            self._session.document.refuse(str(refusal))

    def _save_picture(self, name: str, panel: Panel | None) -> None:
        stem = name.lower().replace(" ", "-")
        self._dialogs.ask_where_to_save(stem, PICTURE_KINDS, partial(self._ask_for_width, panel))

    def _ask_for_width(self, panel: Panel | None, path: Path) -> None:
        def write(width: int) -> None:
            with self._figure(panel) as figure:
                self._write(partial(picture_bytes, figure, path.suffix.lower(), width), path)

        size = panel.figure.size() if panel else CANVAS_SIZE
        if path.suffix.lower() != ".png":
            write(size.width())
            return
        dialog = QInputDialog(self._window)
        dialog.setWindowTitle("Export")
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setLabelText("Width in pixels")
        dialog.setIntRange(200, MOST_PIXELS * size.width() // max(size.width(), size.height()))
        dialog.setIntStep(100)
        dialog.setIntValue(2 * size.width())
        dialog.intValueSelected.connect(write)
        dialog.open()

    def _copy_picture(self, panel: Panel | None) -> None:
        with self._figure(panel) as figure:
            QApplication.clipboard().setImage(image_of(figure, 2 * figure.width()))
        self._session.document.tell("Copied the picture.")

    def _copy_latex(self, frame: Frame) -> None:
        QApplication.clipboard().setText(numbers_out.equations_latex(frame))
        self._session.document.tell("Copied the equation.")

    def _save_run(self, suffix: str) -> None:
        frame = self._frame

        def start(path: Path) -> None:
            self.run_export.start(self._offscreen(frame), frame, path)

        self._dialogs.ask_where_to_save("run", {suffix: RUN_KINDS[suffix]}, start)
