"""A canvas for each of the scene's models, with linked axes."""

from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from playground.scene.comparison import model_names
from playground.scene.scene import Scene
from playground.scene.view_options import ViewOptions
from playground.training.frame import Frame
from playground.ui.canvas.canvas import Canvas
from playground.ui.canvas.heading import Heading
from playground.ui.canvas.key_strip import KeyStrip
from playground.ui.canvas.readout import Readout
from playground.ui.canvas.tiling import place_tiles
from playground.ui.plotting.key import ROW_PIXELS
from playground.ui.state.session import Session
from playground.ui.style.appearance import apply_appearance


class CanvasGrid(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setMinimumSize(300, 160)
        self._session = session
        self._built: list[Canvas] = []
        self.canvases: list[Canvas] = []
        self._names: list[str] = []  # none unless models are compared
        self._scale = 1.0
        self._linking = self._is_presented = False
        self.key, self.readout = KeyStrip(self), Readout(self)
        self.key.switched.connect(lambda option, shown: session.view_state.set(**{option: shown}))
        self.key.rows_changed.connect(self._lay_out)
        session.follow_scene(self._show_scene)
        session.follow_options(self._show_options)
        session.cleared.connect(lambda: self.first.show_view(session.scene.view))
        session.playback.frame_ready.connect(self._show_frame)
        session.playback.readout_due.connect(self._show_headings)
        session.view_state.changed.connect(self.show_key)
        session.view_state.hover_changed.connect(self._show_readout)

    @property
    def first(self) -> Canvas:
        return self.canvases[0]

    @property
    def current(self) -> Canvas:
        return self.canvases[self._session.scene.current]

    def present(self, is_presented: bool) -> None:
        self.key.is_whole = is_presented
        if is_presented != self._is_presented:
            self._is_presented = is_presented
            for canvas in self._built:
                canvas.offer_removal(not is_presented)

    def show_key(self) -> None:
        self.key.show_canvases(self.canvases)
        self._show_readout()

    def _show_readout(self) -> None:
        self.readout.show_canvases(self.canvases, self.key.geometry(), self._scale)

    def adopt_appearance(self, scale: float) -> None:
        self._scale = self.key.scale = scale
        self._lay_out()
        self.show_key()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()
        self.show_key()

    def _lay_out(self) -> None:
        scale = self._scale
        height = self.height() - round(ROW_PIXELS * scale * self.key.rows)
        self.key.setGeometry(0, height, self.width(), self.height() - height)
        places = place_tiles(self.canvases, self.width(), height, scale)
        for canvas, place in zip(self.canvases, places, strict=True):
            if canvas.magnification != scale:
                apply_appearance(canvas, scale)
            canvas.setGeometry(*place)

    def _show_scene(self, scene: Scene) -> None:
        models, before = scene.models, len(self.canvases)
        self._names, self._linking = model_names(scene) if scene.pinned else [], True
        for index in range(len(self._built), len(models)):
            canvas = Canvas(self._session, index)
            canvas.setParent(self)
            canvas.offer_removal(not self._is_presented)
            canvas.view_changed.connect(partial(self._link, canvas))
            canvas.refitting.changed.connect(self.show_key)
            self._built.append(canvas)
        self.canvases = self._built[: len(models)]
        for canvas, model in zip(self.canvases, models, strict=True):
            canvas.show_scene(model)
        if len(models) != before:
            self._recount()
        self._linking = False
        self._link(self.first)

    def _recount(self) -> None:
        self.first.hold_points_in_view()
        for index, canvas in enumerate(self._built):
            shown = canvas in self.canvases
            if not shown and canvas.isAncestorOf(self.focusWidget()):
                self.first.setFocus()
            if not shown:
                canvas.show_progress(None)
            canvas.setVisible(shown)
            canvas.show_options(self._session.options)
            compared = shown and len(self.canvases) > 1
            canvas.show_heading(Heading(self._names[index], index) if compared else None)
        self._lay_out()

    def _show_options(self, options: ViewOptions) -> None:
        for canvas in self.canvases:
            canvas.show_options(options)

    def _show_frame(self, frame: Frame) -> None:
        for canvas, own in zip(self.canvases, frame.models, strict=False):
            canvas.show_progress(own.pictured)

    def _show_headings(self, frame: Frame) -> None:
        models = zip(self.canvases, self._names, frame.models, strict=False)
        for index, (canvas, name, own) in enumerate(models):
            canvas.show_heading(Heading.of(name, index, own, index == self._session.scene.current))
        self.show_key()

    def _link(self, moved: Canvas) -> None:
        if self._linking or moved not in self.canvases:
            return
        self._linking, view = True, moved.plane_view
        for canvas in self.canvases:
            if canvas.plane_view != view:
                canvas.show_view(view)
        if len(self.canvases) > 1:  # whether they can share an axis goes by the view
            self._lay_out()
        self._linking = False
