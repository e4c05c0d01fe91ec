"""Formulas, counts and the Poisson loss on the command line, in scenes and in lessons."""

import numpy as np
import pytest
from sklearn.linear_model import PoissonRegressor

from playground.cli import main
from playground.lessons.lesson import read_lesson
from tests.commands import assert_holds
from tests.files.test_exports import run_script

RANDOM = np.random.default_rng(0)
A, B = RANDOM.uniform([20, 1], [60, 9], (40, 2)).T.round(2)
GROUP = np.tile(["x", "y"], 20)
Y, N = (np.sqrt(A) * B + RANDOM.normal(size=40)).round(2), RANDOM.poisson(np.exp(B / 4))


def csv(**columns):
    rows = (",".join(map(str, row)) for row in zip(*columns.values(), strict=True))
    return "\n".join([",".join(columns), *rows])


@pytest.fixture
def path(table):
    return table(csv(id=range(1, 41), a=A, b=B, g=GROUP, n=N, y=Y))


def assert_same(first, second):
    keys = first.keys() - {"terms", "skipped", "classes", "remarks"}
    assert_holds(second, {key: first[key] for key in keys}, 1e-8, 1e-10)


TRAINING = [
    ["--lambda", 0.1, "--holdout", 0.3, "--folds", 4],
    ["--steps", 7],
    ["--folds", "all", "--lambda", 1],
]


@pytest.mark.parametrize("training", TRAINING)
@pytest.mark.parametrize(
    ("formula", "options"),
    [
        ("y ~ poly(a, 3)", "--inputs a --degree 3"),
        ("y ~ a * b", "--inputs a,b --degree 2 --drop a^2,b^2"),
        ("y ~ a + a:b", "--inputs a,b --degree 2 --drop b,a^2,b^2"),
        ("y ~ a", "--inputs a,b --drop b"),
        ("y ~ 0 + a + g", "--inputs a,g --drop 1"),
        ("y ~ C(n)", "--inputs n --categorical n"),
        ("y ~ .", "--inputs all"),
    ],
)
def test_the_same_terms_are_the_same_model_however_they_were_made(
    formula, options, training, path, fit_json
):
    by_options = fit_json(path, *options.split(), *training)
    by_formula = fit_json(path, "--formula", formula, *training)
    assert by_formula["terms"] == by_options["terms"]
    assert_same(by_formula, by_options)


@pytest.mark.parametrize("training", TRAINING)
def test_a_transform_is_scaled_as_a_column_of_its_values_would_be(training, path, table, fit_json):
    worked_out = table(csv(p=np.sin(A), q=A / B, t=np.log(Y)), "worked.csv")
    by_formula = fit_json(path, "--formula", "log(y) ~ sin(a) * I(a / b)", *training)
    assert_same(by_formula, fit_json(worked_out, "--formula", "t ~ p * q", *training))


def test_a_row_with_no_value_is_skipped_and_reported(table, fit_json, capsys):
    whole = table(csv(a=[*A[:9], 0, -1, 5], y=[*Y[:9], 3, 4, 0]))
    options = ["--formula", "log(y) ~ log(a)", "--lambda", "0.1"]
    result = fit_json(whole, *options)
    assert (result["n"], result["skipped"]) == (9, 3)
    assert_same(result, fit_json(table(csv(a=A[:9], y=Y[:9]), "clean.csv"), *options))
    main(["fit", str(whole), *options])
    told = capsys.readouterr().err
    assert "line 11: log(a) is undefined" in told and "line 13: log(y) is undefined" in told


def test_on_an_example_the_columns_are_x_and_y(fit_json):
    sine = fit_json("--example", "sine", "--formula", "y ~ sin(pi * x)", "--predict", "0.5")
    assert sine["weights"][0] == pytest.approx([0, -0.7], abs=0.06)
    assert fit_json("--example", "xor", "--formula", "y ~ x1:x2")["accuracy"] > 0.9
    logs = fit_json("--example", "sine", "--formula", "y ~ log(x)")
    assert (logs["n"], logs["skipped"]) == (16, 14) and "14 points are left out" in logs["remarks"][
        0
    ]


def test_predict_takes_the_columns_as_they_first_appear(path, fit_json):
    result = fit_json(path, "--formula", "y ~ b:g + log(a) + b", "--predict", "2,y,30")
    assert result["terms"] == ["1", "log(a)", "b", "b*g=y"]
    assert result["predictions"][0][0] == pytest.approx(
        np.dot(result["weights"][0], [1, np.log(30), 2, 2])
    )


def test_the_bias_alone_loses_no_row_to_a_column_that_it_does_not_use(table, fit_json):
    result = fit_json(table("a,b,y\n,1,1\n2,5,2\n3,2,6\n"), "--formula", "y ~ 1")
    assert (result["n"], result["weights"]) == (3, [[3]])


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--formula", "y ~ a", "--degree", "2"], "takes the place of --degree"),
        (["--formula", "y ~ a", "--target", "y"], "takes the place of --target"),
        (["--formula", "a + b"], "begins with its target"),
        (["--formula", "y ~ a + y"], "“y” is the target"),
        (["--formula", "y ~ log(g)"], "holds words"),
        (["--formula", "log(g) ~ a"], "holds words"),
        (["--formula", "y ~ n + C(n)"], "both a number and a category"),
        (["--formula", "y ~ C(g, base='z')"], "There are: x, y."),
        (["--formula", "y ~ log(-a)"], "No row is left"),
        (["--formula", "y ~ log(a)", "--predict", "0"], "log(a) is undefined"),
        (["--formula", "log(y) ~ a", "--task", "binary"], "must be regression"),
        (["--formula", "I(-y) ~ a", "--loss", "poisson"], "0 or more"),
        (["--counts", "a"], "whole numbers from 0"),
        (["--counts", "g"], "“g” holds words"),
        (["--counts", "n", "--inputs", "n"], "holds the counts"),
    ],
)
def test_what_cannot_be_fitted_is_refused_with_its_cause(arguments, said, path, refusal):
    assert said in refusal("fit", path, *arguments)


def test_a_scene_keeps_its_formula_and_takes_another(path, fit_json, tmp_path):
    scene, asked = tmp_path / "saved.playground", ["--predict", "30,2,y", "--summary"]
    formula = "log(y) ~ . - n - g + C(g, base='y'):sqrt(b)"
    first = fit_json(
        path, "--formula", formula, "--steps", 5, "--holdout", 0.2, "--save", scene, *asked
    )
    again = fit_json(scene, "--steps", 0, *asked)
    assert (again["weights"], again["predictions"]) == (first["weights"], first["predictions"])
    assert_same(
        fit_json(scene, "--formula", "y ~ b"), fit_json(path, "--inputs", "b", "--holdout", 0.2)
    )
    assert fit_json(scene, "--degree", 1)["terms"] == ["1", "a", "b", "g=y"]


def test_a_scene_with_a_damaged_formula_says_so(path, fit_json, refusal, tmp_path):
    scene = tmp_path / "saved.playground"
    fit_json(path, "--formula", "y ~ log(a)", "--save", scene)
    scene.write_text(scene.read_text().replace('"formula":"log(a)"', '"formula":"log(q)"'))
    assert "saved.playground is damaged: There is no column “q”" in refusal("fit", scene)


@pytest.mark.parametrize(
    "extra", [["--summary", "--predict", "3"], ["--holdout", 0.25, "--folds", 3]]
)
def test_a_counted_row_is_that_many_points(extra, table, fit_json, tmp_path):
    dose, died, counts = [1, 1, 2, 2, 4, 4, 9], ["no", "yes"] * 3 + ["no"], [9, 1, 6, 4, 2, 8, 0]
    counted = table(csv(dose=dose, died=died, animals=counts))
    written_out = table(csv(dose=np.repeat(dose, counts), died=np.repeat(died, counts)), "all.csv")
    scene = tmp_path / "counted.playground"
    result = fit_json(counted, "--counts", "animals", "--save", scene, *extra)
    assert (result["n"], result["skipped"]) == (30, 0)
    assert_same(result, fit_json(written_out, *extra))
    assert_same(result, fit_json(scene, *extra))
    assert_same(result, fit_json(counted, "--counts", "3", "--formula", "died ~ .", *extra))


def test_too_many_counted_points_are_refused(table, refusal):
    path = table("x,y,n\n1,2,1e15\n2,3,4\n3,5,1\n")
    assert "the limit is 200,000" in refusal("fit", path, "--counts", "n")


@pytest.mark.parametrize("lam", [0, 0.3])
@pytest.mark.parametrize("unit", [1e-9, 1, 1e9])
def test_poisson_matches_scikit_learn_at_any_size_of_count(lam, unit, table, fit_json):
    expected = PoissonRegressor(alpha=lam, solver="newton-cholesky", tol=1e-12).fit(B[:, None], N)
    options = ["--loss", "poisson", "--scale", "none", "--lambda", lam * unit]
    result = fit_json(table(csv(b=B, n=unit * N)), *options)
    assert result["status"] == "converged"
    assert result["weights"][0] == pytest.approx(
        [expected.intercept_ + np.log(unit), *expected.coef_]
    )
    z = np.dot(result["weights"][0], [np.ones(40), B])
    penalty = lam * unit * result["weights"][0][1] ** 2 / 2
    assert result["cost"] == pytest.approx(np.mean(np.exp(z) - unit * N * z) + penalty)


@pytest.mark.parametrize("style", ["loops", "numpy", "sklearn"])
def test_poisson_scripts_reach_the_optimum(style, path, fit_json, capsys):
    options = [str(path), "--formula", "n ~ log(b) + g", "--loss", "poisson", "--lambda", "0.1"]
    main(["code", *options, "--style", style])
    weights = run_script(capsys.readouterr().out, capsys)
    np.testing.assert_allclose(weights, fit_json(*options)["weights"], atol=1e-5)


def test_poisson_descent_arrives_at_its_own_rate_and_never_claims_to_at_a_wild_one(path, fit_json):
    options = [path, "--formula", "n ~ b", "--loss", "poisson", "--steps", 2000]
    assert fit_json(*options)["status"] == "converged"
    for rate in (1, 3, 30, 1e4):
        assert fit_json(*options, "--lr", rate)["status"] in ("diverged", "oscillating", "stopped")


def test_a_group_whose_counts_are_all_zero_has_no_optimum(table, fit_json):
    path = table(csv(g=list("aaabbb"), n=[0, 0, 0, 2, 5, 3]))
    result = fit_json(path, "--loss", "poisson", "--summary")
    assert result["status"] == "separable" and "all 0" in result["summary"]["why"]


def test_a_published_lesson_keeps_the_columns_that_its_formulas_bring_in(path, fit_json, tmp_path):
    lesson, copy = tmp_path / "own.lesson", tmp_path / "copy.lesson"
    lesson.write_text(
        'version = 3\n[scenes.t]\nfile = "table.csv"\nsettings = { formula = "y ~ a" }\n'
        '[[page]]\nscene = "t"\n'
        'compare = [{}, { formula = "a + log(b)", start = [[1, 2, 3]] }]\n'
    )
    assert main(["publish", str(lesson), "-o", str(copy)]) == 0
    scene = read_lesson(copy).pages[0].opening.scene
    assert [column.name for column in scene.table.columns] == ["a", "b", "y"]
    assert [model.variable_names for model in scene.models] == [["a"], ["a", "log(b)"]]
    assert scene.start.weights == ((1, 2, 3),)
