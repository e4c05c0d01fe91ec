"""The confusion matrix."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from playground.model.arrays import Ints
from playground.model.metrics import confusion
from playground.scene.scene import Scene
from playground.training.frame import Progress
from playground.training.problem import Score
from playground.ui.artists.artist import NO_CLASSES
from playground.ui.panels.panel import Panel
from playground.ui.plotting.markers import draw_marker
from playground.ui.speech.run import listed, sentences
from playground.ui.state.session import Session
from playground.ui.style.text import shorten_apart
from playground.ui.style.theme import SMALL_TEXT, THEME, mix, text_font
from playground.ui.widgets.basic import check_box, column, set_available
from playground.ui.widgets.drawing import PaintedWidget

LABEL_OUTCOMES = {"true +": 3, "true −": 0, "false +": 1, "false −": 2}  # cells of a 2 × 2 matrix
ROOMY_CELL = 110  # pixels, in which even the largest count can be large
CENTRED = Qt.AlignmentFlag.AlignCenter


def count(progress: Progress, score: Score) -> Ints:
    """Actual against chosen class; for multi-label, a row of outcomes for each label."""
    problem, scene = progress.problem, progress.scene
    chosen = problem.choices(score.logits, scene.settings.cut).astype(np.int64)
    if scene.settings.task.has_labels:
        targets = score.split.objective.targets.astype(np.int64)
        counts = [confusion(t, y, 2).ravel() for t, y in zip(targets, chosen, strict=True)]
        return np.array(counts)[:, list(LABEL_OUTCOMES.values())]
    picks = chosen[0] if len(chosen) == 1 else np.array(problem.classes)[chosen.argmax(axis=0)]
    return confusion(scene.points.classes[score.split.rows], picks, scene.usable_classes)


class ConfusionPanel(Panel):
    key, title = "confusion", "Confusion matrix"
    terms = "accuracy, precision, recall, held out, threshold"
    tip = "How many points of each class are given each class."
    is_for_reading = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.counts: Ints | None = None
        self._figure = PaintedWidget(self._paint)
        self.held_out = check_box("Held out", "confusionHeldOut")
        self.held_out.toggled.connect(self.refresh)
        self.bar.addStretch()
        self.bar.addWidget(self.held_out)
        self.setLayout(column(self.put_away(self.bar), self._figure, spacing=2))

    @staticmethod
    def why_not(scene: Scene) -> str | None:
        return None if scene.settings.task.has_classes else NO_CLASSES

    def refresh(self) -> None:
        progress = self.progress
        none_held = None if progress and progress.held_out else "No points are held out."
        set_available(self.held_out, "Count the held-out points, not the training ones.", none_held)
        self.counts = None
        if progress:
            self.counts = count(progress, progress.scores[-1 if self.held_out.isChecked() else 0])
        self._figure.update()

    def tell(self, progress: Progress) -> str:
        if self.counts is None:
            return ""
        names, told = progress.scene.class_names, []
        if progress.scene.settings.task.has_labels:
            outcomes = ("rightly given", "rightly withheld", "wrongly given", "missed")
            for label, amounts in zip(progress.problem.classes, self.counts, strict=True):
                parts = [f"{n:,} {what}" for n, what in zip(amounts, outcomes, strict=True)]
                told.append(f"The label {names[label]}: {listed(parts)}.")
            return sentences(*told)
        for name, amounts in zip(names, self.counts, strict=False):
            parts = [f"{said} for {n:,}" for said, n in zip(names, amounts, strict=False) if n]
            told += [f"Of the points of class {name}, it says {listed(parts)}."] * bool(parts)
        return sentences(*told)

    def _paint(self, painter: QPainter, area: QRectF) -> None:
        if self.counts is not None and self.progress:
            self._draw(painter, self.progress, self.counts, area)

    def _draw(self, painter: QPainter, progress: Progress, counts: Ints, area: QRectF) -> None:
        by_label = progress.scene.settings.task.has_labels
        classes = progress.problem.classes if by_label else range(len(counts))
        names = shorten_apart([progress.scene.class_names[index] for index in classes], 9)
        painter.setFont(text_font(SMALL_TEXT))
        left = 22 + max(map(painter.fontMetrics().horizontalAdvance, names))
        grid = area.adjusted(left, 17, -2, -16)
        width, height = grid.width() / counts.shape[1], min(grid.height() / len(counts), 100)
        painter.setPen(QColor(THEME.muted))
        note = "A row for each label" if by_label else "Rows actual, columns predicted"
        painter.drawText(area, Qt.AlignmentFlag.AlignBottom, note)
        radius = min(height / 2.6, 4.4)
        for index, title in enumerate(LABEL_OUTCOMES if by_label else names):
            head = QRectF(grid.left() + index * width, 0, width, 17)
            if by_label:
                painter.drawText(head, CENTRED, title)
            elif painter.fontMetrics().horizontalAdvance(f"says {max(names, key=len)} ") < width:
                painter.drawText(head, CENTRED, f"says {title}")
            else:
                draw_marker(painter, head.center(), index, THEME.classes[index], 4.4)
        painter.setFont(text_font(float(np.clip(min(height / 15, width / 30), 0.6, 1))))
        usual, large = painter.font(), text_font(2, bold=True)
        for line, (point_class, name) in enumerate(zip(classes, names, strict=True)):
            top = grid.top() + line * height
            centre = QPointF(7, top + height / 2)
            draw_marker(painter, centre, point_class, THEME.classes[point_class], radius)
            painter.setPen(QColor(THEME.ink))
            head = QRectF(15, top, left + 20, height)
            painter.setFont(usual)
            painter.drawText(head, Qt.AlignmentFlag.AlignVCenter, name)
            painter.setFont(large if min(width, 1.5 * height) > ROOMY_CELL else usual)
            for index, amount in enumerate(counts[line].tolist()):
                right = index < 2 if by_label else index == line
                depth = 0.12 + 0.45 * amount / counts[line].sum() if amount else 0.03
                cell = QRectF(grid.left() + index * width, top, width - 1, height - 1)
                colour = THEME.good if right else THEME.danger
                painter.fillRect(cell, mix(THEME.card, colour, depth))
                painter.setPen(QColor(THEME.ink if amount else THEME.disabled))
                painter.drawText(cell, CENTRED, f"{amount:,}")
