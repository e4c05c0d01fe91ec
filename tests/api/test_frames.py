"""Data frames mean what they mean to pandas, R and statsmodels, and the caller is told the rest."""

import logging
import tracemalloc

import numpy as np
import pandas as pd
import polars as pl
import pytest
import statsmodels.formula.api as smf

import playground
from playground import InputError

RANDOM = np.random.default_rng(5)
SIZES = ["small", "medium", "large"]
PLOTS = pd.DataFrame(
    {"a": RANDOM.uniform(1, 9, 45), "b": RANDOM.normal(size=45), "size": SIZES * 15}
)
PLOTS["y"] = 2 * PLOTS.a + 3 * (PLOTS["size"] == "medium") + RANDOM.normal(size=45)
PLOTS["wet"] = PLOTS.a + RANDOM.normal(0, 2, 45) > 5


def assert_like_ols(fit, formula, frame=PLOTS):
    np.testing.assert_allclose(fit.weights[0], smf.ols(formula, frame).fit().params)


@pytest.fixture
def told(caplog):
    def messages(*arguments, **keywords):
        caplog.clear()
        with caplog.at_level(logging.WARNING):
            playground.fit(*arguments, **keywords)
        return caplog.text

    return messages


def test_rows_that_were_dropped_apart_are_not_paired():
    x, y = PLOTS[["a"]].iloc[1:], PLOTS.y.iloc[:-1]
    with pytest.raises(InputError, match="indexes that differ in part"):
        playground.fit(x, y)
    assert_like_ols(playground.fit(PLOTS[["a"]], PLOTS.y.set_axis(range(100, 145))), "y ~ a")


def test_a_declared_order_gives_the_baseline():
    frame = PLOTS.assign(
        size=pd.Categorical(PLOTS["size"], SIZES), band=pd.cut(PLOTS.a, [0, 3, 6, 10])
    )
    polars = pl.DataFrame(
        {"y": PLOTS.y.to_numpy(), "size": pl.Series(SIZES * 15, dtype=pl.Enum(SIZES))}
    )
    for table, formula in ((frame, "y ~ size"), (polars, "y ~ size"), (frame, "y ~ band")):
        fit = playground.fit(table, formula=formula)
        assert_like_ols(fit, formula, frame)
        np.testing.assert_allclose(fit.predict(table), smf.ols(formula, frame).fit().predict())


def test_the_second_declared_class_is_positive():
    state = pd.Categorical.from_codes(1 * PLOTS.wet, ["well", "ill"])
    fit = playground.fit(PLOTS.a, state)
    expected = smf.logit("I(1 * wet) ~ a", PLOTS).fit(disp=0)
    np.testing.assert_allclose(fit.weights[0], expected.params, rtol=1e-6)
    assert fit.predict([0, 10]).tolist() == ["well", "ill"]


def test_yes_and_no_are_one_and_zero():
    fit = playground.fit(PLOTS, formula="y ~ a + I(a * wet) + I(b + 2 * wet)")
    assert_like_ols(fit, "y ~ a + I(a * wet) + I(b + 2 * wet)")
    numbers = PLOTS[["a", "b", "wet"]].astype(float)
    np.testing.assert_allclose(fit.predict(numbers), fit.predict(PLOTS))


def test_a_comparison_is_a_column_of_yes_and_no():
    for target in ("y > 11", 'size == "medium"'):
        fit = playground.fit(PLOTS, formula=f"I({target}) ~ a")
        expected = smf.logit(f"I(1 * ({target})) ~ a", PLOTS).fit(disp=0)
        np.testing.assert_allclose(fit.weights[0], expected.params, rtol=1e-6)
        assert fit.predict(PLOTS).tolist() == (expected.predict() > 0.5).tolist()
    fit = playground.fit(PLOTS, formula='y ~ I(a >= 5) + I(size != "large")')
    assert_like_ols(fit, 'y ~ I(a >= 5) + I(size != "large")')
    assert fit.terms == ["1", "I(a >= 5)", 'I(size != "large")']
    with pytest.raises(InputError, match="no level “tiny”"):
        playground.fit(PLOTS, formula='I(size == "tiny") ~ a')


def test_factor_is_c():
    frame = PLOTS.assign(n=np.arange(45) % 4)
    assert_like_ols(playground.fit(frame, formula="y ~ factor(n)"), "y ~ C(n)", frame)


def test_columns_without_names_are_refused_where_the_order_is_in_doubt():
    x, keywords = PLOTS[["a", "b"]], {"formula": "y ~ b + a"}
    doubt = "The data have a, b, but the model has b, a"
    for fit in (playground.fit(x, PLOTS.y, **keywords), playground.fit(PLOTS, **keywords)):
        with pytest.raises(InputError, match=doubt):
            fit.predict(x.to_numpy())
    with pytest.raises(InputError, match=doubt):
        playground.fit(x, PLOTS.y, predict=[[1, 2]], **keywords)
    fit = playground.fit(x, PLOTS.y, predict=[{"a": 1, "b": 2}], **keywords)
    assert fit.to_dict()["predictions"][0] == pytest.approx(fit.predict({"b": 2, "a": 1}))
    unnamed = playground.fit(x.to_numpy(), PLOTS.y, formula="y ~ x2 + x1")
    np.testing.assert_allclose(unnamed.predict(x.to_numpy()), fit.predict(x))


def test_one_row_of_a_frame_is_one_point():
    fit = playground.fit(PLOTS, formula="y ~ a")
    np.testing.assert_allclose(fit.predict(PLOTS.iloc[2]), fit.predict(PLOTS)[2:3], strict=True)


def test_the_way_that_statsmodels_is_called_is_answered_with_ours():
    for arguments, keywords in (((), {"formula": "y ~ a", "data": PLOTS}), (("y ~ a", PLOTS), {})):
        with pytest.raises(InputError, match=r'fit\(table, formula="y ~ x"'):
            playground.fit(*arguments, **keywords)


@pytest.mark.parametrize(
    ("frame", "keywords", "remark"),
    [
        (PLOTS, {"formula": "y ~ a", "lr": 50, "steps": 30}, "diverged after"),
        (PLOTS, {"formula": "y ~ a + a^2"}, "means just a"),
        (PLOTS, {"formula": "I(a > 5) ~ a"}, "try lam=0.01"),
        (PLOTS, {"target": "y"}, "Columns left out: size, wet"),
        (PLOTS.assign(id=range(45)), {"formula": "y ~ ."}, "id (an identifier)"),
        (PLOTS.astype({"a": str}), {"formula": "y ~ a"}, "is read as numbers"),
        (PLOTS, {"formula": "y ~ a", "loss": "poisson", "summary": True}, "not whole"),
        (
            PLOTS.assign(n=[0, 40, 1] * 15),
            {"formula": "n ~ a", "loss": "poisson", "summary": True},
            "too small",
        ),
    ],
)
def test_the_caller_is_told_what_the_command_would_remark(frame, keywords, remark, told):
    assert remark in told(frame, **keywords)


def test_ordinary_fits_get_no_remark(told):
    assert told(PLOTS, formula="y ~ a + size", steps=5) == ""
    for seed in range(20):
        counts = np.random.default_rng(seed).poisson(np.exp(PLOTS.a / 4))
        assert told(PLOTS.a, counts, loss="poisson", summary=True) == ""


def test_a_notebook_shows_remarks_and_a_summary_beside_the_picture():
    assert playground.fit(PLOTS, formula="y ~ a")._repr_html_() is None
    page = playground.fit(
        PLOTS.rename(columns={"a": "<a>"}), formula="y ~ `<a>`^2", summary=True, folds=3
    )._repr_html_()
    assert all(
        each in page for each in ("image/png", "means just", "Std. error", "3 folds", "&lt;a&gt;")
    )


def test_a_column_that_is_not_used_costs_nothing():
    rows = 2000
    table = {f"spare{n}": np.zeros(rows) for n in range(2000)} | {"tags": [[1], []] * (rows // 2)}
    table |= {"x": np.arange(rows), "n": np.full(rows, 100), "y": 2.0 * np.arange(rows)}
    tracemalloc.start()
    try:
        fit = playground.fit(table, inputs="x", target="y", counts="n")
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert fit.weights[0, 1] == pytest.approx(2) and peak < 40e6
    with pytest.raises(InputError, match="“tags”"):
        playground.fit(table, inputs="tags", target="y")


def test_running_out_of_memory_gets_a_sentence(monkeypatch, refusal):
    def exhausted(*_):
        raise MemoryError

    monkeypatch.setattr("playground.training.fit.build_problem", exhausted)
    assert "not enough memory" in refusal("fit", "--example", "line")
    with pytest.raises(InputError, match="not enough memory"):
        playground.fit([1, 2], [1, 2])
