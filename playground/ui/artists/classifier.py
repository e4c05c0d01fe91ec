"""What all pictures of classes share: shading, boundaries, and arrows across them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, repeat

import numpy as np
from PySide6.QtGui import QColor, QPainter, QPen

from playground.geometry.boundaries import Boundary, Follower, hull, trace_boundaries
from playground.geometry.field import Field, logit_field
from playground.geometry.section import Section
from playground.geometry.shading import Image, logit_veil, probability_image, region_outlines
from playground.geometry.vectors import MOST_PAIRS, boundary_arrows
from playground.model.arrays import Floats, Mask
from playground.notation import number, subscript
from playground.scene.scene import Scene
from playground.scene.view_options import Shading
from playground.ui.artists.artist import Artist, draw_levels
from playground.ui.artists.marks import STUB, Mark
from playground.ui.artists.picture import SCALE_STOPS, ColourKey, Row
from playground.ui.plotting.key import Entry
from playground.ui.plotting.painting import (
    Labels,
    draw_grid_image,
    draw_lines,
    draw_segments,
    fill_rings,
    pen,
)
from playground.ui.style.text import shorten
from playground.ui.style.theme import THEME, mix, rgb

REGION_STRENGTH, LOGIT_STRENGTH = 0.32, 0.5
TOWARD = "toward a class"
NO_PROBABILITIES = "This loss has no sigmoid, so there are no probabilities."


@dataclass(frozen=True, eq=False)
class Divider:
    """One model that divides the plane: the whole classifier, or one label's part of it."""

    model: Section
    boundaries: list[Boundary]
    row: int


class ClassifierArtist(Artist):
    contour_levels: tuple[float, ...]
    contour_darkening = 0.3
    boundary_width = 2.4
    ring_size = 2.1

    @classmethod
    def options_for(cls, scene: Scene) -> set[str]:
        contours = ["contours"] if scene.settings.loss.gives_probabilities else []
        hulls = (
            ["hulls"]
            if None not in scene.inputs_on_axes and not scene.settings.task.has_labels
            else []
        )
        return {"shading", "boundaries", "mistakes", *contours, *hulls}

    @classmethod
    def shading(cls, scene: Scene, wanted: Shading) -> Shading:
        """Without a sigmoid there are no probabilities, and the prediction is the logit."""
        is_lacking = wanted is Shading.PROBABILITY and not scene.settings.loss.gives_probabilities
        return Shading.LOGIT if is_lacking else wanted

    @cached_property
    def dividers(self) -> list[Divider]:
        earlier, cell = self.picture.near, self.picture.contour_cell
        if not isinstance(earlier, ClassifierArtist):
            return self._divide(self.model, cell)
        dividers = []
        for row, part in enumerate(self._parts(self._deciding)):
            moved = (follower := earlier.followers[row]) and follower.moved_to(part)
            dividers.append(Divider(part, moved or trace_boundaries(part, self.view, cell), row))
        return dividers

    @cached_property
    def followers(self) -> list[Follower | None]:
        return [
            Follower(each.model, each.boundaries, self.view) if each.boundaries else None
            for each in self.dividers
        ]

    @property
    def mistake_ring(self) -> float | None:
        return self.ring_size if self.options.mistakes else None

    @property
    def colour_key(self) -> ColourKey | None:
        is_shown = self.picture.progress and self._shading is Shading.LOGIT
        return self._logit_key() if is_shown else None

    @cached_property
    def marks(self) -> list[Mark]:
        """The arrows on the boundaries of outputs that are each a yes or a no."""
        marks, most = [], max(MOST_PAIRS // len(self.dividers), 1)
        for divider in self.dividers:
            arrows = boundary_arrows(divider.model, divider.boundaries, self.view, most)
            alone = len(arrows) == len(self.dividers) == 1
            reach, tangent = self._longest_arrow * (1 if alone else 0.6), 38 if alone else 28
            row, colour = divider.row, self._line_colour(divider.row, THEME.accent)
            names = chain([self._arrow_name(row)], repeat(""))  # once is enough
            marks += [
                Mark(arrow, STUB, reach, tangent, 2.8, colour, name, row)
                for arrow, name in zip(arrows, names, strict=False)
            ]
        return [mark.kept_in(self.view) for mark in marks]

    @property
    def key(self) -> list[Entry]:
        picture = self.picture
        if picture.progress is None:
            return []
        shade = mix(THEME.card, THEME.classes[0], 0.45).name()
        shades = [Entry("predicted class", "patch", shade)] * (self._shading is Shading.REGIONS)
        if self._shading is Shading.PROBABILITY:
            shades = self._probability_key().entries
        return [
            Entry("boundary", "line", picture.ink, option="boundaries"),
            *super().key,
            Entry("mistake", "ring", THEME.danger, option="mistakes"),
            Entry(TOWARD, "arrow", THEME.accent, option="vectors"),
            *shades,
        ]

    def draw_shading(self, painter: QPainter) -> None:
        picture, background, shading = self.picture, rgb(THEME.card), self._shading
        colours = [THEME.classes[index] for index in self.progress.problem.classes]
        if shading is Shading.PROBABILITY:
            image = self._probability_image(np.array([*map(rgb, colours)]), background)
            draw_grid_image(painter, image, picture.area)
        elif shading is not Shading.NONE:
            strength = LOGIT_STRENGTH if shading is Shading.LOGIT else REGION_STRENGTH
            self._fill(painter, colours, strength)
        if shading is Shading.LOGIT:
            field = logit_field(self._deciding, self.view, 2 * picture.shading_cell)
            winning = self._winning(field.logits)
            draw_grid_image(
                painter, logit_veil(winning / self._full_logit, background), picture.area
            )

    def draw_contours(self, painter: QPainter, labels: Labels) -> None:
        if not (self.options.contours and self.scene.settings.loss.gives_probabilities):
            return
        field = logit_field(self.model, self.view, 1.5 * self.picture.contour_cell)
        for row, point_class in enumerate(self.progress.problem.output_classes):
            colour = mix(THEME.classes[point_class], THEME.ink, self.contour_darkening)
            # The log odds are smoother to trace than the probability itself.
            odds = replace(field, logits=self._log_odds(field.logits, row)[None])
            draw_levels(painter, labels, odds, self._levels(), colour)

    def draw_model(self, painter: QPainter) -> None:
        for divider in self.dividers if self.options.boundaries else ():
            line_pen = pen(self._line_colour(divider.row, self.picture.ink), self.boundary_width)
            self._stroke(painter, [each.pixels for each in divider.boundaries], line_pen)

    def draw_fit(self, painter: QPainter, model: Section, line_pen: QPen) -> None:
        usual = line_pen.color().name()
        for divider in self._divide(model, self.picture.fit_cell):
            line_pen.setColor(self._line_colour(divider.row, usual))
            draw_lines(painter, [each.pixels for each in divider.boundaries], line_pen)

    def draw_guides(self, painter: QPainter) -> None:
        scene = self.scene
        for index in range(scene.usable_classes) if self.shows("hulls") else ():
            if len(places := scene.places[scene.points.classes == index]):
                segments = self.view.clip_segments(hull(self.view.to_pixels(places)))
                draw_segments(painter, segments, pen(THEME.classes[index], 2.2))

    def answers(self, z: Floats, digits: int) -> list[Row]:
        settings, classes = self.progress.scene.settings, self.progress.problem.classes
        logits = [[f"z{subscript(k + 1)} = {number(z[row, 0])}"] for row, k in enumerate(classes)]
        chosen = self.progress.problem.choices(z, settings.cut)
        return list(self._class_rows(logits, settings.loss.predict(z)[:, 0], chosen[:, 0]))

    def draggable_lines(self) -> list[tuple[Floats, Floats]]:
        shown = self.dividers if self.options.boundaries else ()
        return [(line.pixels, self._mix(each, line)) for each in shown for line in each.boundaries]

    @property
    def _shading(self) -> Shading:
        return self.shading(self.scene, self.options.shading)

    @property
    def _deciding(self) -> Section:
        return self.model.deciding_at(self.scene.settings.cut)

    @property
    def _full_logit(self) -> float:
        """Where the colour is full. It is fixed, so that growing weights are seen to grow."""
        loss = self.scene.settings.loss
        return 8.0 if loss.gives_probabilities else 1.0 if loss.smooth else 3.0

    @property
    def _longest_arrow(self) -> float:
        return 0.24 * min(self.view.width, self.view.height)

    def _parts(self, deciding: Section) -> list[Section]:
        return [deciding]

    def _divide(self, model: Section, cell: float) -> list[Divider]:
        parts = enumerate(self._parts(model.deciding_at(self.scene.settings.cut)))
        return [Divider(part, trace_boundaries(part, self.view, cell), row) for row, part in parts]

    def _mix(self, divider: Divider, boundary: Boundary) -> Floats:
        return np.eye(len(self.model.weights))[divider.row]

    def _line_colour(self, row: int, usual: str) -> QColor:
        return QColor(usual)

    def _output_colour(self, row: int, usual: str = "") -> QColor:
        return mix(THEME.classes[self.progress.problem.output_classes[row]], THEME.ink, 0.25)

    def _class_name(self, row: int) -> str:
        return shorten(
            self.progress.scene.class_names[self.progress.problem.output_classes[row]], 14
        )

    def _arrow_name(self, row: int) -> str:
        """Its class, and its symbol if it has one: it is w only for a flat logit on equal axes."""
        undistorted = self.view.has_equal_axes or None in self.model.axes
        undistorted &= not self.scene.hidden_inputs
        is_numbered = self.scene.settings.task.has_row_per_class
        symbol = f" (w{subscript(self.progress.problem.classes[row] + 1) * is_numbered})"
        return self._class_name(row) + (
            symbol if self.model.basis.is_linear and undistorted else ""
        )

    def _levels(self) -> dict[float, str]:
        return {float(np.log(p / (1 - p))): number(p) for p in self.contour_levels}

    def _log_odds(self, logits: Floats, row: int) -> Floats:
        return self.model.link.log_odds(logits[row])

    def _winning(self, logits: Floats) -> Floats:
        return logits.max(axis=0)

    def _logit_key(self) -> ColourKey:
        cut = self.scene.settings.cut
        stops = [QColor(THEME.card), mix(THEME.card, THEME.muted, LOGIT_STRENGTH)]
        return ColourKey(stops, cut, cut + self._full_logit, "largest z")

    def _probability_key(self) -> ColourKey:
        """For the first class, from a tie of all of them up to certainty."""
        count = len(self.progress.problem.classes)
        own = np.linspace(1 / count, 1, SCALE_STOPS)
        others = np.tile((1 - own) / (count - 1), (count - 1, 1))
        stops = self._shades_of(np.vstack([own, others]))
        return ColourKey(stops, round(1 / count, 2), 1, "probability of the winner")

    def _shades_of(self, probabilities: Floats) -> list[QColor]:
        """The colours of the shading, for a column of the classes' probabilities each."""
        colours = np.array([rgb(THEME.classes[n]) for n in self.progress.problem.classes])
        field = Field(np.empty(0), np.empty(0), np.log(probabilities + 1e-9)[:, None])
        return [
            QColor(*each) for each in probability_image(field, colours, rgb(THEME.card))[0].tolist()
        ]

    def _probability_image(self, colours: Floats, background: Floats) -> Image:
        model = self.model.with_a_logit_per_class()
        field = logit_field(model, self.view, self.picture.shading_cell)
        field = replace(field, logits=self.model.link.log_odds(field.logits))
        return probability_image(field, colours, background)

    def _fill(self, painter: QPainter, colours: list[str], strength: float) -> None:
        model, pale = self._deciding, [mix(THEME.card, colour, strength) for colour in colours]
        tie_is_positive = len(model.weights) == 1 and not model.weights.any()
        painter.fillRect(self.picture.area, pale[tie_is_positive])
        field = logit_field(model.with_a_logit_per_class(), self.view, self.picture.contour_cell)
        for rings, colour in zip(region_outlines(field), pale[1:], strict=True):
            fill_rings(painter, rings, colour)

    def _class_rows(self, logits: list[list[str]], y: Floats, chosen: Mask) -> Iterator[Row]:
        scene = self.progress.scene
        for row, point_class in enumerate(self.progress.problem.classes):
            name = shorten(scene.class_names[point_class], 16)
            probability = [f"P = {y[row]:.3f}"] if scene.settings.loss.gives_probabilities else []
            if probability or chosen[row]:
                yield Row((name, *logits[row], *probability), point_class, bool(chosen[row]))
