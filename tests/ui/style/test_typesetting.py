"""Maths keeps its meaning when it is typeset."""

import numpy as np
import pytest

from playground.ui.style.typesetting import formula_svg
from playground.ui.widgets.prose import Prose
from tests.ui.driver import pixels_of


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
