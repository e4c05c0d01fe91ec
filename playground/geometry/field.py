"""A model's logits on a grid over the view."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from contourpy import ContourGenerator, FillType, LineType, SerialContourGenerator, ZInterp

from playground.geometry.section import Axes, Section
from playground.geometry.viewport import Viewport
from playground.model.arrays import Floats
from playground.model.basis import Basis


@dataclass(frozen=True, eq=False)
class Field:
    columns: Floats  # in pixels
    rows: Floats
    logits: Floats  # outputs × rows × columns

    def contours(self, values: Floats) -> ContourGenerator:
        """A contour tracer for one value at each node."""
        finite = np.isfinite(values)
        # Not by way of contour_generator, whose masked arrays take ten times as long as tracing.
        return SerialContourGenerator(
            *self._nodes,
            values,
            None if finite.all() else ~finite,  # type: ignore[arg-type]
            corner_mask=True,
            line_type=LineType.Separate,
            fill_type=FillType.OuterOffset,
            quad_as_tri=False,
            z_interp=ZInterp.Linear,
        )

    @cached_property
    def _nodes(self) -> tuple[Floats, Floats]:
        """Each node's x, and each node's y."""
        x, y = np.empty((2, len(self.rows), len(self.columns)))
        x[:], y[:] = self.columns, self.rows[:, None]
        return x, y

    def lines_at(self, values: Floats, levels: Iterable[float]) -> list[list[Floats]]:
        """For each level, the lines along which the values equal it."""
        tracer = self.contours(values)
        return [[np.asarray(line) for line in tracer.lines(level)] for level in levels]

    def rings_above(self, values: Floats, levels: Iterable[float]) -> list[list[Floats]]:
        """For each level, the outlines of where the values exceed it, holes included."""
        tracer = self.contours(values)
        return [
            [
                ring
                for polygon, starts in zip(*tracer.filled(level, np.inf)[:2], strict=True)
                for ring in np.split(np.asarray(polygon), np.asarray(starts)[1:-1])
            ]
            for level in levels
        ]


def logit_field(section: Section, viewport: Viewport, cell: float) -> Field:
    columns, rows, logits_of = _grid(viewport, cell, section.basis, section.axes, section.held)
    logits, shape = logits_of(section.weights), (len(section.weights), len(rows), len(columns))
    return Field(columns, rows, logits if logits.shape == shape else logits + np.zeros(shape))


def prediction_field(section: Section, viewport: Viewport, cell: float) -> Field:
    """A field with the predictions in the logits' place."""
    field = logit_field(section, viewport, cell)
    return Field(field.columns, field.rows, section.link.predict(field.logits))


def undefined_rings(section: Section, viewport: Viewport, cell: float) -> list[Floats]:
    """The outlines of where a transform has no value."""
    if not section.basis.coding.transforms:
        return []
    field = logit_field(section.with_weights(np.zeros((1, section.basis.size))), viewport, cell)
    is_undefined = np.isnan(field.logits[0])
    return field.rings_above(1.0 * is_undefined, [0.5])[0] if is_undefined.any() else []


@lru_cache(maxsize=32)
def _grid(
    viewport: Viewport, cell: float, basis: Basis, axes: Axes, held: tuple[float, ...]
) -> tuple[Floats, Floats, Callable[[Floats], Floats]]:
    (columns, rows), (across, down) = viewport.grid(cell), viewport.units_per_pixel
    along = (viewport.left + columns[None] * across, viewport.top + rows[:, None] * down)
    x = [along[axes.index(n)] if n in axes else np.array([[held[n]]]) for n in range(len(held))]
    return columns, rows, basis.on_grid(x)
