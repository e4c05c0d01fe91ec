"""Small invented files that each invite a wrong answer. faults/cases.json has the right one."""

import json
from pathlib import Path

import pytest

from tests.commands import assert_holds

FAULTS = Path(__file__).with_name("faults")
CASES = json.loads((FAULTS / "cases.json").read_text(encoding="utf-8"))
REFUSED = {
    "described-header.txt", "names-last.csv", "dotted-times.csv", "stats-package.dta",
    "unclosed.csv", "year-first.csv", "weights.arff", "bad-date.xlsx",
}  # fmt: skip


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_it_gives_the_right_answer_or_names_the_cause(case, fit_json, refusal):
    arguments = (FAULTS / case["file"], *case["args"])
    if case["file"] in REFUSED:
        assert case["or_names"] in refusal("fit", *arguments)
    else:
        assert_holds(fit_json(*arguments), case["expect"], case["rtol"], case.get("atol", 0))
