"""No label hides a point or another label."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QSizeF

from playground.lessons.course import PARTS, built_in
from playground.scene.edits import for_watching
from playground.scene.examples import EXAMPLES, example_scene
from playground.scene.scene import View
from playground.ui.canvas.overlay import hint_box
from playground.ui.plotting.painting import Labels
from tests.scenes import clouds
from tests.ui.driver import pixels_of
from tests.ui.moves import solved


@pytest.fixture
def painted_labels(monkeypatch):
    """Those that one painting of a canvas draws, by their boxes."""
    drawn, draw = [], Labels.draw

    def recording(labels, painter):
        drawn.extend((box, text) for box, text, *_ in labels.placed)
        draw(labels, painter)

    def of(canvas):
        drawn.clear()
        canvas.show_options(canvas.options)
        canvas.prepare_export()
        pixels_of(canvas)
        return [*{(box.getRect(), text): (box, text) for box, text in drawn}.values()]

    monkeypatch.setattr(Labels, "draw", recording)
    return of


def check_labels(app, painted_labels):
    """Returns how many there are."""
    app.lay_out()
    app.rest()
    count = 0
    for canvas in (each for each in app.window.workspace.canvases.canvases if not each.solid):
        labels = painted_labels(canvas)
        pixels = canvas.view.to_pixels(canvas.artist.places(canvas.shown_scene))
        for box, text in labels:
            near = box.adjusted(-4, -4, 4, 4) if not text.startswith("×") else box
            assert not any(near.contains(x, y) for x, y in pixels.tolist()), text
        for (first, one), (second, other) in combinations(labels, 2):
            assert not first.intersects(second), (one, other)
        count += len(labels)
    return count


def has_got_far(frame):
    return not frame.busy or any(each.step > 300 for each in frame.progresses)


@pytest.mark.parametrize("name", [name for name in EXAMPLES if name != "blank"])
def test_no_label_covers_a_point_or_a_label_on_any_example(launch, painted_labels, name):
    app = launch(for_watching(example_scene(name)))
    count = check_labels(app, painted_labels)
    app.press("playButton")
    assert count + check_labels(app, painted_labels) > 0
    hint = hint_box(app.canvas.picture, QSizeF(270, 30))
    pixels = app.canvas.view.to_pixels(app.canvas.artist.places(app.scene))
    assert not any(hint.contains(x, y) for x, y in pixels.tolist())


@pytest.mark.parametrize("part", PARTS)
def test_no_label_covers_a_point_or_a_label_on_any_lesson_page(launch, painted_labels, part):
    app, lessons = launch(), map(built_in, PARTS[part])
    pages = [(lesson, *numbered) for lesson in lessons for numbered in enumerate(lesson.pages)]
    for lesson, number, page in pages:
        app.window.lesson_player.open(lesson, number)
        check_labels(app, painted_labels)
        if page.has_action:
            app.window.lesson_player.forward()
            app.session.playback.set_speed(np.inf)
            app.wait_until(lambda: has_got_far(app.frame))
            app.session.playback.pause()
            check_labels(app, painted_labels)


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
