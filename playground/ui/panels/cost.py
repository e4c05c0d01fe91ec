"""The cost against the step."""

import numpy as np
from PySide6.QtGui import QColor, QPainter, QResizeEvent

from playground.geometry.snapping import round_up
from playground.model.arrays import Floats
from playground.notation import number
from playground.scene.comparison import model_names
from playground.training.frame import Progress
from playground.training.history import Ghost
from playground.ui.panels.chart import Chart
from playground.ui.panels.panel import Panel
from playground.ui.plotting.key import ROW_PIXELS, Entry, key_height
from playground.ui.plotting.markers import draw_marker
from playground.ui.plotting.painting import Labels, draw_lines_quickly, draw_segments, pen, point
from playground.ui.state.session import Session
from playground.ui.style.theme import SMALL_TEXT, THEME, mix, text_font
from playground.ui.widgets.basic import check_box, column, set_available

MOST_DECADES = 12
LOG_TIP = "Show the cost on a logarithmic scale."
NO_LOG = "This cost can be negative, so it has no logarithm."
COST, HELD_OUT = 1, 2  # rows of the progress's curves


class CostPanel(Panel):
    key, title = "cost", "Cost at each step"
    terms = "cost, step, held out, α"
    tip = "How wrong the model is, at each step: training makes it fall. Your edits are marked."
    switch_pixels, spans_edits = 44, True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.chart = Chart(zooms=False)
        self.chart.titles = ("step", "")
        self.chart.axes["bottom"].whole_numbers = True
        self._layer = self.chart.add_layer(self._draw)
        self.logarithmic = check_box("log", "logCost", LOG_TIP)
        self.logarithmic.setParent(self)  # at the end of the key's row
        self._key = self.chart.add_key(lambda: self.key_entries, spare=lambda: self.switch_pixels)
        self.key_entries: list[Entry] = []
        self.logarithmic.toggled.connect(self.refresh)
        self.setLayout(column(self.chart))
        self.logarithmic.raise_()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.logarithmic.adjustSize()
        self.logarithmic.move(self.width() - self.logarithmic.width(), 0)

    def refresh(self) -> None:
        progresses = self.frame.progresses if self.frame else []
        ghosts = [self._ghost.curves] if self._ghost else []
        curves = [self._curves_of(each) for each in progresses]
        last_steps = [*(each[0, -1] for each in curves), *map(_eventful_steps, ghosts)]
        steps = self._lay_out_steps(round_up(max([10, *last_steps])))
        own = (np.append(c[COST:], p.cost) for c, p in zip(curves, progresses, strict=True))
        costs = np.concatenate([[], *own, *(each[COST] for each in ghosts)])
        costs = costs[(np.abs(costs) > 1e-300) & (np.abs(costs) < 1e300)]
        floor = min([0.0, *(each.problem.objective.floor for each in progresses)])
        if self.logarithmic.isEnabled() != (floor == 0):
            set_available(self.logarithmic, LOG_TIP, NO_LOG if floor else None)
        logarithmic, highest = self._is_logarithmic, self._highest(costs, floor)
        if logarithmic:
            lowest = min(costs.min(initial=highest), self._optimum_cost() or np.inf)
            top = np.ceil(np.log10(highest))
            bottom = min(max(np.floor(np.log10(lowest)), top - MOST_DECADES), top - 1)
        else:
            bottom, top = _round_range(min(floor, costs.min(initial=0)), highest)
        margin = 0.05 * (top - bottom)  # so that the marker is whole at the ends
        self.chart.axes["left"].powers_of_ten = logarithmic
        self.chart.suggest_ranges((-0.025 * steps, 1.04 * steps), (bottom - margin, top + margin))
        self._layer.update()
        if (entries := self._entries()) != self.key_entries:
            self.key_entries = entries
            self._key.update()

    def tell(self, progress: Progress) -> str:
        from playground.ui.speech.run import (
            cost_course,
        )  # a plain launch has this panel, and no reader

        assert self.frame
        if not self.frame.compared:
            return cost_course(progress)
        models = zip(model_names(self.frame.scene), self.frame.models, strict=True)
        return " ".join(
            f"{name}: {cost_course(own.progress)}" for name, own in models if own.progress
        )

    def _curves_of(self, progress: Progress) -> Floats:
        return progress.curves

    def _step_of(self, progress: Progress) -> int:
        return progress.step

    def _across(self, steps: Floats) -> Floats:
        return steps

    def _lay_out_steps(self, last: float) -> float:
        """Returns where the last one lies."""
        return last

    @property
    def _is_logarithmic(self) -> bool:
        return self.logarithmic.isChecked() and self.logarithmic.isEnabled()

    def _highest(self, costs: Floats, floor: float) -> float:
        """The highest cost that the chart has room for."""
        if not (self.frame and len(costs)):
            return 1.0
        progresses, ceiling = self.frame.progresses, np.inf
        if len(progresses) > 1:  # one model's explosion must not flatten the others
            start = max(each.history[0].cost for each in progresses)
            ceiling = floor + (start - floor) * (100 if self._is_logarithmic else 2)
        elif self.spans_edits and progresses[0].edits and not self.frame.status.is_alarming:
            # Nor must the spike that λ makes of large weights, once it has passed.
            ceiling = max(progresses[0].usual_ceiling, progresses[0].cost)
        return float(min(costs.max(), ceiling) or costs.max())

    def curve_pixels(self, curves: Floats, row: int) -> Floats:
        """One of the histories, with at most a few vertices for each pixel across."""
        known = curves[:, np.isfinite(curves[row])]
        pixels = self._pixels(known[0], known[row])
        if not len(pixels):
            return pixels
        starts = np.flatnonzero(np.diff(pixels[:, 0] // 2, prepend=-1))
        highs, lows = (f.reduceat(pixels[:, 1], starts) for f in (np.minimum, np.maximum))
        owner = np.repeat(np.arange(len(starts)), np.diff(starts, append=len(pixels)))
        keep = (pixels[:, 1] == highs[owner]) | (pixels[:, 1] == lows[owner])
        keep &= (lows - highs > 0.5)[owner]
        keep[starts] = keep[-1] = True
        return pixels[keep]

    def _optimum_cost(self) -> float | None:
        return self.progress.goal.cost if self.progress and self.progress.goal else None

    def _pixels(self, steps: Floats, costs: Floats) -> Floats:
        view = self.chart.view
        heights = np.log10(np.maximum(costs, 1e-300)) if self._is_logarithmic else costs
        heights = np.clip(heights, view.bottom, view.top)
        return view.to_pixels(np.column_stack([self._across(steps), heights]))

    @property
    def _ghost(self) -> Ghost | None:
        return (
            self.progress.ghost
            if self.progress and self.frame and not self.frame.compared
            else None
        )

    def _entries(self) -> list[Entry]:
        frame, progress, ghost = self.frame, self.progress, self._ghost
        if frame and frame.compared:
            named = zip(model_names(frame.scene), THEME.models, strict=False)
            entries = [Entry(name, "line", colour) for name, colour in named]
            fits = key_height(entries, self.chart.view.width - self.switch_pixels) == ROW_PIXELS
            return entries if fits else [Entry("cost, in the colours of the headings")]
        if progress is None:
            return []
        entries = [Entry("cost", "line", THEME.ink)]
        if ghost:
            is_same = ghost.alpha == progress.alpha
            name = "the run before" if is_same else f"before: α = {number(ghost.alpha)}"
            entries.append(Entry(name, "line", THEME.disabled))
        if progress.held_out:
            entries.append(Entry("held out", "line", THEME.held_out))
        return entries + (
            [Entry("lowest possible", "dashes", THEME.muted)] if progress.goal else []
        )

    def _draw(self, painter: QPainter) -> None:
        frame, view = self.frame, self.chart.view
        if frame is None or not frame.progresses:
            return
        labels = Labels(self.chart.area)
        self._mark_edits(painter, (frame.progress or frame.progresses[0]).edits, labels)
        if frame.compared:
            models = zip(frame.models, THEME.models, strict=False)
            drawn = [(own.progress, colour) for own, colour in models if own.progress]
            heads = [(self._draw_curve(painter, *each, COST), each[1]) for each in drawn]
        else:
            heads = [(self._draw_one(painter, frame.progresses[0]), THEME.accent)]
        gap = view.height - max(pixel[1] for pixel, _ in heads)
        labels.draw(painter)
        self.chart.draw_titles(painter, lift=self._title_lift(gap))
        for pixel, colour in heads:
            draw_marker(painter, point(pixel), 0, colour, 4.5)

    def _title_lift(self, gap: float) -> float:
        """It keeps clear of the curve's end, which is this far above the axis."""
        return gap + 14 if gap < 24 else 0

    def _mark_edits(self, painter: QPainter, edits: dict[int, str], labels: Labels) -> None:
        steps, height = np.array([*edits], float), self.chart.view.height
        marks = dict(
            zip((self._pixels(steps, steps)[:, 0] // 1 + 0.5).tolist(), edits.values(), strict=True)
        )
        colour = mix(THEME.card, THEME.accent, 0.4)
        draw_segments(painter, np.array([(x, 0, x, height) for x in marks]), pen(colour))
        latest = {what: x for x, what in marks.items()}
        for what, x in sorted(latest.items(), key=lambda each: -each[1]):
            labels.add(
                f"{what} changed", text_font(SMALL_TEXT), QColor(THEME.accent), np.array([x, 0])
            )

    def _draw_one(self, painter: QPainter, progress: Progress) -> Floats:
        if ghost := self._ghost:
            line = self.curve_pixels(ghost.curves, COST)
            draw_lines_quickly(
                painter, [line[line[:, 0] < 2 * self.chart.view.width]], pen(THEME.disabled, 2)
            )
        if progress.held_out:
            self._draw_curve(painter, progress, THEME.held_out, HELD_OUT)
        now = self._draw_curve(painter, progress, THEME.ink, COST)
        if progress.goal:
            level = self._pixels(np.zeros(1), np.array([progress.goal.cost]))[0, 1]
            line = np.array([[0, level, self.chart.view.width, level]])
            draw_segments(painter, line, pen(THEME.muted, 1.2, dashed=True))
        return now

    def _draw_curve(self, painter: QPainter, progress: Progress, colour: str, row: int) -> Floats:
        """Returns the pixel of the current step's cost."""
        now = self._pixels(np.array([self._step_of(progress)]), np.array([progress.cost]))[0]
        line = self.curve_pixels(self._curves_of(progress), row)
        past = np.count_nonzero(line[:, 0] <= now[0])
        # What lies beyond a scrubbed-to step may not happen again.
        faded = pen(mix(THEME.card, colour, 0.3), 2)
        draw_lines_quickly(painter, [line[max(past - 1, 0) :]], faded)
        draw_lines_quickly(painter, [line[:past]], pen(colour, 2))
        return now


def _round_range(lowest: float, highest: float) -> tuple[float, float]:
    """The range begins at 0, unless some costs are below it."""
    if lowest >= 0:
        return 0.0, round_up(highest)
    unit = round_up((highest - lowest) / 4 or 1)
    return lowest // unit * unit, (highest // unit + 1) * unit


def _eventful_steps(curves: Floats) -> float:
    """Until the cost has all but arrived. The long level tail would squeeze a short replay."""
    left = curves[COST] - curves[COST, -1]
    return float(curves[0, np.argmax(left <= 0.01 * left[0])])
