"""The trail of earlier steps."""

import numpy as np

from playground.cli import main
from playground.live.trail import Trail
from playground.scene.edits import change_settings
from playground.scene.examples import example_scene
from playground.training.fit import fit


def trail_of(alpha):
    trail = Trail()
    trail.follow(fit(change_settings(example_scene("line"), alpha=alpha), 12))
    return trail.footprints


def test_a_trail_tells_slow_good_and_overshooting_rates_apart():
    slow, good, wild = map(trail_of, (0.03, 0.5, 1.9))
    moves = [np.abs(np.diff([each.weights for each in t], axis=0)).max() for t in (slow, good)]
    assert 4 * moves[0] < moves[1]
    assert not any(each.overshot for each in (*slow, *good))
    assert all(each.overshot for each in wild[1:]) and len(wild) > 8


def test_the_trail_is_exported(prepared_app, tmp_path):
    def lines_after(steps):
        main(["render", "--example", "line", "--lr", "0.2", "--steps", steps, "-o", str(path)])
        return path.read_text(encoding="utf-8").count("<polyline")

    path = tmp_path / "out.svg"
    assert lines_after("8") >= lines_after("0") + 8
