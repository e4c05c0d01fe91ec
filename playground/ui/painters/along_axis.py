"""Classes from one input. The vertical axis is the prediction, with a curve for each output."""

import numpy as np
from PySide6.QtGui import QPainter

from playground.geometry.curve import prediction_pixels
from playground.geometry.section import Section
from playground.model.arrays import Floats
from playground.scene.scene import Range, Scene
from playground.ui.painters.binary import BinaryPainter
from playground.ui.painters.classifier import ClassifierPainter
from playground.ui.painters.labels import LabelsPainter
from playground.ui.painters.regions import RegionsPainter
from playground.ui.plotting.painting import draw_lines, pen
from playground.ui.style.theme import THEME

LANE = 0.055  # the height of a class's row under the axis


class AlongAxis(ClassifierPainter):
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
        curves = prediction_pixels(self.model, self.scene.settings.loss, self.view)
        for row, lines in enumerate(curves):
            self._stroke(painter, lines, pen(self._output_colour(row, self.picture.ink), 2.8))

    def draw_optimum(self, painter: QPainter, optimum: Section) -> None:
        curves = prediction_pixels(optimum, self.scene.settings.loss, self.view)
        for row, lines in enumerate(curves):
            draw_lines(painter, lines, pen(self._output_colour(row, THEME.muted), 1.5, dashed=True))

    def draw_probe(self, painter: QPainter, pixel: Floats) -> Floats:
        return pixel

    @classmethod
    def _heights(cls, scene: Scene) -> Floats:
        return -LANE * (1.3 + scene.points.classes)


class RegionsAlongAxis(AlongAxis, RegionsPainter):
    pass


class LabelsAlongAxis(AlongAxis, LabelsPainter):
    pass


class BinaryAlongAxis(AlongAxis, BinaryPainter):
    """The points stand at their targets."""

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
