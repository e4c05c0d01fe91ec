"""The Examples pop-up: a picture of each, and the current one's size, noise and seed."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QIcon, QPainter
from PySide6.QtWidgets import QGridLayout, QMenu, QToolButton, QWidget, QWidgetAction

from playground.limits import MAX_POINTS
from playground.scene.examples import EXAMPLES, example_scene
from playground.scene.scene import Scene
from playground.ui.markers import draw_marker, sprite
from playground.ui.painting import point
from playground.ui.session import Session
from playground.ui.text import tooltip
from playground.ui.theme import THEME
from playground.ui.widgets.basic import STRETCH, button, column, row, set_available
from playground.ui.widgets.number_control import (
    LinearScale,
    LogScale,
    NumberControl,
    Rule,
    whole_number,
)

THUMBNAIL = 64
NOT_GENERATED = "This applies to generated examples. Pick one above."


class ExampleMenu(QMenu):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session = session
        self.picker: ExamplePicker | None = None
        self.aboutToShow.connect(self._build)

    def _build(self) -> None:
        if self.picker is None:  # not at launch: the pictures take a moment
            self.picker = ExamplePicker(self._session, self)
            holder = QWidgetAction(self)
            holder.setDefaultWidget(self.picker)
            self.addAction(holder)


class ExamplePicker(QWidget):
    def __init__(self, session: Session, menu: QMenu) -> None:
        super().__init__(menu)
        self._session, self._menu = session, menu
        self.pictures = {name: self._picture_button(name) for name in EXAMPLES}
        grid = QGridLayout()
        for index, picture in enumerate(self.pictures.values()):
            grid.addWidget(picture, *divmod(index, 4))
        self.count = NumberControl(
            "size", "Points", "", LogScale(0, 4), whole_number(1, MAX_POINTS)
        )
        self.noise = NumberControl(
            "noise",
            "Noise",
            "",
            LinearScale(0, 0.5, 0.01),
            Rule(lambda value: 0 <= value <= 10, "a number from 0 to 10"),
        )
        self.again = button("New sample", "newSample")
        self.count.changed.connect(lambda value, drag: self._resample(drag, size=round(value)))
        self.noise.changed.connect(lambda value, drag: self._resample(drag, noise=value))
        self.again.clicked.connect(self._next_seed)
        for control in (self.count, self.noise):
            control.refused.connect(session.document.refuse)
        controls = row(self.count, self.noise, spacing=18)
        self.setLayout(
            column(grid, controls, row(STRETCH, self.again), spacing=10, margins=(10, 10))
        )
        session.follow_scene(self._show_scene)

    def _picture_button(self, name: str) -> QToolButton:
        points = example_scene(name).points

        def draw(painter: QPainter) -> None:
            for place, shape in zip(points.coordinates, points.classes.tolist(), strict=True):
                centre: QPointF = point(place * (1, -1) * THUMBNAIL / 2.3)
                draw_marker(painter, centre, shape, THEME.classes[shape], 1.8)

        picture = QToolButton()
        picture.setObjectName(f"example-{name}")
        picture.setCheckable(True)
        picture.setText(EXAMPLES[name].title)
        picture.setToolTip(tooltip(EXAMPLES[name].description))
        picture.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        picture.setIcon(QIcon(sprite(THUMBNAIL, 2, draw)))
        picture.setIconSize(QSize(THUMBNAIL, THUMBNAIL))
        picture.clicked.connect(partial(self._pick, name))
        return picture

    def _pick(self, name: str, _checked: bool = False) -> None:
        self._menu.close()
        self._session.load_example(name)
        self._show_scene(self._session.scene)

    def _resample(self, drag: object, size: int | None = None, noise: float | None = None) -> None:
        scene = self._session.scene
        if sample := scene.sample:
            sample = replace(
                sample, size=size or sample.size, noise=sample.noise if noise is None else noise
            )
            self._session.resample(sample, scene.seed, drag)

    def _next_seed(self) -> None:
        scene = self._session.scene
        if scene.sample:
            self._session.resample(scene.sample, scene.seed + 1)

    def _show_scene(self, scene: Scene) -> None:
        sample = scene.sample
        for name, picture in self.pictures.items():
            picture.setChecked(sample is not None and sample.example == name)
        why_not = None if sample else NOT_GENERATED
        set_available(self.count, "How many points to generate.", why_not)
        set_available(self.noise, "The standard deviation of the noise on each point.", why_not)
        set_available(self.again, f"Draw other points, from seed {scene.seed + 1}.", why_not)
        if sample:
            self.count.show_value(sample.size)
            self.noise.show_value(sample.noise)
