"""The parts of the model that can be dragged: its boundaries or curve, and its arrows' tips."""

from dataclasses import dataclass

import numpy as np

from playground.geometry import dragging
from playground.model.arrays import Floats
from playground.ui.artists.artist import Artist
from playground.ui.artists.knobs import Knob
from playground.ui.artists.marks import Mark

TIP_PIXELS, LINE_PIXELS, KNOB_PIXELS = 13, 6, 16
NEAR_MISS_PIXELS = 45
NEAREST_PIXELS = 5  # to its pivot, where a curve would stand upright


@dataclass(frozen=True, eq=False)
class Handle:
    """It keeps the model as it was when taken, so a drag does not build on its own rounding."""

    artist: Artist
    mix: Floats  # which logit it belongs to
    mark: Mark | None = None  # the arrow, if it is one
    knob: Knob | None = None

    def weights_for(self, pixel: Floats) -> Floats:
        artist, view = self.artist, self.artist.view
        if self.knob and self.knob.pivot is not None:
            slope = self._slope_for(self.knob.pivot, self.knob.pixel, pixel)
            return dragging.turned(artist.model, self.mix, view.to_data(self.knob.pivot), slope)
        if self.mark is None:
            place = view.to_data(pixel)
            return dragging.through(artist.model, self.mix, place, artist.level_at(place))
        dragged = self.mark.pointing_at(pixel)
        slope = (
            artist.steepness(self.mark, dragged) * dragged.arrow.direction / view.units_per_pixel
        )
        return dragging.turned(artist.model, self.mix, view.to_data(self.mark.arrow.base), slope)

    def grips_for(self, knob: Knob, pixel: Floats) -> Floats:
        """The places of the line's knobs, with this one at this pixel."""
        if knob.pivot is not None:
            return self.artist.view.to_data([knob.pivot, pixel])
        partners = (each.pixel for each in self.artist.knobs if np.array_equal(each.mix, knob.mix))
        return self.artist.view.to_data([each + pixel - knob.pixel for each in partners])

    def _slope_for(self, pivot: Floats, knob: Floats, pixel: Floats) -> Floats:
        """The logit's gradient at the pivot, if the line is to head for this pixel."""
        model, view = self.artist.model, self.artist.view
        across, down = pixel - pivot
        if self.artist.scene.is_curve:
            run, rise = np.array([max(across, NEAREST_PIXELS), down]) * view.units_per_pixel
            link_slope = model.link.slope(model.logits(view.to_data(pivot)))[0, 0]
            return np.array([rise / run / link_slope, 0])
        before = model.slopes(view.to_data(pivot))[:, :, 0] @ self.mix * view.units_per_pixel
        grip = knob - pivot
        turn = np.exp(1j * (np.arctan2(down, across) - np.arctan2(grip[1], grip[0])))
        after = complex(*before) * turn
        return np.array([after.real, after.imag]) / view.units_per_pixel


@np.errstate(all="ignore")
def handle_near(artist: Artist, pixel: Floats) -> Handle | None:
    """It may work out the lines before they are painted, and huge weights overflow there."""
    if artist.picture.progress is None:
        return None
    for knob in artist.knobs:
        if np.hypot(*(knob.pixel - pixel)) < KNOB_PIXELS:
            return Handle(artist.handled, knob.mix, knob=knob)
    for mark in artist.marks if artist.options.vectors and not artist.options.is_guessing else ():
        distance = np.hypot(*(mark.tip - 5 * mark.arrow.direction - pixel))
        if mark.row is not None and distance < TIP_PIXELS:
            return Handle(artist, np.eye(len(artist.model.weights))[mark.row], mark)
    for line, mix in artist.handled.draggable_lines():
        if distances_to_segments(pixel, line[:-1], line[1:]).min(initial=np.inf) < LINE_PIXELS:
            return Handle(artist.handled, mix)
    return None


def knob_nearly_hit(artist: Artist, pixel: Floats) -> Handle | None:
    knob = min(artist.knobs, key=lambda each: np.hypot(*(each.pixel - pixel)), default=None)
    is_near = knob is not None and np.hypot(*(knob.pixel - pixel)) < NEAR_MISS_PIXELS
    return Handle(artist.handled, knob.mix, knob=knob) if knob and is_near else None


def distances_to_segments(pixels: Floats, starts: Floats, ends: Floats) -> Floats:
    """It takes one pixel and many segments, or many pixels and one segment."""
    offsets, spans = pixels - starts, ends - starts
    along = np.sum(offsets * spans, axis=-1) / np.maximum(np.sum(spans**2, axis=-1), 1e-9)
    return np.linalg.norm(offsets - np.clip(along, 0, 1)[..., None] * spans, axis=-1)
