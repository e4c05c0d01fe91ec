"""A softmax: a region for each class."""

from dataclasses import replace
from functools import cached_property
from itertools import combinations
from typing import cast

import numpy as np
from PySide6.QtGui import QColor, QPainter

from playground.geometry.boundaries import Boundary, trace_boundaries
from playground.geometry.vectors import boundary_arrows, class_arrows
from playground.model.arrays import Floats
from playground.notation import subscript
from playground.scene.scene import Scene
from playground.ui.artists.classifier import TOWARD, ClassifierArtist, Divider
from playground.ui.artists.marks import STUB, Mark
from playground.ui.plotting.key import Entry
from playground.ui.plotting.painting import Labels, draw_lines, pen
from playground.ui.style.theme import THEME, text_font

MOST_LABELLED_PAIRS = 3
PLANE_OPTIONS = ["normals", "weight_arrows"]
SMALL_AREA = 400 * 300


class RegionsArtist(ClassifierArtist):
    contour_levels = (0.5, 0.75, 0.9)

    @classmethod
    def options_for(cls, scene: Scene) -> set[str]:
        return {
            *super().options_for(scene),
            "ties",
            *([] if scene.is_along_axis else PLANE_OPTIONS),
        }

    def draw_contours(self, painter: QPainter, labels: Labels) -> None:
        super().draw_contours(painter, labels)
        weights, classes = self.model.weights, self.progress.problem.classes
        for i, j in combinations(range(len(weights)), 2) if self.options.ties else ():
            lead = self.model.with_weights(weights[[i]] - weights[[j]])
            lines = [
                tie.pixels for tie in trace_boundaries(lead, self.view, self.picture.contour_cell)
            ]
            draw_lines(painter, lines, pen(THEME.accent, 1.3, dashed=True))
            text = f"z{subscript(classes[i] + 1)} = z{subscript(classes[j] + 1)}"
            for line in lines[: len(weights) <= MOST_LABELLED_PAIRS]:
                labels.add(text, text_font(bold=True), QColor(THEME.accent), line[0])

    @property
    def key(self) -> list[Entry]:
        entries = super().key
        if not entries or self.scene.is_along_axis:
            return entries
        tangent = Entry("tangent", "line", THEME.accent, option="vectors")
        own = [] if self.options.normals else [tangent]
        if self.options.weight_arrows:
            own.insert(
                0,
                Entry("its score rises", "arrow", self._output_colour(0).name(), option="vectors"),
            )
        others = [each for each in entries if self.options.normals or each.text != TOWARD]
        return [*others[:1], *own, *others[1:]]

    @cached_property
    def marks(self) -> list[Mark]:
        view, (divider,) = self.view, self.dividers
        names = [self._class_name(row) for row in range(len(self.model.weights))]
        is_plane, is_small = None not in self.model.axes, view.width * view.height < SMALL_AREA
        bold = self._class_marks() if is_plane and self.options.weight_arrows else []
        is_crowded = is_small and len(names) > MOST_LABELLED_PAIRS  # arrows would bury the points
        pairs = boundary_arrows(divider.model, divider.boundaries, view)
        colour = QColor(THEME.accent)
        if is_plane and (is_crowded or not self.options.normals):
            return bold + [Mark(pair, 0, 0, 20, 2, colour, "") for pair in pairs]
        labelled = len(pairs) <= (MOST_LABELLED_PAIRS if is_plane and not is_small else 1)
        texts = [(f"toward {names[each.toward]}" if labelled else "") for each in pairs]
        size = (12, 22, 14, 1.6) if bold or is_small or not is_plane else (STUB, 40, 26, 2.4)
        marks = (Mark(pair, *size, colour, text) for pair, text in zip(pairs, texts, strict=True))
        return bold + [mark.kept_in(view) for mark in marks]

    def steepness(self, mark: Mark, dragged: Mark) -> float:
        """These arrows are drawn in proportion to one another."""
        was = mark.arrow
        gradient = self.model.slopes(self.view.to_data(was.base))[:, was.toward, 0]
        steepness = float(np.hypot(*gradient * self.view.units_per_pixel))
        return steepness * dragged.arrow.strength / was.strength

    def _class_marks(self) -> list[Mark]:
        (divider,), problem = self.dividers, self.progress.problem
        centres = problem.centres[:, cast(tuple[int, ...], self.model.axes)]
        arrows = class_arrows(divider.model, centres, self.view)
        reach = 1.7 * self._longest_arrow  # so that their heads stand clear of one another
        marks = [
            Mark(arrow, 0, reach, 0, 3.6, self._output_colour(row), self._arrow_name(row), row)
            for arrow in arrows
            for row in [arrow.toward]
            if self.view.contains(arrow.base)
        ]
        marks = [mark.kept_in(self.view) for mark in marks]
        # All shrink together, to keep their proportions, unless that would leave nothing to see.
        share = min((m.longest / (reach * m.arrow.strength) for m in marks), default=1)
        return [replace(m, reach=reach * max(share, 0.5)) for m in marks] if share < 1 else marks

    def _mix(self, divider: Divider, boundary: Boundary) -> Floats:
        outputs = np.eye(len(self.model.weights))
        return outputs[boundary.first] - outputs[boundary.second]

    def _log_odds(self, logits: Floats, row: int) -> Floats:
        others = np.delete(logits, row, axis=0)
        largest = others.max(axis=0)
        return logits[row] - largest - np.log(np.exp(others - largest).sum(axis=0))
