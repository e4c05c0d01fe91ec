"""The value that new points get, when regression has two inputs."""

import numpy as np
from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLabel, QWidget

from playground.geometry.shading import ramp_index
from playground.limits import Bounds
from playground.scene.setting import LinearScale
from playground.ui.plotting.markers import VALUE_SHADES, value_sprite
from playground.ui.state.session import Session
from playground.ui.widgets.basic import row
from playground.ui.widgets.number_control import NumberControl


class ValueBrush(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.value = NumberControl("value", "Value", LinearScale(-1, 1), Bounds(), inline="Value")
        self.value.setToolTip("The target that new and painted points get.")
        self.value.changed.connect(lambda value, _: session.view_state.set(value=value))
        self.value.refused.connect(session.document.refuse)
        self._swatch = QLabel()
        self.setLayout(row(self._swatch, self.value, spacing=2))
        session.follow_setup(lambda _: self._refresh())
        session.view_state.changed.connect(self._refresh)

    def adopt_appearance(self, scale: float) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self._session.scene.is_surface:
            return
        (low, high), value = self._session.scene.value_range, self._session.options.value
        self.value.set_scale(LinearScale(low, high, (high - low) / 40))
        self.value.bounds = Bounds(low, high)
        self.value.show_value(value)
        shade = int(ramp_index(np.array(value), (low, high), VALUE_SHADES))
        self._swatch.setPixmap(QIcon(value_sprite(shade, 5, 3, False)).pixmap(QSize(18, 18)))
