"""Repeated points, as a marker that grows with their number, or a disc divided by their mix."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from playground.geometry.stacks import Stack
from playground.scene.scene import Scene
from playground.scene.slices import are_off_slice, slicing_inputs
from playground.ui.artists.kinds import artist_for, shown_places
from playground.ui.artists.picture import Picture
from playground.ui.plotting.markers import stamp
from playground.ui.plotting.painting import Labels, pen
from playground.ui.style.theme import SMALL_TEXT, THEME, text_font

FULL_TURN = 360 * 16  # in Qt's units
MOST_COUNTED = 40
OFF_SLICE_OPACITY = 0.45
LARGEST = 1.9  # in markers, so that a mistake's ring still goes round it


def draw_stacks(painter: QPainter, picture: Picture, stacks: list[Stack], radius: float) -> None:
    if not stacks:
        return
    scene, view = picture.scene, picture.view
    pixels = view.to_pixels(np.reshape([stack.place for stack in stacks], (-1, 2)))
    seen = [stacks[index] for index in np.flatnonzero(view.contains(pixels))]
    others = view.to_pixels(shown_places(scene) if 0 < len(seen) <= MOST_COUNTED else pixels)
    labels = Labels(picture.area, points=others[~np.isin(others, pixels).all(axis=1)])
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    on_slice, opacity = _places_on_slice(scene), painter.opacity()
    for stack, (x, y) in zip(seen, pixels[view.contains(pixels)].tolist(), strict=True):
        is_off = on_slice is not None and stack.place not in on_slice
        painter.setOpacity(opacity * (OFF_SLICE_OPACITY if is_off else 1))
        size = radius * min(1.1 + 0.25 * np.log2(stack.size), LARGEST)
        if len(stack.mix) > 1:
            _draw_mix(painter, scene, stack, QRectF(x - size, y - size, 2 * size, 2 * size))
        else:
            kind, ratio = stack.mix[0][0], picture.pixel_ratio
            marker = artist_for(scene).marker(scene, kind, round(size, 1), ratio, False)
            stamp(painter, marker, np.array([[x, y]]), ratio)
        if len(seen) <= MOST_COUNTED:  # otherwise, zooming in brings the numbers
            beside, way = np.array([x + size, y]), np.array([1.0, 0.0])
            labels.add(f"×{stack.size:,}", text_font(SMALL_TEXT), QColor(THEME.ink), beside, way)
    painter.setOpacity(opacity)
    labels.draw(painter)


def _places_on_slice(scene: Scene) -> set[tuple[float, ...]] | None:
    """None if the picture is no slice."""
    if not slicing_inputs(scene):
        return None
    is_off = are_off_slice(scene, np.arange(len(scene.points)))
    return set(map(tuple, shown_places(scene)[~is_off].tolist()))


def _draw_mix(painter: QPainter, scene: Scene, stack: Stack, disc: QRectF) -> None:
    angle = FULL_TURN // 4
    painter.setPen(pen(THEME.card, 1.0))
    for kind, count in stack.mix:
        painter.setBrush(QColor(artist_for(scene).marker_colour(scene, kind)))
        span = round(FULL_TURN * count / stack.size)
        painter.drawPie(disc, angle, span)
        angle += span
