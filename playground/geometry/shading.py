"""The colour behind the points."""

import numpy as np
from numpy.typing import NDArray

from playground.geometry.field import Field
from playground.model.arrays import Floats

Image = NDArray[np.uint8]
"""rows × columns × RGBA"""

FAINTEST, STRONGEST = 0.10, 0.42  # shares of the full class colour: points must stand out
LOGIT_AT_FULL_COLOUR = 8.0  # fixed, so that growing weights are seen to grow


def probability_image(field: Field, colours: Floats, background: Floats) -> Image:
    """Class colours (a row of RGB each) blended by probability, paler where the model is unsure."""
    classes = len(field.logits)
    shifted = np.empty(field.logits.shape, dtype=np.float32)
    np.maximum(field.logits - field.logits.max(axis=0), -30, out=shifted)
    odds = np.exp(shifted, out=shifted).reshape(classes, -1)  # against the winner
    winner_probability = 1 / odds.sum(axis=0)
    confidence = (classes * winner_probability - 1) / (classes - 1)
    odds *= winner_probability * (FAINTEST + (STRONGEST - FAINTEST) * confidence)

    tints = np.zeros((classes + 1, 4), dtype=np.float32)
    tints[:-1, :3] = colours - background
    tints[-1] = (*(background + 0.5), 255)
    shares = np.vstack([odds, np.ones_like(odds[:1])])
    return (shares.T @ tints).astype(np.uint8).reshape(*field.logits.shape[1:], 4)


def logit_veil(winning_logit: Floats, background: Floats) -> Image:
    """Background to lay over hard regions: opaque at z = 0, and clear at LOGIT_AT_FULL_COLOUR."""
    image = np.empty((*winning_logit.shape, 4), dtype=np.uint8)
    image[..., :3] = background
    image[..., 3] = 255.5 - 255 * np.clip(winning_logit / LOGIT_AT_FULL_COLOUR, 0, 1)
    return image


def region_outlines(field: Field) -> list[list[Floats]]:
    """For each class after the first, the rings around where it beats all earlier classes.

    Painted in order over the first class's colour, they leave each class its own region, with
    no seams, and a tie with the first class.
    """
    outlines = []
    best = field.logits[0]
    for logits in field.logits[1:]:
        polygons, offsets = field.contours(logits - best).filled(0.0, np.inf)[:2]
        outlines.append(
            [
                ring
                for polygon, starts in zip(polygons, offsets, strict=True)
                for ring in np.split(np.asarray(polygon), np.asarray(starts)[1:-1])
            ]
        )
        best = np.maximum(best, logits)
    return outlines
