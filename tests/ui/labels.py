"""Checks that no label on a canvas hides a point or another label."""

from itertools import combinations
from unittest.mock import patch

from playground.ui.plotting.painting import Labels
from tests.ui.driver import pixels_of


def painted_labels(canvas):
    canvas.show_options(canvas.options)
    canvas.prepare_export()
    return labels_in(canvas)


def labels_in(plot):
    """Those that one painting of it draws, by their boxes."""
    drawn, draw = [], Labels.draw

    def recording(labels, painter):
        drawn.extend((box, text) for box, text, *_ in labels.placed)
        draw(labels, painter)

    with patch.object(Labels, "draw", recording):
        pixels_of(plot)
    return [*{(box.getRect(), text): (box, text) for box, text in drawn}.values()]


def check_labels(app):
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
