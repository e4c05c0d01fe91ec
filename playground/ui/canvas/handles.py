"""The parts of the model that can be dragged: its boundaries or curve, and its arrows' tips."""

from dataclasses import dataclass

import numpy as np

from playground.geometry import dragging
from playground.geometry.curve import curve_pixels
from playground.geometry.vectors import steepness_for
from playground.model.arrays import Floats
from playground.scene.settings import Task
from playground.training.frame import Progress
from playground.ui.canvas.picture import Picture
from playground.ui.canvas.vectors import Mark, marks

TIP_PIXELS, LINE_PIXELS = 13, 6


@dataclass(frozen=True, eq=False)
class Handle:
    """It keeps the model as it was when taken, so a drag does not build on its own rounding."""

    picture: Picture
    progress: Progress
    mix: Floats  # which logit it belongs to
    mark: Mark | None = None  # the arrow, if it is one

    def weights_for(self, pixel: Floats) -> Floats:
        view, model = self.picture.view, self.progress.model
        if self.mark is None:
            place = view.to_data(pixel)
            value = place[1] if self.picture.curve else self.picture.scene.settings.cut
            return dragging.through(model, self.mix, place, value)
        was, now = self.mark.arrow, self.mark.pointing_at(pixel).arrow
        place = view.to_data(was.base)
        steepness = steepness_for(now.strength, view)
        if self.picture.task is Task.MULTICLASS:  # those arrows are drawn in proportion
            gradient = model.slopes(place[:, None])[:, :, 0] @ self.mix * view.units_per_pixel
            steepness = float(np.hypot(*gradient)) * now.strength / was.strength
        slope = steepness * now.direction / view.units_per_pixel
        return dragging.turned(model, self.mix, place, slope)


def handle_near(picture: Picture, pixel: Floats) -> Handle | None:
    progress = picture.progress
    if progress is None:
        return None
    outputs = np.eye(len(progress.model.weights))
    for mark in marks(picture):
        if (
            mark.row is not None
            and np.hypot(*(mark.tip - 5 * mark.arrow.direction - pixel)) < TIP_PIXELS
        ):
            return Handle(picture, progress, outputs[mark.row], mark)

    lines: list[tuple[Floats, Floats]] = []
    if picture.curve:
        lines = [(line, outputs[0]) for line in curve_pixels(picture.curve, picture.view)]
    for divider in picture.dividers if picture.options.boundaries else ():
        for boundary in divider.boundaries:
            mix = outputs[divider.label_row or 0]
            if picture.task is Task.MULTICLASS:
                mix = outputs[boundary.first] - outputs[boundary.second]
            lines.append((boundary.pixels, mix))
    for line, mix in lines:
        if distances_to_segments(pixel, line[:-1], line[1:]).min(initial=np.inf) < LINE_PIXELS:
            return Handle(picture, progress, mix)
    return None


def distances_to_segments(pixels: Floats, starts: Floats, ends: Floats) -> Floats:
    """Of one pixel to many segments, or of many pixels to one."""
    offsets, spans = pixels - starts, ends - starts
    along = np.sum(offsets * spans, axis=-1) / np.maximum(np.sum(spans**2, axis=-1), 1e-9)
    return np.linalg.norm(offsets - np.clip(along, 0, 1)[..., None] * spans, axis=-1)
