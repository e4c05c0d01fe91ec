"""What the 3-D views share: a box with axes, and a surface, lines and points within it."""

from abc import ABC, abstractmethod
from dataclasses import replace
from functools import cached_property

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from playground.geometry.boundaries import trace_boundaries
from playground.geometry.camera import USUAL_TURN, Camera, floor_grid, subdivided, unboxed
from playground.geometry.mesh import Mesh
from playground.geometry.section import Section
from playground.geometry.viewport import Viewport
from playground.model.arrays import Floats, Ints, Mask
from playground.scene.scene import View
from playground.scene.span import extent
from playground.scene.view_options import HIGHEST_TILT, LOWEST_TILT
from playground.ui.artists.kinds import artist_for
from playground.ui.artists.picture import Picture
from playground.ui.artists.points import draw_markers, marker_radius
from playground.ui.plotting.box import SQUARE, draw_axis_labels, draw_box
from playground.ui.plotting.key import Entry
from playground.ui.plotting.painting import draw_segments, pen, point, polygon, vertices_of
from playground.ui.style.text import shorten
from playground.ui.style.theme import THEME, translucent

MOVING_CELLS, RESTING_CELLS = 14, 48
MOST_POINTS, WIRES = 2000, 7
BEHIND_OPACITY = 0.35
LABEL_ROOM = (96, 36)  # pixels round the box, across and down


class Solid(ABC):
    """Places in the box are rows of x, y and height, each from −1 to 1."""

    camera: Camera
    extra_tilt, underside_alpha = 0.0, 255

    def __init__(self, picture: Picture, floor: View) -> None:
        self.picture, self.scene, self.progress = picture, picture.scene, picture.progress
        self._floor = floor

    @property
    @abstractmethod
    def key(self) -> list[Entry]: ...

    @property
    @abstractmethod
    def height_axis(self) -> tuple[str, tuple[float, float]]:
        """The upright axis's title and range."""

    @abstractmethod
    def draw_contents(self, painter: QPainter) -> None: ...

    @property
    def floor_axes(self) -> list[tuple[str, tuple[float, float]]]:
        titles = artist_for(self.scene).axis_titles(self.scene)
        return list(zip(titles, (self._floor.x, self._floor.y), strict=True))

    @property
    def opening_turn(self) -> float:
        return USUAL_TURN

    @property
    def turn(self) -> float:
        chosen = self.picture.options.turn
        return self.opening_turn if chosen is None else chosen

    @property
    def tilt(self) -> float:
        return min(max(self.picture.options.tilt + self.extra_tilt, LOWEST_TILT), HIGHEST_TILT)

    def draw(self, painter: QPainter, area: QRectF) -> None:
        middle = area.center()
        room = (area.width() - LABEL_ROOM[0], area.height() - LABEL_ROOM[1])
        self.camera = Camera(self.turn, self.tilt, (middle.x() + 14, middle.y() - 10), room)
        titles = (shorten(title, 40) for title, _ in (*self.floor_axes, self.height_axis))
        axes = tuple(zip(titles, map(tuple, self.ranges.tolist()), strict=True))
        draw_box(painter, self.camera, self.picture.at_rest)
        self.draw_contents(painter)
        draw_axis_labels(painter, self.camera, area, axes)

    @cached_property
    def ranges(self) -> Floats:
        """Never empty or endless, though rounding may make an exploding run's so."""
        spans = np.nan_to_num([span for _, span in (*self.floor_axes, self.height_axis)])
        return np.array([extent(span) for span in spans.clip(-1e150, 1e150)])

    @cached_property
    def nodes(self) -> Floats:
        """The grid over the floor, in its axes' units: a row each."""
        grid = floor_grid(RESTING_CELLS if self.picture.at_rest else MOVING_CELLS).reshape(-1, 2)
        return self.on_floor(grid)

    def boundaries(self, deciding: Section) -> list[Floats]:
        """The boundaries as they lie on the floor, in the floor's units."""
        floor = Viewport(*self._floor.x, *self._floor.y, 400, 400)
        traced = trace_boundaries(deciding, floor, self.picture.contour_cell)
        return [floor.to_data(subdivided(boundary.pixels, 30)) for boundary in traced]

    def on_floor(self, boxed: Floats) -> Floats:
        """Convert these to the floor's units."""
        return unboxed(boxed, [span for _, span in self.floor_axes])

    def boxed(self, places: Floats, heights: Floats) -> Floats:
        """Convert from the axes' units to those of the box."""
        centred = np.column_stack([places, heights]) - self.ranges.mean(axis=1)
        return np.clip(np.nan_to_num(2 * centred / np.ptp(self.ranges, axis=1)), -1e3, 1e3)

    def draw_surface(
        self, painter: QPainter, heights: Floats, colours: Floats, leads: Floats | None = None
    ) -> Floats:
        """From a row of heights at the nodes for each sheet, and an RGB row for each node. A sheet
        is cut off where it leaves the box, or where its lead is negative. Returns the grid of the
        boxed heights on top."""
        sheets = np.array([self.boxed(self.nodes, each) for each in heights])
        margins = np.minimum(1.001 - np.abs(sheets[..., 2]), np.inf if leads is None else leads)
        mesh = Mesh.of(sheets, margins, colours).sorted_for(self.camera)
        outline, colour, edge = polygon(SQUARE), QColor(), pen(THEME.ink, 0.8)
        vertices, at_rest = vertices_of(outline), self.picture.at_rest
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, at_rest)
        painter.setPen(Qt.PenStyle.NoPen)
        alphas = np.where(mesh.shows_underside(self.camera), self.underside_alpha, 255).tolist()
        faces = zip(mesh.outlines(self.camera), mesh.lit_colours(), alphas, strict=True)
        for corners, code, alpha in faces:
            colour.setRgba(alpha << 24 | code)
            painter.setBrush(colour)
            if at_rest:  # smoothed edges would otherwise leave seams
                edge.setColor(colour)
                painter.setPen(edge if alpha == 255 else Qt.PenStyle.NoPen)
            if is_quad := len(corners) == len(SQUARE):
                vertices[:] = corners
            painter.drawConvexPolygon(outline if is_quad else polygon(corners))
        painter.restore()
        return sheets[..., 2].max(axis=0).reshape(round(len(self.nodes) ** 0.5), -1)

    def draw_line(
        self, painter: QPainter, line: Floats, line_pen: QPen, heights: Floats | None = None
    ) -> None:
        """The part of it that is in the box, and faintly where a surface hides it."""
        is_inside = np.abs(line).max(axis=1) <= 1.001
        hidden = (
            np.zeros(len(line), bool) if heights is None else self.camera.hidden_by(heights, line)
        )
        pixels = self.camera.pixels(line)
        segments, kept = np.hstack([pixels[:-1], pixels[1:]]), is_inside[:-1] & is_inside[1:]
        for is_behind in (True, False):
            painter.setOpacity(BEHIND_OPACITY if is_behind else 1)
            draw_segments(painter, segments[kept & (hidden[1:] == is_behind)], line_pen)

    def draw_wires(self, painter: QPainter, sheet: Floats) -> None:
        """Lines across a grid of boxed places. On a plane they are straight, so a bend shows."""
        chosen = np.linspace(0, len(sheet) - 1, WIRES).round().astype(int)
        wires = np.vstack([sheet[chosen], sheet.swapaxes(0, 1)[chosen]])
        ends = np.stack([wires[:, :-1], wires[:, 1:]], axis=2).reshape(-1, 2, 3)
        ends = ends[(np.abs(ends[..., 2]) <= 1).all(axis=1)]
        wire_pen = pen(translucent(THEME.ink, 0.3))
        draw_segments(painter, self.camera.pixels(ends).reshape(-1, 4), wire_pen)

    def draw_drop_lines(
        self, painter: QPainter, tops: Floats, heights: Floats, colour: str
    ) -> None:
        """From each place straight to a height, where it ends in a shadow."""
        feet = self.camera.pixels(np.column_stack([tops[:, :2], heights]))
        draw_segments(painter, np.hstack([self.camera.pixels(tops), feet]), pen(colour, 1.6))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(translucent(colour, 0.55))
        for foot in feet:
            painter.drawEllipse(point(foot), 5.5, 2.4)

    @cached_property
    def rows(self) -> Ints:
        """Of the points that stand on the floor and take part, thinned evenly if many."""
        scene, (low, high) = self.scene, np.array([self._floor.x, self._floor.y]).T
        is_shown = ((scene.places >= low) & (scene.places <= high)).all(axis=1)
        rows = np.flatnonzero(is_shown & (scene.points.classes < (scene.usable_classes or np.inf)))
        return rows[np.linspace(0, len(rows) - 1, min(len(rows), MOST_POINTS), dtype=int)]

    def draw_points(self, painter: QPainter, places: Floats, chosen: Mask) -> None:
        """`places` has a boxed row for each of `rows`."""
        size = float(2 * max(self.camera.centre))
        on = replace(self.picture, view=Viewport(0, size, size, 0, size, size))
        pixels, radius = self.camera.pixels(places[chosen]), marker_radius(self.picture)
        draw_markers(painter, self.scene, self.rows[chosen], pixels, radius, on)
