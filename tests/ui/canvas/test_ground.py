"""What lies under the model's lines is kept as pixels, and must never stay out of date."""

import numpy as np
import pytest
from PySide6.QtGui import QColor, QImage

from playground.live import timing
from playground.scene.examples import example_scene
from playground.scene.view_options import Perspective
from playground.ui.artists import layers


def test_a_clicks_point_is_painted_before_the_ground_which_then_follows(launch, monkeypatch):
    monkeypatch.setattr(timing, "REST", 60)  # which would draw it anyway
    monkeypatch.setattr(timing, "TICK", 0.5)  # so that a busy machine finds the optimum in one
    app = launch(example_scene("moons", 300))
    app.press("stepButton")
    app.rest()
    app.canvas.grab()
    seen, draw_backdrop = [], layers.draw_backdrop

    def note_ground(painter, artist):
        seen.append("ground")
        draw_backdrop(painter, artist)

    monkeypatch.setattr(layers, "draw_backdrop", note_ground)
    app.canvas.add_picture_layer(lambda _, artist: seen.append(len(artist.progress.scene.points)))
    app.click((0.8, 0.8))
    app.wait_until(lambda: "ground" in seen)
    assert seen[0] == 301


@pytest.mark.parametrize("view", [Perspective.FLAT, Perspective("surface")])
@pytest.mark.parametrize("scale", [1, 1.35])
def test_every_pixel_of_the_canvas_is_painted(launch, view, scale):
    app = launch(example_scene("moons"))
    app.session.choose_view(view)
    app.canvas.adopt_appearance(scale)
    app.settle()

    def painted_over(colour):
        viewport = app.canvas.viewport()
        image = QImage(viewport.size(), QImage.Format.Format_RGB32)
        image.fill(QColor(colour))
        viewport.render(image)
        return np.array(image.constBits())

    assert np.array_equal(painted_over("black"), painted_over("white"))
