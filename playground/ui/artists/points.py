"""The layers of points, and of the rings that mark some of them."""

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QImage, QPainter, QPixmap

from playground.geometry.stacks import Stack, find_stacks
from playground.model.arrays import Floats, Ints
from playground.scene.points import Points
from playground.scene.scene import Scene
from playground.scene.slices import are_off_slice, slicing_inputs
from playground.ui.artists.artist import Artist
from playground.ui.artists.kinds import artist_for, shown_places
from playground.ui.artists.picture import Picture
from playground.ui.artists.stacks import OFF_SLICE_OPACITY, draw_stacks
from playground.ui.plotting import markers
from playground.ui.plotting.painting import is_vector
from playground.ui.plotting.plot import Plot
from playground.ui.plotting.sheet import Same, Sheet
from playground.ui.style.theme import THEME

MOST_VECTOR_POINTS = 10_000  # more would make an SVG or PDF too heavy to open
MOST_CHECKED_WHILE_MOVING = 5000  # for mistakes; more rings would cost frames
MOST_STACKED_WHILE_MOVING = 2000


def marker_radius(picture: Picture) -> float:
    points = len(picture.scene.points)
    if points <= 400:
        is_crowded = picture.view.width * picture.view.height < 2500 * points
        return 4.0 if is_crowded else 5.0
    return 4.0 if points <= 2000 else 2.8 if points <= 20_000 else 1.8


class PointSheet:
    """Keeps the points as one picture. New points are added to it, and a dragged one is drawn
    apart, so neither costs more among a hundred thousand than among ten."""

    def __init__(self) -> None:
        self._sheet = Sheet()
        self._style: object = None
        self._fresh_starts = 0
        self._drawn = Scene().points
        self._held: int | None = None
        self._stacks: list[Stack] = []
        self._stacks_of: tuple[object, ...] = (None, None)

    def draw(self, painter: QPainter, picture: Picture, held: int | None) -> None:
        scene, points = picture.scene, picture.scene.points
        artist, radius = artist_for(scene), marker_radius(picture)
        layout = (artist, scene.axes)
        is_known = self._stacks_of[0] is points and self._stacks_of[1] == layout
        if not is_known and (picture.at_rest or len(points) <= MOST_STACKED_WHILE_MOVING):
            self._stacks = find_stacks(shown_places(scene), artist.marker_kinds(scene))
            self._stacks_of = (points, layout)
        elif self._stacks_of[1] != layout:
            self._stacks = []
        is_exported = is_vector(painter) or isinstance(painter.device(), QImage)
        are_few = not (picture.is_dense or self._stacks)  # they are drawn sooner than a sheet is
        if is_exported or are_few:
            self._style, self._drawn, self._held = None, points, held
            if is_vector(painter) and len(points) > MOST_VECTOR_POINTS:
                painter.drawPixmap(QPointF(), self._as_pixels(picture))
            else:
                self._draw_all(painter, picture)
            return
        sizes = (picture.view, picture.pixel_ratio, radius, held, self._stacks)
        style = (
            layout,
            artist.fixed_heights(scene),
            scene.settings.holdout,
            scene.value_range,
            [scene.held[index] for index in slicing_inputs(scene)],
            sizes,
        )
        if style != self._style or not self._only_gained(points, held):
            self._style, self._fresh_starts = style, self._fresh_starts + 1
        elif len(points) > len(self._drawn):
            new_rows = np.arange(len(self._drawn), len(points))
            self._sheet.add(lambda own: _stamp_points(own, picture, new_rows[new_rows != held]))
        self._drawn, self._held = points, held
        self._sheet.draw(painter, lambda own: self._draw_all(own, picture), self._fresh_starts)

    def _draw_all(self, painter: QPainter, picture: Picture) -> None:
        rows = np.arange(len(picture.scene.points))
        _stamp_points(painter, picture, rows[rows != self._held])
        draw_stacks(painter, picture, self._stacks, marker_radius(picture))

    def _as_pixels(self, picture: Picture) -> QPixmap:
        pixels = QPixmap(picture.area.size().toSize() * picture.pixel_ratio)
        pixels.setDevicePixelRatio(picture.pixel_ratio)
        pixels.fill(Qt.GlobalColor.transparent)
        with QPainter(pixels) as painter:
            self._draw_all(painter, picture)
        return pixels

    def draw_loose(self, painter: QPainter, picture: Picture, held: int | None) -> None:
        """Those that have come since the last `draw`, and the one that is being dragged."""
        count = len(picture.scene.points)
        if len(self._drawn) < count:
            _stamp_points(painter, picture, np.arange(len(self._drawn), count))
        if held is not None and held < count:
            _stamp_points(painter, picture, np.array([held]), magnify=1.3)

    def key_for(self, points: Points, held: int | None) -> object:
        """For a sheet that has this one in it. It stays while the only changes are loose points."""
        lacks_only_loose = held == self._held and self._only_gained(points, held)
        return Same(self._drawn if lacks_only_loose else points), held

    def _only_gained(self, points: Points, held: int | None) -> bool:
        drawn = self._drawn
        if points is drawn or (held is not None and len(points) == len(drawn)):
            return True
        return len(points) >= len(drawn) and points.select(slice(len(drawn))) == drawn


def draw_rings(painter: QPainter, artist: Artist) -> None:
    """Round the mistakes and the support vectors."""
    picture, progress = artist.picture, artist.picture.progress
    if progress is None:
        return
    places = shown_places(progress.scene)  # after an erase, the frame's rows are not the scene's
    if size := artist.mistake_ring:
        stride = 1 if picture.at_rest else len(places) // MOST_CHECKED_WHILE_MOVING + 1
        for score in progress.scores:
            rows = score.split.rows[::stride].compress(score.wrong[::stride])
            draw_rings_at(painter, picture, places.take(rows, axis=0), THEME.danger, size)
    if len(rows := artist.support_vectors):
        stride = 1 if picture.at_rest else len(rows) // MOST_CHECKED_WHILE_MOVING + 1
        draw_rings_at(painter, picture, places[rows[::stride]], THEME.good, 2.7)


def draw_next_batch(painter: QPainter, picture: Picture) -> None:
    progress = picture.progress
    update = progress.unveiled.next_update if progress and not progress.has_arrived else None
    if progress and update and update.batch is not None:
        batch = progress.problem.training.rows[update.batch]
        draw_rings_at(painter, picture, shown_places(progress.scene)[batch], THEME.accent, 3.0)


def draw_rings_at(
    painter: QPainter, picture: Picture, places: Floats, colour: str, size: float
) -> None:
    radius, pixels = size * marker_radius(picture), picture.view.to_pixels(places)
    ring = markers.ring_sprite(colour, radius, picture.pixel_ratio)
    pixels = pixels[picture.view.contains(pixels, radius)]
    stride = len(pixels) // MOST_VECTOR_POINTS + 1 if is_vector(painter) else 1
    markers.stamp(painter, ring, pixels[::stride], picture.pixel_ratio)


def draw_markers(
    painter: QPainter, scene: Scene, rows: Ints, places: Floats, radius: float, on: Plot | Picture
) -> None:
    """Some of a scene's points, each looking as the task calls for, at any places."""
    pixels, kind, pixel_ratio = on.view.to_pixels(places), artist_for(scene), on.pixel_ratio
    visible = on.view.contains(pixels, margin=2 * radius)
    styles = 2 * kind.marker_kinds(scene)[rows] + scene.held_out[rows]
    # Held-out points go underneath, and are small when they would swamp the others.
    sizes = (1.2 * radius, 0.62 * radius) if scene.settings.holdout > 0.5 else (radius, radius)
    in_use = np.flatnonzero(np.bincount(styles[visible])).tolist()
    for style in sorted(in_use, key=lambda style: -(style % 2)):
        is_hollow = bool(style % 2)
        picture = kind.marker(scene, style // 2, sizes[style % 2], pixel_ratio, hollow=is_hollow)
        markers.stamp(painter, picture, pixels[visible & (styles == style)], pixel_ratio)


def _stamp_points(painter: QPainter, picture: Picture, rows: Ints, magnify: float = 1.0) -> None:
    scene = picture.scene
    radius, places = magnify * marker_radius(picture), shown_places(scene)[rows]
    is_off, opacity = are_off_slice(scene, rows), painter.opacity()
    if is_off.any():
        painter.setOpacity(OFF_SLICE_OPACITY * opacity)
        draw_markers(painter, scene, rows[is_off], places[is_off], radius, picture)
        painter.setOpacity(opacity)
        rows, places = rows[~is_off], places[~is_off]
    draw_markers(painter, scene, rows, places, radius, picture)
