"""How different two sets of weights look, as a share of the picture."""

import numpy as np

from playground.geometry.section import Section
from playground.model.arrays import Floats, Ints, Mask
from playground.scene.scene import Scene

COLUMNS, ROWS = 24, 14
WIDE = 1.7  # with equal axes, a canvas shows about this much more across than up
HEIGHTS_A_PLANE = 2.2  # a curve that moves by the view's height counts as this many planes
SHADE_SHARE = 0.5  # a change of shade is less striking than one of class


class Motion:
    """A measure of how far a model moves, which samples the view that the scene opens on."""

    def __init__(self, scene: Scene) -> None:
        self._loss, self._cut = scene.settings.loss, scene.settings.cut
        self._has_classes = scene.settings.task.has_classes
        self._range = scene.view.y if scene.is_curve else scene.value_range
        across, up = np.array(scene.view.x), scene.view.y
        is_plane = None not in scene.inputs_on_axes
        if is_plane and scene.view.equal_axes:
            across = across.mean() + WIDE * (across - across.mean())
        counts = (COLUMNS, ROWS) if is_plane else (COLUMNS * ROWS // 2, 1)
        # The rows are staggered, so that an upright boundary does not pass a whole column at once.
        shares = (np.arange(np.prod(counts)) + 0.5) / np.prod(counts)
        places = np.column_stack(
            [
                np.interp(shares, (0, 1), across),
                np.interp(shares * counts[0] * 1.618 % 1, (0, 1), up),
            ]
        )
        with np.errstate(all="ignore"):
            self._design = scene.basis.design(Section.of(scene, np.empty(0)).inputs_at(places))

    def of_lines(self, before: Floats, after: Floats) -> float:
        """The share of the plane that changes class, or how far a curve or a surface moves."""
        first, second = before @ self._design, after @ self._design
        if self._has_classes:
            return float((self._classes(first) != self._classes(second)).any(axis=0).mean())
        low, high = self._range
        first, second = self._loss.predict(first), self._loss.predict(second)
        moves = np.clip(second, low, high) - np.clip(first, low, high)
        return HEIGHTS_A_PLANE * float(np.nan_to_num(np.abs(moves)).mean()) / (high - low)

    def between(self, before: Floats, after: Floats) -> float:
        """The same, unless the shading changes by more."""
        if not self._loss.gives_probabilities:
            return self.of_lines(before, after)
        first, second = (self._loss.predict(each @ self._design) for each in (before, after))
        shades = float(np.nan_to_num(np.abs(second - first)).max(axis=0).mean())
        return max(self.of_lines(before, after), SHADE_SHARE * shades)

    def _classes(self, logits: Floats) -> Ints | Mask:
        return logits.argmax(axis=0)[None] if self._loss.ignores_shift else logits >= self._cut
