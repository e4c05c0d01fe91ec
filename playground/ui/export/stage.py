"""The canvas as it is exported: off screen, without the pointer, and with a key to the classes."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter
from PySide6.QtWidgets import QApplication

from playground.scene.scene import Scene
from playground.training.frame import Progress
from playground.ui.canvas.picture import Picture
from playground.ui.canvas.scene_view import SceneView
from playground.ui.display import Options
from playground.ui.markers import draw_marker
from playground.ui.painting import Labels, draw_plate
from playground.ui.text import shorten, steady_number
from playground.ui.theme import THEME, text_font


class Stage(SceneView):
    def __init__(
        self, scene: Scene, options: Options, size: QSize, progress: Progress | None
    ) -> None:
        super().__init__(scene, options)
        self.counts_steps = False
        self.add_picture_layer(self._draw_keys)
        self.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.resize(size)
        self.show()
        for _ in range(2):  # the axes' margins settle after the first layout
            self.plotItem.layout.activate()
            QApplication.sendPostedEvents(self.scene())
        self.show_progress(progress)

    def _draw_keys(self, painter: QPainter, picture: Picture) -> None:
        if self.counts_steps and picture.progress:
            text = f"step {picture.progress.step:,}  ·  cost {steady_number(picture.progress.cost)}"
            labels = Labels(picture.area.adjusted(5, 5, -5, -5))
            labels.add(text, text_font(1.1, bold=True), QColor(THEME.ink), np.zeros(2))
            labels.draw(painter)
        scene, font = picture.scene, text_font()
        shown = np.flatnonzero(scene.class_counts()[: scene.usable_classes]).tolist()
        if not shown:
            return
        names, metrics = [shorten(scene.class_names[index]) for index in shown], QFontMetricsF(font)
        width, line = max(map(metrics.horizontalAdvance, names)) + 34, metrics.height() + 2
        plate = QRectF(picture.view.width - width - 8, 8, width, line * len(names) + 8)
        draw_plate(painter, plate, 0.9)
        painter.setFont(font)
        for row, (index, name) in enumerate(zip(shown, names, strict=True)):
            top = plate.top() + 5 + row * line
            centre = QPointF(plate.left() + 13, top + metrics.height() / 2)
            draw_marker(painter, centre, index, THEME.classes[index], 4.6)
            painter.setPen(QColor(THEME.ink))
            painter.drawText(QPointF(plate.left() + 25, top + metrics.ascent()), name)
