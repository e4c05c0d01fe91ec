"""Deleting a row changes no other, and leaves nothing that it could be worked out from."""

import numpy as np
import pytest

from playground.scene.formulas import with_formula
from playground.scene.point_edits import remove_point
from tests.scenes import loaded


def test_a_formula_on_a_date_means_the_same_without_the_earliest_row():
    text = "day,y\n" + "".join(f"2020-01-{day:02},{day % 4}.5\n" for day in (1, 11, 13, 15, 17, 19))
    scene = with_formula(loaded(text).scene, "y ~ I(day > 13)").scene
    before, after = (
        s.basis.design(s.points.coordinates.T[:1]) for s in (scene, remove_point(scene, 0))
    )
    assert np.array_equal(before[:, 1:], after) and after[1].any()


def test_inputs_are_held_at_the_means_of_the_rows_that_are_left():
    scene = loaded("a,b,y\n1,2,1.5\n5,1,2.5\n3,6,0.5\n987,77,9.5\n").scene
    assert remove_point(scene, 3).held == pytest.approx((3, 3))
