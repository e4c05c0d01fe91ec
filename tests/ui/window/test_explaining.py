"""The glossary, and terms that explain themselves."""

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import (
    QApplication,
    QTextBrowser,
    QToolTip,
)

from playground.ui.style.glossary import glossary, terms_in


@pytest.mark.parametrize(
    "text", ["preconditioned", "Held out", "logit", "RMSE", "u₁", "t", "z₂", "ψ", "J", "x²"]
)
def test_the_glossary_has_what_students_asked_about(text):
    assert len(terms_in(f"({text})")) == 1


def test_the_glossary_finds_no_symbol_inside_a_word():
    assert terms_in("it isn’t by a way up, a t-shirt, jazz") == []


def test_terms_explain_themselves_on_hover_on_focus_and_under_help(app):
    app.settle()
    for name, meaning in (
        ("status", "more of them would change nothing"),
        ("optimizerInUse", "each against the gradient"),
        ("equation", "each term times its weight"),
    ):
        widget, at = app.find(name), QPoint(20, 5)
        QApplication.sendEvent(widget, QHelpEvent(QEvent.Type.ToolTip, at, widget.mapToGlobal(at)))
        assert meaning in QToolTip.text()
    app.find("degreeBox").setFocus()
    while QApplication.focusWidget().objectName() != "alphaBox":
        app.key(Qt.Key.Key_Tab)
    assert "gradient is multiplied by it" in QToolTip.text()
    app.window.commands["glossary"].trigger()
    listed = app.window.findChild(QTextBrowser).toPlainText()
    assert all(term.sentence in listed for term in glossary())
