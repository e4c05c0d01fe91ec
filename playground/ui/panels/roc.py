"""The ROC and precision–recall curves. Dragging along one moves the threshold."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from playground.evaluation.ranking import Ranking
from playground.model.arrays import Floats
from playground.model.tasks import Task
from playground.scene.scene import Scene
from playground.training.frame import Progress
from playground.ui.panels.chart import Chart
from playground.ui.panels.panel import Panel
from playground.ui.plotting.markers import draw_marker
from playground.ui.plotting.painting import draw_lines_quickly, draw_segments, pen, point
from playground.ui.plotting.plot import BEFORE_CLIPPING, Layer
from playground.ui.state.session import Session
from playground.ui.style.theme import SMALL_TEXT, THEME, mix, text_font
from playground.ui.widgets.basic import check_box, column, label

COUNTS_PIXELS, SMALLEST_SIDE = 76, 60
CENTRED = Qt.AlignmentFlag.AlignCenter


class RocPanel(Panel):
    key, title = "roc", "ROC curve"
    family = "ROC and precision–recall"
    terms = "AUC, precision, recall"
    tip = (
        "What each threshold finds, against its false alarms. Drag along it to move the threshold."
    )
    titles = ("false alarms (1 − specificity)", "found (sensitivity)")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.ranking: Ranking | None = None
        self.chart = Chart(picks=True, zooms=False)
        self.chart.set_labels(*self.titles)
        self.chart.suggest_ranges((-0.05, 1.05), (-0.05, 1.05))
        self.chart.picked.connect(self._move_threshold)
        self.chart.board.set_margins(top=6, right=COUNTS_PIXELS + 8)
        self.chart.add_layer(self._draw)
        self._counts = Layer(self.chart.board, self._draw_counts)
        self._counts.setZValue(BEFORE_CLIPPING - 1)
        self.chart.board.geometryChanged.connect(self._place_counts)
        self.chart.reshaped.connect(self._make_square)
        self.caption = label(role="caption")
        self.caption.setMinimumWidth(1)
        self.held_out = check_box("Held out", f"{self.key}HeldOut", "Use the held-out points.")
        self.held_out.toggled.connect(self.refresh)
        self.bar.addWidget(self.caption, 1)
        self.bar.addWidget(self.held_out)
        self.setLayout(column(self.bar, self.chart, spacing=0))

    @staticmethod
    def why_not(scene: Scene) -> str | None:
        return None if scene.settings.task is Task.BINARY else "This curve is for two classes."

    def curve(self, ranking: Ranking) -> Floats:
        return np.column_stack([ranking.false_alarms, ranking.recalls])

    def by_chance(self, ranking: Ranking) -> list[tuple[float, float]]:
        return [(0, 0), (1, 1)]

    def area(self, ranking: Ranking) -> str:
        return f"area under it (AUC) {ranking.auc:.3f}"

    def refresh(self) -> None:
        progress = self.progress
        self.held_out.setVisible(bool(progress and progress.held_out))
        self.ranking = Ranking.of(progress.scores[-self.held_out.isChecked()]) if progress else None
        self.caption.setText(self.area(self.ranking) if self.ranking else "")
        self.chart.viewport().update()

    def tell(self, progress: Progress) -> str:
        if (ranking := self.ranking) is None:
            return "It needs points of both classes."
        stage, yes, no = self._stage(ranking), ranking.true_yes, ranking.false_yes
        found = f"{yes[stage]:,} of {yes[-1]:,} positives are found"
        alarms = f"{no[stage]:,} of {no[-1]:,} negatives get a false alarm"
        return f"The curve has an {self.area(ranking)}. At this threshold {found}, and {alarms}."

    def _stage(self, ranking: Ranking) -> int:
        assert self.frame
        return ranking.stage_at(self.frame.scene.settings.cut)

    def _move_threshold(self, pixel: Floats, drag: object) -> None:
        if ranking := self.ranking:
            offsets = self.chart.view.to_pixels(self.curve(ranking)) - pixel
            cut = ranking.cut_for(int(np.hypot(*offsets.T).argmin()))
            threshold = np.clip(cut - self.session.scene.settings.loss.middle, -1e6, 1e6)
            self.session.set("threshold", float(threshold), drag)

    def _draw(self, painter: QPainter) -> None:
        ranking, view = self.ranking, self.chart.view
        if ranking is None:
            self.chart.say(painter, "It needs points of both classes.")
            return
        chance = view.to_pixels(self.by_chance(ranking)).reshape(1, 4)
        draw_segments(painter, chance, pen(THEME.disabled, 1.2, dashed=True))
        line = view.to_pixels(self.curve(ranking))
        moves = np.append(True, np.diff(line // 1, axis=0).any(axis=1))
        draw_lines_quickly(painter, [line[moves]], pen(THEME.ink, 2))
        draw_marker(painter, point(line[self._stage(ranking)]), 0, THEME.accent, 6)

    def _make_square(self) -> None:
        """Both axes are shares, and the diagonal of chance should look like one."""
        board, box = self.chart.board, self.chart.view_box
        top, right, bottom = board.margins
        width, height = box.width() + right - COUNTS_PIXELS - 8, box.height() + bottom
        side = max(min(width, height), SMALLEST_SIDE)
        wanted = (COUNTS_PIXELS + 8 + max(width - side, 0), max(height - side, 0))
        if max(abs(wanted[0] - right), abs(wanted[1] - bottom)) > 1:
            board.set_margins(top, *wanted)

    def _place_counts(self) -> None:
        whole = self.chart.board.rect()
        self._counts.cover(whole.adjusted(whole.width() - COUNTS_PIXELS, 6, 0, 0))

    def _draw_counts(self, painter: QPainter) -> None:
        """The confusion matrix at the threshold."""
        if (ranking := self.ranking) is None:
            return
        stage, area = self._stage(ranking), self._counts.boundingRect()
        yes, no = ranking.true_yes, ranking.false_yes
        cells = {
            "true no": no[-1] - no[stage], "false alarm": no[stage],
            "missed": yes[-1] - yes[stage], "found": yes[stage],
        }  # fmt: skip
        width, height = area.width(), min(area.height() / len(cells), 50)
        for index, (name, amount) in enumerate(cells.items()):
            cell = QRectF(area.left(), area.top(), width - 1, height - 1)
            cell.translate(0, index * height)
            colour = THEME.good if index in (0, 3) else THEME.danger
            painter.fillRect(cell, mix(THEME.card, colour, 0.16))
            painter.setPen(QColor(THEME.ink))
            painter.setFont(text_font(1.05, bold=True))
            painter.drawText(cell.adjusted(0, 0, 0, -14), CENTRED, f"{amount:,}")
            painter.setFont(text_font(SMALL_TEXT))
            painter.drawText(cell.adjusted(-4, 17, 4, 0), CENTRED, name)


class PrecisionRecallPanel(RocPanel):
    key, title = "precisionRecall", "Precision–recall"
    tip = "How many of the yeses are right, against how many positives are found. Drag along it."
    titles = ("recall", "precision")

    def curve(self, ranking: Ranking) -> Floats:
        return np.column_stack([ranking.recalls, ranking.precisions])

    def by_chance(self, ranking: Ranking) -> list[tuple[float, float]]:
        return [(0, ranking.precisions[-1]), (1, ranking.precisions[-1])]

    def area(self, ranking: Ranking) -> str:
        return f"area under it {ranking.average_precision:.3f}"
