"""A page's words, as they are set."""

import numpy as np
import pytest
from PySide6.QtCore import Qt

from playground.lessons.prose import as_plain
from playground.ui.style.theme import text_font
from playground.ui.teaching.choice_buttons import ChoiceButtons
from playground.ui.widgets.prose import IMAGE_CHARACTER as MATHS
from playground.ui.widgets.prose import Prose, ProseDocument
from tests.ui.driver import pixels_of


def document(words):
    return ProseDocument(words, text_font(2), 600)


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("`df$x + df$y`", "df$x + df$y"),
        ("``a ` $x$`` and $y$", f"a ` $x$ and {MATHS}"),
        ("```\nz = df$x * df$y\n```", "z = df$x * df$y"),
        ("Try:\n\n    df$x + df$y", "Try:\ndf$x + df$y"),
        ("$5 for `a$b`", "$5 for a$b"),
        ("a*b + c*d", "a*b + c*d"),
        ("x**2 + (a+b)*c + y**2", "x**2 + (a+b)*c + y**2"),
        ("*one*, **two** and ***three***.", "one, two and three."),
        ("(**a**)(*b*)", "(a)(b)"),
        ("这是**重点**内容", "这是重点内容"),
        ("$5 or $6", "$5 or $6"),
        (r"\`$x$\`", f"`{MATHS}`"),
        ("So $$a^2$$ holds.", f"So\n{MATHS}\nholds."),
    ],
)
def test_code_maths_and_signs_are_told_apart(prepared_app, words, shown):
    assert document(words).toPlainText().replace("\xa0", " ").strip() == shown


def test_a_list_keeps_signs_and_code():
    assert as_plain("**Fit** `a**b` to x**2") == "Fit a**b to x**2"


def test_display_maths_is_centred_and_larger_than_in_a_line(prepared_app):
    display, inline = document(r"$$\sum_i \frac{a}{b}$$"), document(r"$\sum_i \frac{a}{b}$")
    assert display.begin().blockFormat().alignment() == Qt.AlignmentFlag.AlignHCenter
    assert display.size().height() > 1.2 * inline.size().height()


@pytest.mark.parametrize("before", ["", "First.\n\n"])
def test_maths_stands_on_the_baseline_of_its_line(prepared_app, qtbot, before):
    def lowest_ink(words):
        prose = Prose()
        qtbot.addWidget(prose)
        prose.setFont(text_font(4))
        prose.setText(before + words)
        prose.resize(400, 300)
        picture = pixels_of(prose)
        return np.flatnonzero((np.abs(picture - picture[-1, -1]) > 100).any(axis=(1, 2)))[-1]

    # The quotation mark gives both lines the font's height, and has no ink near the baseline.
    assert lowest_ink("”$x$") == pytest.approx(lowest_ink("”x"), abs=1)


def test_only_deep_maths_moves_the_lines_apart(prepared_app):
    plain, flat, deep = (document(w).size().height() for w in ("a", "a $(y)$", r"a $\frac{a}{b}$"))
    assert flat == pytest.approx(plain, abs=1) and deep > 1.2 * plain


def test_code_is_as_large_as_the_words_round_it(prepared_app):
    assert document("`code`").size().height() > 0.9 * document("words").size().height()


def test_a_choice_holds_maths_and_a_long_one_wraps(prepared_app, qtbot):
    choices = ChoiceButtons("vote", print)
    qtbot.addWidget(choices)
    choices.setFixedWidth(300)
    choices.offer(["$x^2$", "many words " * 10])
    short, long = choices.buttons[:2]
    assert short.document(300).toPlainText().endswith(MATHS)
    assert long.height() > 2 * short.height()
