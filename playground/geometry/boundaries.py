"""Decision boundaries.

Classes i and j meet where zᵢ = zⱼ and no other logit is larger. Tracing the smooth zᵢ − zⱼ, then
cutting it where a third class takes over, makes three boundaries end on the same point. Tracing
the winning class itself would round that corner off.
"""

from dataclasses import dataclass
from itertools import combinations
from math import inf

import numpy as np

from playground.geometry.field import Field, logit_field
from playground.geometry.section import Section
from playground.geometry.viewport import Viewport
from playground.model.arrays import Floats, Ints

FURTHEST_SLIDE_PIXELS = 3.0
HULL_DIRECTIONS = 180


@dataclass(frozen=True, eq=False)
class Boundary:
    """One unbroken stretch between two classes, numbered as the rows of a softmax."""

    first: int
    second: int
    pixels: Floats


def trace_boundaries(model: Section, viewport: Viewport, cell: float) -> list[Boundary]:
    model = model.with_a_logit_per_class()
    straight = model.basis.is_straight
    field = logit_field(model, viewport, inf if straight else cell)
    if np.isinf(field.logits).any():
        return []
    classes = len(field.logits)
    pairs = combinations(range(classes), 2) if straight or classes <= 3 else _neighbours(field)
    ties = [
        Boundary(first, second, np.asarray(line))
        for first, second in pairs
        for line in field.contours(field.logits[first] - field.logits[second]).lines(0.0)
    ]
    return _where_leading(ties, model, viewport) if classes > 2 and ties else ties


class Follower:
    """Moves traced boundaries along with weights that have changed a little. Each vertex takes
    one Newton step across its line. That saves a millisecond or two for each
    model, which a comparison of four cannot spare."""

    def __init__(self, model: Section, boundaries: list[Boundary], viewport: Viewport) -> None:
        self._model, self._boundaries = model.with_a_logit_per_class(), boundaries
        self._pixels, first, second = _vertices(boundaries)
        places, vertex = viewport.to_data(self._pixels), np.arange(len(first))
        self._design = model.basis.design(model.inputs_at(places))
        self._signs = np.zeros((len(self._model.weights), len(vertex)))
        self._signs[first, vertex], self._signs[second, vertex] = 1, -1
        gradients = (self._model.slopes(places) * self._signs).sum(axis=1).T
        gradients *= viewport.units_per_pixel
        squares = (gradients**2).sum(axis=1, keepdims=True)
        self._pixels_per_logit = gradients / np.where(squares > 0, squares, np.nan)

    def moved_to(self, model: Section) -> list[Boundary] | None:
        """None if that is too far for one step."""
        if (model.basis, model.held) != (self._model.basis, self._model.held):
            return None
        z = model.with_a_logit_per_class().weights @ self._design
        slides = (z * self._signs).sum(axis=0)[:, None] * self._pixels_per_logit
        if not np.abs(slides).max() <= FURTHEST_SLIDE_PIXELS:
            return None
        pixels, start, slid = self._pixels - slides, 0, []
        for each in self._boundaries:
            slid.append(Boundary(each.first, each.second, pixels[start : start + len(each.pixels)]))
            start += len(each.pixels)
        return slid


def _neighbours(field: Field) -> list[tuple[int, int]]:
    """The pairs of classes that win at corners of one cell."""
    leading = field.logits == field.logits.max(axis=0)
    own_bits = 1 << np.arange(len(leading), dtype=np.uint16)
    bits = (leading * own_bits[:, None, None]).sum(axis=0, dtype=np.uint16)
    in_cell = bits[1:, 1:] | bits[1:, :-1] | bits[:-1, 1:] | bits[:-1, :-1]
    groups = set(in_cell[in_cell & (in_cell - 1) > 0].tolist())
    members = ([index for index in range(len(leading)) if group >> index & 1] for group in groups)
    return sorted({pair for each in members for pair in combinations(each, 2)})


def _vertices(lines: list[Boundary]) -> tuple[Floats, Ints, Ints]:
    """The vertices of all the lines, and the two classes that meet at each."""
    pairs, counts = [(line.first, line.second) for line in lines], [len(e.pixels) for e in lines]
    first, second = np.repeat(pairs, counts, axis=0).T
    return np.concatenate([line.pixels for line in lines]), first, second


def _where_leading(ties: list[Boundary], model: Section, viewport: Viewport) -> list[Boundary]:
    """Cut every segment of every tie down to the share where no third logit is larger."""
    pixels, first, second = _vertices(ties)
    owner = np.repeat(np.arange(len(ties)), [len(tie.pixels) for tie in ties])
    vertex = np.arange(len(pixels))
    z = model.logits(viewport.to_data(pixels))
    lead = (z[first, vertex] + z[second, vertex]) / 2 - z
    lead[first, vertex] = lead[second, vertex] = 1

    before, after = lead[:, :-1], lead[:, 1:]
    with np.errstate(divide="ignore", invalid="ignore"):
        crossing = before / (before - after)
    enters = np.where(before < 0, np.where(after < 0, 1, crossing), 0).max(axis=0)
    leaves = np.where(after < 0, np.where(before < 0, 0, crossing), 1).min(axis=0)
    kept = np.flatnonzero((enters < leaves) & (owner[:-1] == owner[1:]))
    if not len(kept):
        return []

    breaks = (kept[1:] - kept[:-1] > 1) | (leaves[kept[:-1]] < 1)
    starts, ends = kept[np.append(True, breaks)], kept[np.append(breaks, True)]
    spans = pixels[1:] - pixels[:-1]
    heads = pixels[starts] + enters[starts, None] * spans[starts]
    tails = pixels[ends + 1] - (1 - leaves[ends, None]) * spans[ends]
    stretches = []
    for start, end, head, tail in zip(starts.tolist(), ends.tolist(), heads, tails, strict=True):
        line = pixels[start : end + 2].copy()
        line[0], line[-1] = head, tail
        stretches.append(Boundary(int(first[start]), int(second[start]), line))
    return _rejoin_loops(stretches)


def _rejoin_loops(stretches: list[Boundary]) -> list[Boundary]:
    """A closed tie is traced from an arbitrary start, which may have cut one stretch in two."""
    joined: list[Boundary] = []
    starting_at: dict[tuple[int, int, bytes], int] = {}
    for stretch in stretches:
        pair = (stretch.first, stretch.second)
        tail = starting_at.get((*pair, stretch.pixels[-1].tobytes()))
        if tail is None:
            starting_at[*pair, stretch.pixels[0].tobytes()] = len(joined)
            joined.append(stretch)
        else:
            joined[tail] = Boundary(*pair, np.vstack([stretch.pixels, joined[tail].pixels[1:]]))
    return joined


def hull(pixels: Floats) -> Floats:
    """A closed line through the points that reach furthest, one direction after another."""
    angles = np.linspace(0, 2 * np.pi, HULL_DIRECTIONS) + 1e-3
    furthest = [
        (pixels @ way).argmax() for way in np.column_stack([np.cos(angles), np.sin(angles)])
    ]
    corners = list(dict.fromkeys(furthest))
    return pixels[[*corners, corners[0]]]
