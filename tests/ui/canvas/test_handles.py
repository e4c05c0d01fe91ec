"""Dragging the model itself."""

import numpy as np
import pytest

from tests.scenes import clouds
from tests.ui.moves import starting_at


def test_dragging_the_boundary_changes_only_the_bias(launch):
    app = launch(starting_at([[0, 4, 0]]))
    app.rest()
    app.drag((0, -0.7), (0.2, -0.7), (0.5, -0.6))
    np.testing.assert_allclose(app.progress.model.weights, [[-2, 4, 0]], atol=0.03)
    assert len(app.coordinates) == 2


def test_dragging_the_arrow_turns_the_boundary_about_its_foot(launch):
    app = launch(starting_at([[0, 4, 0]]))
    app.rest()
    (mark,) = app.canvas.artist.marks
    reach = app.canvas.view.to_data(mark.tip)[0]
    app.drag((reach, 0), (reach, 0.1), (0, reach))
    np.testing.assert_allclose(app.progress.model.weights, [[0, 0, 4]], atol=0.2)


def test_dragging_a_multi_class_boundary_puts_it_under_the_pointer(launch):
    weights = [[0, 4, 0], [0, -4, 0], [0, 0, -9]]
    app = launch(starting_at(weights, clouds(3, 3, spread=0), (0, 1, 2)))
    app.rest()
    app.drag((0, 1), (0.1, 1), (0.3, 1))
    z = app.progress.model.logits(np.array([[0.3], [1]]))[:, 0]
    assert z[0] == pytest.approx(z[1], abs=0.05)
    assert app.progress.model.weights[:, 0].sum() == pytest.approx(0)
