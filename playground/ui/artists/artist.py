"""What an artist is asked, and what most kinds of picture answer."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from playground.evaluation.inference import Inference, Reason, infer, why_never
from playground.evaluation.refits import Refit
from playground.geometry.field import Field, undefined_rings
from playground.geometry.section import Section
from playground.geometry.vectors import steepness_for
from playground.model.arrays import Floats, Ints
from playground.model.links import IDENTITY
from playground.notation import number
from playground.scene.examples import true_curves
from playground.scene.scene import Range, Scene
from playground.scene.view_options import Shading, StepGuess
from playground.training.frame import Progress
from playground.training.pulls import Pulls
from playground.ui.artists.knobs import Knob, knobs_on
from playground.ui.artists.marks import Caption, Mark, label_marks
from playground.ui.artists.picture import ColourKey, Picture, Row
from playground.ui.plotting import markers
from playground.ui.plotting.key import Entry, Shape
from playground.ui.plotting.painting import Labels, draw_lines, draw_lines_quickly, pen, point
from playground.ui.style.sprite import Sprite
from playground.ui.style.theme import SMALL_TEXT, THEME, mix, text_font

PROBE_SHAPE = 7
SHORTEST_LABELLED_PIXELS = 90
NO_CLASSES = "Regression has no classes."
BANDS = {"prediction_band": ("prediction", 0.09), "band": ("confidence", 0.2)}  # and opacity


class Artist(ABC):
    """Its class methods need only a scene. Most of the others need a model too."""

    def __init__(self, picture: Picture) -> None:
        self.picture, self.scene = picture, picture.scene
        self.view, self.options = picture.view, picture.options
        self.line_labels = Labels(picture.area)  # of the contours and curves, as last painted

    @classmethod
    def places(cls, scene: Scene) -> Floats:
        """Where the points stand."""
        return scene.places

    @classmethod
    def fixed_heights(cls, scene: Scene) -> Range | None:
        """The vertical axis, if it is no coordinate and so stays put."""
        return None

    @classmethod
    def axis_titles(cls, scene: Scene) -> list[str]:
        usual = ("x", "y") if scene.settings.inputs == 1 else ("x₁", "x₂")
        names = (*(scene.column_names or usual), scene.target_names[0])  # TARGET is the last
        return [names[axis] for axis in scene.axes]

    @classmethod
    def marker_kinds(cls, scene: Scene) -> Ints:
        """A number for each point, the same for those that are drawn alike."""
        return scene.points.classes

    @classmethod
    def marker(cls, scene: Scene, kind: int, radius: float, ratio: float, hollow: bool) -> Sprite:
        return markers.marker_sprite(kind, cls.marker_colour(scene, kind), radius, ratio, hollow)

    @classmethod
    def marker_colour(cls, scene: Scene, kind: int) -> str:
        return THEME.classes[kind] if kind < max(scene.usable_classes, 1) else THEME.disabled

    @classmethod
    def offered(cls, scene: Scene) -> set[str]:
        """The view's options that apply."""
        offered = {"optimum", "trail", "pulls", "truth", "snap", "vectors", *cls.options_for(scene)}
        if not scene.settings.loss.flat:
            offered.add("fan")
        if why_never(scene):
            offered -= {"band", "prediction_band"}
        if scene.settings.loss.link is not IDENTITY:  # these are ideas of least squares
            offered -= {"prediction_band", "without_point"}
        return offered

    @classmethod
    @abstractmethod
    def options_for(cls, scene: Scene) -> set[str]:
        """The view's switches that are particular to this kind of picture."""

    @classmethod
    def shading(cls, scene: Scene, wanted: Shading) -> Shading:
        return wanted

    @property
    def progress(self) -> Progress:
        assert self.picture.progress
        return self.picture.progress

    @cached_property
    def model(self) -> Section:
        return Section.of(self.progress.scene, self.progress.now.weights)

    @cached_property
    def undefined_rings(self) -> list[Floats]:
        return undefined_rings(self.model, self.view, self.picture.contour_cell)

    def shows(self, option: str) -> bool:
        return getattr(self.options, option) and option in self.offered(self.scene)

    @cached_property
    def inference(self) -> Inference | Reason | None:
        """What the bands are drawn from, or None if no band is wanted."""
        is_wanted = self.shows("band") or self.shows("prediction_band")
        return infer(self.progress.unveiled) if is_wanted and self.picture.progress else None

    @property
    def refits(self) -> list[Refit]:
        """The other fits that belong to the model which is shown."""
        progress = self.picture.progress
        return [r for r in self.picture.refits if progress and r.shape == progress.problem.shape]

    def by_level(self, model: Section) -> list[tuple[Section, int | None]]:
        """The model at each level of the category that has a line for each, if there is one."""
        lined = self.progress.scene.lined_input
        if lined is None:
            return [(model, None)]
        return [(model.holding(lined, n), n) for n in range(len(self.progress.scene.levels[lined]))]

    @property
    def marks(self) -> list[Mark]:
        return []

    @cached_property
    def mark_labels(self) -> Labels:
        """The arrows' labels, after those of the pulls and the knobs."""
        is_seen = self.options.vectors and self.picture.at_rest
        labels = self.new_labels(
            [box for mark in self.marks for box in mark.boxes] if is_seen else ()
        )
        for text, colour, pixel, way in (*self.knob_captions, *self.pull_captions):
            labels.add(text, text_font(bold=True), QColor(colour), pixel, way)
        if self.options.vectors:
            self.label(self.marks, labels)
        return labels

    @cached_property
    def pulls(self) -> Pulls | None:
        """If they are shown."""
        return Pulls.of(self.progress.unveiled) if self._has_pulls and self.options.pulls else None

    @property
    def _has_pulls(self) -> bool:
        """They are the clues to a guess at the next step."""
        progress = self.picture.progress
        return bool(
            progress and progress.is_paused and (self.options.is_guessing or not progress.veil)
        )

    @property
    def next_model(self) -> Section | None:
        """If it is shown."""
        if not self.pulls or self.progress.has_arrived or self._hides_goal:
            return None
        update = self.progress.next_update
        is_drawable = update and np.isfinite(update.weights).all()
        return self.model.with_weights(update.weights) if update and is_drawable else None

    @property
    def pull_captions(self) -> list[Caption]:
        hardest = self.pulls.hardest if self.pulls else None
        if hardest is None or self.progress.has_arrived:
            return []
        row = self.progress.problem.training.rows[hardest]
        pixel = self.view.to_pixels(self.places(self.progress.scene)[row])
        way = np.array([-1.0 if pixel[0] > self.view.width / 2 else 1.0, 0])
        caption = Caption("pulls hardest", THEME.danger, pixel + 12 * way, way)
        return [caption] if self.view.contains(pixel) else []

    @property
    def _hides_goal(self) -> bool:
        return self.options.is_users_turn or self.options.is_guessing

    @cached_property
    def handled(self) -> "Artist":
        """The artist of the line that a drag moves, which in a guess is not the model's own."""
        progress, guessed = self.picture.progress, self.options.dragged_guess
        if not progress or guessed is None or guessed.shape != progress.now.weights.shape:
            return self
        moved = progress.at(progress.now._replace(weights=guessed))
        return type(self)(replace(self.picture, progress=moved, near=None))

    @property
    def guessed_model(self) -> Section | None:
        guess = self.options.step_guess or StepGuess()
        weights = guess.judged if guess.dragged is None else guess.dragged
        if weights is None or weights.shape != self.progress.now.weights.shape:
            return None
        return self.model.with_weights(weights)

    @cached_property
    def knobs(self) -> list[Knob]:
        if not (self._hides_goal and self.picture.progress):
            return []
        grips = self.view.to_pixels(np.reshape(self.options.grips, (-1, 2)))
        return knobs_on(self.handled.draggable_lines(), self.view, self.can_tilt, grips)

    @property
    def knob_captions(self) -> list[Caption]:
        first_lines = self.knobs[: 1 + self.can_tilt]
        return [Caption(k.name, THEME.accent, k.pixel + 12 * k.out, k.out) for k in first_lines]

    @property
    def can_tilt(self) -> bool:
        return len(self.model.basis.tilting_terms) > 1 and not self.scene.is_along_axis

    @property
    def mistake_ring(self) -> float | None:
        """The size of the ring round a mistake, in markers' sizes."""
        return None

    @property
    def support_vectors(self) -> Ints:
        """The rows of those that are shown."""
        return np.empty(0, dtype=np.int64)

    @property
    def colour_key(self) -> ColourKey | None:
        return None

    @property
    def best_model(self) -> Section | None:
        """If it may be shown."""
        minimum = None if self._hides_goal else self.progress.goal
        return self.model.with_weights(minimum.weights) if minimum else None

    @property
    def key(self) -> list[Entry]:
        """What its lines and marks mean."""
        progress, options, entries = self.picture.progress, self.options, []
        if progress and self.best_model:
            entries.append(Entry("best fit", "dashes", THEME.muted, option="optimum"))
        if progress and not progress.now.solved:
            entries.append(Entry("earlier steps", "line", THEME.disabled, option="trail"))
        if self._has_pulls:
            swatch: Shape = "arrow" if self.scene.is_curve else "halo"
            entries.append(Entry("pull", swatch, THEME.danger, option="pulls"))
        if self.next_model:
            entries.append(Entry("next step", "dots", THEME.accent, option="pulls"))
        if progress and self.guessed_model:
            entries.append(Entry("your guess", "line", THEME.accent))
        if progress and progress.held_out:
            entries.append(Entry("held out", "hollow", THEME.muted))
        if options.truth and true_curves(self.scene):
            entries.append(Entry("true function", "line", THEME.good, option="truth"))
        return entries

    @property
    def tangent_key(self) -> list[Entry]:
        """For what `draw_tangent` draws."""
        return []

    @property
    def asked_key(self) -> list[Entry]:
        """For what is drawn only on request. It leads the key, which may be cut short."""
        entries = self.colour_key.entries if self.colour_key else []
        if self.picture.progress and self.undefined_rings:
            entries.append(Entry("the formula has no value", "patch", THEME.track))
        if isinstance(self.inference, Reason):
            entries.append(Entry(f"no band: {self.inference.brief}", bold=True))
        elif self.inference:
            for option, (name, strength) in BANDS.items():
                colour = mix(THEME.card, THEME.accent, 1.4 * strength).name()
                entries += [Entry(f"95 % {name}", "patch", colour)] if self.shows(option) else []
        for refit in self.refits:
            text = "other samples’ fits" if refit.left_out is None else f"without {refit.title}"
            entries.append(Entry(text, "line", refit_colour(refit)))
        if self.scene.is_curve and any(refit.left_out is None for refit in self.refits):
            entries.append(Entry("their mean", "dashes", THEME.held_out))
        return list(dict.fromkeys(entries))

    def draw_bands(self, painter: QPainter, inference: Inference) -> None:  # noqa: B027
        """The bands lie under the other lines."""

    def draw_guides(self, painter: QPainter) -> None:  # noqa: B027
        """Lines that follow the points, not the model."""

    def draw_errors(self, painter: QPainter) -> None:  # noqa: B027
        """The errors lie under the points."""

    def draw_shading(self, painter: QPainter) -> None:  # noqa: B027
        """Behind everything."""

    def draw_contours(self, painter: QPainter, labels: Labels) -> None:  # noqa: B027
        """The contours lie under the model's lines."""

    def draw_model(self, painter: QPainter) -> None:  # noqa: B027
        """Draw the model's curves or boundaries."""

    def draw_tangent(self, painter: QPainter, pixel: Floats | None) -> None:  # noqa: B027
        """The tangent follows the pointer, if that is on the picture."""

    @abstractmethod
    def draw_fit(self, painter: QPainter, model: Section, line_pen: QPen) -> None:
        """The lines of another model than the current one."""

    def draw_outline(self, painter: QPainter, model: Section, line_pen: QPen) -> None:
        """The same with few lines, for where many models are drawn."""
        self.draw_fit(painter, model, line_pen)

    def label(self, marks: list[Mark], labels: Labels) -> None:
        label_marks(marks, labels)

    def new_labels(self, taken: Iterable[QRectF] = ()) -> Labels:
        """There are none in motion, when keeping off the points would make them jump about."""
        picture = self.picture
        return Labels(picture.area, taken, self._point_pixels, is_muted=not picture.at_rest)

    @cached_property
    def _point_pixels(self) -> Floats | None:
        return self.view.to_pixels(self.places(self.scene)) if self.picture.at_rest else None

    def draw_probe(self, painter: QPainter, pixel: Floats) -> Floats:
        """Returns the pixel that its readout belongs beside."""
        cross = self._cross_for(pixel)
        if cross is None:
            return pixel
        markers.draw_marker(painter, point(cross), PROBE_SHAPE, THEME.accent, 6.5)
        return cross

    def _cross_for(self, pixel: Floats) -> Floats | None:
        """Where the cross of a marked place stands, if it has one."""
        return pixel

    def answers(self, z: Floats, digits: int) -> list[Row]:
        """The readout of one place's logits."""
        y = self.scene.settings.loss.predict(z)[0, 0]
        return [Row((f"y = {number(y, max(digits, 3))}",), bold=True)]

    def draggable_lines(self) -> list[tuple[Floats, Floats]]:
        """Each line comes with the mix of outputs that it belongs to."""
        return []

    def level_at(self, place: Floats) -> float:
        """The logit on a line that is dragged to this place."""
        return self.scene.settings.cut

    def steepness(self, mark: Mark, dragged: Mark) -> float:
        """The logit's change per pixel that a dragged arrow asks for."""
        return steepness_for(dragged.arrow.strength, self.view)

    def _stroke(self, painter: QPainter, lines: list[Floats], line_pen: QPen) -> None:
        draw = draw_lines if self.picture.at_rest else draw_lines_quickly
        if self.picture.is_dense and self.picture.at_rest:
            draw(painter, lines, pen(THEME.card, line_pen.widthF() + 2.4))
        draw(painter, lines, line_pen)


def refit_colour(refit: Refit) -> str:
    return THEME.classes[1] if refit.left_out is None else THEME.held_out


def draw_levels(
    painter: QPainter, labels: Labels, field: Field, levels: dict[float, str], colour: QColor
) -> None:
    for text, lines in zip(levels.values(), field.lines_at(field.logits[0], levels), strict=True):
        draw_lines(painter, lines, pen(colour, 0.9))
        for line in lines:
            if np.ptp(line, axis=0).max() > SHORTEST_LABELLED_PIXELS:
                # Toward the upper end, which leaves the middle to the arrows.
                downward = line if line[0, 1] <= line[-1, 1] else line[::-1]
                labels.add(text, text_font(SMALL_TEXT), colour, downward[len(line) // 6])
