"""The losses against the logit, with the points on the one in use."""

from itertools import cycle

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPen

from playground.geometry.curve import clip_to_height
from playground.geometry.loss_curves import along_loss_curve, loss_curve
from playground.geometry.snapping import round_up
from playground.model.arrays import Floats, Ints
from playground.model.links import LOG, sigmoid
from playground.model.loss import Loss
from playground.model.losses import losses_for
from playground.model.tasks import Task
from playground.names import counted
from playground.notation import number
from playground.scene.rows import name_of_point
from playground.scene.scene import Scene
from playground.scene.settings import SETTINGS
from playground.training.frame import Progress
from playground.ui.artists.points import draw_markers
from playground.ui.panels.chart import Chart
from playground.ui.panels.panel import Panel
from playground.ui.plotting.key import Entry
from playground.ui.plotting.painting import draw_lines, pen
from playground.ui.state.session import Session
from playground.ui.style.theme import THEME
from playground.ui.widgets.basic import check_box, column, label

MOST_POINTS = 1000
ALONG = {
    Task.REGRESSION: "The error: prediction − target",
    Task.BINARY: "← wrong side   score ±z   correct side →",
    Task.MULTICLASS: "← behind   its own class’s score   ahead →",
    Task.MULTILABEL: "← wrong side   score ±z   correct side →",
}
BY_PROBABILITY = "Probability given to its own class"


class LossesPanel(Panel):
    key, title = "losses", "Loss of each point"
    tip = "What a point costs, against its logit. Scroll to zoom; right-click to refit."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.chart = Chart()
        self.caption = label(role="caption")
        self.caption.setMinimumWidth(1)
        self.caption.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self.chart.set_labels("", "loss")
        self._curves = self.chart.add_layer(self._draw_curves, cached=True)
        self._points = self.chart.add_layer(self._draw_points)
        self._legend = self.chart.add_key(self._key_entries, rows=2)
        self._settings = session.scene.settings
        self._shown: object = None
        self.rows: Ints = np.empty(0, dtype=np.int64)
        self.places: Floats = np.empty((0, 2))
        tip = "Against the probability that the model gives to a point’s own class."
        self.by_probability = check_box("By probability", "byProbability", tip)
        self.by_probability.toggled.connect(self.refresh)
        self.others = check_box("Other losses", "otherLosses", "Draw them too, to compare.")
        self.others.toggled.connect(self.refresh)
        self.bar.addWidget(self.others)
        self.bar.addWidget(self.by_probability)
        self.bar.addStretch()
        self.setLayout(column(self.chart, self.caption, self.put_away(self.bar), spacing=0))

    @staticmethod
    def why_not(scene: Scene) -> str | None:
        why = "For counts, the loss depends on the target too, so no one curve holds every point."
        return why if scene.settings.loss.link is LOG else None

    @property
    def _is_by_probability(self) -> bool:
        return self.by_probability.isChecked() and self._settings.loss.gives_probabilities

    def refresh(self) -> None:
        assert self.frame
        if (
            shown := (
                self.frame.scene.settings,
                self.by_probability.isChecked(),
                self.others.isChecked(),
            )
        ) != self._shown:
            self._settings, self._shown = self.frame.scene.settings, shown
            self.by_probability.setVisible(self._settings.loss.gives_probabilities)
            self._curves.update()
            self._legend.update()
        self.rows, self.places = self.rows[:0], self.places[:0]
        if self.progress:
            self._place_points(self.progress)
        furthest = np.abs(np.nan_to_num(self.places)).max(axis=0, initial=0)
        wide, high = 2 ** np.ceil(np.log2(np.clip(furthest / (5, 4.3), 1, 1e100)))
        if not self._settings.task.has_classes:
            widest = np.abs(self.places[:, 0]).max() if len(self.rows) else 1
            reach = round_up(float(np.clip(widest, 1e-12, 1e100)))
            top = loss_curve(self._settings.loss, self._settings.task, np.array([reach]))[0]
            self.chart.suggest_ranges((-1.1 * reach, 1.1 * reach), (-0.08 * top, 1.24 * top))
        elif self._is_by_probability:
            self.chart.suggest_ranges((-0.03, 1.03), (-0.3 * high, 4.6 * high))
        else:
            self.chart.suggest_ranges((-5.2 * wide, 7 * wide), (-0.3 * high, 4.6 * high))
        view = self.chart.view
        outside = np.count_nonzero(~view.contains(view.to_pixels(self.places)))
        off = f"\n{counted(outside, 'point')} off the chart" if outside else "\n"
        against = BY_PROBABILITY if self._is_by_probability else ALONG[self._settings.task]
        self.caption.setText(against + off)
        self._points.update()

    def tell(self, progress: Progress) -> str:
        losses = self.places[:, 1]
        worst = name_of_point(progress.scene, int(self.rows[losses.argmax()]))
        return (
            f"The loss is {self._settings.loss.title}. The points’ losses run from "
            f"{number(losses.min())} to {number(losses.max())}. The largest is that of {worst}."
        )

    def _place_points(self, progress: Progress) -> None:
        split, settings = progress.problem.training, self._settings
        every = slice(None, None, len(split.rows) // MOST_POINTS + 1)
        z, t = progress.training.logits[:, every], split.objective.targets[:, every]
        along = along_loss_curve(settings, z, t)
        self.rows = np.tile(split.rows[every], len(along))
        losses = loss_curve(settings.loss, settings.task, along.ravel())
        across = self._probability(self._settings.loss, along) if self._is_by_probability else along
        self.places = np.column_stack([across.ravel(), losses])

    @staticmethod
    def _probability(loss: Loss, lead: Floats) -> Floats:
        """Of the right class, given its logit's lead. For a softmax, that is the sigmoid."""
        return sigmoid(lead) if loss.ignores_shift else loss.predict(lead)

    def _overlaid(self) -> list[tuple[Loss, QPen]]:
        settings = self._settings
        palette = cycle((THEME.accent, THEME.ink, *THEME.classes[4:1:-1], *THEME.classes[5:]))
        colours = dict(zip(SETTINGS["loss"].choices, palette, strict=False))
        others = losses_for(settings.task) if self.others.isChecked() else {}
        losses = others | {settings.loss.name: settings.loss}
        losses = {name: loss for name, loss in losses.items() if loss.link is not LOG}
        if self._is_by_probability:
            losses = {name: loss for name, loss in losses.items() if loss.gives_probabilities}
        widths = {name: 3 if name == settings.loss.name else 1.1 for name in losses}
        return [(loss, pen(colours[name], widths[name])) for name, loss in losses.items()]

    def _draw_curves(self, painter: QPainter) -> None:
        view = self.chart.view
        along = np.linspace(view.left, view.right, int(view.width) + 2)
        along = np.linspace(-12, 12, 200) if self._is_by_probability else along
        for loss, line_pen in self._overlaid():
            across = self._probability(loss, along) if self._is_by_probability else along
            curve = np.column_stack([across, loss_curve(loss, self._settings.task, along)])
            draw_lines(painter, clip_to_height(view.to_pixels(curve), view), line_pen)

    def _draw_points(self, painter: QPainter) -> None:
        if self.progress:
            draw_markers(painter, self.progress.scene, self.rows, self.places, 3.4, self.chart)

    def _key_entries(self) -> list[Entry]:
        return [Entry(loss.title, "line", line.color().name()) for loss, line in self._overlaid()]
