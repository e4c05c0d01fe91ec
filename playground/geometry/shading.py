"""The colour behind the points."""

import numpy as np
from numpy.typing import NDArray

from playground.geometry.field import Field
from playground.model.arrays import Floats, Ints

Image = NDArray[np.uint8]
"""rows × columns × RGBA"""

FAINTEST, STRONGEST = 0.10, 0.42  # shares of the full class colour: points must stand out


def probability_image(field: Field, colours: Floats, background: Floats) -> Image:
    """Class colours (a row of RGB each) blended by probability, paler where the model is unsure."""
    classes = len(field.logits)
    shifted = np.empty(field.logits.shape, dtype=np.float32)
    np.maximum(field.logits - field.logits.max(axis=0), -30, out=shifted)
    odds = np.exp(shifted, out=shifted).reshape(classes, -1)  # against the winner
    winner_probability = 1 / odds.sum(axis=0)
    confidence = (classes * winner_probability - 1) / (classes - 1)
    odds *= winner_probability * (FAINTEST + (STRONGEST - FAINTEST) * confidence)

    return _tinted(odds, colours, background, field)


def label_image(field: Field, colours: Floats, background: Floats) -> Image:
    """Each label's colour by its own probability, laid over one another like inks."""
    z = np.clip(field.logits, -30, 30).astype(np.float32).reshape(len(colours), -1)
    probabilities = 1 / (1 + np.exp(-z))
    shares = probabilities * STRONGEST / np.maximum(probabilities.sum(axis=0) / 1.5, 1)
    return _tinted(shares, colours, background, field)


def value_image(values: Floats, value_range: tuple[float, float], ramp: Floats) -> Image:
    """Each value as its colour on a ramp (a row of RGB each)."""
    table = np.column_stack([ramp, np.full(len(ramp), 255)]).astype(np.uint8)
    return table[ramp_index(values, value_range, len(ramp))]


def ramp_index(values: Floats, value_range: tuple[float, float], colours: int) -> Ints:
    low, high = value_range
    shares = np.nan_to_num(np.clip((values - low) / (high - low), 0, 1))
    return (shares * (colours - 1) + 0.5).astype(np.int64)


def logit_veil(share_of_full_colour: Floats, background: Floats) -> Image:
    """Background to lay over hard regions: opaque at 0, and clear from 1."""
    image = np.empty((*share_of_full_colour.shape, 4), dtype=np.uint8)
    image[..., :3] = background
    image[..., 3] = 255.5 - 255 * np.clip(share_of_full_colour, 0, 1)
    return image


def region_outlines(field: Field) -> list[list[Floats]]:
    """For each class after the first, the rings around where it beats all earlier classes.

    Painted in order over the first class's colour, they leave each class its own region, with
    no seams, and a tie with the first class.
    """
    best_so_far = np.maximum.accumulate(field.logits)
    return [field.rings_above(lead, [0.0])[0] for lead in field.logits[1:] - best_so_far[:-1]]


def hatch_segments(rings: list[Floats], spacing: float) -> Floats:
    """The parts of the diagonals x + y = k · spacing inside closed outlines: x₁, y₁, x₂, y₂."""
    starts, ends = np.vstack([ring[:-1] for ring in rings]), np.vstack([ring[1:] for ring in rings])
    before, after = starts.sum(axis=1), ends.sum(axis=1)
    segments = [np.empty((0, 4))]
    for level in np.arange(spacing / 2, before.max(), spacing):
        crossed = (before < level) != (after < level)
        share = (level - before[crossed]) / (after[crossed] - before[crossed])
        hits = starts[crossed] + share[:, None] * (ends[crossed] - starts[crossed])
        segments.append(hits[hits[:, 0].argsort()].reshape(-1, 4))  # in, out, in, out
    return np.vstack(segments)


def contested_regions(field: Field, taken: Floats | None = None) -> dict[int, Floats]:
    """For each set of labels that is empty or has several (a bit each), a roomy pixel in it,
    away from any pixels that are `taken`."""
    claimed = np.tensordot(1 << np.arange(len(field.logits)), field.logits >= 0, axes=1)
    if taken is not None:
        nodes = np.rint(taken / (field.columns[1], field.rows[1])).astype(int)
        for beside in (-1, 0, 1):  # a name is wider than it is high
            claimed[nodes[:, 1], np.clip(nodes[:, 0] + beside, 0, len(field.columns) - 1)] = -1
    core, places = np.pad(claimed, 1, constant_values=-1), {}
    for depth in range(6):
        # Peel every region by one cell. What lasts longest is its middle.
        inner = core[1:-1, 1:-1]
        neighbours = (core[:-2, 1:-1], core[2:, 1:-1], core[1:-1, :-2], core[1:-1, 2:])
        inner[...] = np.where(np.all([each == inner for each in neighbours], axis=0), inner, -1)
        for labels in np.unique(inner[inner >= 0]).tolist() if depth else ():
            if labels.bit_count() != 1:
                cells = np.argwhere(inner == labels)
                row, column = cells[np.abs(cells - cells.mean(axis=0)).sum(axis=1).argmin()]
                places[labels] = np.array([field.columns[column], field.rows[row]])
    return places


def _tinted(
    shares: NDArray[np.float32], colours: Floats, background: Floats, field: Field
) -> Image:
    tints = np.zeros((len(colours) + 1, 4), dtype=np.float32)
    tints[:-1, :3] = colours - background
    tints[-1] = (*(background + 0.5), 255)
    with_background = np.vstack([shares, np.ones_like(shares[:1])])
    return (with_background.T @ tints).astype(np.uint8).reshape(*field.logits.shape[1:], 4)
