"""The canvas's view of the plane: zooming, fitting, and the axes' names."""

from datetime import datetime

import numpy as np

from playground.model.arrays import Floats
from playground.scene.scene import Scene, View
from playground.ui.artists.kinds import artist_for
from playground.ui.plotting.plot import Plot
from playground.ui.style.text import shorten, shorten_apart

MARGIN = 1.06  # times the distance of the furthest point from the middle
WIDEST_VIEW, NARROWEST_VIEW = 1e6, 1e-7  # against the view that the scene opens on


class ScenePlot(Plot):
    """With one input and classes, the vertical axis is the prediction, and stays put."""

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self.shown_scene = scene
        self._plane_view = scene.view  # to go back to from the prediction axis
        self.name_axes()
        self.show_view(scene.view)

    @property
    def keeps_equal_axes(self) -> bool:
        return bool(self.view_box.getState(copy=False)["aspectLocked"])

    @property
    def plane_view(self) -> View:
        """What the user has chosen to look at."""
        x, y = self.view_box.targetRange()
        if self.shown_scene.is_along_axis:
            return View(tuple(x), self._plane_view.y, self._plane_view.equal_axes)
        return View(tuple(x), tuple(y), self.keeps_equal_axes)

    def follow(self, scene: Scene) -> None:
        old, view = self.shown_scene, self.plane_view
        self.shown_scene = scene
        if scene.without_points == old.without_points and not scene.is_other_data_than(old):
            return
        self.name_axes()
        if scene.is_other_data_than(old) or (scene.axes, scene.view) != (old.axes, old.view):
            self.reset_margin()
            self.show_view(scene.view)
        elif _vertical_axis(scene) != _vertical_axis(old):
            self.show_view(view)

    def show_view(self, view: View) -> None:
        self._plane_view, fixed = view, _vertical_axis(self.shown_scene)
        self.view_box.setAspectLocked(view.equal_axes and not fixed)
        self.view_box.setRange(xRange=view.x, yRange=fixed or view.y, padding=0)
        self.view_changed.emit()

    def set_equal_axes(self, equal: bool) -> None:
        view = self.view
        self.show_view(View((view.left, view.right), (view.bottom, view.top), equal))

    def fit_to_data(self) -> None:
        scene = self.shown_scene
        fitted = scene.view_of_points(self.plane_view.equal_axes)
        self.show_view(fitted if len(scene.points) else scene.view)

    def hold_points_in_view(self) -> None:
        """Equal axes show more than was asked for. Ask for the points there too, before the plot
        changes shape. The middle stays, so that the old shape brings back the old view."""
        view, asked, places = self.view, self.plane_view, self.shown_scene.places
        if not (self.keeps_equal_axes and len(places)):
            return
        middle, half = np.mean([asked.x, asked.y], axis=1), np.ptp([asked.x, asked.y], axis=1) / 2
        seen = np.abs(places[view.contains(view.to_pixels(places))] - middle).max(axis=0, initial=0)
        if (seen > half).any():
            shown = np.array([view.right - view.left, view.top - view.bottom]) / 2
            half = np.where(seen > half, np.minimum(MARGIN * seen, shown), half)
            x, y = zip((middle - half).tolist(), (middle + half).tolist(), strict=True)
            self.show_view(View(x, y, equal_axes=True))

    def pan(self, pixels: Floats) -> None:
        super().pan(pixels * (1, not self.shown_scene.is_along_axis))

    def zoom(self, factors: tuple[float, float], pixel: Floats | None = None) -> None:
        """Magnify each axis about a pixel, or about the middle."""
        view, home = self.view, self.shown_scene.view
        centre = view.to_data((view.width / 2, view.height / 2) if pixel is None else pixel)
        ranges = np.array([[view.left, view.right], [view.bottom, view.top]])
        zoomed = centre[:, None] + (ranges - centre[:, None]) / np.array(factors)[:, None]
        if self.shown_scene.is_along_axis:
            zoomed[1] = self._plane_view.y
        spans = np.ptp(zoomed, axis=1)
        relative = spans / np.ptp([home.x, home.y], axis=1)
        too_close = (relative < NARROWEST_VIEW) | (spans < 1e-11 * np.abs(centre))
        if not (too_close.any() if max(factors) > 1 else relative.max() > WIDEST_VIEW):
            equal = self.plane_view.equal_axes and factors[0] == factors[1]
            self.show_view(View(tuple(zoomed[0]), tuple(zoomed[1]), equal))

    def magnify(self, factor: float, pixel: Floats) -> None:
        """Over an axis, it stretches that axis alone."""
        on_left_axis, on_bottom_axis = pixel[0] < 0, pixel[1] > self.view.height
        self.zoom((1 if on_left_axis else factor, 1 if on_bottom_axis else factor), pixel)

    def name_axes(self) -> None:
        scene = self.shown_scene
        across, up = artist_for(scene).axis_titles(scene)
        is_probability = scene.is_along_axis and scene.settings.loss.gives_probabilities
        for axis, coordinate in zip(self.axes.values(), scene.axes, strict=True):
            origin = scene.origin_of(coordinate)
            axis.day_zero = datetime.fromisoformat(origin) if origin else None
            axis.levels = shorten_apart(scene.levels_of(coordinate), 14)
            axis.picture = None  # or its ticks would stay as they were drawn
        self.axes["left"].lowest_tick = 0 if is_probability else -np.inf
        self.set_labels(shorten(across, 50), shorten(up, 40) * self.shows_vertical_axis)


def _vertical_axis(scene: Scene) -> tuple[float, float] | None:
    return artist_for(scene).fixed_heights(scene)
