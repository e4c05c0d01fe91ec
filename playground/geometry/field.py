"""A two-input model's logits on a grid over the view."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

import numpy as np
from contourpy import ContourGenerator, FillType, LineType, SerialContourGenerator, ZInterp

from playground.geometry.viewport import Viewport
from playground.model.arrays import Floats, Ints
from playground.model.features import powers
from playground.model.linear import LinearModel
from playground.model.scaling import Scaling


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


def logit_field(model: LinearModel, viewport: Viewport, cell: float) -> Field:
    """A polynomial on a grid is two small matrix products: Vy @ C @ Vxᵀ."""
    columns, rows, powers_x, powers_y = _grid_powers(viewport, cell, model.scaling, model.degree)
    coefficients = np.zeros((len(model.weights), model.degree + 1, model.degree + 1))
    coefficients[:, *_places_of_terms(model.degree)] = model.weights
    return Field(columns, rows, powers_y @ coefficients @ powers_x)


@lru_cache(maxsize=32)
def _grid_powers(
    viewport: Viewport, cell: float, scaling: Scaling, degree: int
) -> tuple[Floats, Floats, Floats, Floats]:
    columns, rows = viewport.grid(cell)
    (centre_x, centre_y), (half_x, half_y) = scaling.centre, scaling.half_width
    across, down = viewport.units_per_pixel
    powers_x = np.vander((viewport.left + columns * across - centre_x) / half_x, degree + 1, True)
    powers_y = np.vander((viewport.top + rows * down - centre_y) / half_y, degree + 1, True)
    return columns, rows, powers_x.T.copy(), powers_y


@cache
def _places_of_terms(degree: int) -> tuple[Ints, Ints]:
    """In C: each term's power of y, and its power of x."""
    power_x, power_y = np.array(powers(2, degree)).T
    return power_y, power_x


def with_a_logit_per_class(model: LinearModel) -> LinearModel:
    """A binary model as the two-class softmax that it equals: logits −z/2 and z/2."""
    if len(model.weights) > 1:
        return model
    return LinearModel(np.vstack([-model.weights, model.weights]) / 2, model.degree, model.scaling)


def decision_model(model: LinearModel, cut: float) -> LinearModel:
    """The model as the canvas divides the plane by it: on two inputs, and deciding at z = 0."""
    weights, scaling = model.weights.copy(), model.scaling
    weights[:, 0] -= cut
    if scaling.inputs == 1:
        flat_along_y = np.array(powers(2, model.degree))[:, 1] == 0
        lifted = np.zeros((len(weights), len(flat_along_y)))
        lifted[:, flat_along_y] = weights
        weights, scaling = lifted, Scaling((*scaling.centre, 0.0), (*scaling.half_width, 1.0))
    return LinearModel(weights, model.degree, scaling)


def one_output(model: LinearModel, row: int) -> LinearModel:
    return LinearModel(model.weights[row : row + 1], model.degree, model.scaling)
