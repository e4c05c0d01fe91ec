"""The cost along one weight: its curve, its tangent, and the hop that the next step makes."""

from itertools import pairwise

import numpy as np
from PySide6.QtGui import QColor, QPainter, QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from playground.geometry.cost_line import CostLine
from playground.geometry.curve import clip_to_height
from playground.geometry.planes import Parameter
from playground.model.arrays import Floats
from playground.model.optimizers import GradientDescent
from playground.notation import number
from playground.training.frame import Progress
from playground.ui.panels.chart import Chart
from playground.ui.panels.panel import Panel
from playground.ui.panels.parameters import parameter_name, parameter_title, parameters
from playground.ui.plotting.key import Entry
from playground.ui.plotting.markers import draw_marker
from playground.ui.plotting.painting import (
    as_complex,
    dotted_pen,
    draw_arrow,
    draw_lines,
    pen,
    point,
)
from playground.ui.speech.run import sentences
from playground.ui.state.session import Session
from playground.ui.style.theme import THEME
from playground.ui.widgets.basic import STRETCH, DropDown, column, keep_lines, label

SAMPLES, TANGENT_PIXELS, NARROW_PIXELS, DOT_RADIUS = 48, 55, 320, 7
MOST_HOPS, SHORTEST_ARROW = 12, 20  # of those that are past
LEVEL = 2e-3  # of the view's height over its width: a slope that tilts by less than a pixel


class SlopePanel(Panel):
    key, title, family = "slope", "The slope along one weight", "Map of the cost"
    terms = "cost, gradient, w b α"
    tip = "The cost as one weight varies. Drag the dot, or press Step to take the hop."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.chart = Chart(picks=True)
        self.chart.add_layer(self._draw)
        self.chart.add_key(self._key, rows=2)
        self.chart.marked = lambda: (
            np.array([dot.position, dot.cost]) if (dot := self.line) else None
        )
        self.chart.set_labels("", "cost")
        self.chart.picked.connect(self._drag)
        self.chart.dropped.connect(session.let_go)
        self.chart.refit_asked.connect(self._refit)
        self.along: DropDown[Parameter] = DropDown("slopeAlong", {}, lambda _: self._refit())
        self.along.describe("The weight that varies", "The others stay as they are now.")
        self._others = label(role="caption")
        self.sentence = label(wrap=True)
        self.sentence.setObjectName("slopeSentence")
        self.sentence.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.line: CostLine | None = None
        self.landing: float | None = None  # where the next step puts the weight
        self._shape: object = None
        self._needs_fit = True
        top = self.put_away(label("Along", "caption"), self.along, self._others, STRETCH)
        self.setLayout(column(top, self.chart, self.sentence, spacing=2))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._make_room()

    def _make_room(self) -> None:
        keep_lines(self.sentence, 5 if self.width() < NARROW_PIXELS * self.magnification else 3)

    def refresh(self) -> None:
        self._make_room()
        self.line = self.landing = None
        if progress := self.progress:
            self._offer_weights(progress)
            objective, along = progress.problem.objective, self.along.value
            self.line = CostLine(
                objective, progress.now.weights, along, progress.cost, progress.loss_gradient
            )
            if progress.next_update:
                self.landing = float(progress.next_update.weights[along])
            self.chart.titles = (parameter_title(progress, along), "")
            self._keep_in_view(self.line)
        self.sentence.setText(
            self._explained(self.line, progress)
            if self.line and progress and not progress.veil
            else ""
        )
        for layer in self.chart.layers:
            layer.update()

    def tell(self, progress: Progress) -> str:
        if (line := self.line) is None:
            return ""
        name, slope = self.along.currentText(), number(self._visible_slope(line))
        here = f"At {name} = {number(line.position)}, the cost is {number(line.cost)}"
        landing = (
            "" if self.landing is None else f"The next step takes it to {number(self.landing)}"
        )
        return sentences(f"{here} and its slope is {slope}", self.sentence.text(), landing)

    def _offer_weights(self, progress: Progress) -> None:
        problem = progress.problem
        if (shape := (problem.shape, progress.scene.data_token)) != self._shape:
            self._shape, self._needs_fit = shape, True
            names = {each: parameter_name(problem, each) for each in parameters(problem)}
            self.along.set_choices(names)
            self.along.key_of = names.__getitem__
            self._others.setText("with the others held still" * (len(names) > 1))

    def _refit(self) -> None:
        self._needs_fit, self.chart.moved_by_user = True, False
        self.refresh()

    def _keep_in_view(self, line: CostLine) -> None:
        """The view stands still while the hops, the bottom and the landing stay inside it."""
        ends = [line.position, line.position + line.reach, *self._earlier]
        ends += [] if self.landing is None else [self.landing]
        positions = np.linspace(min(ends), max(ends), 9)
        places, view = np.column_stack([positions, line.costs(positions)]), self.chart.view
        inset = min(DOT_RADIUS, 0.06 * view.height)  # less than a refit leaves free
        is_lost = not view.contains(view.to_pixels(places), margin=-inset).all()
        if (
            self.chart.is_dragged
            or not (self._needs_fit or is_lost)
            or not np.isfinite(places).all()
        ):
            return
        self._needs_fit = False
        (left, low), (right, high) = places.min(axis=0), places.max(axis=0)
        is_level = high - low < 1e-6 * line.objective.scale
        margin = max(abs(line.position), 1) if is_level else 0.25 * (right - left)
        high = max(high, line.costs(np.array([left - margin / 2, right + margin / 2])).min())
        height = (high - low) or 1
        self.chart.suggest_ranges(
            (left - margin, right + margin), (low - 0.12 * height, high + 0.1 * height)
        )

    def _visible_slope(self, line: CostLine) -> float:
        view = self.chart.view
        is_level = abs(line.slope) * (view.right - view.left) < LEVEL * (view.top - view.bottom)
        hop = 0.0 if self.landing is None else self.landing - line.position
        return 0.0 if is_level and abs(hop) < view.units_per_pixel[0] else line.slope

    def _explained(self, line: CostLine, progress: Progress) -> str:
        name, slope = self.along.currentText(), self._visible_slope(line)
        if not slope:
            if _is_exactly_level(line, progress):
                return f"The cost is level here, so {name} has no reason to move."
            return f"The cost is almost level here, so {name} hardly moves."
        sign, side, way = (
            ("positive", "left", "lower") if slope > 0 else ("negative", "right", "higher")
        )
        text = f"The slope is {sign}, so the cost falls to the {side}, where {name} is {way}."
        if self.landing is None or progress.next_update is None:
            return text
        hop, cost = self.landing - line.position, line.costs(np.array([self.landing]))[0]
        if not isinstance(progress.optimizer, GradientDescent):
            return f"{text} This optimizer moves it by {number(hop)}."
        beyond = line.costs(np.array([self.landing + 1e-3 * hop]))[0]
        if not cost < line.cost:
            return f"{text} α is too large: the hop overshoots the bottom and lands higher up."
        if not line.objective.cost(progress.next_update.weights) < line.cost:
            return f"{text} But α is too large: all the weights hop at once, and the cost rises."
        return f"{text} The hop overshoots the bottom, but lands lower." if beyond > cost else text

    def _key(self) -> list[Entry]:
        """The numbers stand above the chart, because the bowl is too narrow to hold them."""
        line, progress = self.line, self.progress
        if line is None or progress is None:
            return []
        slope = self._visible_slope(line)
        nothing = "0" if _is_exactly_level(line, progress) else "about 0"
        steepness = number(slope) if slope else nothing
        entries = [Entry(f"the cost’s slope: {steepness}", "line", THEME.accent, bold=True)]
        if self.landing is not None:
            hop = number(self.landing - line.position)
            if isinstance(progress.optimizer, GradientDescent):
                hop = f"−α × slope = {hop if slope else nothing}"
            entries.append(Entry(f"next hop: {hop}", "arrow", THEME.danger, bold=True))
        return entries

    def _drag(self, pixel: Floats, drag: object) -> None:
        if self.line and self.progress:
            weights = self.line.weights_at(self.chart.view.to_data(pixel)[0])
            self.session.set_weights(weights, self.progress.problem, drag)

    def _draw(self, painter: QPainter) -> None:
        line, view = self.line, self.chart.view
        if line is None:
            return
        positions = np.linspace(view.left, view.right, SAMPLES)
        curve = view.to_pixels(np.column_stack([positions, line.costs(positions)]))
        draw_lines(painter, clip_to_height(curve, view), pen(THEME.ink, 2.2))
        self.chart.draw_titles(painter)
        here = view.to_pixels((line.position, line.cost))
        if not view.contains(here, 10):
            return
        if earlier := self._earlier:
            self._draw_earlier_hops(painter, line, np.array(earlier))
        way = np.array([1, line.slope]) / view.units_per_pixel
        way /= np.hypot(*way)
        draw_lines(
            painter, [here + np.outer([-1, 1], TANGENT_PIXELS * way)], pen(THEME.accent, 2.6)
        )
        if self.landing is not None:
            self._draw_hop(painter, line, self.landing, here)
        draw_marker(painter, point(here), 0, THEME.accent, DOT_RADIUS)

    @property
    def _earlier(self) -> list[float]:
        """Where the weight has been. With other weights, the earlier steps were on other curves."""
        if self.progress is None or self.progress.now.weights.size > 1:
            return []
        return [record.weights.item() for record in self.progress.path[:MOST_HOPS]]

    def _draw_earlier_hops(self, painter: QPainter, line: CostLine, positions: Floats) -> None:
        places = np.column_stack([positions, line.costs(positions)])
        for start, end in pairwise(self.chart.view.to_paintable_pixels(places)):
            draw_marker(painter, point(start), 0, THEME.muted, 3.5)
            if np.hypot(*(end - start)) > SHORTEST_ARROW:
                tip = start + (end - start) * (1 - 8 / np.hypot(*(end - start)))
                draw_arrow(painter, as_complex(start), as_complex(tip), QColor(THEME.muted), 1.8)

    def _draw_hop(self, painter: QPainter, line: CostLine, landing: float, here: Floats) -> None:
        """Across by the step, and then up or down to the curve."""
        there = self.chart.view.to_paintable_pixels((landing, line.costs(np.array([landing]))[0]))
        if abs(there[0] - here[0]) < 2:
            return
        corner, colour = np.array([there[0], here[1]]), QColor(THEME.danger)
        draw_arrow(painter, as_complex(here), as_complex(corner), colour, 2.4)
        draw_lines(painter, [np.array([corner, there])], dotted_pen(THEME.danger, 2))
        draw_marker(painter, point(there), 0, THEME.danger, 5, hollow=True)


def _is_exactly_level(line: CostLine, progress: Progress) -> bool:
    """Of a slope that looks level. What is left of it at a solution is only rounding."""
    return not line.slope or progress.now.solved
