"""How the points themselves are drawn."""

import numpy as np

from playground.geometry.stacks import find_stacks
from playground.model.tasks import Task
from playground.ui.style.theme import THEME, rgb
from tests.scenes import make_scene
from tests.ui.driver import pixels_of


def test_stacks_count_each_kind():
    places = np.array([(0, 0), (1, 0), (0, 0), (0, 1), (0, 0), (1, 0)], dtype=float)
    stacks = find_stacks(places, np.array([1, 0, 0, 0, 1, 0]))
    assert stacks == [((0, 0), ((0, 1), (1, 2))), ((1, 0), ((0, 2),))]


def test_the_next_batch_is_ringed_and_held_out_points_are_hollow(launch):
    grid = [(x / 4, y / 4) for x in range(-3, 4, 2) for y in range(-2, 4)]
    app = launch(make_scene(grid, task=Task.REGRESSION, optimizer="sgd", holdout=0.25))
    app.press("residuals")
    app.press("pulls")
    app.press("vectors")
    app.press("stepButton")
    progress, screen = app.rest(), pixels_of(app.canvas)
    assert ((app.colours_at(grid).min(axis=1) > 240) == app.scene.held_out).all()
    ringed = [
        (
            np.abs(screen[at.y() - 16 : at.y() - 13, at.x()] - rgb(THEME.accent)).sum(axis=1) < 150
        ).any()
        for at in map(app.position, grid)
    ]
    assert np.flatnonzero(ringed).tolist() == sorted(
        progress.problem.training.rows[progress.next_update.batch]
    )
