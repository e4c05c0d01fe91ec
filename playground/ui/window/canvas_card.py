"""The canvas, with its tools above and its explanations below."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QSizePolicy, QStackedWidget, QWidget

from playground.scene.scene import Scene
from playground.scene.view_options import Tool
from playground.ui.canvas.class_chips import ClassChips
from playground.ui.canvas.grid import CanvasGrid
from playground.ui.canvas.held_strip import HeldStrip
from playground.ui.canvas.notice_bar import NoticeBar
from playground.ui.canvas.value_brush import ValueBrush
from playground.ui.state.session import Session
from playground.ui.style.appearance import apply_appearance
from playground.ui.widgets.basic import DropDown, action_button, column, row
from playground.ui.window.actions import Actions

TOOL_TIP = "What a click does: add or drag a point (P), spray (S), repaint (B) or erase (E)."
NO_PAINT = "Here a point has nothing but its place, so there is nothing to paint."
MARGIN, GAP = 8, 6


class CanvasCard(QFrame):
    def __init__(self, session: Session, canvases: CanvasGrid, actions: Actions) -> None:
        super().__init__()
        self.setObjectName("canvasCard")
        self.tools = DropDown("tool", {tool: str(tool) for tool in Tool}, session.take_tool)
        self.tools.setAccessibleName("Tool")
        self.tools.setToolTip(TOOL_TIP)
        self.chips = ClassChips(session)
        self.value_brush = ValueBrush(session)
        self._palette = QStackedWidget()
        self._palette.addWidget(self.chips)
        self._palette.addWidget(self.value_brush)
        self._palette.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.notice = NoticeBar(session)
        typing = action_button(actions["typePoints"], text="Type points")
        self._buttons = row(typing, action_button(actions["clear"], text="Clear"), spacing=GAP)
        self._typing = typing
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
        self._header.setContentsMargins(MARGIN, 2, MARGIN, 0)
        self._layout = column(self.toolbar, canvases, self.notice, spacing=0, margins=(2, 2))
        self._layout.setStretch(1, 1)
        self.setLayout(self._layout)
        session.follow_options(lambda _: self._show_tool())
        session.follow_setup(self._show_scene)

    def _show_tool(self) -> None:
        scene, tool = self._session.scene, self._session.options.tool
        self.tools.show_value(tool)
        self.tools.setHidden(self._is_on_table and tool is Tool.POINT)
        self.tools.rule_out(
            lambda each: NO_PAINT if each is Tool.PAINT and scene.is_curve else None
        )

    @property
    def _is_on_table(self) -> bool:
        return self._session.scene.is_named and not self._session.document.is_in_lesson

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
        # The canvas keeps its height when a task has no palette.
        self._header.setRowMinimumHeight(0, self._palette.sizeHint().height())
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
        self._palette.setHidden(scene.is_curve or (scene.is_surface and self._is_on_table))
        self._typing.setHidden(self._is_on_table or self._session.document.is_in_lesson)
        self._show_tool()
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
