"""Each panel, driven by real input, with its numbers checked."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QWidget
from scipy.special import expit
from sklearn.metrics import confusion_matrix, multilabel_confusion_matrix

from playground.scene import edits
from playground.scene.examples import EXAMPLES, example_scene
from playground.scene.scene import View
from playground.training.status import Status
from playground.ui.panels import typeset_rules
from playground.ui.panels.cost import COST, HELD_OUT
from playground.ui.panels.kinds import PANELS
from playground.ui.panels.sweep import SweepPanel
from playground.ui.panels.weights import bar_shares
from playground.ui.style.theme import THEME, rgb
from playground.ui.style.typesetting import typeset
from tests.model.test_optimizers import EVERYTHING, scene_for
from tests.scenes import clouds, forecast, make_scene
from tests.ui.driver import LEFT, pixels_of

CORNERS = [(0, 0), (0, 1), (1, 0), (1, 1)]


def gate(classes):
    return replace(make_scene(CORNERS, classes), view=View((-0.5, 1.5), (-0.5, 1.5)))


def stepped(app, steps):
    for _ in range(steps):
        app.press("stepButton")
    return app.rest()


def type_weight(app, term, text):
    table = app.open_panel("weights").table
    QTest.mouseClick(
        table.viewport(), LEFT, pos=table.visualRect(table.model().index(term, 0)).center()
    )
    (editor,) = [each for each in table.findChildren(QLineEdit) if each.isVisible()]
    QTest.keyClicks(editor, text)
    QTest.keyClick(editor, Qt.Key.Key_Return)
    app.wait_until(lambda: table.state() is not table.State.EditingState)
    app.rest()


def test_cost_shows_both_curves_marks_edits_and_goes_logarithmic(launch):
    app = launch(clouds(40, 2, holdout=0.25))
    stepped(app, 3)
    app.type_into("alpha", "1")
    progress, panel = stepped(app, 3), app.open_panel("cost")
    held = app.scene.held_out
    z = [
        record.weights[0, 0] + app.coordinates @ record.weights[0, 1:]
        for record in progress.history
    ]
    losses = np.logaddexp(0, z) - app.scene.points.classes * np.array(z)

    def plotted(row):
        return panel.chart.view.to_data(panel.curve_pixels(progress.curves, row))[:, 1]

    np.testing.assert_allclose(plotted(COST), losses[:, ~held].mean(axis=1))
    np.testing.assert_allclose(plotted(HELD_OUT), losses[:, held].mean(axis=1))
    assert progress.edits == {3: "α"}
    app.press("logCost")
    np.testing.assert_allclose(10 ** plotted(COST), losses[:, ~held].mean(axis=1))


def test_weight_space_shows_the_path_and_follows_scrubbing(launch):
    app = launch(forecast(alpha=0.1))
    progress, panel = stepped(app, 4), app.open_panel("weightSpace")
    assert panel.chart.titles == ("w", "b")
    assert panel.caption.text() == ""
    np.testing.assert_allclose(panel.path(progress, panel.plane)[:2], [(0, 0), (5.425, 2.075)])
    (plane, _), surface = panel.job.answer
    w, b = plane.view.to_data((surface.field.columns[3], surface.field.rows[5]))
    expected = np.mean((w * app.coordinates[:, 0] + b - app.coordinates[:, 1]) ** 2) / 2
    assert surface.field.logits[0, 5, 3] == pytest.approx(expected)
    app.slide("timeline", 0)
    app.rest()
    star, now = app.colours_at([(1.9, 16), (0, 0)], panel.chart)
    assert (star.tolist(), now.tolist()) == (rgb(THEME.ink).tolist(), rgb(THEME.accent).tolist())


def test_dragging_in_weight_space_moves_the_canvas_and_play_goes_on_from_there(launch):
    app = launch(forecast(), play=True)
    app.rest()
    chart = app.open_panel("weightSpace").chart
    app.drag((1, 1), (-4, 10), release=False, plot=chart)
    app.rest()
    np.testing.assert_allclose(app.canvas.artist.model.weights, [[10, -4]], atol=0.2)
    QTest.mouseRelease(chart.viewport(), LEFT, pos=app.position((-4, 10), chart))
    np.testing.assert_allclose(app.rest().history[0].weights, [[10, -4]], atol=0.2)
    assert app.frame.status is Status.CONVERGED
    app.undo()
    assert app.scene.start is None
    assert not app.rest().history[0].weights.any()
    assert app.frame.status is Status.CONVERGED


def test_the_axes_along_the_path_keep_still_for_a_small_move_and_are_exact_at_rest(launch):
    app = launch(edits.with_auto(example_scene("sine", 300)), play=True)
    app.rest()
    panel, moves = app.open_panel("weightSpace"), []
    panel.chart.view_changed.connect(lambda: moves.append(panel.frame.is_moving))
    app.drag(app.coordinates[0], app.coordinates[0] + (0, 0.2))
    app.rest()
    assert moves and not any(moves)
    view = panel.chart.view
    across, up, _ = panel.shown_plane.ranges(view.height / view.width)
    assert (view.left, view.right, view.bottom, view.top) == pytest.approx((*across, *up))


def test_a_slice_says_so_and_shows_the_penalty_against_the_loss(launch):
    app = launch(clouds(30, 2, degree=2, lam=0.05, penalty="l1"))
    app.press("solveButton")
    app.open_panel("weightSpace")
    app.press("followPath")
    app.choose("weightSpaceUp", "w₃")
    app.rest()
    app.press("showPenalty")
    app.rest()
    panel = app.open_panel("weightSpace")
    assert panel.caption.text() == "others fixed"
    (plane, penalized), _ = panel.job.answer
    assert (plane.up, penalized) == ((0, 3), False)
    size = np.abs(plane.position).sum()
    on_diamond = app.colours_at([(size / 2 + d, -size / 2) for d in (-0.02, 0, 0.02)], panel.chart)
    assert np.abs(on_diamond - rgb(THEME.classes[4])).sum(axis=1).min() < 90


def test_feasible_tells_an_empty_slice_from_inseparable_data(launch):
    app = launch(gate([0, 0, 0, 1]))
    panel = app.open_panel("feasible")
    assert "empty, but the data is separable" in panel.verdict.text()
    app.slide("sliceSlider", 0.35)
    app.rest()
    assert app.progress.model.weights[0, 0] == -1.5
    verdict = "Separable: green fits every point. 1 point depends only on b, and fits."
    assert panel.verdict.text() == verdict
    app.click((1, 1), plot=panel.chart)
    assert app.rest().training.value == 1

    app = launch(gate([0, 1, 1, 0]))
    panel = app.open_panel("feasible")
    assert panel.verdict.text().startswith("Not separable")
    app.type_into("degree", "2")
    app.rest()
    assert "the data is separable" in panel.verdict.text()


def test_a_point_and_its_half_plane_light_each_other(launch):
    app = launch(gate([0, 0, 0, 1]))
    chart = app.open_panel("feasible").chart
    app.slide("sliceSlider", 0.35)
    app.rest()
    allowed_and_not = [(0.5, -0.8), (2.2, -0.9)]  # by the point (1, 0), which needs w₁ < 1.5
    before = app.colours_at(allowed_and_not, chart)
    app.hover((1, 0))
    assert (app.colours_at(allowed_and_not, chart) != before).any(axis=1).tolist() == [True, False]
    app.hover((-1, 1.5), chart)
    assert app.session.view_state.hovered_point == CORNERS.index((0, 1))


def test_weights_can_be_typed_and_forgotten(launch):
    app = launch(gate([0, 0, 0, 1]))
    for term, text in enumerate(["-1,5", "-9", "11"]):
        type_weight(app, term, text)
    assert app.progress.model.weights.tolist() == [[-1.5, -9, 11]]
    assert app.find("weights").sizes.text() == "size ‖W‖ = 14.2"
    app.type_into("lambda", "0.5")
    app.wait_until(lambda: app.find("weights").sizes.text().endswith("14.2, penalty R = 101"))
    type_weight(app, 1, "much")
    assert "not “much”" in app.notice
    stepped(app, 2)
    app.press("resetButton")
    assert app.rest().model.weights.tolist() == [[-1.5, -9, 11]]
    app.press("startFromZero")
    assert not app.progress.model.weights.any()


def test_bars_survive_exploding_weights():
    small, negative, huge = bar_shares(np.array([2, -300, 8e6]))
    assert -1 < negative < 0 < 0.05 < small < huge <= 1


def test_losses_puts_the_points_on_the_chosen_loss(launch):
    app = launch(clouds(20, 2))
    panel = app.open_panel("losses")
    app.choose("loss", "Hinge")
    z = stepped(app, 2).model.logits(app.coordinates.T)[0]
    margins = z * (2 * app.scene.points.classes - 1)
    np.testing.assert_allclose(panel.places, np.column_stack([margins, np.maximum(0, 1 - margins)]))


def test_link_puts_the_points_on_the_sigmoid(launch):
    app = launch(clouds(20, 2))
    panel = app.open_panel("link")
    z = stepped(app, 5).model.logits(app.coordinates.T)[0]
    np.testing.assert_allclose(panel.places, np.column_stack([z, expit(z)]))


def test_softmax_sliders_bars_and_pointer(launch):
    app = launch(clouds(30, 3))
    lab = app.open_panel("link").softmax

    def bars():
        return [bar.value for bar in lab.bars[:3]]

    for _ in range(10):
        QTest.keyClick(app.find("logit1"), Qt.Key.Key_Left)
    np.testing.assert_allclose(bars(), [0.1554, 0.4223, 0.4223], atol=5e-5)
    app.press("shiftLogits")
    np.testing.assert_allclose([*lab.logits, *bars()], [0, 1, 1, 0.1554, 0.4223, 0.4223], atol=5e-5)
    np.testing.assert_allclose(lab.curves(np.array([1.0])), 1 / 3)
    model = stepped(app, 5).model
    app.hover((0.5, 0.2))
    np.testing.assert_allclose(lab.logits, model.logits(np.array([[0.5], [0.2]]))[:, 0], atol=0.02)
    followed = lab.logits
    app.press("followPointer")
    app.hover((-0.5, 0.2))
    assert np.array_equal(lab.logits, followed)


def test_sweep_matches_polyfit_and_a_click_applies_the_value(launch):
    app = launch(example_scene("sine"))
    panel = app.open_panel("sweep")
    app.press("holdOut")
    app.rest()
    (x, t), held = app.coordinates.T, app.scene.held_out
    errors = np.polyval(np.polyfit(x[~held], t[~held], 5), x) - t
    trial = panel.study.results[5]
    expected = [np.sqrt(np.mean(errors[rows] ** 2)) for rows in (~held, held)]
    assert [trial.training, trial.held_out] == pytest.approx(expected)
    app.press("useBest")
    assert app.scene.settings.degree == np.argmin([each.held_out for each in panel.study.results])
    sweep = panel.study.request
    app.click((7, -1), plot=panel.chart)
    assert app.scene.settings.degree == 7
    assert panel.study.request is sweep

    app.choose("swept", "By λ")
    app.rest()
    app.click((-3, -1), plot=panel.chart)
    assert app.scene.settings.lam == 0.001
    app.choose("swept", "By points")
    app.rest()
    app.click((24, -1), plot=panel.chart)
    assert app.progress.problem.objective.points == 24


def test_an_edit_or_leaving_cancels_a_sweep(launch):
    app = launch(clouds(4000, 10, holdout=0.2, lam=1e-4))
    app.pick_from("explore", "explore-sweep")
    app.wait_until(lambda: app.window.findChild(SweepPanel))
    panel = app.find("sweep")
    first = panel.study.request
    app.wait_until(
        lambda: panel.study.results and panel.stop.isVisible() and "of 11" in panel.stop.text()
    )
    app.click((0, 0))
    assert panel.study.request is not first
    app.wait_until(lambda: panel.study.results)
    assert panel.study.results[0].position == 0
    app.press("close-sweep")
    assert len(panel.study.results) < 11
    assert not panel.job.is_busy


@pytest.mark.parametrize("task", ["binary", "multiclass", "multilabel"])
def test_confusion_matches_scikit_learn(launch, task):
    app = launch(clouds(90, 2 if task == "binary" else 3, spread=0.5, holdout=0.3))
    app.press(task)
    panel = app.open_panel("confusion")
    z, classes = stepped(app, 9).model.logits(app.coordinates.T).T, app.scene.points.classes
    for rows in (~app.scene.held_out, app.scene.held_out):
        if task == "multilabel":
            matrices = multilabel_confusion_matrix(np.eye(3)[classes[rows]], z[rows] >= 0)
            expected = matrices.reshape(3, 4)[:, [3, 0, 1, 2]]
        else:
            chosen = z[:, 0] >= 0 if task == "binary" else z.argmax(axis=1)
            expected = confusion_matrix(classes[rows], chosen[rows])
        assert panel.counts.tolist() == expected.tolist()
        app.press("confusionHeldOut")


def test_the_next_update_can_be_checked_by_hand(launch):
    app = launch(forecast(alpha=0.1, lam=2))
    assert "w ← (1 − 0.1·2)·0 − 0.1·(−54.25) = 5.425" in app.equations
    assert "b ← 0 − 0.1·(−20.75) = 2.075" in app.equations


@pytest.mark.parametrize("optimizer", ["Mini-batch SGD", "Momentum", "Preconditioned", "Newton"])
def test_the_printed_working_is_right_and_is_what_happens(launch, optimizer):
    app = launch(clouds(20, 2, lam=0.1))
    app.choose("optimizer", optimizer)
    stepped(app, 1)
    line = app.equations.partition("w₁ ← ")[2].partition(" w₂")[0]
    working, result = line.replace("−", "-").replace("·", "*").split(" = ")
    assert eval(working) == pytest.approx(float(result), rel=1e-3)
    assert stepped(app, 1).model.weights[0, 1] == pytest.approx(float(result), rel=1e-4)


def test_every_formula_is_typeset(prepared_app):
    latex = {
        latex for settings in EVERYTHING for _, latex in typeset_rules.formulas(scene_for(settings))
    }
    assert all(typeset(each).viewBoxF().width() > 20 for each in latex)


def test_matrix_shows_the_design_and_times_both_ways(launch):
    app = launch(forecast(degree=2))
    panel = app.open_panel("matrix")
    app.press("showTerms")
    rows = panel.table.rows
    assert [rows.index(2, n).data() for n in range(5)] == ["1", "3", "9", "21", "0"]
    app.press("race")
    app.rest()
    assert panel.race.isVisible() and panel.race.verdict.endswith("times slower")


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


@pytest.mark.parametrize("example", EXAMPLES)
@pytest.mark.parametrize("inputs", ["1", "2"])
def test_every_panel_paints_or_is_not_offered(launch, example, inputs):
    app = launch(edits.change_settings(example_scene(example), holdout=0.2, degree=1))
    app.press(inputs)
    app.key(Qt.Key.Key_Right)
    for key in (key for key, kind in PANELS.items() if not kind.why_not(app.scene)):
        panel = app.open_panel(key)
        app.hover((0.1, 0.1))
        assert pixels_of(panel).std() > 0
    assert app.window.size().toTuple() == (1280, 720)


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


def test_the_summary_can_leave_out_the_tests(launch):
    app = launch(example_scene("line"))
    summary = app.open_panel("summary")
    app.press("solveButton")
    app.wait_until(lambda: summary.table.rows)
    r2 = summary.table.figures.split()[1]
    app.press("showTests")
    assert not summary.table.rows and "\n" not in summary.table.figures
    assert summary.table.figures.startswith(f"R² {r2}   adjusted R² ")
