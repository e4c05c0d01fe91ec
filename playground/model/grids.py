"""Quick ways to find the logits at every node of a grid, for drawing.

Each input is given as one row of the grid, as one column of it, or as one number. Where a term is a
factor along the rows times a factor along the columns, no design has to be made.
"""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from playground.model.arrays import Floats, Ints
from playground.model.coding import Coding
from playground.model.scaling import Scaling

Logits = Callable[[Floats], Floats]  # from weights to outputs × rows × columns


def row_by_row(design_of: Callable[[Floats], Floats], x: Sequence[Floats]) -> Logits:
    """The way that suits any basis: make the design of each row of the grid in turn."""
    nodes = np.broadcast_arrays(*x)

    def logits(weights: Floats) -> Floats:
        rows = (np.array(row) for row in zip(*nodes, strict=True))
        return np.stack([weights @ design_of(row) for row in rows], axis=1)

    return logits


def scaled_variables(coding: Coding, scaling: Scaling, x: Sequence[Floats]) -> list[Floats]:
    """Each variable's u, which keeps the shape of the inputs that it is made of."""
    scaled = zip(coding.variables, scaling.centre, scaling.half_width, strict=True)
    return [(variable.value(x) - centre) / half for variable, centre, half in scaled]


def of_powers(powers: Ints, u: Sequence[Floats]) -> Logits | None:
    """A polynomial is the rows' factors @ its coefficients @ the columns' factors.
    Returns None if a variable changes both along the rows and along the columns."""
    held, sides = np.ones(len(powers)), (dict[int, Floats](), dict[int, Floats]())
    for variable, values in enumerate(u):
        if values.size == 1:
            held *= values.ravel() ** powers[:, variable]
        elif 1 in values.shape:
            sides[values.shape[-1] > 1][variable] = values.ravel()
        else:
            return None
    (rows, row_of), (columns, column_of) = (_distinct_products(side, powers) for side in sides)
    shape = (-1, len(rows), len(columns))
    gather = np.zeros((len(powers), len(rows) * len(columns)))
    gather[range(len(powers)), row_of * len(columns) + column_of] = held
    return lambda weights: rows.T @ (weights @ gather).reshape(shape) @ columns


def _distinct_products(side: dict[int, Floats], powers: Ints) -> tuple[Floats, Ints]:
    """The products of some variables that the terms contain, and which one each term has."""
    if not side:
        return np.ones((1, 1)), np.zeros(len(powers), dtype=np.int64)
    distinct, which = np.unique(powers[:, list(side)], axis=0, return_inverse=True)
    return np.prod(np.array(list(side.values())) ** distinct[:, :, None], axis=1), which.ravel()


def of_bumps(
    u: Sequence[Floats], bumps_along: Mapping[int, Floats], order: list[int], shape: tuple[int, ...]
) -> Logits:
    """A bump is a factor along the rows times a factor along the columns. `bumps_along` has every
    bump's factor along each numeric variable. `order` picks the terms from among the variables,
    then the bumps, and last the constant."""
    bumps = max(map(len, bumps_along.values()), default=0)
    rows, columns = (np.ones((len(u) + bumps + 1, nodes)) for nodes in shape)
    for variable, values in enumerate(u):
        side = columns if values.shape[-1] > 1 else rows
        side[variable] *= values.ravel()
        if variable in bumps_along:
            side[len(u) : -1] *= bumps_along[variable]
    rows, columns = rows[order], columns[order]
    return lambda weights: (weights[:, None] * rows.T) @ columns
