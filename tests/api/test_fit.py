import copy
import gc
import logging
import pickle
import subprocess
import sys
import tracemalloc
import typing
from datetime import date, datetime
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge

import playground
from playground import InputError
from playground.api import keywords, options

RANDOM = np.random.default_rng(3)
X = RANDOM.normal(size=(60, 3)) * [1, 50, 0.01] + [0, 1000, 5]
Y = X @ [2, 0.1, 30] + RANDOM.normal(size=60)
IS_HIGH = Y + 4 * RANDOM.normal(size=60) > Y.mean()
KINDS = np.array(["oak", "elm", "ash"])[RANDOM.integers(3, size=60)]
COLUMNS = {
    "girth (cm)": X[:, 0].tolist(),
    "kind": KINDS.tolist(),
    "is old": (X[:, 1] > 1000).tolist(),
    "planted": [date(2020, 1 + n % 12, 1 + n % 28) for n in range(60)],
    "height": [None, *Y[1:].tolist()],
}


def assert_same(ours, commands):
    if isinstance(ours, dict):
        assert ours.keys() == commands.keys()
        for key in ours:
            assert_same(ours[key], commands[key])
    elif np.asarray(ours).dtype.kind == "U":
        assert ours == commands
    else:
        np.testing.assert_allclose(ours, commands, rtol=1e-9, atol=1e-12)


@pytest.mark.parametrize("rows", [60, 25_000])
def test_least_squares_is_in_the_callers_units(rows):
    x = np.resize(X, (rows, 3)) + np.random.default_rng(0).normal(size=(rows, 3)) / 100
    y = np.resize(Y, rows)
    for fit, oracle in (
        (playground.fit(x, y), LinearRegression()),
        (playground.fit(x, y, lam=0.5, scale="none"), Ridge(0.5 * rows)),
    ):
        oracle.fit(x, y)
        assert fit.terms == ["1", "x1", "x2", "x3"]
        np.testing.assert_allclose(fit.weights, [[oracle.intercept_, *oracle.coef_]], rtol=1e-7)
        np.testing.assert_allclose(fit.predict(X[:5]), oracle.predict(X[:5]))


@pytest.mark.parametrize(
    "labels", [(-1, 1), (1, 2), (0.1 + 0.2, 7.5), ("no", "yes"), (False, True), ("A ", "a")]
)
def test_any_two_labels_give_one_model_and_come_back(labels):
    y = np.array(labels)[1 * IS_HIGH]
    fit, scaled = playground.fit(X, y), (X - X.mean(axis=0)) / X.std(axis=0)
    oracle = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12)
    oracle.fit(scaled, IS_HIGH)
    np.testing.assert_allclose(fit.predict_proba(X), oracle.predict_proba(scaled), atol=1e-7)
    expected = np.array(labels)[1 * oracle.predict(scaled)]
    np.testing.assert_array_equal(fit.predict(X), expected, strict=True)


@pytest.mark.parametrize(
    ("y", "stated"),
    [
        (KINDS, {}),
        (np.unique(KINDS, return_inverse=True)[1] * 10, {"task": "multiclass"}),
        (pd.Categorical(np.unique(KINDS, return_inverse=True)[1]), {}),
    ],
)
def test_several_classes(y, stated):
    fit = playground.fit(X[:, 0], y, **stated)
    oracle = LogisticRegression(C=np.inf, solver="newton-cg", tol=1e-12).fit(X[:, :1], y)
    np.testing.assert_allclose(fit.predict_proba(X[:, 0]), oracle.predict_proba(X[:, :1]), 1e-5)
    assert fit.predict(X[:, 0]).tolist() == oracle.predict(X[:, :1]).tolist()


def test_several_targets_and_several_labels():
    both = playground.fit(X, np.column_stack([Y, -Y])).predict(X)
    np.testing.assert_allclose(both, playground.fit(X, Y).predict(X)[:, None] * [1, -1])
    labels = pd.DataFrame({"high": IS_HIGH, "oak": KINDS == "oak", "tree": True})
    chosen = playground.fit(X, labels, task="multilabel").predict(X)
    assert chosen[:, 0].tolist() == playground.fit(X, IS_HIGH).predict(X).tolist()
    assert chosen[:, 2].all()


def test_the_positive_class_and_the_threshold_are_followed():
    y = np.where(IS_HIGH, 2, 1)
    usual, turned = playground.fit(X, y), playground.fit(X, y, positive=1)
    np.testing.assert_allclose(turned.predict_proba(X), usual.predict_proba(X)[:, ::-1], atol=1e-9)
    assert turned.predict(X).tolist() == usual.predict(X).tolist()
    assert set(playground.fit(X, y, threshold=50).predict(X)) == {1}


@pytest.mark.parametrize("make", [dict, pd.DataFrame, pl.DataFrame, "path"])
@pytest.mark.parametrize(
    ("stated", "flags"),
    [
        ({}, []),
        ({"inputs": "all", "summary": True, "folds": 5}, "--inputs all --summary --folds 5"),
        ({"degree": 2, "lam": 0.01, "holdout": 0.3}, "--degree 2 --lambda 0.01 --holdout 0.3"),
        ({"target": "kind", "steps": 20, "lr": 0.1}, "--target kind --steps 20 --lr 0.1"),
        (
            {"formula": "log(height)~kind*planted", "predict": [["elm", date(2020, 5, 5)]]},
            "--formula log(height)~kind*planted --predict elm,2020-05-05",
        ),
    ],
)
def test_every_kind_of_table_gives_what_the_command_gives(make, stated, flags, fit_json, table):
    path = table(pd.DataFrame(COLUMNS).to_csv(index=False))
    fit = playground.fit(path if make == "path" else make(COLUMNS), **stated)
    printed = fit_json(path, *(flags and flags.split()))
    assert_same(fit.to_dict(), printed)
    assert_same({"terms": fit.terms}, {"terms": printed["terms"]})
    np.testing.assert_allclose(fit.weights, printed["weights"], rtol=1e-9)
    if "summary" in printed:
        assert_same(fit.summary, printed["summary"])
    if printed["predictions"]:
        at = {"planted": np.datetime64("2020-05-05"), "kind": "elm"}
        np.testing.assert_allclose(fit.predict(at), printed["predictions"][0])


@pytest.mark.parametrize(
    "x",
    [
        [1, 2, None, 4, 5],
        [1, 2, np.inf, 4, 5],
        ["1", "2", "NA", "4", "5"],
        [Decimal(1), 2.0, pd.NA, np.int8(4), 5],
        np.array([1, 2, np.nan, 4, 5], dtype=np.float32),
        np.ma.array([1, 2, 3, 4, 5], mask=[0, 0, 1, 0, 0]),
        pd.Series([1, 2, None, 4, 5], dtype="Int64"),
        pl.Series([1, 2, None, 4, 5]),
        pd.to_timedelta([1, 2, None, 4, 5], unit="s"),
    ],
)
def test_a_missing_value_is_skipped_and_reported(x, caplog):
    with caplog.at_level(logging.WARNING):
        fit = playground.fit(x, [3, 5, 100, 9, 11])
    np.testing.assert_allclose(fit.weights, [[1, 2]])
    assert (fit.to_dict()["n"], fit.to_dict()["skipped"]) == (4, 1)
    assert "row 2: no value in column “x”" in caplog.text
    np.testing.assert_allclose(fit.predict(x), [3, 5, np.nan, 9, 11])


def test_clean_data_give_no_warning(caplog):
    playground.fit(pd.DataFrame({"id": range(60), "a": X[:, 0]}), Y)
    assert caplog.text == ""


def test_all_of_x_is_used_and_a_table_leaves_out_its_identifier():
    frame = pd.DataFrame({"id": range(60), "a": X[:, 0]})
    assert playground.fit(frame, Y).terms == ["1", "id", "a"]
    assert playground.fit(frame.assign(y=Y)).terms == ["1", "a"]


def test_predict_goes_by_name_or_by_position():
    frame = pd.DataFrame(X, columns=["a", "b", "c"])
    fit = playground.fit(frame, Y, formula="y ~ c + log(a)")
    expected = fit.weights[0] @ [1, 5, np.log(2)]
    for at in ({"a": 2, "c": 5}, pl.DataFrame({"c": [5], "z": [0], "a": [2]}), [[2, 0, 5]]):
        np.testing.assert_allclose(fit.predict(at), [expected])
    assert np.isnan(fit.predict({"a": -2, "c": 5})).all()
    assert playground.fit([1, 2, 3, 4], list("abab")).predict([9, None]).tolist() == ["b", None]
    assert len(playground.fit([0, 1, 2], [0, 1, 3]).predict(np.zeros(250_000))) == 250_000


def test_a_target_may_have_an_inputs_name():
    frame = pd.DataFrame({"x": X[:, 0], "y": X[:, 1]})
    assert playground.fit(frame, IS_HIGH).terms == ["1", "x", "y"]
    np.testing.assert_allclose(playground.fit(frame.x, 3 * frame.x).predict([2]), [6])


def test_the_callers_data_are_never_changed_or_kept():
    x, y = X.copy(), Y.copy()
    x[3, 1] = np.inf
    before = copy.deepcopy((x, y))
    fit = playground.fit(x, y, missing=[x[0, 0]])
    np.testing.assert_equal((x, y), before)
    assert x.flags.writeable and y.flags.writeable
    expected = playground.fit(x, y, missing=[x[0, 0]]).summary
    x[:], y[:], fit.weights[:] = 0, 0, 0
    assert (fit.summary, fit.to_dict()["skipped"]) == (expected, 2)
    np.testing.assert_equal(pickle.loads(pickle.dumps(fit)).predict(X), fit.predict(X))


@pytest.mark.parametrize("y", [Y, IS_HIGH, KINDS])
def test_a_fit_that_is_dropped_frees_its_copy_of_the_data_at_once(y):
    x, y = np.tile(X, (200, 1)), np.tile(y, 200)
    playground.fit(x, y)
    gc.disable()
    tracemalloc.start()
    try:
        playground.fit(x, y)
        kept, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
        gc.enable()
    assert kept < x.nbytes / 4


def test_a_saved_scene_holds_out_the_same_points_as_the_table_would(tmp_path):
    playground.fit(X, Y, save=tmp_path / "a.playground")
    again = playground.fit(tmp_path / "a.playground", holdout=0.25).to_dict()
    assert again["held_out"]["n"] == 15
    assert_same(again, playground.fit(X, Y, holdout=0.25).to_dict())


SHUFFLED = pd.Series(Y).sample(frac=1, random_state=0)


@pytest.mark.parametrize(
    ("arguments", "stated", "cause"),
    [
        ((X, Y), {"lam": -1}, "lam: expected a number, 0 or more, not “-1”"),
        ((X, Y), {"lam": np.nan}, "lam: expected"),
        ((X, Y), {"degree": 2.5}, "degree: expected a whole number"),
        ((X, Y), {"degree": True}, "degree: expected a whole number"),
        ((X, Y), {"degree": 99}, "over the limit"),
        ((X, Y), {"degre": 2}, "Did you mean degree"),
        ((X, Y), {"alpha": 2}, "learning rate is lr"),
        ((X, Y), {"penalty": "l3"}, "one of l2, l1"),
        ((X, Y), {"formula": 3.5}, "formula"),
        ((X, Y), {"counts": [1, 2]}, "counts: expected text"),
        ((X, Y), {"sheet": "a"}, "sheet=… applies only to a file"),
        ((X, Y), {"target": "x1"}, "y is the target"),
        ((X, Y), {"example": "moons"}, "only one of"),
        ((X, Y), {"folds": 100}, "60"),
        ((X, KINDS), {"task": "binary"}, 'Use task="multiclass", or name two with classes='),
        ((X, Y[:-1]), {}, "X has 60 rows, but y has 59"),
        ((X,), {}, "y is missing"),
        ((None, Y), {}, "X is missing"),
        ((), {}, "This needs a table"),
        ((COLUMNS, "height"), {}, "target='height'"),
        ((COLUMNS,), {"target": "--task"}, "no column “--task”"),
        (([], []), {}, "no rows"),
        (({},), {}, "no columns"),
        (({"a": [1, 2, 3]},), {}, "no column to be an input"),
        (({"a": [1, 2], "b": [1]},), {}, "differ in length"),
        (([[1, 2], [3]], [1, 2]), {}, "not all of one length"),
        ((np.zeros((2, 2, 2)), [1, 2]), {}, "3 dimensions"),
        (([1j, 2j], [1, 2]), {}, "complex"),
        (([{"a": 1}, {"a": 2}], [1, 2]), {}, "dict"),
        ((iter([1, 2]), [1, 2]), {}, "must be a list"),
        ((sparse.eye(3), [1, 2, 3]), {}, "sparse"),
        (([1, 2, 1e200], [1, 2, 3]), {}, "row 2: “1e+200”"),
        (([None, None], [1, 2]), {}, "missing value"),
        (([np.nan, np.nan], [1, 2]), {}, "missing value"),
        (([1, 2], ["a", "a"]), {}, "only one class"),
        ((np.zeros(200_001), np.zeros(200_001)), {}, "limit of 200,000"),
        ((pd.DataFrame(X, columns=list("aab")), Y), {}, "several columns “a”"),
        ((pd.DataFrame(X), SHUFFLED), {}, "different orders"),
        ((pd.DataFrame(COLUMNS), pd.DataFrame(COLUMNS)["height"]), {}, "is the target"),
        (("nowhere.csv",), {}, "nowhere.csv"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, stated, cause):
    with pytest.raises(InputError) as refusal:
        playground.fit(*arguments, **stated)
    assert cause in str(refusal.value)
    assert isinstance(refusal.value, ValueError)


@pytest.mark.parametrize(
    ("at", "cause"),
    [
        ([1, "oak"], "One point is a row"),
        ({"kind": "oak"}, "no column “girth (cm)”"),
        ([[1, "fir"]], "no level “fir”"),
        ([["tall", "oak"]], "“tall” in “girth (cm)” is not a number"),
        ([[datetime(2020, 1, 1), "oak"]], "is not a number"),
        ([[1e300, "oak"]], "beyond the limit"),
    ],
)
def test_a_bad_place_is_refused(at, cause):
    fit = playground.fit(COLUMNS, inputs=["girth (cm)", "kind"], degree=2)
    with pytest.raises(InputError) as refusal:
        fit.predict(at)
    assert cause in str(refusal.value)


def test_only_some_models_have_probabilities():
    for fit in (playground.fit(X, Y), playground.fit(X, IS_HIGH, loss="hinge")):
        with pytest.raises(InputError, match="no probabilities"):
            fit.predict_proba(X)


def test_the_typed_keywords_are_the_options():
    for typed, declared in (
        (keywords.FitKeywords, options.OF_FIT),
        (keywords.ShowKeywords, options.OF_SHOW),
    ):
        assert set(typing.get_type_hints(typed)) == {option.keyword for option in declared}


def test_importing_loads_nothing_and_fitting_loads_no_qt():
    program = """
import os, sys
before = dict(os.environ)
import playground
assert "numpy" not in sys.modules
fit = playground.fit([1, 2, 3], [2, 4, 7])
assert fit._repr_png_().startswith(b"\\x89PNG") and "Weights" in repr(fit)
assert not {"PySide6", "pyqtgraph", "pandas", "polars"} & set(sys.modules)
assert dict(os.environ) == before
"""
    subprocess.run([sys.executable, "-c", program], check=True)
