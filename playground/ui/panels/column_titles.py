"""A table's header whose titles may have several lines."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QStyleOptionHeader

PADDING = 8


class ColumnTitles(QHeaderView):
    """Qt would elide a title as if it were one long line, so here each line is elided alone."""

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setSectionsClickable(True)

    def initStyleOptionForIndex(self, option: QStyleOptionHeader, index: int) -> None:
        super().initStyleOptionForIndex(option, index)
        metrics, room = self.fontMetrics(), self.sectionSize(index) - PADDING
        lines = option.text.split("\n")
        option.text = "\n".join(
            metrics.elidedText(line, Qt.TextElideMode.ElideRight, room) for line in lines
        )
