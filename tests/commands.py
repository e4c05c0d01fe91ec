"""Fixtures that run the command line."""

import json

import numpy as np
import pytest

from playground.cli import main


def assert_holds(result, expected, rtol, atol=0):
    """Of a nested object, only the keys that are expected are compared."""
    for key, value in expected.items():
        if isinstance(value, dict):
            assert_holds(result[key], value, rtol, atol)
        elif np.asarray(value).dtype.kind == "U":
            assert result[key] == value
        else:
            np.testing.assert_allclose(result[key], value, rtol=rtol, atol=atol, err_msg=key)


@pytest.fixture
def table(tmp_path):
    def write(content, name="table.csv"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def fit_json(capsys):
    def run(*arguments):
        code = main(["fit", *map(str, arguments), "--json"])
        captured = capsys.readouterr()
        assert code == 0, captured.err
        return json.loads(captured.out, parse_constant=pytest.fail)

    return run


@pytest.fixture
def refusal(capsys):
    def run(*arguments):
        assert main(list(map(str, arguments))) == 2
        captured = capsys.readouterr()
        assert captured.out == ""
        (line,) = captured.err.splitlines()
        return line

    return run
