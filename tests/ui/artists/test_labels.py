"""No label hides a point or another label."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QSizeF

from playground.scene.edits import for_watching
from playground.scene.examples import EXAMPLES, example_scene
from playground.scene.scene import View
from playground.ui.canvas.overlay import hint_box
from tests.scenes import clouds
from tests.ui.labels import check_labels
from tests.ui.moves import solved


@pytest.mark.parametrize("name", [name for name in EXAMPLES if name != "blank"])
def test_no_label_covers_a_point_or_a_label_on_any_example(launch, name):
    app = launch(for_watching(example_scene(name)))
    count = check_labels(app)
    app.press("playButton")
    assert count + check_labels(app) > 0
    hint = hint_box(app.canvas.picture, QSizeF(270, 30))
    pixels = app.canvas.view.to_pixels(app.canvas.artist.places(app.scene))
    assert not any(hint.contains(x, y) for x, y in pixels.tolist())


@pytest.mark.parametrize("classes", [3, 5, 8])
def test_arrows_keep_their_heads_in_view_and_their_names_apart(launch, classes):
    tight = View((-0.65, 0.65), (-0.65, 0.65), equal_axes=False)
    app = solved(launch, replace(clouds(80, classes, spread=0.03, lam=0.001), view=tight))
    app.press("weight_arrows")
    app.settle()
    artist = app.canvas.artist
    assert artist.view.contains(np.array([mark.tip for mark in artist.marks])).all()
    assert [mark.text for mark in artist.marks[:classes]] == [*app.scene.class_names]
    boxes = [box for box, *_ in artist.mark_labels.placed]
    assert len(boxes) >= classes and not any(a.intersects(b) for a, b in combinations(boxes, 2))
    assert not any(box.intersects(mark.boxes[0]) for box in boxes for mark in artist.marks)
