"""Published and certified answers for public data sets, which are not part of the project."""

import json
import os
from pathlib import Path

import numpy as np
import pytest

FOLDER = os.environ.get("PLAYGROUND_REFERENCE_DATA")
CASES = json.loads(Path(FOLDER, "cases.json").read_text(encoding="utf-8")) if FOLDER else []


@pytest.mark.parametrize("case", [pytest.param(case, id=case["file"]) for case in CASES])
def test_reference_answer(case, reference_data, table, fit_json):
    path = reference_data / case["file"]
    if case["form"] == "nist":
        rows = path.read_text(encoding="ascii").splitlines()[60:]
        path = table("\n".join(",".join(row.split()) for row in rows))
    result = fit_json(path, *case["args"])
    for key, expected in case["expect"].items():
        np.testing.assert_allclose(result[key], expected, rtol=case["rtol"], err_msg=key)


def test_iris_petals_are_separable_though_only_one_class_is(reference_data, fit_json):
    result = fit_json(reference_data / "iris.csv", "--inputs", "petal_length,petal_width")
    assert result["status"] == "separable"
    assert result["accuracy"] < 1
