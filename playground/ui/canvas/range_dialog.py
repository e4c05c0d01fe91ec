"""Typing the axes' ranges, so that a whiteboard's numbers can be clicked in as they are."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout

from playground.notation import number
from playground.scene.scene import View
from playground.ui.canvas.axes import ScenePlot
from playground.ui.style.text import parse_number
from playground.ui.widgets.basic import column, label, row
from playground.ui.widgets.described import announce
from playground.ui.widgets.number_box import NumberBox

LARGEST = 1e15


class RangeDialog(QDialog):
    def __init__(self, canvas: ScenePlot) -> None:
        super().__init__(canvas)
        self.setWindowTitle("Set axes")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._canvas = canvas
        view = canvas.plane_view
        self.boxes = [NumberBox(number(end, 6)) for end in (*view.x, *view.y)]
        for box, name in zip(self.boxes, ("Left", "Right", "Bottom", "Top"), strict=True):
            box.setAccessibleName(f"{name} end")
        self.complaint = label(wrap=True)
        form = QFormLayout()
        form.addRow("Horizontal", row(self.boxes[0], label("to"), self.boxes[1]))
        form.addRow("Vertical", row(self.boxes[2], label("to"), self.boxes[3]))
        standard = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(standard.Ok | standard.Cancel)
        buttons.accepted.connect(self._apply)
        buttons.rejected.connect(self.reject)
        self.setLayout(column(form, self.complaint, buttons, margins=(16, 14)))
        self.boxes[0].selectAll()

    def _apply(self) -> None:
        try:
            left, right, bottom, top = (parse_number(box.text()) for box in self.boxes)
        except ValueError:
            self._complain("Each box needs a number.")
            return
        for low, high in ((left, right), (bottom, top)):
            size = max(abs(low), abs(high))
            if size > LARGEST or high - low < max(1e-10 * size, 1 / LARGEST):
                self._complain("Each range must rise, and lie within ±1e15.")
                return
        self._canvas.show_view(View((left, right), (bottom, top), equal_axes=False))
        self.accept()

    def _complain(self, text: str) -> None:
        self.complaint.setText(text)
        announce(self, text)
