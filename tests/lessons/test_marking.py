"""Hand-ins and their marking; lessons as the editor saves them; hand-outs."""

import csv
import io
import json
import subprocess
import sys
from pathlib import Path

import pytest
from pypdf import PdfReader

from playground.cli import main
from playground.lessons.course import NAMES, built_in
from playground.lessons.drafting import add_page, blank_lesson, change_page, move_page, retitle
from playground.lessons.exercises import exercises_of
from playground.lessons.handin import save_handin
from playground.lessons.lesson import read_lesson
from playground.lessons.playing import frame_after
from playground.lessons.prose import as_plain
from playground.lessons.solution import solution_of, why_too_easy
from playground.lessons.writing import save_lesson
from tests.lessons.test_challenges import ANSWERS

SAMPLES = Path(__file__).parents[2] / "assets" / "samples"


def solution(name, is_right=True, lesson=None):
    play, right, wrong = ANSWERS[name]
    ((lesson, number),) = exercises_of(lesson or built_in(name))
    scene = (right if is_right else wrong)(lesson.pages[number - 1].opening.scene)
    return solution_of(lesson, number - 1, frame_after(scene, play=play))


@pytest.fixture
def marks(capsys):
    def run(*arguments):
        assert main(["mark", *map(str, arguments)]) == 0
        return list(csv.DictReader(io.StringIO(capsys.readouterr().out)))

    return run


def test_every_answer_passes_its_replay_and_no_near_miss_does(tmp_path, marks):
    for is_right in (True, False):
        save_handin(tmp_path / f"{is_right}.handin", "A", [solution(n, is_right) for n in ANSWERS])
    wrong, right = marks(tmp_path / "*.handin")
    assert (right["solved"], right["notes"], wrong["solved"]) == (str(len(ANSWERS)), "", "0")
    for lesson, number in (each for name in ANSWERS for each in exercises_of(built_in(name))):
        assert why_too_easy(lesson.pages[number - 1]) is None


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("xor", {"start": {"weights": [[1, 2]], "classes": [0, 1]}}, "needs 6 numbers"),
        ("xor", {"settings": {}}, "task is missing"),
        ("xor", {"lesson": "other", "title": "Other"}, "No lesson here"),
        ("xor", {"step": -1}, "damaged"),
        ("xor", {"start": None, "step": 10**15}, "mistakes"),
        (
            "losses",
            {"added": [{"coordinates": [1], "point_class": 0, "labels": 1, "value": 0, "lot": 0}]},
            "coordinates",
        ),
        (
            "rain",
            {
                "added": [
                    {"coordinates": [1, 1], "point_class": 9, "labels": 1, "value": 0, "lot": 0}
                ]
            },
            "points",
        ),
    ],
)
def test_a_tampered_solution_earns_nothing(tmp_path, marks, name, change, cause):
    save_handin(path := tmp_path / "a.handin", "A", [solution(name)])
    content = json.loads(path.read_text(encoding="utf-8"))
    content["solutions"][0] |= change | {"solved": True}
    path.write_text(json.dumps(content))
    (row,) = marks(path)
    assert row["solved"] == "0" and cause in row["notes"]


def test_a_bad_file_is_reported_in_its_row_and_the_rest_are_marked(table, marks, tmp_path):
    good = (SAMPLES / "student.handin").read_bytes()
    files = {
        "damaged": good[:150], "not a Linear": b"%PDF-1.4", "limit of 1 MB": good + b" " * 10**6,
        "newer release": good.replace(b'"version":1', b'"version":9'),
    }  # fmt: skip
    paths = [table(content, f"{n}.handin") for n, content in enumerate(files.values())]
    resaved = table(good.decode().encode("utf-16"), "resaved.handin")
    *bad, missing, last = marks(*paths, tmp_path / "none.handin", resaved)
    assert all(cause in row["notes"] for cause, row in zip(files, bad, strict=True))
    assert "Cannot read" in missing["notes"] and last["solved"] == "3"


def test_the_lecturer_s_copy_decides_though_the_student_s_was_renamed_or_eased(tmp_path, marks):
    own = retitle(built_in("xor"), title="Week 9")
    save_lesson(tmp_path / "week9.lesson", move_page(own, 2, 0))
    save_lesson(tmp_path / "week9 (1).lesson", own)
    copy = read_lesson(tmp_path / "week9 (1).lesson")
    for is_right in (True, False):
        save_handin(tmp_path / "a.handin", "A", [solution("xor", is_right, copy)])
        (row,) = marks(tmp_path / "a.handin", "--lesson", tmp_path / "week9.lesson")
        assert row["week9:1"] == str(int(is_right))


@pytest.mark.parametrize("name", NAMES)
def test_a_saved_copy_is_the_same_lesson(tmp_path, name):
    save_lesson(tmp_path / "copy.lesson", built_in(name))
    for copy, page in zip(
        read_lesson(tmp_path / "copy.lesson").pages, built_in(name).pages, strict=True
    ):
        assert (copy.script, copy.played.scene) == (page.script, page.played.scene)


def test_a_lesson_with_files_beside_it_is_saved_whole(tmp_path):
    old = read_lesson(Path(__file__).parents[2] / "assets" / "samples" / "week3.lesson")
    save_lesson(tmp_path / "whole.lesson", old)
    for copy, page in zip(read_lesson(tmp_path / "whole.lesson").pages, old.pages, strict=True):
        assert copy.opening.scene == page.opening.scene
        assert bool(copy.opening.checkpoint) == bool(page.opening.checkpoint)


def test_a_page_may_name_a_table_and_any_text_survives_saving(table, tmp_path):
    table("it'''s,y\n1,2\n2,4.5\n3,5\n", "data.csv")
    (page,) = read_lesson(table("version = 2\n[[page]]\nscene = 'data.csv'", "t.lesson")).pages
    text = "saved = ''' \\ \" \n \x7f é"
    save_lesson(
        tmp_path / "u.lesson", change_page(add_page(blank_lesson(), 0, page.opening), 0, text=text)
    )
    (copy,) = read_lesson(tmp_path / "u.lesson").pages
    assert (copy.script.text, copy.opening.scene.input_names) == (text, ("it'''s",))


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        (r"$\frac{a + b}{2} x_1^2$", r"\frac{a + b}{2} x_1^2"),
        ("$5 or $6 <b>", "$5 or $6 <b>"),
        ("**exp**(z) and x**(2) and **a*b**", "exp(z) and x**(2) and a*b"),
        (r"\$x\$ and $\frac{$", r"$x$ and \frac{"),
    ],
)
def test_inline_maths(text, plain):
    assert as_plain(text) == plain


def test_a_hand_out_has_its_answers_only_if_asked(tmp_path):
    texts = []
    for options in ([], ["--answers"]):
        command = ["playground", "handout", "validation", "xor", "-o", tmp_path / "h.pdf", *options]
        done = subprocess.run([sys.executable, "-m", *command], capture_output=True, text=True)
        assert done.stderr.splitlines() == [f"page {n} of 7" for n in range(1, 8)]
        texts.append(
            " ".join(
                " ".join(p.extract_text() for p in PdfReader(tmp_path / "h.pdf").pages).split()
            )
        )
    for part in ("None does", "Try every value"):
        assert part not in texts[0] and part in texts[1]
    assert all(
        "Will any degree from 4 to 8" in text and "Weights that work" in text for text in texts
    )


def test_unusable_arguments_are_refused(refusal, tmp_path):
    assert "no lesson “nope”" in refusal("handout", "nope", "-o", tmp_path / "h.pdf")
    assert ".csv" in refusal("mark", "a.handin", "-o", "a.handin")
