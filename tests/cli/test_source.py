"""A file and the scene that was saved from it take the same options in the same way."""

import json

import numpy as np
import pytest

from playground.cli import main
from playground.files.scene_file import decode
from playground.lessons.lesson import read_lesson

RANDOM = np.random.default_rng(2)
ROWS = [
    (
        round(a, 2),
        "" if n == 4 else round(b, 2),
        1 + n % 4,
        ["oak", "elm", "yew"][n % 3],
        round(9 + a - b + e, 2),
    )
    for n, (a, b, e) in enumerate(RANDOM.normal([1, 0, 0], size=(36, 3)))
]
PLOTS = "a,b,n,kind,y\n" + "".join("{},{},{},{},{}\n".format(*row) for row in ROWS)


@pytest.fixture
def outcome(capsys):
    def run(*arguments):
        code = main(["fit", *map(str, arguments), "--json"])
        captured = capsys.readouterr()
        return json.loads(captured.out) if code == 0 else captured.err

    return run


@pytest.mark.parametrize("first", [[], ["--target", "kind"]], ids=["numbers", "classes"])
@pytest.mark.parametrize(
    "options",
    [
        "--task binary", "--task regression", "--task multiclass", "--task multilabel",
        "--classes oak,yew", "--positive oak", "--classes oak,yew --positive oak --holdout 0.3",
        "--target a", "--target n --task multiclass", "--target a,y --task binary", "--inputs all",
        "--inputs a,n --categorical n", "--categorical n", "--counts n",
        "--loss poisson", "--formula y~log(a)+kind", "--formula kind~. --lambda 0.1",
        "--formula y~1", "--inputs nothing", "--seed 3 --holdout 0.25",
    ],
)  # fmt: skip
def test_a_file_and_its_scene_give_the_same(first, options, table, tmp_path, outcome):
    path, scene, options = table(PLOTS), tmp_path / "a.playground", options.split()
    outcome(path, *first, "--save", scene, "--save-columns", "all")
    own_target = [] if {"--target", "--formula"} & {*options} else first
    assert outcome(path, *own_target, *options) == outcome(scene, *options)


def test_two_formulas_hold_out_the_same_rows(table, tmp_path, outcome):
    sides = []
    for formula in ("y ~ a", "y ~ log(a) + b"):
        outcome(
            table(PLOTS),
            "--formula",
            formula,
            "--holdout",
            0.3,
            "--save",
            path := tmp_path / "a.playground",
        )
        scene = decode("a", path.read_bytes()).scene
        sides.append(dict(zip(scene.points.rows.tolist(), scene.held_out.tolist(), strict=True)))
    assert 20 < len(sides[1]) < 35 and sides[1].items() < sides[0].items()


@pytest.mark.parametrize(("options", "rows"), [([], 24), (["--save-columns", "all"], 36)])
def test_other_classes_are_saved_only_on_request(options, rows, table, tmp_path, outcome):
    path = tmp_path / "a.playground"
    outcome(table(PLOTS), "--target", "kind", "--classes", "oak,elm", "--save", path, *options)
    assert len(decode("a", path.read_bytes()).scene.table) == rows
    assert ("yew" in path.read_text("utf-8")) == bool(options)
    lesson = table('version = 4\n[[page]]\nscene = "a.playground"', "own.lesson")
    assert main(["publish", str(lesson), "-o", str(copy := tmp_path / "copy.lesson")]) == 0
    assert len(read_lesson(copy).pages[0].opening.scene.table) == 23  # one lacks its b


def test_advice_beside_a_formula_names_no_option_that_it_replaces(table, refusal, capsys):
    rows = "".join(
        f"{n},{'<2' if n % 3 == 0 else n},{'3+' if n % 8 == 0 else n % 3},{n}\n" for n in range(45)
    )
    path = table("x,z,w,y\n" + rows)
    for arguments in (["y ~ x + z"], ["y ~ x", "--task", "multiclass"]):
        said = refusal("fit", path, "--formula", *arguments)
        assert "--inputs" not in said and "--target" not in said
    assert main(["fit", str(path), "--formula", "y ~ x + w"]) == 0
    assert "If it is a level, write C(w)." in capsys.readouterr().out
