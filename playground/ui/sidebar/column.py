"""The sidebar's layout."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QWidget

from playground.ui.sidebar.learning_rate import LearningRate
from playground.ui.sidebar.settings import SettingControls
from playground.ui.sidebar.show import ShowControls
from playground.ui.state.session import Session
from playground.ui.style.icons import set_icon
from playground.ui.style.theme import text_font
from playground.ui.widgets.basic import STRETCH, button, column, label, row


class Sidebar(QScrollArea):
    def __init__(self, session: Session) -> None:
        super().__init__(widgetResizable=True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.adopt_appearance(1)
        model, show = SettingControls(session, self), ShowControls(session, self)
        self._rare = QWidget()
        self._rare.setLayout(
            column(
                row(label("Penalty"), STRETCH, model.penalty),
                row(label("Scaling"), STRETCH, model.scale),
                model.threshold,
                show.switches["truth"],
                show.switches["snap"],
                show.brush,
                spacing=5,
            )
        )
        self._more = button("MORE", "more", "Settings that are needed less often.", "fold")
        self._more.setFont(text_font(0.87))
        self._more.setCheckable(True)
        self._more.toggled.connect(self._unfold)
        common = ("boundaries", "vectors", "optimum", "mistakes", "residuals", "contours")
        content = QWidget()
        content.setLayout(
            column(
                label("MODEL", "heading"),
                model.degree,
                row(label("Loss"), STRETCH, model.loss),
                model.lam,
                2,
                label("TRAINING", "heading"),
                row(label("Optimizer"), STRETCH, model.optimizer),
                LearningRate(session),
                model.holdout,
                2,
                label("SHOW", "heading"),
                row(label("Shading"), STRETCH, show.shading),
                *(show.switches[key] for key in common),
                self._more,
                self._rare,
                STRETCH,
                spacing=5,
                margins=(6, 4),
            )
        )
        self.setWidget(content)
        self._unfold(False)
        show.refresh()
        self.verticalScrollBar().rangeChanged.connect(self._reveal)
        self._just_unfolded = False

    def adopt_appearance(self, scale: float) -> None:
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("Polynomial degree 0.00000") + 64)

    def _unfold(self, unfolded: bool) -> None:
        set_icon(self._more, "unfolded" if unfolded else "folded", "muted")
        self._rare.setVisible(unfolded)
        self._just_unfolded = unfolded

    def _reveal(self, _top: int, bottom: int) -> None:
        if self._just_unfolded:
            self._just_unfolded = False
            self.verticalScrollBar().setValue(bottom)
