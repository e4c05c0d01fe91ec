"""Formulas and counts in the window, and the statistics that go with them."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from scipy import stats

from playground.model.tasks import Task
from playground.notation import number
from playground.scene import edits
from playground.scene.examples import example_scene
from playground.scene.scene import TARGET
from tests.files.test_tables import load
from tests.scenes import make_scene
from tests.ui.authoring.test_editor import activate

Key = Qt.Key
RANDOM = np.random.default_rng(0)
CARS = pd.DataFrame(
    {
        "name": [f"car {chr(97 + n % 26)}{chr(97 + n // 26)}" for n in range(36)],
        "weight": RANDOM.uniform(8, 30, 36).round(2),
        "engine size": RANDOM.uniform(1, 4, 36).round(2),
        "body": np.tile(["estate", "hatch", "saloon"], 12),
        "gears": np.repeat(["auto", "manual"], 18),
        "doors": RANDOM.integers(2, 6, 36),
    }
)
CARS["mpg"] = (500 / CARS.weight + 4 * (CARS.body == "hatch") + RANDOM.normal(size=36)).round(2)


@pytest.fixture
def app(launch):
    scene = load(CARS.to_csv(index=False).encode(), ["weight"], ["mpg"]).scene
    app = launch(edits.for_watching(scene))
    app.press("solveButton")
    app.pick_from("columns", "columnsFormula")
    app.rest()
    return app


def write(app, formula):
    app.type_into("formula", formula)
    return app.rest()


def weights(app):
    return app.rest().model.in_user_units.weights[0]


def ols(formula):
    return smf.ols(formula, CARS).fit()


def test_a_typed_formula_is_drawn_against_the_raw_input(app):
    assert app.find("formulaBox").text() == "mpg ~ weight"
    write(app, "mpg ~ log(weight)")
    expected = ols("mpg ~ np.log(weight)")
    assert weights(app) == pytest.approx(expected.params.to_numpy())
    app.settle()
    for x in (9.5, 26.5):
        y = expected.predict(pd.DataFrame({"weight": [x]}))[0]
        across_the_curve = [(x, y + offset) for offset in (-0.15, 0, 0.15)]
        assert app.colours_at(across_the_curve).max(axis=1).min() < 170
    assert app.find("formulaText").text() == "mpg ~ log(weight)"
    assert not app.find("degreeBox").isVisible()
    app.press("useDegree")
    assert app.find("degreeBox").isVisible() and len(weights(app)) == 2
    activate(app, app.window)  # offscreen, nothing does so after the list of names has closed
    app.canvas.setFocus()
    app.undo()
    assert app.find("formulaBox").text() == "mpg ~ log(weight)"


def test_a_mistake_is_selected_and_nothing_is_lost(app):
    before = app.scene
    write(app, "mpg ~ log(wieght) + body")
    box = app.find("formulaBox")
    assert (box.text(), box.selectedText()) == ("mpg ~ log(wieght) + body", "wieght")
    assert "Did you mean weight?" in app.find("formulaMessage").text() and app.scene is before
    QTest.keyClicks(box, "weight")
    app.key(Key.Key_Return)
    assert app.scene.input_names == ("weight", "body")


@pytest.mark.parametrize("keys", [[Key.Key_Tab], [Key.Key_Down, Key.Key_Return]])
def test_a_name_is_completed(app, keys):
    box = app.find("formulaBox")
    box.end(False)
    QTest.keyClicks(box, " + en")
    assert box.offers.stringList() == ["`engine size`"] and box.popup.isVisible()
    for key in keys:
        QTest.keyClick(box.popup, key)
    assert box.text() == "mpg ~ weight + `engine size`" and not app.scene.settings.formula
    QTest.keyClick(box, Key.Key_Return)
    assert app.scene.input_names == ("weight", "engine size")


def pick(app, name, text):
    """With the list open, as with a mouse, so that the entries on the way are not chosen."""
    box = app.find(name)
    box.showPopup()
    entry = box.view().visualRect(box.model().index(box.findText(text), 0))
    box.view().setCurrentIndex(box.view().indexAt(entry.center()))
    QTest.keyClick(box.view(), Key.Key_Return)
    app.rest()


def test_a_log_a_product_and_a_baseline_by_mouse(app):
    pick(app, "formulaUse", "its log")
    pick(app, "formulaPartner", "body")
    app.press("addProduct")
    pick(app, "formulaColumn", "body")
    pick(app, "baseline", "hatch")
    pick(app, "formulaColumn", "mpg (predicted)")
    pick(app, "formulaUse", "its log")
    expected = ols("np.log(mpg) ~ np.log(weight) * C(body, Treatment('hatch'))")
    assert sorted(weights(app)) == pytest.approx(sorted(expected.params))
    table = app.open_panel("summary").table
    assert "body = hatch" in table.why
    assert (
        f"F {number(expected.fvalue, 4)} on 5 and 30 degrees of freedom, p < 0.0001"
        in table.figures
    )
    assert table.rows[1][0][3] == number(expected.tvalues["np.log(weight)"])
    app.tick("formulaTerms", 'log(weight) × C(body, base="hatch")')
    assert app.find("formulaBox").text() == 'log(mpg) ~ log(weight) + C(body, base="hatch")'


def test_after_solve_no_edit_shows_an_unsolved_model_until_play_or_reset(app):
    shown = []
    app.session.playback.frame_ready.connect(lambda frame: shown.extend(frame.progresses))
    write(app, "mpg ~ poly(weight, 2) + body")
    app.type_into("lambda", "0.01")
    app.rest()
    app.drag(app.scene.places[0], (20, 50), (16, 55))
    app.rest()
    assert all(each.step == 1 for each in shown) and app.status.startswith("Solved")
    assert np.array_equal(app.progress.now.weights, app.progress.goal.weights)
    app.press("resetButton")
    assert write(app, "mpg ~ weight").step == 0


def test_a_typed_case_has_its_prediction_and_both_intervals(app):
    write(app, "mpg ~ log(weight) + doors + body")
    app.open_panel("newCase")
    for name, text in (("case0", "12"), ("case1", "4")):
        app.find(name).selectAll()
        QTest.keyClicks(app.find(name), text)
        QTest.keyClick(app.find(name), Key.Key_Return)
    pick(app, "case2", "saloon")
    case = pd.DataFrame([{"weight": 12, "doors": 4, "body": "saloon"}])
    mean, _, *ends = (
        ols("mpg ~ np.log(weight) + doors + body").get_prediction(case).summary_frame().iloc[0]
    )
    assert app.find("caseAnswer").text() == f"mpg = {number(mean, 4)}"
    confidence, prediction = app.find("caseIntervals").text().splitlines()
    assert "{} to {}".format(*(number(end, 4) for end in ends[:2])) in confidence
    assert "{} to {}".format(*(number(end, 4) for end in ends[2:])) in prediction
    assert app.session.options.probe[0] == 12 and app.scene.held[1:] == (4, 2)


def test_two_models_one_within_the_other_get_their_f_test(app):
    app.press("pinButton")
    write(app, "mpg ~ poly(weight, 2) + gears")
    table = app.open_panel("summary").table
    f, p, _ = ols("mpg ~ weight + I(weight**2) + gears").compare_f_test(ols("mpg ~ weight"))
    assert f"F {number(f, 4)} on 2 and 32 degrees of freedom" in table.why and p < 1e-4
    assert [each.problem.basis.size for each in app.frame.progresses] == [2, 4]
    write(app, "mpg ~ weight + gears")
    f, p, _ = ols("mpg ~ weight + gears").compare_f_test(ols("mpg ~ weight"))
    assert f"F {number(f, 4)} on 1 and 33 degrees of freedom, p = {number(p, 2)}" in table.why
    write(app, "mpg ~ log(weight) + gears")
    assert "neither is within the other" in table.why


def test_the_q_q_plot_has_studentized_residuals_and_names_a_hovered_row(app):
    panel = app.open_panel("quantiles")
    expected = ols("mpg ~ weight").get_influence().resid_studentized_external
    assert panel.places[:, 1] == pytest.approx(expected)
    assert np.sort(panel.places[:, 0]) == pytest.approx(stats.norm.ppf((np.arange(36) + 0.5) / 36))
    row = int(expected.argmax())
    app.hover(panel.places[row], panel.chart)
    assert app.session.view_state.hovered_point == row
    app.hover(app.scene.places[row])
    app.wait_until(lambda: f"row {row + 1}: {CARS.name[row]}" in app.find("readout").text())


def test_many_inputs_open_against_one_with_a_line_for_each_level_of_the_chosen_category(app):
    write(app, "mpg ~ weight + doors + body + gears")
    assert app.scene.axes == (0, TARGET) and "body: estate" in app.find("key").text()
    pick(app, "linesBy", "gears")
    assert "gears: auto" in app.find("key").text()
    write(app, "mpg ~ body + gears + log(weight)")
    assert app.scene.axes == (2, TARGET) and app.scene.lined_input == 1


def test_ticking_a_column_changes_the_formula(app):
    write(app, "mpg ~ log(weight) * doors")
    app.find("columns").menu().popup(app.window.pos())
    app.tick("inputs", "body  (text, 3 kinds)")
    app.tick("inputs", "doors")
    app.find("columns").menu().close()
    assert app.scene.settings.formula == "log(weight) + body"


def test_a_point_moved_in_log_units_stays_moved_in_the_table(app):
    write(app, "log(mpg) ~ weight")
    app.drag(app.scene.places[0], (20, 3.9), (21, 4))
    moved = app.scene.places[0]
    write(app, "mpg ~ weight")
    assert app.scene.places[0] == pytest.approx([moved[0], np.exp(moved[1])]) and moved[1] > 3.95
    assert app.scene.places[1:, 1].tolist() == CARS.mpg[1:].tolist()


def test_one_of_a_row_s_counted_points_can_be_moved_alone(app):
    app.find("columns").menu().popup(app.window.pos())
    app.choose("counts", "“doors” points")
    app.find("columns").menu().close()
    assert len(app.rest().scene.points) == CARS.doors.sum()
    app.drag(app.scene.places[0], (20, 50), (16, 55))
    places = app.scene.places
    write(app, "mpg ~ log(weight)")
    assert np.array_equal(app.scene.places, places)
    assert np.count_nonzero(places[:, 0] == CARS.weight[0]) == CARS.doors[0] - 1


def test_clicked_points_take_a_formula_and_show_where_it_has_no_value(launch):
    app = launch(edits.for_watching(example_scene("sine")), play=True)
    app.press("writeFormula")
    app.lay_out()
    app.wait_until(app.find("formulaBox").text)
    assert app.find("formulaBox").text() == "y ~ x + I(x^2) + I(x^3)"
    assert write(app, "y ~ sqrt(x)").problem.objective.points == 16
    assert "14 points are left out" in app.notice and "no value" in app.find("key").text()
    app.settle()
    undefined, defined = app.colours_at([(-0.5, -1), (0.5, 1)]).sum(axis=1)
    assert undefined < defined - 20
    app.press("binary")
    assert app.rest() and not app.scene.settings.formula


def test_the_poisson_curve_is_what_descent_draws_scores_and_reads_out(launch):
    x, t = np.linspace(-1, 1, 6), np.array([0, 2, 2, 7, 11, 26])
    scene = make_scene(np.column_stack([x, t]), task=Task.REGRESSION, regression_loss="poisson")
    app = launch(edits.for_watching(scene.with_axes(0, 1)), play=True)
    expected = sm.GLM(t, sm.add_constant(x), sm.families.Poisson()).fit()
    assert app.settle().now.weights[0] == pytest.approx(expected.params, abs=1e-3)
    assert app.status.startswith("Converged") and app.progress.cost < 0
    assert number(np.sqrt(np.mean(expected.resid_response**2))) in app.status
    chart = app.window.cost_curve.content.chart.view
    assert chart.bottom < app.progress.cost < app.progress.history[0].cost < chart.top
    app.hover((0.3, 20))
    said = float(app.find("readout").text().rpartition("y = ")[2])
    assert said == pytest.approx(expected.predict([1, 0.3])[0], rel=0.02)
    app.drag((0.45, expected.predict([1, 0.45])[0]), (0.45, 15), (0.45, 18), release=False)
    assert app.rest().predict(np.array([[0.45]]))[0, 0] == pytest.approx(18, abs=0.3)
    app.release((0.45, 18))
