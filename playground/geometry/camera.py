"""Looking at a box from above and aside, without perspective. Each side runs from −1 to 1."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playground.model.arrays import Floats, Mask

HEIGHT = 0.62  # of the box, as a share of its width
SIGHT_SAMPLES = np.linspace(0.12, 2.6, 14)  # distances along a line of sight
WIDEST, TALLEST = 2.3, 1.5  # by how much the box may be stretched, to fill the canvas
USUAL_TURN = -35.0
CLEARANCE = 0.04  # what lies on a surface is not behind it


@dataclass(frozen=True)
class Camera:
    turn: float  # in degrees
    tilt: float
    centre: tuple[float, float]  # in pixels
    room: tuple[float, float]

    @cached_property
    def _axes(self) -> Floats:
        """Rightward, downward, and toward the viewer."""
        angles = np.radians([self.turn, self.tilt])
        (sin, rise), (cos, level) = np.sin(angles), np.cos(angles)
        right, down = (cos, sin, 0), (sin * rise, -cos * rise, -level * HEIGHT)
        return np.array([right, down, (sin * level, -cos * level, rise / HEIGHT)])

    @cached_property
    def _scale(self) -> Floats:
        """Across and down. They are the same at every turn, so that the box does not pulse."""
        down = self._axes[1]
        needed = 2 * np.array([np.sqrt(2), np.sqrt(2) * np.hypot(*down[:2]) - down[2]])
        across, down = np.maximum(self.room / needed, 1)
        return np.array([min(across, WIDEST * down), min(down, TALLEST * across)])

    def pixels(self, places: Floats) -> Floats:
        return places @ (self._scale * self._axes[:2].T) + self.centre

    def nearness(self, places: Floats) -> Floats:
        """How near each place is along the floor, which is the order in which a surface over it
        hides itself."""
        return places[..., :2] @ self._axes[2, :2]

    def hidden_by(self, heights: Floats, places: Floats) -> Mask:
        """Whether the line of sight to each place crosses a surface, given on a grid of rows (y)
        and columns (x)."""
        rays = places[:, None] + SIGHT_SAMPLES[:, None] * self._axes[2]
        is_in_box = np.abs(rays).max(axis=-1) <= 1
        is_under = is_in_box & (rays[..., 2] < height_at(heights, rays) - CLEARANCE)
        return is_under.any(axis=1) | (places[:, 2] < height_at(heights, places) - 3 * CLEARANCE)


def turn_facing(rise: Floats) -> float:
    """The turn from which ground that rises this way along x and y faces the viewer."""
    turns = USUAL_TURN + 90 * np.arange(4)
    away = np.column_stack([-np.sin(np.radians(turns)), np.cos(np.radians(turns))]) @ rise
    return float(turns[away.argmax()]) if away[0] < 0.5 * away.max() else USUAL_TURN


def turn_downhill(route: Floats, tilt: float) -> float:
    """The turn from which a route through the box sets off across the view, and comes to its end
    toward the viewer. So it is never seen to climb, and a valley shows both its walls."""

    def merit(turn: float) -> float:
        camera = Camera(turn, tilt, (0, 0), (100, 100))
        across, down = np.diff(camera.pixels(route), axis=0).T
        return float(abs(across[0]) + 2 * down[-1] + 12 * np.minimum(down, 0).sum())

    # From a turn along an axis, the box would look flat.
    return float(max((turn for turn in range(0, 360, 5) if 15 <= turn % 90 <= 75), key=merit))


def height_at(heights: Floats, places: Floats) -> Floats:
    """Interpolated between the grid's nodes."""
    cells = len(heights) - 1
    along = np.clip((places[..., :2] + 1) * cells / 2, 0, cells - 1e-9)
    corner = along.astype(int)
    (column, row), (x, y) = np.moveaxis(corner, -1, 0), np.moveaxis(along - corner, -1, 0)
    near, far = ((1 - x) * heights[r, column] + x * heights[r, column + 1] for r in (row, row + 1))
    return (1 - y) * near + y * far


def floor_grid(cells: int) -> Floats:
    """The nodes of a square grid on the floor, as rows × columns × (x, y)."""
    side = np.linspace(-1, 1, cells + 1)
    return np.stack(np.meshgrid(side, side), axis=-1)


def unboxed(places: Floats, spans: Sequence[tuple[float, float]]) -> Floats:
    """Convert places from the box's units to those of axes with these ranges."""
    return np.mean(spans, axis=1) + places * np.ptp(spans, axis=1) / 2


def subdivided(line: Floats, least: int) -> Floats:
    """The line with enough vertices to rise and fall with a surface, and with all of its own."""
    pieces = -(-least // len(line))
    along = np.arange((len(line) - 1) * pieces + 1) / pieces
    return np.column_stack([np.interp(along, np.arange(len(line)), each) for each in line.T])
