"""The entries of the Export menu, and what they do."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication, QInputDialog, QMenu, QWidget

from playground.files import numbers_out
from playground.files.disk import write_bytes
from playground.files.tables.cells import Decimal
from playground.geometry.picture_size import PictureSize
from playground.limits import InputError
from playground.training.frame import Frame
from playground.training.status import Status
from playground.ui.export import animation
from playground.ui.export.offscreen import OffscreenCanvas
from playground.ui.export.pictures import image_of, picture_bytes
from playground.ui.export.run_export import RunExport
from playground.ui.panels.panel import Panel
from playground.ui.state.preferences import Preferences
from playground.ui.state.session import Session
from playground.ui.widgets.basic import set_available
from playground.ui.workspace import Workspace

PICTURE_KINDS = {".png": "PNG image", ".svg": "SVG drawing", ".pdf": "PDF"}
CSV, TEX = {".csv": "CSV table"}, {".tex": "LaTeX"}
MOST_PIXELS = 8000


class Exports:
    def __init__(
        self, menu: QMenu, session: Session, workspace: Workspace, preferences: Preferences
    ) -> None:
        self._menu, window = menu, workspace.canvases.window()
        self._session, self._canvases, self._panels = session, workspace.canvases, workspace.panels
        self._preferences, self._window = preferences, window
        self.run_export = RunExport(session, window)

    def fill(self) -> None:
        """It is filled afresh each time, since it lists the panels that are in view."""
        self._menu.clear()
        frame = self._frame
        untrained = None if frame.progresses else "There is no model yet."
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
            ("Points as CSV…", "points", CSV, lambda _: out.points_csv(scene, mark)),
            ("Weights as CSV…", "weights", CSV, lambda _: out.weights_csv(frame, mark)),
            ("Cost history as CSV…", "history", CSV, lambda _: out.history_csv(frame, mark)),
            ("Equation as LaTeX…", "equation", TEX, lambda _: out.equations_latex(frame).encode()),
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
        canvas, size = self._canvases.first, QSize(*PictureSize.of().laid_out)
        canvas.hold_points_in_view()
        return OffscreenCanvas(frame, canvas.plane_view, canvas.options, size)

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

    def _save(self, name: str, kinds: dict[str, str], make: Callable[[str], bytes | None]) -> None:
        path = self._preferences.ask_where_to_save(self._window, name, kinds)
        try:
            if path and (content := make(path.suffix.lower())) is not None:
                write_bytes(path, content)
                self._session.document.tell(f"Exported {path.name}.")
        except InputError as refusal:
            self._session.document.refuse(str(refusal))

    def _save_picture(self, name: str, panel: Panel | None) -> None:
        def make(suffix: str) -> bytes | None:
            with self._figure(panel) as figure:
                widest = MOST_PIXELS * figure.width() // max(figure.width(), figure.height())
                width, accepted = 2 * figure.width(), True
                if suffix == ".png":
                    width, accepted = QInputDialog.getInt(
                        self._window, "Export", "Width in pixels", width, 200, widest, 100
                    )
                return picture_bytes(figure, suffix, width) if accepted else None

        self._save(name.lower().replace(" ", "-"), PICTURE_KINDS, make)

    def _copy_picture(self, panel: Panel | None) -> None:
        with self._figure(panel) as figure:
            QApplication.clipboard().setImage(image_of(figure, 2 * figure.width()))
        self._session.document.tell("Copied the picture.")

    def _copy_latex(self, frame: Frame) -> None:
        QApplication.clipboard().setText(numbers_out.equations_latex(frame))
        self._session.document.tell("Copied the equation.")

    def _save_run(self, suffix: str) -> None:
        frame, kinds = self._frame, {suffix: animation.KINDS[suffix]}
        path = self._preferences.ask_where_to_save(self._window, "run", kinds)
        if path and frame.progresses:
            self.run_export.start(self._offscreen(frame), frame, path)
