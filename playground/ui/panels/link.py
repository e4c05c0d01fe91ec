"""The link from logits to probabilities: the sigmoid, or a softmax to play with."""

from contextlib import suppress

import numpy as np
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStackedLayout

from playground.files.scene_format import Controls
from playground.geometry.section import Section
from playground.model.arrays import Floats, Ints
from playground.model.links import SIGMOID
from playground.notation import number
from playground.scene.scene import Scene
from playground.training.frame import Progress
from playground.ui.artists.points import draw_markers
from playground.ui.panels.chart import Chart
from playground.ui.panels.panel import Panel
from playground.ui.panels.softmax import SoftmaxLab
from playground.ui.plotting.markers import draw_marker
from playground.ui.plotting.painting import Labels, draw_lines_quickly, draw_segments, pen, point
from playground.ui.state.session import Session
from playground.ui.style.text import parse_number
from playground.ui.style.theme import SMALL_TEXT, THEME, text_font

MOST_POINTS = 1000
REACH = 8


class LinkPanel(Panel):
    key, title = "link", "Score to probability"
    terms = "z y"
    tip = "How logits become probabilities: the sigmoid, or the softmax."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.chart, self.softmax = Chart(), SoftmaxLab(self.put_away)
        self._link = SIGMOID
        self._layer = self.chart.add_layer(self._draw)
        self.rows: Ints = np.empty(0, dtype=np.int64)
        self.places: Floats = np.empty((0, 2))
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self.chart)
        self._pages.addWidget(self.softmax)
        session.view_state.hover_changed.connect(self._follow_pointer)

    @staticmethod
    def why_not(scene: Scene) -> str | None:
        if not scene.settings.loss.gives_probabilities:
            return "Here the prediction is the logit itself, so there is no link to show."
        return None

    def refresh(self) -> None:
        assert self.frame
        progress, scene = self.progress, self.frame.scene
        is_softmax = scene.settings.loss.ignores_shift
        self._link = link = scene.settings.loss.link
        self.chart.titles = ("z", f"{link.symbol}(z)")
        self.chart.setAccessibleName(f"The {link.name}")
        self._pages.setCurrentWidget(self.softmax if is_softmax else self.chart)
        self.rows, self.places = self.rows[:0], self.places[:0]
        if is_softmax:
            classes = progress.problem.classes if progress else range(len(scene.class_names))
            self.softmax.stage(self.is_staged)
            self.softmax.show_classes({index: scene.class_names[index] for index in classes})
        elif progress:
            rows = progress.problem.training.rows
            every = slice(None, None, len(rows) // MOST_POINTS + 1)
            z = progress.training.logits[:, every]
            self.rows = np.tile(rows[every], len(z))
            self.places = np.column_stack([z.ravel(), link.predict(z.ravel())])
        furthest = np.clip(np.abs(np.nan_to_num(self.places[:, 0])).max(initial=0), REACH, 1e100)
        reach = 1.06 * 2 ** np.ceil(np.log2(furthest))
        self.chart.suggest_ranges((-reach, reach), (-0.07, 1.07))
        self._follow_pointer()

    def tell(self, progress: Progress) -> str:
        if self.softmax.isVisible():
            lab, names = self.softmax, progress.scene.class_names
            return " ".join(
                f"{names[n]} has logit {number(z)} and probability {lab.bars[n].value:.3f}."
                for n, z in zip(lab.classes, lab.logits, strict=True)
            )
        (lowest, least), (highest, most) = self.places.min(axis=0), self.places.max(axis=0)
        return (
            f"The {self._link.name} rises from 0 to 1, through one half at z = 0. The points’ "
            f"scores run from {number(lowest)} to {number(highest)}, and so their probabilities "
            f"from {least:.3f} to {most:.3f}."
        )

    def controls(self) -> Controls:
        return super().controls() | {"logits": " ".join(f"{z:g}" for z in self.softmax.logits)}

    def apply_controls(self, controls: Controls) -> None:
        super().apply_controls(controls)
        self.refresh()
        with suppress(ValueError):  # like any other entry that is not understood
            logits = str(controls.get("logits", "")).split()
            self.softmax.set_logits([parse_number(each) for each in logits])

    def _pointer_logits(self) -> Floats | None:
        view_state, progress = self.session.view_state, self.progress
        place = view_state.hovered_place
        if place is None and view_state.options.probe:
            place = np.array(view_state.options.probe)
        if place is None or progress is None:
            return None
        z = Section.of(progress.scene, progress.now.weights).logits(place)[:, 0]
        return z if np.isfinite(z).all() else None

    def _follow_pointer(self) -> None:
        if self.softmax.isVisible():
            self.softmax.offer_pointer(self._pointer_logits())
        self._layer.update()

    def _probability(self, z: float) -> float:
        return float(self._link.predict(np.array([[z]]))[0, 0])

    def _draw(self, painter: QPainter) -> None:
        progress, view, labels = self.progress, self.chart.view, Labels(self.chart.area)
        cut = self.frame.scene.settings.cut if self.frame else 0.0
        x, y = np.clip(view.to_pixels((cut, self._probability(cut))), -9, 9999)
        guides = np.array([(x, 0, x, view.height), (0, y, view.width, y)])
        draw_segments(painter, guides, pen(THEME.outline))
        z = np.linspace(view.left, view.right, 120)
        curve = np.clip(
            view.to_pixels(np.column_stack([z, self._link.predict(z[None])[0]])), -9, 9999
        )
        draw_lines_quickly(painter, [curve], pen(THEME.ink, 2))
        if progress:
            draw_markers(painter, progress.scene, self.rows, self.places, 3.6, self.chart)
        logits = self._pointer_logits()
        for logit in () if logits is None else logits:
            probability = self._probability(logit)
            pixel = view.to_pixels((np.clip(logit, view.left, view.right), probability))
            draw_marker(painter, point(pixel), 0, THEME.accent, 5.5)
            away = np.array([0.0, 1.0 if probability > 0.5 else -1.0])
            text = f"{self._link.symbol}({number(logit)}) = {probability:.3f}"
            labels.add(text, text_font(SMALL_TEXT), QColor(THEME.accent), pixel + 6 * away, away)
        labels.draw(painter)
        self.chart.draw_titles(painter)
