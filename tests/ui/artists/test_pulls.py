"""Each point's pull on the model, and the step that they add up to."""

import numpy as np
import pytest

from playground.model.tasks import Task
from playground.ui.artists.pulls import halo_radii
from playground.ui.style.theme import THEME, rgb
from tests.scenes import make_scene


def test_when_paused_each_point_pulls_by_its_part_in_the_gradient_and_the_hardest_is_named(app):
    app.rest()
    assert app.canvas.artist.pulls is None
    app.press("resetButton")
    progress = app.settle()
    b, *w = progress.now.weights[0]
    signed = 1 / (1 + np.exp(-b - app.coordinates @ w)) - app.scene.points.classes
    parts = signed[:, None] * np.column_stack([np.ones(20), app.coordinates])
    errors = np.linalg.norm(parts, axis=1)
    radii = halo_radii(app.canvas.artist, app.canvas.artist.pulls.strengths[None])
    assert radii**2 / errors == pytest.approx(np.full(20, radii[0] ** 2 / errors[0]))
    (box,) = (box for box, text, *_ in app.canvas.artist.mark_labels.placed if "hardest" in text)
    errors *= parts @ parts.mean(axis=0) > 0
    hardest = app.canvas.view.to_pixels(app.coordinates[errors.argmax()])
    assert box.adjusted(-50, -50, 50, 50).contains(*hardest)
    assert app.open_panel("matrix").table.rows.hardest_row == errors.argmax()


def test_the_dotted_line_is_where_the_next_step_goes(launch):
    app = launch(make_scene([(-1, -1), (1, 1)], task=Task.REGRESSION, alpha=0.5))
    app.press("vectors")
    app.settle()
    places = [(x, 0.5 * x) for x in np.linspace(0.3, 0.6, 40)]
    is_dot = np.abs(app.colours_at(places) - rgb(THEME.accent)).sum(axis=1) < 120
    assert 5 < is_dot.sum() < 35
    ghost = app.canvas.artist.next_model.weights
    app.press("stepButton")
    assert app.rest().now.weights == pytest.approx(ghost)
