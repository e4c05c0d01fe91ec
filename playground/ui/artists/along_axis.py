"""Classes from one input. The vertical axis is the prediction, with a curve for each output."""

import numpy as np
from PySide6.QtGui import QPainter, QPen

from playground.evaluation.inference import Inference
from playground.geometry.curve import pixel_on_curve, prediction_pixels
from playground.geometry.section import Section
from playground.model.arrays import Floats
from playground.scene.scene import Range, Scene
from playground.ui.artists.bands import draw_around_curves
from playground.ui.artists.binary import BinaryArtist
from playground.ui.artists.classifier import ClassifierArtist
from playground.ui.artists.labels import LabelsArtist
from playground.ui.artists.regions import RegionsArtist
from playground.ui.plotting.key import Entry
from playground.ui.plotting.painting import draw_lines, pen
from playground.ui.style.text import shorten
from playground.ui.style.theme import SMALL_TEXT, text_font

LANE = 0.055  # the height of a class's row under the axis


class AlongAxis(ClassifierArtist):
    boundary_width = 1.3

    @classmethod
    def places(cls, scene: Scene) -> Floats:
        return np.column_stack([scene.places[:, 0], cls._heights(scene)])

    @classmethod
    def fixed_heights(cls, scene: Scene) -> Range:
        return -LANE * (1.5 + len(scene.class_names)), 1.08

    @classmethod
    def axis_titles(cls, scene: Scene) -> list[str]:
        up = "probability" if scene.settings.loss.gives_probabilities else "z"
        return [super().axis_titles(scene)[0], up]

    def draw_model(self, painter: QPainter) -> None:
        super().draw_model(painter)
        curves = prediction_pixels(self.model, self.view)
        for row, lines in enumerate(curves):
            self._stroke(painter, lines, pen(self._output_colour(row, self.picture.ink), 2.8))
        if self.progress.scene.lined_input is not None:
            self._draw_levels(painter, self.progress.scene.lined_input)

    def _draw_levels(self, painter: QPainter, lined: int) -> None:
        """The other levels' curves are thin. Colours are the classes', so each has its name."""
        scene, labels = self.progress.scene, self.line_labels
        title = shorten(scene.input_names[lined], 14)
        for model, level in self.by_level(self.model):
            name = f"{title} = {shorten(scene.levels[lined][level or 0])}"
            for row, lines in enumerate(prediction_pixels(model, self.view)):
                colour = self._output_colour(row, self.picture.ink)
                draw_lines(painter, lines, pen(colour, 1.3))
                if lines and not row:
                    line = lines[0]
                    height = np.interp(
                        0.3 + 0.4 * ((level or 0) % 2), (0, 1), sorted(line[[0, -1], 1])
                    )
                    at = line[np.abs(line[:, 1] - height).argmin()]
                    labels.add(name, text_font(SMALL_TEXT), colour, at)

    def draw_fit(self, painter: QPainter, model: Section, line_pen: QPen) -> None:
        usual = line_pen.color().name()
        for row, lines in enumerate(prediction_pixels(model, self.view)):
            line_pen.setColor(self._output_colour(row, usual))
            draw_lines(painter, lines, line_pen)

    def draw_bands(self, painter: QPainter, inference: Inference) -> None:
        draw_around_curves(painter, self, inference)

    def _cross_for(self, pixel: Floats) -> Floats | None:
        return None

    @classmethod
    def _heights(cls, scene: Scene) -> Floats:
        return -LANE * (1.3 + scene.points.classes)


class RegionsAlongAxis(AlongAxis, RegionsArtist):
    pass


class LabelsAlongAxis(AlongAxis, LabelsArtist):
    pass


class BinaryAlongAxis(AlongAxis, BinaryArtist):
    """The points stand at their targets."""

    @property
    def key(self) -> list[Entry]:
        """The thick line is the curve, so the upright boundary is told apart from it."""
        if self.picture.progress is None:
            return []
        curve = Entry(self.axis_titles(self.scene)[1], "line", self.picture.ink)
        others = super().key
        return [
            curve,
            *(e._replace(swatch="upright") if e.option == "boundaries" else e for e in others),
        ]

    def _cross_for(self, pixel: Floats) -> Floats | None:
        """There is one curve, so the cross can stand on it."""
        return pixel_on_curve(self.model, pixel, self.view) if self.picture.progress else None

    @classmethod
    def fixed_heights(cls, scene: Scene) -> Range:
        low, high = scene.settings.loss.aims
        margin = 0.18 if scene.settings.loss.gives_probabilities else 0.5 * (high - low)
        return low - margin, high + margin

    @classmethod
    def axis_titles(cls, scene: Scene) -> list[str]:
        across, up = super().axis_titles(scene)
        return [across, up.replace("probability", f"P({scene.class_names[1]})")]

    @classmethod
    def _heights(cls, scene: Scene) -> Floats:
        low, high = scene.settings.loss.aims
        return np.array([low, high, low - 2 * LANE])[np.minimum(scene.points.classes, 2)]
