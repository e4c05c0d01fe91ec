"""What a formula means, by the terms that it makes; and what is said of a mistake."""

import numpy as np
import pytest

from playground.formula.arithmetic import read_arithmetic
from playground.formula.reading import read_formula
from playground.formula.terms import basis_of
from playground.formula.tokens import FormulaError, quoted
from playground.limits import InputError
from playground.notation import PLAIN, PYTHON

NAMES = ("a", "b", "c", "g", "h", "fuel use", "horsepower", "y")
LEVELS = ((), (), (), ("p", "q", "r"), ("no", "yes"), (), (), ())


def terms(text):
    basis = basis_of(read_formula(text, NAMES, lambda _: range(3)), LEVELS)
    columns = basis.coding.column_names(NAMES, LEVELS)
    return ", ".join(basis.term_names(basis.coding.written(columns, PLAIN), PLAIN))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("y ~ a + b", "1, a, b"),
        ("y ~ b:a + c", "1, c, b*a"),
        ("y ~ a * b * c", "1, a, b, c, a*b, a*c, b*c, a*b*c"),
        ("y ~ (a + b + c)^2", "1, a, b, c, a*b, a*c, b*c"),
        ("y ~ (a + b):c", "1, a*c, b*c"),
        ("y ~ a * b - a", "1, b, a*b"),
        ("y ~ a:b + b:a + a:a", "1, a, a*b"),
        ("y ~ . - b", "1, a, c"),
        ("y ~ .^2 - a:c", "1, a, b, c, a*b, b*c"),
        ("y ~ a - 1", "a"),
        ("y ~ 0 + a", "a"),
        ("y ~ -1 + a", "a"),
        ("y ~ a + -1", "a"),
        ("y ~ a - 1 + 1", "1, a"),
        ("y ~ 1", "1"),
        ("y ~ a + a^2", "1, a"),
        ("y ~ poly(a, 3) + b", "1, a, a^2, a^3, b"),
        ("y ~ poly(a, degree=2, raw=TRUE) + I(a**2)", "1, a, a^2"),
        ("y ~ poly(a, 2):b", "1, a*b, a^2*b"),
        ("y ~ I(a * b^2)", "1, a*b^2"),
        ("y ~ log(a + 1) + I(a / b) + I(log(c)^2)", "1, log(a + 1), I(a/b), log(c)^2"),
        ("y ~ sin(2 * pi * a / 365)", "1, sin(2*pi*a/365)"),
        ("y ~ sqrt(`fuel use`) + HORSEPOWER", "1, sqrt(fuel use), horsepower"),
        ("y ~ g", "1, g=q, g=r"),
        ('y ~ C(g, base="q")', "1, g=p, g=r"),
        ("y ~ g + C(g, base='r')", "1, g=p, g=q"),
        ("y ~ 0 + a + g + h", "a, g=p, g=q, g=r, h=yes"),
        ("y ~ a * h", "1, a, h=yes, a*h=yes"),
        ("y ~ h + a:h", "1, h=yes, h=no*a, h=yes*a"),
        ("y ~ g * h", "1, g=q, g=r, h=yes, g=q*h=yes, g=r*h=yes"),
        ("y ~ h + h:g", "1, h=yes, h=no*g=q, h=yes*g=q, h=no*g=r, h=yes*g=r"),
    ],
)
def test_terms_and_their_order(text, expected):
    assert terms(text) == expected


@pytest.mark.parametrize(
    ("text", "pointed", "said"),
    [
        ("y ~ log(horspower)", "horspower", "Did you mean horsepower?"),
        ("y ~ fuel use", "fuel", "Did you mean `fuel use`?"),
        ("y ~ zzzz", "zzzz", "There are: a, b, c"),
        ("y ~ a b", "b", "between backticks"),
        ("y ~ a +", "", "ends where a column should come"),
        ("y ~ log(a", "(", "never closed"),
        ("y ~ a)", ")", "stands where"),
        ("y ~ `a", "`", "never closed"),
        ("y ~ a ~ b", "~", "stands where"),
        ("y ~ 2 * a", "2", "inside I(…)"),
        ("y ~ a / b", "/", "I(a / b)"),
        ("y ~ a^0.5", "0.5", "whole number"),
        ("y ~ poly(a, 16)", "16", "from 1 to 15"),
        ("y ~ poly(a)", ")", "needs a degree"),
        ("y ~ log(poly(a, 2))", "poly", "cannot be the target or stand inside"),
        ("y ~ I(2 + pi)", "I", "no column in it"),
        ("y ~ I(a * 1e999)", "1e999", "beyond the limit"),
        ("y ~ offset(a)", "offset", "offset(…) is not supported"),
        ("cbind(y, a) ~ b", "cbind", "column of counts"),
        ("y ~ scale(a)", "scale", "I((x - 50) / 10)"),
        ("y ~ a %in% b", "%in%", "a + a:b"),
        ("y ~ a > 3", ">", "inside I(…)"),
        ("y ~ I(a = 3)", "=", "write =="),
        ("y ~ a + b + -b", "-", "Two signs"),
        ("y ~ a - a - 1", "a", "no term at all"),
        ("y ~ __import__('os').getcwd()", "__import__", "no function"),
        ("y ~ I(a.real)", "a.real", "no column"),
        ("y ~ I(a[0])", "[", "stands where"),
        ("y ~ " + "(" * 21 + "a" + ")" * 21, "(", "20 deep"),
        ("y ~ I(" + "-" * 4000 + "a)", "-", "100 signs"),
        ("y ~ I(a" + "^a" * 4000 + ")", "^", "100 signs"),
    ],
    ids=lambda text: text[:30],
)
def test_a_mistake_is_pointed_at(text, pointed, said):
    with pytest.raises(FormulaError) as caught:
        terms(text)
    error = caught.value
    assert text[error.start : error.end] == pointed and said in error.sentence
    assert f"character {error.start + 1:,}" in str(error) and "\n" not in str(error)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("y ~ " + "a + " * 3000 + "a", "the limit is 10,000"),
        ("y ~ " + " * ".join(f"I(a + {n})" for n in range(60)), "limit of 500"),
        ("y ~ poly(a, 15):poly(b, 15):poly(c, 15)", "limit of 500"),
        ("y ~ poly(a, 15) * poly(b, 15) * g", "limit of 500"),
        ("y ~ " + ":".join(["(a + b + c + g + h + log(a) + log(b) + log(c))^8"] * 90), "pairs"),
    ],
    ids=lambda text: text[:30],
)
def test_past_a_limit_it_is_refused(text, said):
    with pytest.raises(InputError, match=said):
        terms(text)


def test_a_power_outside_of_i_is_remarked_on_and_a_real_use_is_not():
    assert "write I(a^2)" in read_formula("y ~ a + a^2", NAMES).remark
    assert not read_formula("y ~ (a + b)^2 + I(a^2)", NAMES).remark


@pytest.mark.parametrize("name", ["a`b", "back\\slash", "2020", "x²", "log", "pi", '"', "é.1", "("])
def test_any_name_can_be_written(name):
    formula = read_formula(f"log({quoted(name)}) + {quoted(name)}", ["x", name])
    assert formula.inputs == (1,) and len(formula.products) == 2


def random_arithmetic(random, depth):
    if not depth:
        return random.choice(["a", "b", "a", "2", "0.5", "pi"])
    left, right = (random_arithmetic(random, random.integers(depth)) for _ in "lr")
    forms = ["{} + {}", "{} - {}", "{} * {}", "{} / {}", "({})", "-{}", "{}^2", "abs({})^-0.5"]
    return random.choice([*forms, "sin({})", "cos({})", "exp({} / 99)"]).format(left, right)


def test_arithmetic_is_pythons_and_is_written_back_as_the_same():
    random, x = np.random.default_rng(0), np.array([[0.7], [-1.3]])
    scope = {
        "a": 0.7,
        "b": -1.3,
        "math": np,
        **{n: getattr(np, n) for n in ("sin", "cos", "exp", "pi")},
    }
    for _ in range(300):
        text = f"a * ({random_arithmetic(random, 5)})"
        expression = read_arithmetic(text, ("a", "b"))
        if np.isnan(value := expression.value(x)[0]):
            continue
        assert value == pytest.approx(eval(text.replace("^", "**"), scope)), text
        assert value == pytest.approx(eval(expression.written("ab", PYTHON), scope)), text
        assert read_arithmetic(expression.written("ab", PLAIN), ("a", "b")) == expression
