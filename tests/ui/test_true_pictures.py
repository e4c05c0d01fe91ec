"""Charts hold their data, names stay apart, and maths keeps its meaning."""

import numpy as np
import pytest
from PySide6.QtCore import Qt

from playground.model.tasks import Task
from playground.scene.edits import change_settings
from playground.scene.examples import example_scene
from playground.ui.panels.cost import COST
from playground.ui.plotting.key import ROW_PIXELS, key_height
from playground.ui.style.text import shorten_apart
from playground.ui.style.typesetting import formula_svg
from playground.ui.widgets.prose import Prose
from tests.files.test_tables import load
from tests.scenes import described, scene_from_arrays
from tests.ui.driver import pixels_of


def floored(count):
    """Targets that stop at 0, so that many fitted values lie below them all."""
    random = np.random.default_rng(0)
    x = random.normal(size=(count, 3))
    t = np.maximum(x @ (3, 2, 1) + random.normal(size=count), 0)
    t[1] = 40
    return scene_from_arrays(x, t, Task.REGRESSION, holdout=0.2)


def sweep_places(panel):
    trials = panel.study.results
    errors = [(t.position, error) for t in trials for error in (t.training, t.held_out)]
    return [(panel._across(at), panel._heights(error)) for at, error in errors]


def spread_places(panel):
    return [(value, 0) for value in panel.values]


def path_places(panel):
    stops = panel.study.results
    return [(np.log10(stop.lam), w) for stop in stops for w in stop.weights[:, 1:].ravel()]


def part_places(panel):
    """A wild degree is meant to leave the chart, so that it does not flatten the rest."""
    parts = panel.study.results
    lowest = min(sum(p[1:]) for p in parts)
    tame = [p for p in parts if sum(p[1:]) < 4 * lowest]
    return [(p.setting, error) for p in tame for error in (*p[1:], sum(p[1:]))]


DATA = {
    "cost": lambda panel: panel.progress.curves[[0, COST]].T,
    "sweep": sweep_places,
    "spread": spread_places,
    "ridgePath": path_places,
    "lassoPath": path_places,
    "biasVariance": part_places,
    "roc": lambda panel: panel.curve(panel.ranking),
    "precisionRecall": lambda panel: panel.curve(panel.ranking),
    "weightSpace": lambda panel: panel.path(panel.progress, panel.shown_plane),
}
OF_VALUES = ["cost", "errors", "residualPlot", "leverage", "losses", "sweep", "spread", "ridgePath"]
SCENES = {
    "floored": (lambda: floored(400), [*OF_VALUES, "lassoPath", "weightSpace"]),
    "many": (lambda: floored(4000), ["errors", "residualPlot", "leverage"]),
    "wild": (
        lambda: change_settings(example_scene("sine", 40), holdout=0.5),
        ["sweep", "biasVariance", "residualPlot"],
    ),
    "sure": (
        lambda: change_settings(example_scene("moons"), lam=1e-7, optimizer="newton"),
        ["cost", "losses", "link", "roc", "precisionRecall", "weightSpace"],
    ),
}


@pytest.mark.parametrize("name", SCENES)
def test_every_charts_default_range_holds_all_its_data(name, launch):
    make, keys = SCENES[name]
    app = launch(make(), play=True)
    app.rest()
    for key in keys:
        panel = app.open_panel(key)
        places, view = np.array(DATA.get(key, lambda each: each.places)(panel)), panel.chart.view
        assert len(places) > 3 and view.contains(view.to_pixels(places), 1).all(), key
        if key == "residualPlot":
            residuals = (s.split.objective.targets - s.logits for s in app.progress.scores)
            assert np.abs(places[:, 1]).max() == max(np.abs(each).max() for each in residuals)


LEVELS = ["African American", "Asian", "Caucasian", "Pacific Islander", "Native American", "Other"]
GROUPS = "Ethnicity,x,y\n" + "".join(f"{LEVELS[n % 6]},{n},{n * n % 17}\n" for n in range(36))


def test_the_summary_writes_each_term_whole(launch):
    app = launch(load(GROUPS, ["Ethnicity", "x"], ["y"]).scene)
    app.press("solveButton")
    table = app.open_panel("summary").table
    names = [cells[0] for cells, _ in table.rows]
    assert {"Ethnicity=Asian", "Ethnicity=Caucasian"} <= set(names)
    assert table.fontMetrics().horizontalAdvance(max(names, key=len)) < table.width()
    assert len(set(shorten_apart(["Ethnicity=Asian", "Ethnicity=Caucasian"], 5))) == 2


def test_the_presenters_key_names_every_level(launch):
    app = launch(load(GROUPS, ["Ethnicity", "x"], ["y"]).scene, play=True)
    app.rest()
    app.key(Qt.Key.Key_F5, Qt.KeyboardModifier.ShiftModifier)
    app.wait_until(lambda: app.window.presenter.is_on)
    app.window.resize(480, 600)
    app.lay_out()
    app.canvas.leaveEvent(None)
    app.rest()
    key = app.find("key")
    levels = [entry for entry in key.entries if isinstance(entry.swatch, int)]
    assert len(levels) == 6
    assert ROW_PIXELS < key_height(levels, key.width() / key.scale - 8) <= key.height() / key.scale


def test_clear_drops_a_tables_names_but_not_those_that_were_typed(launch):
    app = launch(load("mass,height,kind\n4,25,cat\n30,60,dog\n5,23,cat\n").scene)
    app.press("clearButton")
    assert (app.scene.class_names[:2], app.canvas.axes["left"].labelText) == (("A", "B"), "x₂")
    named = launch(described(example_scene("moons"), classes=("up", "down", "C")))
    named.press("clearButton")
    assert named.scene.class_names[:2] == ("up", "down")


def test_inline_maths_that_means_something_else_looks_otherwise(prepared_app, qtbot):
    pictures = []
    for latex in (r"\frac{1}{2}x", r"\frac{1}{2x}", "[12]", r"\begin{bmatrix}1\\2\end{bmatrix}"):
        qtbot.addWidget(words := Prose())
        words.resize(120, 60)
        words.setText(f"${latex}$")
        ink = pixels_of(words).sum(axis=2) < 450
        pictures.append((np.ptp(ink.any(axis=0).nonzero()), np.ptp(ink.any(axis=1).nonzero())))
    beside, under, flat, column = pictures
    assert beside[0] > under[0] and column[1] > 1.5 * flat[1]


@pytest.mark.parametrize(
    "latex",
    [
        "{" * 14 + "x" + "}" * 14,
        "x^{" * 40 + "x" + "}" * 40,
        r"\def\a{xx}\a",
        r"\frac{",
        r"\left(\rule{1em}{99999999em}\right)",
    ],
)
def test_a_formula_that_would_hang_is_not_typeset(latex):
    assert formula_svg(latex) == ""


def test_a_deep_but_real_formula_is():
    inner = r"\frac{y^{(i)} - \hat{y}^{(i)}}{\sqrt{1 + e^{-x_i^2}}}"
    assert formula_svg(rf"\sqrt{{\frac{{1}}{{N}} \sum_{{i=1}}^N \left({inner}\right)^2}}")
