"""The feasible region: each point allows a half-plane of weights, and the overlap fits them all."""

from dataclasses import replace

import numpy as np
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QSizePolicy

from playground.geometry.feasible import HalfPlanes, area, clip, half_planes, is_separable, overlap
from playground.geometry.planes import Parameter, Slice
from playground.model.arrays import Floats
from playground.model.tasks import Task
from playground.notation import number
from playground.scene.scene import Scene
from playground.training.frame import Progress
from playground.ui.panels.parameters import PlanePanel, parameter_name, parameters
from playground.ui.plotting.painting import draw_lines, draw_segments, fill_rings, pen
from playground.ui.speech.run import sentences
from playground.ui.state.job import Job
from playground.ui.state.session import Session
from playground.ui.style.theme import THEME, mix, translucent
from playground.ui.widgets.basic import STRETCH, column, keep_lines, label, row
from playground.ui.widgets.slider import Slider

MOST_LINES, MOST_FILLED = 200, 12
HOVER_PIXELS, THINNEST_PIXELS = 7, 2.5
DOT_AREA = 200  # in pixels: what the current weights may cover
SLIDER_POSITIONS, NARROW_PIXELS = 40, 280
SLIDER_TIP = "Move the slice, by setting this parameter."
FAR = 1e7  # times the view: where the search for a feasible corner ends


class FeasiblePanel(PlanePanel):
    key, title = "feasible", "Weights that work"
    terms = "w b"
    tip = (
        "The weights that get every point right, if there are any. Each line is one point’s limit."
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.job = Job(session, is_separable)
        self.job.answered.connect(self.refresh)
        self.planes: HalfPlanes | None = None
        self.region = np.empty((0, 2))
        self._sliced: Parameter | None = None
        self._slider_reach = 4.0
        self.slider = Slider("sliceSlider", SLIDER_POSITIONS)
        self.slider.setToolTip(SLIDER_TIP)
        self.slider.setAccessibleName("Sliced parameter")
        self.slider.valueChanged.connect(self._slide)
        self.slider.sliderReleased.connect(session.let_go)
        self.slider.sliderReleased.connect(self.refresh)
        self.sliced_text = label(role="caption")
        widest = self.sliced_text.fontMetrics().horizontalAdvance("b = −0.000")
        self.sliced_text.setMinimumWidth(widest)
        self.verdict = label(role="caption", wrap=True)
        self.verdict.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._layer = self.chart.add_layer(self._draw)
        self.chart.hovered.connect(self._hover)
        session.view_state.hover_changed.connect(lambda: self._layer.update())
        axes = self.put_away(self.across, self.up)
        controls = row(axes, self.sliced_text, self.slider, STRETCH, spacing=5)
        controls.setStretchFactor(self.slider, 100)
        self.header.setLayout(controls)
        self.setLayout(column(self.header, self.chart, self.verdict, spacing=0))

    @staticmethod
    def why_not(scene: Scene) -> str | None:
        if scene.settings.task is not Task.BINARY:
            return "Only Binary has one half-plane for each point."
        return PlanePanel.why_not(scene)

    def refresh(self) -> None:
        self.follow_axes()
        progress, plane = self.progress, self.plane
        lines = 2 + (self.width() < NARROW_PIXELS * self.magnification)
        keep_lines(self.verdict, lines)
        if progress is None or plane is None:
            self.planes = None
            self.verdict.clear()
        else:
            if self.job.asked is not plane.objective:
                self.job.ask(plane.objective)
            self.planes = half_planes(plane, progress.scene.settings.cut)
            reach = FAR * max(np.abs(self.chart.view.corners).max(), 1)
            square = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
            self.region = overlap(self.planes, reach * square)
            if not self.slider.isSliderDown():
                self._keep_region_in_view(plane)
            self._show_sliced(progress, plane)
            in_view = replace(plane, view=self.chart.view)
            verdict = "" if progress.veil else self._describe(progress, in_view, self.planes)
            self.verdict.setText(verdict)
        self._layer.update()

    def tell(self, progress: Progress) -> str:
        if (plane := self.plane) is None or self.planes is None:
            return ""
        seen = overlap(self.planes, plane.view.corners)
        green = (
            f"The middle of the green is at {self.spoken(seen.mean(axis=0))}" if len(seen) else ""
        )
        here, held = f"The dot is at {self.spoken(plane.position)}", self.sliced_text.text()
        return sentences(
            here, held * bool(self._sliced), green or "No green is in view", self.verdict.text()
        )

    def _keep_region_in_view(self, plane: Slice) -> None:
        # The limits cross the axes at about the size of the parameters held still.
        size = np.full(2, max(np.abs(plane.weights_at(np.zeros(2))).max(), 2))
        distances = np.abs(self.region).max(axis=1)
        corners = self.region[distances < 30 * size[0]]  # of an endless region, the near ones
        is_crowded = plane.objective.points > MOST_FILLED and len(corners) == len(self.region) > 0
        if is_crowded:  # among many limits the region is small, and would be lost under the dot
            self.keep_in_view([plane.position, *corners], [], smallest_share=1 / 5)
        else:
            self.keep_in_view([plane.position, size, *corners], [-size / 2])

    def _show_sliced(self, progress: Progress, plane: Slice) -> None:
        axes = (plane.across, plane.up)
        held = [each for each in parameters(progress.problem) if each not in axes]
        self._sliced = (0, 0) if (0, 0) in held else next(iter(held), None)
        for part in (self.sliced_text, self.slider):
            part.setVisible(self._sliced is not None)
        if self._sliced:
            value = plane.weights[self._sliced]
            if not self.slider.isSliderDown():
                self._slider_reach = 5 * 2 ** np.ceil(np.log2(max(abs(value) / 5, 1)))
            self.slider.show_position((value / self._slider_reach + 1) * SLIDER_POSITIONS / 2)
            name = parameter_name(progress.problem, self._sliced)
            self.sliced_text.setText(f"{name} = {number(value)}")

    def _slide(self, position: int) -> None:
        if self.progress and self._sliced:
            weights = self.progress.now.weights.copy()
            share = 2 * position / SLIDER_POSITIONS - 1
            weights[self._sliced] = round(share * self._slider_reach, 6)
            self.session.set_weights(weights, self.progress.problem, self.slider.gesture)

    def _describe(self, progress: Progress, plane: Slice, planes: HalfPlanes) -> str:
        answer = self.job.answer
        if len(self.region):
            seen = plane.view.to_pixels(overlap(planes, plane.view.corners))
            where = "the region is too small to see" if len(seen) else "the region is out of view"
            is_plain = len(seen) and area(seen) > max(
                THINNEST_PIXELS * np.ptp(seen, axis=0).max(), DOT_AREA
            )
            text = f"Separable: {'green gets every point right' if is_plain else where}."
        elif answer is None or answer[0] is not plane.objective:
            text = "This slice is empty. Checking the others…"
        else:
            text = {
                True: "This slice is empty, but the data is separable.",
                False: "Not separable: no weights get every point right.",
                None: "This slice is empty; the others are too close to call.",
            }[answer[1]]
        unaffected = int(planes.unaffected.sum())
        if unaffected and self._sliced:
            only_one = progress.now.weights.size == 3
            name = parameter_name(progress.problem, self._sliced)
            what = name if only_one else "the rest"
            fits = planes.met_everywhere[planes.unaffected].all()
            which = "1 point has" if unaffected == 1 else f"{unaffected:,} points have"
            them = "it" if unaffected == 1 else "them" if fits else "some"
            text += f" {which} no line: {what} alone gets {them} {'right' if fits else 'wrong'}."
        return text

    def _hover(self, pixel: Floats | None) -> None:
        planes, progress, view, lit = self.planes, self.progress, self.chart.view, None
        if planes and progress and pixel is not None:
            margins = planes.normals @ view.to_data(pixel) + planes.offsets
            per_pixel = np.hypot(*(planes.normals * view.units_per_pixel).T)
            distances = np.abs(margins) / np.where(planes.unaffected, 1, per_pixel)
            distances[planes.unaffected] = np.inf
            if distances.min() < HOVER_PIXELS:
                lit = int(progress.problem.training.rows[distances.argmin()])
        self.session.view_state.hover(lit)

    def _draw(self, painter: QPainter) -> None:
        progress, plane, planes = self.progress, self.plane, self.planes
        if progress is None or plane is None or planes is None:
            return
        view, rows = plane.view, progress.problem.training.rows
        colours = [THEME.classes[int(target)] for target in plane.objective.targets[0, :MOST_LINES]]
        if len(rows) <= MOST_FILLED:
            for index, colour in enumerate(colours):
                self._fill(painter, planes, index, translucent(colour, 0.36 / (len(rows) + 1)))
        edges = self._edges(planes)
        for target in (0, 1):
            mine = (plane.objective.targets[0] == target) & ~planes.unaffected
            chosen = edges[mine][:: len(rows) // MOST_LINES + 1]
            faint = len(rows) > MOST_FILLED
            tint = translucent(THEME.classes[target], 0.45 if faint else 1)
            line_pen = pen(tint, 1 if faint else 1.5)
            draw_segments(painter, chosen, line_pen)
        region = view.to_pixels(overlap(planes, view.corners))
        fill_rings(
            painter, [region], mix(THEME.card, THEME.good, 0.5)
        )  # over the lines that crowd it
        for index in np.flatnonzero(rows == self.session.view_state.hovered_point).tolist():
            colour = THEME.classes[int(plane.objective.targets[0, index])]
            self._fill(painter, planes, index, translucent(colour, 0.35))
            if not planes.unaffected[index]:
                draw_lines(painter, [edges[index].reshape(2, 2)], pen(colour, 3))
        self.draw_current(painter, plane.position)
        self.chart.draw_titles(painter)

    def _fill(self, painter: QPainter, planes: HalfPlanes, index: int, colour: QColor) -> None:
        view = self.chart.view
        if not planes.unaffected[index] or planes.met_everywhere[index]:
            allowed = clip(view.corners, planes.normals[index], planes.offsets[index])
            fill_rings(painter, [view.to_pixels(allowed)], colour)

    def _edges(self, planes: HalfPlanes) -> Floats:
        """Each half-plane's edge across the view: x₁, y₁, x₂, y₂ in pixels."""
        view = self.chart.view
        middle, reach = np.array([view.width, view.height]) / 2, view.width + view.height
        normals = planes.normals * view.units_per_pixel
        lengths = np.hypot(*normals.T)[:, None]
        distances = (planes.normals @ view.to_data(middle) + planes.offsets)[:, None] / lengths
        nearest = middle - np.clip(distances, -reach, reach) * normals / lengths
        along = reach / 2 * normals[:, ::-1] * (1, -1) / lengths
        return np.hstack([nearest - along, nearest + along])
