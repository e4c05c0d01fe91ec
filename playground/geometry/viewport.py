"""The map between the user's units and a plot's pixels."""

from dataclasses import dataclass
from functools import cached_property
from math import ceil, isclose

import numpy as np
from numpy.typing import ArrayLike

from playground.model.arrays import Floats, Mask

FAR_PIXELS = 20_000


@dataclass(frozen=True)
class Viewport:
    """Pixel (0, 0) is the top left corner, and pixel y grows downward."""

    left: float
    right: float
    bottom: float
    top: float
    width: float
    height: float

    @cached_property
    def units_per_pixel(self) -> Floats:
        """The size of a pixel along x and along y. The second is negative."""
        across = (self.right - self.left) / self.width
        return np.array([across, (self.bottom - self.top) / self.height])

    @cached_property
    def has_equal_axes(self) -> bool:
        across, down = self.units_per_pixel
        return isclose(across, -down, rel_tol=2e-3)

    def to_pixels(self, positions: ArrayLike) -> Floats:
        return (np.asarray(positions) - (self.left, self.top)) / self.units_per_pixel

    def to_paintable_pixels(self, positions: ArrayLike) -> Floats:
        """For places that a diverging model may put anywhere: Qt needs finite, modest numbers."""
        return np.clip(np.nan_to_num(self.to_pixels(positions)), -FAR_PIXELS, FAR_PIXELS)

    def to_data(self, pixels: ArrayLike) -> Floats:
        return np.asarray(pixels) * self.units_per_pixel + (self.left, self.top)

    def contains(self, pixels: Floats, margin: float = 0.0) -> Mask:
        """Which pixels are inside, or outside by at most the margin."""
        x, y = pixels[..., 0], pixels[..., 1]
        is_across = (x >= -margin) & (x <= self.width + margin)
        return is_across & (y >= -margin) & (y <= self.height + margin)

    @property
    def corners(self) -> Floats:
        """The four corners in the user's units, going round."""
        xs, ys = (self.left, self.right), (self.bottom, self.top)
        return np.array([(xs[0], ys[0]), (xs[1], ys[0]), (xs[1], ys[1]), (xs[0], ys[1])])

    def clip_segments(self, line: Floats) -> Floats:
        """A row x₁, y₁, x₂, y₂ for the part of each of a line's segments that is about in view."""
        start, change = line[:-1], np.diff(line, axis=0)
        change = np.where(change == 0, 1e-12, change)
        edges = np.array([(-10, -10), (self.width + 10, self.height + 10)])[:, None]
        shares = (edges - start) / change
        enters = np.maximum(shares.min(axis=0).max(axis=1), 0)[:, None]
        leaves = np.minimum(shares.max(axis=0).min(axis=1), 1)[:, None]
        ends = np.hstack([start + enters * change, start + leaves * change])
        return ends[(enters < leaves)[:, 0]]

    def grid(self, cell: float) -> tuple[Floats, Floats]:
        """Pixel columns and rows from edge to edge, at most `cell` apart."""
        across, down = (max(ceil(side / cell), 1) + 1 for side in (self.width, self.height))
        return np.linspace(0, self.width, across), np.linspace(0, self.height, down)
