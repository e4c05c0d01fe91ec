"""Published and certified answers for public data sets, which are not part of the project."""

import json
import os
from pathlib import Path

import pytest

from tests.commands import assert_holds

FOLDER = os.environ.get("PLAYGROUND_REFERENCE_DATA")


def cases(*names):
    texts = (Path(FOLDER, name).read_text(encoding="utf-8") for name in names if FOLDER)
    return [pytest.param(case, id=case["file"]) for text in texts for case in json.loads(text)]


@pytest.mark.parametrize(
    "case", cases("cases.json", "cases-columns.json", "cases-course.json", "cases-formulas.json")
)
def test_reference_answer(case, reference_data, fit_json):
    path = reference_data / case["file"]
    assert_holds(fit_json(path, *case["args"]), case["expect"], case["rtol"])


@pytest.mark.parametrize("case", cases("tables/cases.json"))
def test_awkward_table(case, reference_data, fit_json, refusal):
    path, arguments = reference_data / "tables" / case["file"], case["args"]
    if case.get("or_names") == "--decimal":
        assert "--decimal" in refusal("fit", path, *arguments)
        arguments = [*arguments, "--decimal", "comma"]
    assert_holds(fit_json(path, *arguments), case["expect"], case["rtol"])


def test_iris_petals_are_separable_though_only_one_class_is(reference_data, fit_json):
    result = fit_json(reference_data / "iris.csv", "--inputs", "petal_length,petal_width")
    assert result["status"] == "separable"
    assert result["accuracy"] < 1
