"""The panels that show the model: its weights, loss, link, equations and code."""

import json

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit
from scipy.special import expit

from playground.scene.edits import for_watching
from playground.scene.examples import example_scene
from playground.ui.panels import typeset_rules
from playground.ui.panels.weights import bar_shares
from playground.ui.style.typesetting import typeset
from tests.model.test_optimizers import EVERYTHING, scene_for
from tests.scenes import clouds, forecast
from tests.ui.driver import LEFT
from tests.ui.moves import gate, stepped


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


def test_the_next_update_can_be_checked_by_hand(launch):
    app = launch(forecast(alpha=0.1, lam=2))
    assert "w ← (1 − 0.1×2)×0 − 0.1×(−54.25) = 5.425" in app.equations
    assert "b ← 0 − 0.1×(−20.75) = 2.075" in app.equations


@pytest.mark.parametrize("optimizer", ["Mini-batch SGD", "Momentum", "Preconditioned", "Newton"])
def test_the_printed_working_is_right_and_is_what_happens(launch, optimizer):
    app = launch(clouds(20, 2, lam=0.1))
    app.choose("optimizer", optimizer)
    stepped(app, 1)
    line = app.equations.partition("w₁ ← ")[2].partition(" w₂")[0]
    working, result = line.replace("−", "-").replace("×", "*").split(" = ")
    assert eval(working) == pytest.approx(float(result), rel=1e-3)
    assert stepped(app, 1).model.weights[0, 1] == pytest.approx(float(result), rel=1e-4)


def test_every_formula_is_typeset(prepared_app):
    latex = {
        latex for settings in EVERYTHING for _, latex in typeset_rules.formulas(scene_for(settings))
    }
    assert all(typeset(each).viewBoxF().width() > 20 for each in latex)


def test_the_code_panel_s_script_gives_the_window_s_weights_after_an_edit(launch, capsys):
    app = launch(for_watching(example_scene("line")))
    for _ in range(2):
        app.click((0.5, -0.9 + 0.01 * len(app.coordinates)))
        for _ in range(3):
            app.press("stepButton")
    panel = app.open_panel("code")
    exec(panel.script, {})
    assert np.array(json.loads(capsys.readouterr().out)) == pytest.approx(app.progress.now.weights)
    assert "cannot repeat" in panel.caption.text()
