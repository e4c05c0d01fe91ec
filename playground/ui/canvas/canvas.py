"""The canvas: one model's picture, with the mouse and keys routed to gestures."""

from typing import cast

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import (
    QAccessible,
    QFocusEvent,
    QInputDevice,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPointerEvent,
    QResizeEvent,
    QTouchEvent,
)
from PySide6.QtWidgets import QApplication, QWidget

from playground.evaluation.refits import Refit, Refitting
from playground.model.arrays import Floats
from playground.scene.scene import Scene
from playground.scene.view_options import ViewOptions
from playground.ui.artists.artist import Artist
from playground.ui.artists.kinds import shown_places
from playground.ui.artists.marks import Mark
from playground.ui.artists.points import draw_rings_at
from playground.ui.canvas import overlay
from playground.ui.canvas.fingers import Fingers
from playground.ui.canvas.heading import Heading
from playground.ui.canvas.keys import KeyPointer
from playground.ui.canvas.pointer import Pointer
from playground.ui.canvas.scene_view import SceneView
from playground.ui.canvas.strays import Strays
from playground.ui.plotting.cross import ARROWS, draw_crosshair
from playground.ui.state.session import Session
from playground.ui.state.study import Study
from playground.ui.style.icons import set_icon
from playground.ui.style.keys import with_native_keys
from playground.ui.style.theme import THEME
from playground.ui.widgets.basic import button
from playground.ui.widgets.described import Described
from playground.ui.widgets.pop_up import follows_pop_up

HOW_TO_PLACE = "Press Enter to place points with the keyboard."
TOUCH_SCREEN = QInputDevice.DeviceType.TouchScreen


class Canvas(Described, SceneView):
    has_pointer, accessible_role = True, QAccessible.Role.Canvas

    def __init__(self, session: Session, index: int) -> None:
        """It shows the scene's model of this index."""
        self._unpin = button("", f"unpin{index + 1}", "Take this model away.", "bare")
        self._is_removable = True
        self._has_been_seen = False  # until then, its size is none that the user knows
        self._hint, self.strays = overlay.Invitation(), Strays()
        super().__init__(session.scene.models[index], session.options)
        self.session, self._index = session, index
        self.setObjectName(f"canvas{index + 1}" if index else "canvas")
        self.setAccessibleName(f"Canvas of model {index + 1}" if index else "Canvas")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.pointer = Pointer(self, session, index)
        self.keys, self._fingers = KeyPointer(self.pointer), Fingers(self.pointer)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_AcceptTouchEvents)
        self.invites_click = not (session.scene.column_names or index)
        self._shows_focus = False
        self._top_layer = self.add_picture_layer(self._draw_overlay)
        self._unpin.setParent(self)
        self._unpin.setAccessibleName(f"Remove model {index + 1}")
        self._unpin.hide()
        set_icon(self._unpin, "close", "muted")
        self._unpin.clicked.connect(lambda: session.unpin(index))
        cast(QApplication, QApplication.instance()).focusChanged.connect(self._check_focus)
        for changed in (session.view_state.hover_changed, self.pointer.acted):
            changed.connect(lambda: self._top_layer.update())
        session.view_state.let_go.connect(self.follow_points)
        self.pointer.pressed.connect(lambda: setattr(self, "invites_click", False))
        self.refitting: Study[Refit] = Study(session, self)
        self.refitting.changed.connect(lambda: self.show_refits(self.refitting.results))

    @property
    def held_point(self) -> int | None:
        return self.session.view_state.held_point

    @property
    def held_mark(self) -> Mark | None:
        return self.pointer.gesture.held_mark if self.pointer.gesture else None

    @property
    def pointed_pixel(self) -> Floats | None:
        """Also while the pointer is over another model of the comparison."""
        place = self.session.view_state.hovered_place
        is_elsewhere = self.pointer.pixel is None and self.heading and place is not None
        return (
            self.view.to_pixels(place) if is_elsewhere and place is not None else self.pointer.pixel
        )

    def describe(self) -> str:
        from playground.ui.speech.picture import describe_picture

        name = f"{self.heading.name}: {self.heading.state}. " if self.heading else ""
        height = f"A 3-D view, whose height is {self.solid.height_axis[0]}. " if self.solid else ""
        return f"{name}{height}{describe_picture(self.artist)} {HOW_TO_PLACE}"

    def slide(self, pixels: Floats) -> None:
        if not self.solid:
            self.pan(pixels)

    def magnify(self, factor: float, pixel: Floats) -> None:
        if not self.solid:
            super().magnify(factor, pixel)

    def viewportEvent(self, event: QEvent) -> bool:
        """Windows follows a touch with mouse events, even when the touch has been handled."""
        if not (isinstance(event, QPointerEvent) and event.deviceType() is TOUCH_SCREEN):
            return super().viewportEvent(event)
        if isinstance(event, QTouchEvent):
            self.keys.end()
            self._fingers.handle(event)
        elif not self._fingers.have_touched:
            return super().viewportEvent(event)
        event.accept()
        return True

    def show_scene(self, scene: Scene) -> None:
        if not self.pointer.is_acting:
            self.pointer.end_gesture()  # after an undo in mid-drag, the held point may be gone
        has_gained = len(scene.points) > len(self.shown_scene.points)
        if scene.is_other_data_than(self.shown_scene):
            self.invites_click = not len(scene.points)
        elif has_gained:
            self.invites_click = False
        # A click's point and its optimum are painted first, and the shading follows.
        is_click = self.pointer.is_acting and not self.session.document.continues_gesture
        self._is_in_haste = has_gained and is_click
        super().show_scene(scene)
        self._ask_for_refits()

    def show_options(self, options: ViewOptions) -> None:
        super().show_options(options)
        self._ask_for_refits()

    def _ask_for_refits(self) -> None:
        is_in_use = self._index < len(self.session.scene.models)
        self.refitting.ask(Refitting.of(self.shown_scene, self.options) if is_in_use else None)

    def show_heading(self, heading: Heading | None) -> None:
        super().show_heading(heading)
        self.offer_removal(self._is_removable)
        self.invites_click &= heading is None

    def offer_removal(self, is_offered: bool) -> None:
        self._is_removable = is_offered
        self._unpin.setVisible(is_offered and self.heading is not None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.keys.end()
        shifted = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        is_echo = event.type() is QEvent.Type.MouseButtonDblClick or follows_pop_up(event)
        pixel = self.pixel_at(event.position())
        if event.button() is Qt.MouseButton.LeftButton and self._has_stray_mark_at(pixel):
            self.fit_to_data()
        else:
            self.pointer.press(pixel, event.button(), bool(shifted), is_echo)

    def _has_stray_mark_at(self, pixel: Floats) -> bool:
        return not self.solid and self.strays.has_mark_at(pixel)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.keys.pixel is None:
            self.pointer.move_to(pixel := self.pixel_at(event.position()))
            if self._has_stray_mark_at(pixel) and not self.pointer.gesture:
                self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == self.pointer.button:
            self.pointer.release()

    def leaveEvent(self, event: QEvent) -> None:
        if self.keys.pixel is None:
            self.pointer.point_at(None)

    def event(self, event: QEvent) -> bool:
        """The keyboard's cross keeps the arrows, which turn pages while presenting."""
        is_shortcut = event.type() is QEvent.Type.ShortcutOverride
        if is_shortcut and self.keys.pixel is not None and cast(QKeyEvent, event).key() in ARROWS:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(self.keys.handle(event))

    def focusInEvent(self, event: QFocusEvent) -> None:
        reasons = Qt.FocusReason
        self._shows_focus = event.reason() in (reasons.TabFocusReason, reasons.BacktabFocusReason)
        self._top_layer.update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._shows_focus = False
        self._top_layer.update()
        self.keys.end()
        self.pointer.end_gesture()  # the release may go to another window

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        if event and self._has_been_seen:
            self.hold_points_in_view()
        super().resizeEvent(event)
        side = round(18 * self.magnification)
        self._unpin.setFixedSize(side, side)
        self._unpin.move(self.width() - side - 4, 2)

    def _check_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        """Qt gives Tab as the reason also when the focused control has just gone."""
        self._shows_focus &= old is not None and old.isVisible() and old.isEnabled()

    def _draw_overlay(self, painter: QPainter, artist: Artist) -> None:
        view_state, pixel, picture = self.session.view_state, self.pointed_pixel, artist.picture
        self._has_been_seen = True
        self.strays.draw(painter, picture)
        if (lit := view_state.hovered_point) is not None:
            places = shown_places(picture.scene)[lit : lit + 1]
            draw_rings_at(painter, picture, places, THEME.ink, 2.5)
        if self._shows_focus and self.keys.pixel is None:
            self._hint.draw(painter, picture, with_native_keys("Press Enter to place points"))
        elif self.invites_click and self.keys.pixel is None and not artist.knobs:
            self._hint.draw(painter, picture, "Click anywhere to add a point")
        if pixel is None:
            return
        overlay.draw_brush(painter, picture.options, pixel)
        if self.keys.pixel is not None or self.pointer.pixel is None:
            draw_crosshair(painter, pixel)
