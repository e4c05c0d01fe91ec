"""A surface as small flat faces, to be painted from far to near."""

from dataclasses import dataclass

import numpy as np

from playground.geometry.camera import HEIGHT, Camera
from playground.model.arrays import Floats, Mask

LIGHT = np.array([-0.35, -0.45, 0.82])
AMBIENT = 0.74


@dataclass(frozen=True, eq=False)
class Mesh:
    corners: Floats  # faces × 4, going round × (x, y, height)
    margins: Floats  # faces × 4: a face is cut off where this is negative
    colours: Floats  # an RGB row each

    @classmethod
    def of(cls, sheets: Floats, margins: Floats, colours: Floats) -> "Mesh":
        """Make a mesh from sheets × nodes of a square grid, which share their colours."""
        at_corners = _at_corners(margins[..., None])[..., 0]
        kept = np.flatnonzero(at_corners.max(axis=1) > 0)
        tints = _at_corners(colours[None]).mean(axis=1)
        return cls(_at_corners(sheets)[kept], at_corners[kept], tints[kept % len(tints)])

    def sorted_for(self, camera: Camera) -> "Mesh":
        shares = np.maximum(self.margins, 0)  # of two sheets in one cell, each has its own side
        order = (
            (camera.nearness(self.corners) * shares).sum(axis=1) / shares.sum(axis=1)
        ).argsort()
        return Mesh(self.corners[order], self.margins[order], self.colours[order])

    def lit_colours(self) -> list[int]:
        """Each face's colour in the light, as 0xRRGGBB."""
        diagonals = (self.corners[:, 2:] - self.corners[:, :2]) * (1, 1, HEIGHT)
        normals = np.cross(diagonals[:, 0], diagonals[:, 1])
        areas = np.linalg.norm(normals, axis=1).clip(1e-300)  # rounding may leave a face none
        light = AMBIENT + (1 - AMBIENT) * np.abs(normals @ LIGHT) / areas
        return ((self.colours * light[:, None]).astype(int) @ (1 << 16, 1 << 8, 1)).tolist()

    def shows_underside(self, camera: Camera) -> Mask:
        pixels = camera.pixels(self.corners)
        (a, b), (c, d) = np.moveaxis(pixels[:, 2:] - pixels[:, :2], 0, -1)
        return a * d > b * c

    def outlines(self, camera: Camera) -> list[Floats]:
        """The faces' outlines, in pixels."""
        pixels = camera.pixels(self.corners)
        outlines, cut = list(pixels), np.flatnonzero(self.margins.min(axis=1) < 0)
        here, margin = pixels[cut], self.margins[cut]
        ahead, margin_ahead = np.roll(here, -1, axis=1), np.roll(margin, -1, axis=1)
        crosses = (margin < 0) != (margin_ahead < 0)
        share = margin / np.where(crosses, margin - margin_ahead, 1)
        # Each corner, and then where the side after it is cut.
        vertices = np.stack([here, here + share[..., None] * (ahead - here)], axis=2)
        is_kept = np.stack([margin >= 0, crosses], axis=2)
        for face, own, kept in zip(cut.tolist(), vertices, is_kept, strict=True):
            outlines[face] = own[kept]
        return outlines


def _at_corners(values: Floats) -> Floats:
    """Rearrange values from sheets × nodes × what each has, to faces × 4 × the same."""
    side = round(values.shape[1] ** 0.5)
    grid = values.reshape(len(values), side, side, -1)
    corners = (grid[:, :-1, :-1], grid[:, :-1, 1:], grid[:, 1:, 1:], grid[:, 1:, :-1])
    return np.stack(corners, axis=3).reshape(-1, 4, values.shape[-1])
