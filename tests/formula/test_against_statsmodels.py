"""Random formulas, through the command line, against statsmodels and its own formula reader."""

import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from statsmodels.stats.outliers_influence import variance_inflation_factor

NUMBERS = {  # ours, and theirs
    "a": "a",
    "b": "b",
    "c": "c",
    "log(d)": "np.log(d)",
    "sqrt(e + 1)": "np.sqrt(e + 1)",
    "I(a / d)": "I(a / d)",
    "I(e^2)": "I(e**2)",
    "sin(2 * pi * b / 7)": "np.sin(2 * np.pi * b / 7)",
    "exp(-abs(c))": "np.exp(-np.abs(c))",
    "poly(f, 2)": "np.column_stack([f, f**2])",
}
CATEGORIES = {"g": "g", "C(k)": "C(k)", 'C(h, base="two")': 'C(h, Treatment("two"))'}
SHAPES = ["{}", "{}", "{}:{}", "{} * {}", "({} + {} + {})^2", "({} + {}):{}", "{0} * {1} - {0}"]
FAMILIES = {"y": None, "log(y)": None, "yes": sm.families.Binomial(), "n": sm.families.Poisson()}
ROWS = 500


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(ROWS, 3)) + np.array([0, 2, 1]), columns=list("abc"))
    frame[list("def")] = random.uniform(0.5, 3, (ROWS, 3))
    frame["g"], frame["k"] = random.choice(list("pqr"), ROWS), random.integers(1, 3, ROWS)
    frame["h"] = random.choice(["one", "two"], ROWS)
    signal = 0.4 * frame.a + 0.3 * (frame.g == "q") - 0.2 * frame.d
    frame["y"] = np.exp(signal + 0.3 * random.normal(size=ROWS))
    frame["yes"] = (signal + random.logistic(size=ROWS) > 0).astype(int)
    frame["n"] = random.poisson(np.exp(1 + signal))
    frame.to_csv(path := tmp_path_factory.mktemp("data") / "data.csv", index=False)
    return path, frame


def random_terms(random, factors):
    shapes = random.choice(SHAPES, random.integers(1, 4))
    chosen = [random.choice(list(factors), 3, replace=False) for _ in shapes]
    ours = " + ".join(shape.format(*each) for shape, each in zip(shapes, chosen, strict=True))
    theirs = " + ".join(
        shape.replace("^", "**").format(*map(factors.get, each))
        for shape, each in zip(shapes, chosen, strict=True)
    )
    ending = random.choice(["", "", "", " - 1"])
    return ours + ending, theirs + ending


def oracle(target, terms, frame):
    formula = f"{target.replace('log', 'np.log')} ~ {terms}"
    if FAMILIES[target]:
        return smf.glm(formula, frame, family=FAMILIES[target]).fit(tol=1e-13)
    return smf.ols(formula, frame).fit()


def options(target):
    return ["--summary", *(["--loss", "poisson"] if target == "n" else [])]


@pytest.mark.parametrize("seed", range(60))
def test_the_fit_is_the_same(seed, data, fit_json):
    (path, frame), random = data, np.random.default_rng(seed)
    target = list(FAMILIES)[seed % 4]
    ours, theirs = random_terms(random, NUMBERS | CATEGORIES)
    expected = oracle(target, theirs, frame)
    formula = f"{target} ~ {ours}"
    columns = columns_in(ours, expected)
    place = ",".join(str(frame[name][3]) for name in columns)
    result = fit_json(path, "--formula", formula, "--predict", place, *options(target))
    summary = result["summary"]
    assert len(result["terms"]) == len(expected.params), formula
    assert result["predictions"][0][0] == pytest.approx(expected.fittedvalues[3], rel=1e-6)
    # The two order their products differently, so the weights are matched by size.
    order, their_order = np.argsort(result["weights"][0]), np.argsort(expected.params.to_numpy())
    found = {"params": result["weights"], "bse": summary["se"], "tvalues": summary["t"]}
    for key, (values,) in found.items():
        wanted = getattr(expected, key).to_numpy()[their_order]
        np.testing.assert_allclose(np.array(values)[order], wanted, rtol=1e-5, err_msg=formula)
    if FAMILIES[target]:
        assert (summary["deviance"], summary["aic"]) == pytest.approx(
            (expected.deviance, expected.aic)
        )
    else:
        assert (summary["df"], summary["r2"]) == pytest.approx(
            (expected.df_resid, expected.rsquared)
        )


def columns_in(terms, expected):
    """Those that are left in the model, in the order in which the text first has them."""

    def named(text):
        return dict.fromkeys(re.findall(r"(?<![\w.\[])[a-hk](?![\w\]])", text))

    used = named(" ".join(expected.params.index))
    return [name for name in named(terms) if name in used]


@pytest.mark.parametrize("seed", range(8))
def test_each_vif_is_that_of_its_own_regression_on_the_others(seed, data, fit_json):
    ours, theirs = random_terms(np.random.default_rng(seed), NUMBERS)
    ours, theirs = (each.removesuffix(" - 1") + " + k + I(k * d)" for each in (ours, theirs))
    design = oracle("y", theirs, data[1]).model.exog
    expected = [variance_inflation_factor(design, n) for n in range(1, design.shape[1])]
    found = fit_json(data[0], "--formula", f"y ~ {ours}", "--summary")["summary"]["vif"]
    assert sorted(found) == pytest.approx(sorted(expected), rel=1e-6)


def test_odds_ratios_and_pseudo_r2(data, fit_json):
    expected = smf.logit("yes ~ a + np.log(d)", data[1]).fit(disp=False)
    summary = fit_json(data[0], "--formula", "yes ~ a + log(d)", "--summary")["summary"]
    assert summary["odds_ratio"][0] == pytest.approx(np.exp(expected.params).tolist())
    assert summary["pseudo_r2"] == pytest.approx(expected.prsquared)
