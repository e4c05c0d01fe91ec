"""Many inputs, categories and dropped terms, against designs that are written out by hand."""

import json
import subprocess
import sys

import numpy as np
import pytest
from sklearn.linear_model import Lasso, LogisticRegression, Ridge

from playground.cli import main
from playground.files.scene_file import decode
from playground.geometry.field import logit_field
from playground.geometry.section import Section
from playground.geometry.viewport import Viewport

RANDOM = np.random.default_rng(5)
AGE, PAY = RANDOM.uniform(20, 60, 90).round(1), RANDOM.uniform(-5, 9, 90).round(2)
TOWN, FLOOR = RANDOM.choice(["Oslo", "bern", "Rome"], 90), RANDOM.integers(1, 4, 90)
OSLO, ROME, ONE = 1.0 * (TOWN == "Oslo"), 1.0 * (TOWN == "Rome"), np.ones(90)
RENT = (AGE / 9 + PAY * (1 + OSLO) - 3 * ROME + RANDOM.normal(size=90)).round(2)
KIND = np.array(["flat", "house", "loft"])[np.digitize(PAY + 3 * RANDOM.normal(size=90), [0, 4])]
COLUMNS = zip(range(90), AGE, TOWN, PAY, FLOOR, KIND, RENT, strict=True)
TEXT = "id,age,town,pay,floor,kind,rent\n" + "\n".join(",".join(map(str, r)) for r in COLUMNS)
TERMS = {
    "1": ONE, "age": AGE, "town=bern": 1 - OSLO - ROME, "town=Oslo": OSLO, "town=Rome": ROME,
    "pay": PAY, "age^2": AGE**2,
    "age*town=Oslo": AGE * OSLO, "age*town=Rome": AGE * ROME, "age*pay": AGE * PAY,
    "town=Oslo*pay": OSLO * PAY, "town=Rome*pay": ROME * PAY, "pay^2": PAY**2,
}  # fmt: skip
THREE = ["--inputs", "age,town,pay"]


@pytest.fixture
def homes(table):
    return table(TEXT)


@pytest.mark.parametrize("scale", ["unit", "none"])
@pytest.mark.parametrize("drop", [[], ["1"], ["age", "pay^2"], ["1", "town=Oslo", "age*pay"]])
def test_least_squares_on_the_terms_that_are_kept(homes, fit_json, drop, scale):
    options = ["--degree", 2, "--drop", ",".join(drop), "--scale", scale]
    result = fit_json(homes, *THREE, *options, "--predict", "30,rome,2")
    absent = drop if "1" in drop else [*drop, "town=bern"]
    assert result["terms"] == [term for term in TERMS if term not in absent]
    expected = np.linalg.lstsq(np.transpose([TERMS[t] for t in result["terms"]]), RENT)[0]
    assert result["weights"] == [pytest.approx(expected, rel=1e-6)]
    at = dict(zip(TERMS, [1, 30, 0, 0, 1, 2, 900, 0, 30, 60, 0, 2, 4], strict=True))
    assert result["predictions"] == [[pytest.approx(expected @ [at[t] for t in result["terms"]])]]


@pytest.mark.parametrize(
    ("options", "oracle", "targets"),
    [
        (["--target", "rent"], Ridge(90 * 0.1), RENT),
        (["--target", "rent", "--penalty", "l1"], Lasso(0.1, tol=1e-12, max_iter=10**6), RENT),
        (["--target", "kind"], LogisticRegression(C=1 / 9, tol=1e-10, solver="newton-cg"), KIND),
    ],
)
def test_without_an_intercept_every_weight_is_penalized(homes, fit_json, options, oracle, targets):
    result = fit_json(homes, *THREE, *options, "--drop", 1, "--lambda", 0.1, "--scale", "none")
    x = np.transpose([AGE, 1 - OSLO - ROME, OSLO, ROME, PAY])
    expected = oracle.set_params(fit_intercept=False).fit(x, targets).coef_
    np.testing.assert_allclose(result["weights"], np.atleast_2d(expected), atol=1e-6)


@pytest.mark.parametrize("drop", ["", "1", "pay"])
@pytest.mark.parametrize(
    "options",
    [
        "numpy --lambda 0.1",
        "numpy --lambda 0.1 --steps 9 --optimizer preconditioned",
        "numpy --lambda 0.1 --steps 9 --penalty l1",
        "loops --lambda 0.1 --steps 9",
        "sklearn --lambda 0.1 --target kind",
    ],
)
def test_scripts_give_the_same_weights(homes, fit_json, capsys, options, drop):
    style, *model = [*options.split(), *THREE, "--drop", drop]
    assert main(["code", str(homes), "--style", style, *model]) == 0
    exec(capsys.readouterr().out, {})
    printed = json.loads(capsys.readouterr().out)
    np.testing.assert_allclose(printed, fit_json(homes, *model)["weights"], atol=1e-6)


def test_all_is_every_column_but_the_target_and_identifiers(homes, table, fit_json):
    result = fit_json(homes, "--inputs", "all", "--categorical", "floor")
    names = "1 age town=Oslo town=Rome pay floor=2 floor=3 kind=house kind=loft"
    assert result["terms"] == names.split()
    assert fit_json(table(TEXT.replace("pay", "all", 1)), "--inputs", "all")["terms"] == [
        "1",
        "all",
    ]


def test_classes_and_the_positive_one(homes, fit_json):
    options = [homes, "--inputs", "pay", "--target", "kind", "--classes", "loft,flat"]
    usual, turned = fit_json(*options), fit_json(*options, "--positive", "flat")
    assert (usual["classes"], turned["classes"]) == (["flat", "loft"], ["loft", "flat"])
    assert (usual["n"], usual["skipped"]) == (sum(KIND != "house"), 0)
    np.testing.assert_allclose(usual["weights"], -np.array(turned["weights"]))
    example = fit_json(
        "--example", "blobs", "--task", "binary", "--classes", "A,C", "--positive", "A"
    )
    assert example["classes"] == ["C", "A"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--drop size", "no term “size”. There are: 1, age, pay"),
        ("--drop 1,age,pay", "Every term is dropped"),
        ("--categorical floor", "not among the inputs"),
        ("--target kind --classes flat,hut", "no class “hut”"),
        ("--target kind --positive flat", "--classes"),
        ("--target kind --task multiclass --positive flat", "Only a binary task"),
        ("--inputs id,age --categorical id,age --degree 2", "“id” has 90 levels"),
        ("--inputs town --predict Paris", "no level “Paris” of “town”"),
        ("--encoding klingon", "no text encoding"),
    ],
)
def test_a_wrong_option_is_refused_with_its_cause(homes, refusal, options, cause):
    assert cause in refusal("fit", homes, *options.split())


def test_too_many_levels_are_refused_by_name(table, refusal):
    path = table("who,y\n" + "".join(f"p{n},{n % 7}\n" for n in range(3000)))
    assert "“who” has 3,000 different values" in refusal("fit", path, "--inputs", "who")


def test_a_saved_scene_can_keep_every_column(homes, tmp_path, fit_json):
    path, options = tmp_path / "a.playground", [*THREE, "--degree", 2, "--drop", "age^2"]
    direct = fit_json(homes, *options, "--save", path, "--save-columns", "all")
    assert fit_json(path)["weights"] == [pytest.approx(direct["weights"][0])]
    other = ["--inputs", "floor,rent", "--target", "kind", "--degree", 1]
    np.testing.assert_allclose(
        fit_json(path, *other)["weights"], fit_json(homes, *other)["weights"]
    )


@pytest.mark.parametrize("axes", [(0, 2), (1, 0), (2, 1)])
def test_the_picture_is_the_model_at_the_held_values(homes, tmp_path, fit_json, axes):
    fit_json(
        homes, *THREE, "--degree", 2, "--drop", "pay", "--save", path := tmp_path / "a.playground"
    )
    scene = decode("a", path.read_bytes()).scene.with_axes(*axes)
    assert scene.held[::2] == pytest.approx((AGE.mean(), PAY.mean()))
    model = Section.of(scene, RANDOM.normal(size=(1, scene.basis.size)))
    view = Viewport(*scene.view.x, *scene.view.y, 50, 40)
    field = logit_field(model, view, 7)
    nodes = view.to_data(np.stack(np.meshgrid(field.columns, field.rows), -1).reshape(-1, 2))
    np.testing.assert_allclose(field.logits.ravel(), model.logits(nodes)[0], atol=1e-9)


def test_render_draws_any_number_of_inputs(homes, tmp_path):
    picture = tmp_path / "a.svg"
    command = [sys.executable, "-m", "playground", "render", homes, *THREE, "-o", picture]
    subprocess.run([*command[:6], "age,town,pay,floor", *command[7:]], check=True)
    assert "one slice" in picture.read_text(encoding="utf-8")
