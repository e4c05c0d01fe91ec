"""The Examples pop-up: a picture of each, and the current one's size, noise and seed."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPainter
from PySide6.QtWidgets import QGridLayout, QMenu, QToolButton, QWidget

from playground.geometry.viewport import Viewport
from playground.limits import MAX_POINTS, Bounds
from playground.scene.examples import EXAMPLES, example_scene
from playground.scene.scene import Scene
from playground.scene.setting import LinearScale, LogScale
from playground.scene.view_options import ViewOptions
from playground.ui.artists.kinds import artist_for, shown_places
from playground.ui.artists.picture import Picture
from playground.ui.artists.points import draw_markers
from playground.ui.state.session import Session
from playground.ui.style.sprite import sprite
from playground.ui.widgets.basic import STRETCH, button, column, row, set_available, set_tip
from playground.ui.widgets.number_control import NumberControl

THUMBNAIL = 64
NOT_GENERATED = "This applies to generated examples. Pick one above."


class ExamplePicker(QWidget):
    def __init__(self, session: Session, menu: QMenu) -> None:
        super().__init__(menu)
        self._session, self._menu = session, menu
        self.pictures = {name: self._picture_button(name) for name in EXAMPLES}
        grid = QGridLayout()
        for index, picture in enumerate(self.pictures.values()):
            grid.addWidget(picture, *divmod(index, 4))
        counts = Bounds(1, MAX_POINTS, whole=True)
        self.count = NumberControl("size", "Points", LogScale(0, 4), counts)
        self.noise = NumberControl("noise", "Noise", LinearScale(0, 0.5, 0.01), Bounds(0, 10))
        self.again = button("New sample", "newSample")
        seeds = Bounds(0, 10**9, whole=True)
        self.seed = NumberControl("seed", "Seed", LinearScale(0, 20), seeds, inline="Seed")
        self.seed.changed.connect(lambda value, drag: self._set_seed(int(value), drag))
        self.count.changed.connect(lambda value, drag: self._resample(drag, size=round(value)))
        self.noise.changed.connect(lambda value, drag: self._resample(drag, noise=value))
        self.again.clicked.connect(lambda: self._set_seed(session.scene.seed + 1))
        for control in (self.count, self.noise, self.seed):
            control.refused.connect(session.document.refuse)
        controls = row(self.count, self.noise, spacing=18)
        bottom = row(self.seed, STRETCH, self.again)
        self.setLayout(column(grid, controls, bottom, spacing=10, margins=(10, 10)))
        session.follow_setup(self._show_scene)

    def _picture_button(self, name: str) -> QToolButton:
        scene = example_scene(name)
        low, high = artist_for(scene).fixed_heights(scene) or scene.view.y
        view = Viewport(*scene.view.x, low, min(high, -low), THUMBNAIL, THUMBNAIL)

        on = Picture(scene, None, ViewOptions(), view, pixel_ratio=2, at_rest=True)

        def draw(painter: QPainter) -> None:
            painter.translate(-THUMBNAIL / 2, -THUMBNAIL / 2)
            draw_markers(painter, scene, np.arange(len(scene.points)), shown_places(scene), 1.8, on)

        picture = QToolButton()
        picture.setObjectName(f"example-{name}")
        picture.setCheckable(True)
        picture.setText(EXAMPLES[name].title)
        set_tip(picture, EXAMPLES[name].description)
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
            noise = sample.noise if noise is None else noise
            sample = replace(sample, size=size or sample.size, noise=noise)
            self._session.resample(sample, scene.seed, drag)

    def _set_seed(self, seed: int, drag: object = None) -> None:
        scene = self._session.scene
        if scene.sample:
            self._session.resample(scene.sample, seed, drag)

    def _show_scene(self, scene: Scene) -> None:
        sample = scene.sample
        for name, picture in self.pictures.items():
            picture.setChecked(sample is not None and sample.example == name)
        why_not = None if sample else NOT_GENERATED
        set_available(self.count, "How many points to generate.", why_not)
        set_available(self.noise, "The standard deviation of the noise on each point.", why_not)
        set_available(self.again, "Draw other points, from the next seed.", why_not)
        set_available(self.seed, "The same seed gives the same points.", why_not)
        self.seed.show_value(scene.seed)
        if sample:
            self.count.show_value(sample.size)
            self.noise.show_value(sample.noise)
