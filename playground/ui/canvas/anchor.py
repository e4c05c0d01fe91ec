"""Telling whether a model has moved by enough to be seen."""

from math import inf
from time import perf_counter

import numpy as np

from playground.limits import MAX_MODELS
from playground.live import timing
from playground.training.frame import Progress
from playground.ui.artists.artist import Artist

SAMPLED_POINTS = 48
UNSEEN_PIXELS = 2
SPREADS_ACROSS = 4  # about how often the logits' spread over the points fits into the view


class Anchor:
    """A model as it was when the slower layers were last drawn."""

    def __init__(self, artist: Artist) -> None:
        self.artist, self._until = artist, perf_counter() + timing.STILL_LAG
        design = artist.progress.problem.objective.design
        self._design = design[:, :: design.shape[1] // SAMPLED_POINTS + 1]
        with np.errstate(all="ignore"):
            across = SPREADS_ACROSS * (artist.progress.now.weights @ self._design).std()
        self._logits_per_pixel = across / min(artist.view.width, artist.view.height)

    def _drift(self, progress: Progress) -> float:
        """How far the model has moved, roughly in pixels. It is infinite for another model."""
        was = self.artist.progress
        is_alike = progress.problem.classes == was.problem.classes and (
            progress.scene is was.scene or progress.scene.without_points == was.scene.without_points
        )
        if not is_alike:
            return inf
        with np.errstate(all="ignore"):
            moves = (progress.now.weights - was.now.weights) @ self._design
            return float(np.abs(moves).max() / self._logits_per_pixel)

    def holds(self, progress: Progress, tile: int | None) -> bool:
        """The tiles of a comparison also take turns, one in each tick, however far they move."""
        now, drift = perf_counter(), self._drift(progress)
        waits = tile is not None and int(now / timing.TICK) % MAX_MODELS != tile
        if drift <= UNSEEN_PIXELS:
            return now <= self._until
        return waits and drift < inf and now <= self._until - timing.STILL_LAG / 2
