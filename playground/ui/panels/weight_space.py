"""Weight space: the cost's contours, the path so far, the gradient and the optimum."""

from math import dist
from time import perf_counter

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from playground.files.scene_format import Controls
from playground.geometry.cost_surface import BANDS, Surface, cost_surface, costs_at, penalty_outline
from playground.geometry.planes import PathPlane, Slice
from playground.live import timing
from playground.model.arrays import Floats
from playground.model.optimizer import State
from playground.model.optimizers import GradientDescent
from playground.model.optimum import Cancelled
from playground.notation import number
from playground.scene.scene import Range
from playground.training.frame import Progress
from playground.ui.panels.parameters import PlanePanel
from playground.ui.plotting.markers import STAR, draw_marker, marker_sprite, stamp
from playground.ui.plotting.painting import (
    Labels,
    as_complex,
    draw_arrow,
    draw_lines,
    draw_segments,
    fill_rings,
    pen,
    point,
)
from playground.ui.speech.run import cost_course, sentences
from playground.ui.state.job import Job
from playground.ui.state.session import Session
from playground.ui.style.theme import SMALL_TEXT, THEME, mix, text_font
from playground.ui.widgets.basic import STRETCH, check_box, column, label, row, timer

MANY_POINTS = 2000
PENALTY_TIP = (
    "Show the contours of the loss alone, and the weights with the optimum’s penalty: a circle "
    "for L2, a diamond for L1. The optimum is where the two touch."
)
PATH_TIP = (
    "Show the plane through the start, the path and the optimum. Otherwise two weights of your "
    "choice vary, and the others stay as they are now."
)
PATH_TITLES = ("weights: the direct way to the best", "off the direct way")
MOST_PROJECTED = 100
SHORTEST_STEP = 0.1  # pixels; an arrow for less would show a slope where the ground is level
SHORTEST_ARROW = 3  # pixels
LEEWAY = 0.1  # of a range, at each end: less than the margin around the path
ZIGZAG = 0.3  # the share of steps that turn back
DOWN = np.array([0.0, 1.0])

AnyPlane = Slice | PathPlane
SurfaceRequest = tuple[AnyPlane, bool]


def _calculate(request: SurfaceRequest, cancelled: Cancelled) -> Surface | None:
    return cost_surface(*request, cancelled)


class WeightSpacePanel(PlanePanel):
    key, title, family = "weightSpace", "Map of the cost", "Map of the cost"
    terms = "w b u, gradient, preconditioned"
    tip = "Weight space, with the cost as a contour map. Drag to set the weights."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.job = Job(session, _calculate, patience=timing.CONTOUR_LAG)
        self.job.answered.connect(self._show_answer)
        self.shows_penalty = check_box("Penalty", "showPenalty", PENALTY_TIP)
        self.shows_penalty.setAccessibleName("Show the penalty")
        self.shows_penalty.toggled.connect(self.refresh)
        self.follows_path = check_box("Along the path", "followPath", PATH_TIP)
        self.follows_path.setChecked(True)
        self.follows_path.toggled.connect(self.refit)
        self.caption = label(role="caption")
        self.caption.setMinimumWidth(1)
        self._path_plane: PathPlane | None = None
        self._contours = self.chart.add_layer(self._draw_contours, cached=True)
        self._marks = self.chart.add_layer(self._draw_marks)
        self._asked_at = self._next_due = 0.0
        self._shown: tuple[SurfaceRequest, Surface | None] | None = None
        self.chart.view_changed.connect(self._ask)
        self.chart.reshaped.connect(lambda: self._path_plane and self.refresh())
        self._expiry = timer(self, timing.CONTOUR_LAG, self._expire)
        axes = self.put_away(self.follows_path, self.across, self.up)
        self.header.setLayout(row(axes, STRETCH, self.caption, self.put_away(self.shows_penalty)))
        self.setLayout(column(self.header, self.chart, spacing=0))

    @property
    def penalized(self) -> bool:
        return self.shows_penalty.isHidden() or not self.shows_penalty.isChecked()

    @property
    def _is_moving(self) -> bool:
        return self.frame is not None and self.frame.is_moving

    @property
    def shown_plane(self) -> AnyPlane | None:
        if self._path_plane and self.plane:
            return self._path_plane.seen_in(self.chart.view)
        return self.plane

    @property
    def current_place(self) -> Floats | None:
        plane = self.shown_plane
        return plane.project(self.progress.now.weights) if plane and self.progress else None

    def apply_controls(self, controls: Controls) -> None:
        """A lesson, or a scene from before there was a choice, has two weights in mind."""
        is_sliced = self.session.document.is_in_lesson or self.across.objectName() in controls
        super().apply_controls({"followPath": not is_sliced} | controls)

    def refresh(self) -> None:
        self.follow_axes()
        progress, plane = self.progress, self.plane
        if progress and plane:
            others = progress.now.weights.size - 2
            follows = others > 0 and self.follows_path.isChecked()
            self.follows_path.setVisible(others > 0)
            self.follows_path.setText("Along the path" if follows else "Path")
            self.shows_penalty.setVisible(bool(plane.objective.lam) and not follows)
            for choice in (self.across, self.up):
                choice.setHidden(follows)
            if follows:
                self._follow_path(progress.unveiled)
            else:
                self._follow_slice(progress.unveiled, plane)
        self.caption.setVisible(bool(self.caption.text()))
        self._ask()
        self._marks.update()
        if not (self.penalized or self._is_moving):
            self._contours.update()  # the one that touches the penalty

    def tell(self, progress: Progress) -> str:
        if (plane := self.shown_plane) is None:
            return ""
        path, best = self.path(progress, plane), progress.goal
        goal, moves = plane.project(best.weights) if best else None, np.diff(path, axis=0)
        has_zigzagged = (
            len(moves) > 2 and np.mean((moves[1:] * moves[:-1]).sum(axis=1) < 0) > ZIGZAG
        )
        if isinstance(plane, Slice):
            here = f"The dot is at {self.spoken(path[-1])}"
            start = f"It started at {self.spoken(path[0])}" * (len(path) > 1)
            end = "" if goal is None else f"The best fit is at {self.spoken(goal)}"
        else:
            here, start = "", f"The dot has moved {number(dist(path[-1], path[0]))} from its start"
            end = "" if goal is None else f"It is {number(dist(path[-1], goal))} from the best fit"
        route = "The path zigzags across the valley" if has_zigzagged else ""
        return sentences(here, start, route, end, cost_course(progress))

    def path(self, progress: Progress, plane: AnyPlane) -> Floats:
        """The kept steps up to this one, in the plane."""
        if isinstance(plane, Slice):
            return np.array([(r.weights[plane.across], r.weights[plane.up]) for r in progress.path])
        return plane.project(progress.outline(MOST_PROJECTED))

    def _follow_slice(self, progress: Progress, plane: Slice) -> None:
        if self._path_plane:
            self._path_plane = None
            self.chart.view_box.setAspectLocked(True)
        has_others = progress.now.weights.size > 2
        self.caption.setText("others fixed" if has_others and not self.is_staged else "")
        # A diverging run should be seen to leave, so the view follows the optimum if it can.
        goal = plane.project(progress.goal.weights) if progress.goal else plane.position
        if progress.optimum:
            outline = [] if self.penalized else [-np.abs(goal), np.abs(goal)]
            descending = [plane.position] if progress.cost <= progress.history[0].cost else []
            self.keep_in_view([goal, plane.project(progress.route[0]), *outline, *descending], [])

    def _follow_path(self, progress: Progress) -> None:
        """The plane stands still while the weights are dragged across it."""
        old, route, objective = self._path_plane, progress.route, progress.problem.objective
        is_same = old and old.objective is objective and len(old.route) == len(route)
        is_same = is_same and old and all(map(np.array_equal, old.route, route))
        if (
            old is None
            or old.weights.shape != route[0].shape
            or not (is_same or self.chart.is_dragged)
        ):
            top = max(progress.problem.zero_cost, progress.history[0].cost)
            fall = top - (progress.goal.cost if progress.goal else objective.floor)
            self._path_plane = old = PathPlane(objective, route[0], route, fall, self.chart.view)
        if self.chart.is_dragged:
            return
        view = self.chart.view
        across, up, stretch = old.ranges(view.height / view.width)
        self.caption.setText(
            f"narrow valley: drawn {number(stretch, 1)}× wider" if stretch > 1.5 else ""
        )
        self.chart.view_box.setAspectLocked(False)
        # Every new range redraws the axes and the contours, so in play a near one will do.
        is_near = _is_near(across, view.left, view.right) and _is_near(up, view.bottom, view.top)
        if not (is_near and self._is_moving):
            self.chart.suggest_ranges(across, up)

    def _move_weights(self, pixel: Floats, drag: object) -> None:
        if self.progress and (plane := self.shown_plane):
            weights = plane.weights_at(plane.view.to_data(pixel))
            self.session.set_weights(weights, self.progress.problem, drag)

    def _ask(self) -> None:
        plane = self.shown_plane
        if plane is None or not self.isVisible():
            self.job.forget()
            self._set_shown(None)
            return
        request, asked = (plane, self.penalized), self.job.asked
        if plane.objective.points > MANY_POINTS and self.frame and self.frame.awaits_optimum:
            # One slow calculation at a time, and none that the next move would cancel.
            if asked and not _same_cost(request, asked):
                self.job.forget()
                self._set_shown(None)
            return
        if asked and _same_cost(request, asked):
            due = not self.job.is_busy and (not self._is_moving or perf_counter() > self._next_due)
            if not due or _same_held_weights(plane, asked[0]):
                return
        else:
            self._expiry.start()
            if self._shown and not _same_picture(request, self._shown[0]):
                self._set_shown(None)
        self._asked_at = perf_counter()
        self.job.ask(request)

    def _show_answer(self) -> None:
        answer, asked = self.job.answer, self.job.asked
        # A slow surface must not keep a core from training.
        self._next_due = perf_counter() + max(
            timing.CONTOUR_LAG, 3 * (perf_counter() - self._asked_at)
        )
        if answer and asked and _same_picture(answer[0], asked):
            self._set_shown(answer)
        if not self._is_moving:  # or else its next turn will
            self._ask()

    def _expire(self) -> None:
        if self._shown and self.job.asked and not _same_cost(self._shown[0], self.job.asked):
            self._set_shown(None)

    def _set_shown(self, shown: tuple[SurfaceRequest, Surface | None] | None) -> None:
        if shown is not self._shown:
            self._shown = shown
            self._contours.update()

    def _draw_contours(self, painter: QPainter) -> None:
        if self._shown is None or self._shown[1] is None:
            return
        (plane, penalized), surface, view = self._shown[0], self._shown[1], self.chart.view

        def placed(lines: list[Floats]) -> list[Floats]:
            """The view may have moved since they were traced."""
            return [view.to_pixels(plane.view.to_data(line)) for line in lines]

        painter.fillRect(self.chart.area, mix(THEME.card, THEME.surface, 0.06))
        for index, rings in enumerate(map(placed, surface.bands), start=1):
            shade = mix(THEME.card, THEME.surface, 0.06 + 0.8 * index / BANDS)
            fill_rings(painter, rings, shade)
            draw_lines(painter, rings, pen(THEME.card, 0.9))
        self.chart.draw_titles(painter, titles=None if isinstance(plane, Slice) else PATH_TITLES)
        if not penalized and self.progress:
            touch = plane.project((self.progress.goal or self.progress.now).weights)
            level = costs_at(plane, touch[None], penalized=False)
            costs = surface.field.logits[0]
            (lines,) = surface.field.lines_at(costs, [] if level is None else level)
            draw_lines(painter, placed(lines), pen(THEME.muted, 1.4))

    def _draw_marks(self, painter: QPainter) -> None:
        progress, plane, labels = self.progress, self.shown_plane, Labels(self.chart.area)
        if progress is None or plane is None:
            return
        view = plane.view
        if isinstance(plane, Slice) and not self.penalized:
            touch = plane.project((progress.goal or progress.now).weights)
            for line in penalty_outline(plane, touch):
                segments = view.clip_segments(view.to_pixels(line))
                draw_segments(painter, segments, pen(THEME.classes[4], 2))
            self._draw_centres(painter, plane, labels)
        path = view.to_pixels(self.path(progress, plane))
        path = path[np.append(np.any(np.diff(path // 1.5, axis=0), axis=1), True)]
        line_pen = pen(THEME.ink, 1.4)
        line_pen.setCapStyle(Qt.PenCapStyle.SquareCap)
        draw_segments(painter, view.clip_segments(path), line_pen)
        strides = np.hypot(*np.diff(path, axis=0).T)
        dot = marker_sprite(0, THEME.ink, 2.0, self.chart.pixel_ratio)
        apart = path[:-1][(strides > 6) & view.contains(path[:-1])]
        stamp(painter, dot, apart, self.chart.pixel_ratio)
        goal = view.to_pixels(plane.project((progress.goal or progress.now).weights))
        if progress.goal and view.contains(goal):
            draw_marker(painter, point(goal), STAR, THEME.ink, 6)
            labels.add("best", text_font(SMALL_TEXT), QColor(THEME.ink), goal + 6 * DOWN, DOWN)
            labels.boxes.append(QRectF(point(goal - 7), point(goal + 7)))  # the star stays clear
        if isinstance(plane, PathPlane):
            start = view.to_pixels(plane.position)
            labels.add("start", text_font(SMALL_TEXT), QColor(THEME.ink), start + 5 * DOWN, DOWN)
        self._draw_gradient(painter, progress, plane, labels)
        labels.draw(painter)
        self.draw_current(painter, plane.project(progress.now.weights))

    def _draw_centres(self, painter: QPainter, plane: Slice, labels: Labels) -> None:
        """The two places that pull on the weights."""
        centres = [("least penalty", np.zeros(2), THEME.classes[4])]
        if self._shown and (surface := self._shown[1]) and surface.lowest_pixel is not None:
            lowest = self._shown[0][0].view.to_data(surface.lowest_pixel)
            centres.append(("least loss", lowest, THEME.muted))
        for (name, place, colour), way in zip(centres, (DOWN, -DOWN), strict=False):
            if plane.view.contains(pixel := plane.view.to_pixels(place)):
                draw_marker(painter, point(pixel), 0, colour, 3.5)
                labels.add(name, text_font(SMALL_TEXT), QColor(colour), pixel + 4 * way, way)
                labels.boxes.append(QRectF(point(pixel - 9), point(pixel + 9)))  # it stays clear

    def _draw_gradient(
        self, painter: QPainter, progress: Progress, plane: AnyPlane, labels: Labels
    ) -> None:
        """The arrow is as long as one plain step at α = 1/L would be, within limits."""
        view, weights = plane.view, progress.now.weights
        base, state = (
            view.to_pixels(plane.project(weights)),
            State(weights, progress.loss_gradient),
        )
        stepped = GradientDescent().step(plane.objective, state, 1 / plane.objective.curvature)
        downhill = view.to_pixels(plane.project(stepped.weights)) - base
        at_minimum = self.frame is not None and self.frame.status == "converged"
        if at_minimum or progress.veil or not view.contains(base):
            return

        def draw(move: Floats, name: str, colour: str) -> None:
            if SHORTEST_STEP < (length := float(np.hypot(*move))) < np.inf:
                tip = base + move / length * np.clip(length, 26, view.height / 3)
                draw_arrow(painter, as_complex(base), as_complex(tip), QColor(colour), 2.2)
                labels.add(name, text_font(SMALL_TEXT), QColor(colour), tip, move / length)

        update = progress.next_update
        labels.boxes.append(QRectF(point(base - 7), point(base + 7)))  # the dot stays clear
        if update and update.carried is not None and update.carried.any():
            ends = (weights, weights + update.carried, update.weights)
            _draw_head_to_tail(painter, view.to_pixels([*map(plane.project, ends)]), labels)
            return
        if update and update.batch is not None:
            by_batch = state._replace(loss_gradient=update.direction)
            own = GradientDescent().step(plane.objective, by_batch, 1 / plane.objective.curvature)
            draw(downhill, "all points", THEME.muted)
            draw(view.to_pixels(plane.project(own.weights)) - base, "this batch", THEME.accent)
            return
        if not progress.optimizer.uses_curvature:
            draw(downhill, "downhill", THEME.accent)
            return
        if update:
            move = view.to_pixels(plane.project(update.weights)) - base
            draw(move, "next step: rescaled to suit the valley", THEME.accent)
        draw(downhill, "plain descent would go here", THEME.muted)


def _draw_head_to_tail(painter: QPainter, ends: Floats, labels: Labels) -> None:
    """At their true lengths, so that they end where the next step does."""
    parts = (("carried on", THEME.held_out), ("new push", THEME.accent))
    for (name, colour), tail, head in zip(parts, ends, ends[1:], strict=False):
        if SHORTEST_ARROW < (length := float(np.hypot(*(head - tail)))) < 1e4:
            draw_arrow(painter, as_complex(tail), as_complex(head), QColor(colour), 2.2)
            aside = (head - tail)[::-1] * (1, -1) / length
            labels.add(
                name, text_font(SMALL_TEXT), QColor(colour), (tail + head) / 2 + 6 * aside, aside
            )


def _is_near(wanted: Range, low: float, high: float) -> bool:
    return max(abs(wanted[0] - low), abs(wanted[1] - high)) < LEEWAY * (wanted[1] - wanted[0])


def _same_picture(first: SurfaceRequest, second: SurfaceRequest) -> bool:
    """Whether the contours of one can stand in for the other's, for a moment."""
    a, b = first[0].directions, second[0].directions
    is_alike = type(first[0]) is type(second[0]) and a.shape == b.shape
    return is_alike and first[1] == second[1] and bool(np.vdot(a, b) > 1.5)


def _same_cost(first: SurfaceRequest, second: SurfaceRequest) -> bool:
    a, b = first[0], second[0]
    return _same_picture(first, second) and a.objective is b.objective and a.view == b.view


def _same_held_weights(first: AnyPlane, second: AnyPlane) -> bool:
    same_corner = np.array_equal(first.weights_at(np.zeros(2)), second.weights_at(np.zeros(2)))
    return same_corner and np.array_equal(first.directions, second.directions)
