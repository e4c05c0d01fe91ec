"""What holds for every panel and its card."""

import numpy as np
import pytest
from PySide6.QtWidgets import QWidget

from playground.model.tasks import Task
from playground.scene.edits import change_settings
from playground.scene.examples import example_scene
from playground.ui.panels.chart import Chart
from playground.ui.panels.cost import COST
from tests.scenes import forecast, scene_from_arrays
from tests.ui.moves import paint_every_panel, stepped

OF_VALUES = ["cost", "errors", "residualPlot", "leverage", "losses", "sweep", "spread", "ridgePath"]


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


def test_hidden_panels_get_no_frames(launch):
    app = launch(forecast())
    hidden = app.open_panel("weightSpace")
    app.press("close-weightSpace")
    frame = hidden.frame
    stepped(app, 2)
    assert hidden.frame is frame
    assert app.open_panel("weightSpace").progress.step == 2


def test_an_enlarged_panel_is_magnified_and_still_takes_clicks(launch):
    app = launch(forecast())
    cost = app.open_panel("cost")
    chart, before = app.open_panel("weightSpace").chart, app.open_panel("weightSpace").size()
    app.press("enlarge-weightSpace")
    app.wait_until(lambda: chart.height() > 1.7 * before.height())
    app.rest()
    origin, corner = (chart.mapFromScene(at, at) for at in (0, 100))
    assert corner.x() - origin.x() == 150
    app.click((-3, 9), plot=chart)
    np.testing.assert_allclose(app.progress.model.weights, [[9, -3]], atol=0.1)
    app.press("enlarge-weightSpace")
    assert cost.isVisible()


@pytest.mark.parametrize(
    ("example", "inputs"),
    [("sine", "1"), ("moons", "2"), ("weather", "1"), ("labels", "2"), ("blank", "2")],
)
def test_every_panel_paints_or_is_not_offered(launch, example, inputs):
    paint_every_panel(launch, example, inputs)


def test_charts_that_answer_one_question_share_an_entry_and_a_card(launch):
    app = launch(example_scene("line"))
    app.pick_from("explore", "explore-residualPlot")
    assert not app.window.findChild(QWidget, "explore-leverage")
    app.pick_view("residualPlot", "Leverage")
    assert app.window.panels.keys == ["leverage"] and app.find("view-leverage").isVisible()
    app.pick_view("leverage", "Two at once")
    assert app.window.panels.keys == ["leverage", "residualPlot"]
    assert app.find("view-leverage").currentText() == "Leverage"
    app.pick_from("explore", "explore-residualPlot")
    assert app.window.panels.keys == []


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


def test_a_chart_settles_when_its_ticks_depend_on_its_shape(prepared_app, qtbot):
    chart, shapes = Chart(), []
    qtbot.addWidget(chart)

    def suggest():
        """Long ticks when it is wide, and short ones when they have made it narrow."""
        shapes.append(chart.view.width)
        chart.suggest_ranges((0, 1), (-1000, 0) if shapes[-1] == max(shapes) else (0, 1))

    chart.reshaped.connect(suggest)
    chart.show()
    for _ in range(20):
        prepared_app.processEvents()
    settled = len(shapes)
    prepared_app.processEvents()
    assert len(set(shapes)) > 1 and len(shapes) == settled < 10
