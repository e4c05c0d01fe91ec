"""A two-input model's logits on a grid over the view."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from contourpy import ContourGenerator, FillType, LineType, contour_generator

from playground.geometry.viewport import Viewport
from playground.model.arrays import Floats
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
        return contour_generator(
            self.columns,
            self.rows,
            values,
            line_type=LineType.Separate,
            fill_type=FillType.OuterOffset,
        )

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
    columns, rows = viewport.grid(cell)
    (centre_x, centre_y), (half_x, half_y) = model.scaling.centre, model.scaling.half_width
    across, down = viewport.units_per_pixel
    size = model.degree + 1
    powers_x = np.vander((viewport.left + columns * across - centre_x) / half_x, size, True)
    powers_y = np.vander((viewport.top + rows * down - centre_y) / half_y, size, True)
    power_x, power_y = np.array(powers(2, model.degree)).T
    coefficients = np.zeros((len(model.weights), size, size))
    coefficients[:, power_y, power_x] = model.weights
    return Field(columns, rows, powers_y @ coefficients @ powers_x.T)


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
