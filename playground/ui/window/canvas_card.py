"""The canvas, with its tools above and its explanations below."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QStackedWidget, QWidget

from playground.scene.scene import Scene
from playground.scene.view_options import Tool
from playground.ui.canvas.class_chips import ClassChips
from playground.ui.canvas.grid import CanvasGrid
from playground.ui.canvas.held_strip import HeldStrip
from playground.ui.canvas.notice_bar import NoticeBar
from playground.ui.canvas.value_brush import ValueBrush
from playground.ui.state.session import Session
from playground.ui.style.appearance import apply_appearance
from playground.ui.widgets.basic import Card, Segments, action_button, column, row
from playground.ui.window.actions import Actions

TOOLS = {
    Tool.POINT: (
        "Point",
        "Click to add a point. Drag a point to move it, or the plane to pan. (P)",
    ),
    Tool.SPRAY: ("Spray", "Hold the button to scatter points. (S)"),
    Tool.PAINT: ("Paint", "Drag over points to give them the chosen class, labels or value. (B)"),
    Tool.ERASE: ("Erase", "Drag over points to remove them. (E)"),
}
MARGIN, GAP = 8, 6
ROOMY_SCREEN = 950  # pixels across, at the usual text size


class CanvasCard(Card):
    def __init__(self, session: Session, canvases: CanvasGrid, actions: Actions) -> None:
        super().__init__()
        self.tools = Segments(TOOLS, session.take_tool)
        self.chips = ClassChips(session)
        self.value_brush = ValueBrush(session)
        self._palette = QStackedWidget()
        self._palette.addWidget(self.chips)
        self._palette.addWidget(self.value_brush)
        self._palette.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.notice = NoticeBar(session)
        undo, redo, fit = (action_button(actions[n], "icon") for n in ("undo", "redo", "fit"))
        self._dispensable = (redo, fit)
        clear = action_button(actions["clear"], text="Clear")
        self._buttons = row(undo, redo, fit, clear, spacing=4)
        self._header = QGridLayout()
        self._header.setSpacing(GAP)
        self._header.setColumnStretch(1, 1)
        self._header.addWidget(self.tools, 0, 0)
        self._header.addWidget(self._palette, 0, 1)
        self._header.addLayout(self._buttons, 0, 2)
        self._chips_below, self._session, self._scale = False, session, 1.0
        self.held: HeldStrip | None = None
        self._offers_axes = True
        self.toolbar = QWidget()
        self.toolbar.setLayout(self._header)
        self._header.setContentsMargins(0, 0, 0, 0)
        self._layout = column(self.toolbar, canvases, self.notice, spacing=2, margins=(MARGIN, 8))
        self._layout.setStretch(1, 1)
        self.setLayout(self._layout)
        session.follow_options(lambda options: self.tools.show_value(options.tool))
        session.follow_setup(self._show_scene)

    def offer_axes(self, is_offered: bool) -> None:
        self._offers_axes = is_offered
        self._show_scene(self._session.scene)

    def set_presenting(self, presenting: bool) -> None:
        """Then only what is urgent is explained, and over the canvas, which keeps its size."""
        self.notice.set_floating(presenting)
        if presenting:
            self._layout.removeWidget(self.notice)
        else:
            self._layout.addWidget(self.notice)
        self._place_notice()

    def adopt_appearance(self, scale: float) -> None:
        self._scale = scale
        for part in self._dispensable:  # they are in the menus too
            part.setHidden(scale > 1 and self.screen().size().width() < ROOMY_SCREEN * scale)
        self._place_chips()
        self._place_notice()

    def _place_notice(self) -> None:
        if self.notice.floats:
            height = self.notice.height()
            width = self.width() - 2 * MARGIN
            self.notice.setGeometry(MARGIN, self.height() - height - 4, width, height)
            self.notice.raise_()

    def _show_scene(self, scene: Scene) -> None:
        self._palette.setCurrentWidget(self.value_brush if scene.is_surface else self.chips)
        for part in (self._palette, self.tools.buttons[Tool.PAINT]):
            part.setHidden(scene.is_curve)  # there a point has nothing but its place
        self._place_chips()
        is_needed = bool(scene.held) and scene.settings.inputs > 1
        if is_needed and self.held is None:
            self.held = HeldStrip(self._session, self)
            apply_appearance(self.held, self._scale)
            self._layout.insertWidget(2, self.held)
        if self.held:
            self.held.setVisible(is_needed and self._offers_axes)
            if is_needed:
                self.held.show_scene(scene)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_chips()
        self._place_notice()

    def _place_chips(self) -> None:
        """Between the tools and the buttons if there is room, and otherwise in a row below."""
        others = self.tools.sizeHint().width() + self._buttons.sizeHint().width()
        below = self.chips.wanted_width() > self.width() - others - 2 * (MARGIN + GAP) - 2
        if below != self._chips_below:
            self._chips_below = below
            self._header.removeWidget(self._palette)
            self._header.addWidget(self._palette, *((1, 0, 1, 3) if below else (0, 1, 1, 1)))
