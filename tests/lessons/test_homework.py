"""Personal data, questions, and marking a whole class."""

import csv
import io
import zipfile

import numpy as np
import pytest
from msgspec.structs import replace
from scipy import stats
from sklearn.linear_model import LinearRegression
from sklearn.metrics import r2_score

from playground.cli import main
from playground.files.scene_file import Saved
from playground.lessons import submissions
from playground.lessons.challenge import MEASURES
from playground.lessons.drafting import add_page, blank_lesson, change_page, retitle
from playground.lessons.fairness import try_page
from playground.lessons.handin import read_handin, save_handin
from playground.lessons.lesson import read_lesson
from playground.lessons.lesson_format import Goal, WrittenKey
from playground.lessons.personal import for_student
from playground.lessons.questions import right_number
from playground.lessons.writing import save_lesson
from playground.model.steady_random import SteadyRandom
from playground.scene.examples import example_scene, is_as_generated
from playground.scene.point_edits import move_point
from playground.training.fit import fit
from tests.lessons.homework import SAMPLE_HOMEWORK, work_of

HOMEWORK, VERSION_1 = read_lesson(SAMPLE_HOMEWORK), SAMPLE_HOMEWORK.with_name("student.handin")
ROWS = "".join(f"{n},{n * n % 17}\\n" for n in range(50))
OF_A_TABLE = f"""version = 3
personal = true
[scenes.t]
table = "x,y\\n{ROWS}"
[[page]]
scene = "t"
"""


@pytest.fixture
def hand_in(tmp_path):
    def save(name, student, attempts, file=None):
        path = tmp_path / "class" / (file or f"{name}.handin")
        path.parent.mkdir(parents=True, exist_ok=True)
        save_handin(path, name, attempts, student)
        return path

    return save


@pytest.fixture
def marks(capsys):
    def run(*arguments):
        assert main(["mark", *map(str, arguments), "--lesson", str(SAMPLE_HOMEWORK)]) == 0
        return list(csv.DictReader(io.StringIO(capsys.readouterr().out)))

    return run


def points_of(lesson, student, page):
    return for_student(lesson, student).pages[page].opening.scene.points


def test_an_id_gets_the_data_that_it_always_has(table):
    """These numbers are a promise: never update them."""
    assert points_of(HOMEWORK, "ab123", 1).coordinates[:2].tolist() == [
        [0.592, 0.491],
        [-0.172, -0.382],
    ]
    rows = points_of(read_lesson(table(OF_A_TABLE, "t.lesson")), "ab123", 0).rows
    assert sorted(set(range(50)) - set(rows.tolist())) == [1, 2, 5, 13, 21, 22, 34, 36, 41, 48]


def test_a_students_held_out_rows_do_not_depend_on_numpys_generator(table, monkeypatch):
    def held_out():
        points = points_of(read_lesson(table(OF_A_TABLE, "t.lesson")), "ab123", 0)
        return points.rows[points.split_keys < 0.25].tolist()

    usual, generator = held_out(), np.random.default_rng
    monkeypatch.setattr(np.random, "default_rng", lambda _: generator(99))
    assert held_out() == usual and len(usual) == 10


def test_case_and_outer_spaces_do_not_count_and_all_else_does(table):
    for lesson, page, count in (
        (HOMEWORK, 3, 40),
        (read_lesson(table(OF_A_TABLE, "t.lesson")), 0, 40),
    ):
        own = points_of(lesson, "ab123", page)
        assert len(own) == count and own == points_of(lesson, " AB123\t", page)
        assert all(own != points_of(lesson, other, page) for other in ("ab124", "0ab123", "a b123"))
    assert is_as_generated(for_student(HOMEWORK, "ab123").pages[3].opening.scene)


def test_the_steady_numbers_have_their_distributions():
    random = SteadyRandom("key")
    assert stats.kstest(random.random(5000), "uniform").pvalue > 0.01
    assert stats.kstest(random.standard_normal((5000,)), "norm").pvalue > 0.01


def test_the_students_copy_has_the_same_data_and_no_key(tmp_path, fit_json, refusal):
    copy = tmp_path / "copy.lesson"
    for options in ([], ["--answers"]):
        assert main(["publish", str(SAMPLE_HOMEWORK), "-o", str(copy), *options]) == 0
        text = copy.read_text(encoding="utf-8")
        assert not any(word in text for word in ("key", "tolerance", "right =", "next_step"))
    x, y = points_of(HOMEWORK, "s1", 1).coordinates.T
    weights = fit_json("--lesson", f"{copy}:2", "--student", "S1")["weights"]
    np.testing.assert_allclose(weights, [np.polyfit(x, y, 1)[::-1]])
    assert "students’ copy" in refusal("mark", VERSION_1, "--lesson", copy)
    assert "personal" in refusal("fit", "--lesson", "xor", "--student", "s1")
    assert "1 to 100" in refusal("fit", copy, "--student", " ")


def test_a_copy_is_wrong_or_flagged(hand_in, marks, tmp_path):
    honest = work_of(HOMEWORK, "007")
    hand_in("Ada", "007", honest)
    hand_in("Copier", "008", honest)
    hand_in("Twin", " 007", work_of(HOMEWORK, "007", is_right=False))
    hand_in("Unknown", "", honest[:2])
    hand_in("Vera", "x9", work_of(HOMEWORK, "x9")[1:])
    ada, copier, twin, unknown, vera = marks(tmp_path / "class")
    assert [ada[f"homework:{n}"] for n in (2, 3, 4, 5)] == ["1"] * 4
    assert (ada["id"], ada["points"], ada["solved"]) == ("007", "8", "1")
    assert "Up to 2 more points" in copier["notes"]
    assert ada["homework:6"].startswith("'=It follows")
    assert (copier["homework:2"], copier["homework:3"]) == ("0", "0")
    assert "Same answer to homework:2 as Ada.handin" in copier["flags"]
    assert "the data of ID 007" in copier["flags"] and "homework:4" not in copier["flags"]
    assert "Same ID as Twin.handin" in ada["flags"] and twin["points"] == "0"
    assert unknown["points"] == "0" and "no ID" in unknown["notes"]
    assert (vera["points"], vera["homework:4"], vera["flags"]) == ("5", "", "")


def test_built_in_challenges_do_not_count_toward_homework(marks):
    assert read_handin(VERSION_1).version == 1
    (row,) = marks(VERSION_1)
    assert (row["solved"], row["points"], row["xor:3"]) == ("0", "0", "1")


def test_a_zip_as_a_course_site_gives_it(hand_in, marks, tmp_path, capsys):
    content = hand_in("Ada", "a1", work_of(HOMEWORK, "a1")).read_bytes()
    own = io.BytesIO()
    with zipfile.ZipFile(own, "w") as archive:
        archive.writestr("mine.handin", content)
    entries = {
        "../Ada_12_assignsubmission_file_/Ada.HANDIN": content, "b_late_1_2_b.handin.txt": content,
        "c/own.zip": own.getvalue(), "d/huge.handin": b" " * 2_000_000, "e/bad.zip": b"PK",
        "__MACOSX/._Ada.handin": b"\0", "f/essay.pdf": b"%PDF",
    }  # fmt: skip
    with zipfile.ZipFile(path := tmp_path / "all.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in entries.items():
            archive.writestr(name, data)
    rows = marks(path)
    assert [row["points"] for row in rows] == ["8", "8", "8", "0", "0"]
    assert "limit of 1 MB" in rows[3]["notes"] and "damaged zip" in rows[4]["notes"]
    assert "f/essay.pdf" in submissions.Collection([path]).remark


def test_too_many_or_none_are_refused(hand_in, refusal, tmp_path, monkeypatch):
    (tmp_path / "empty").mkdir()
    assert "has no .handin" in refusal("mark", tmp_path / "empty")
    for name in "abc":
        hand_in(name, name, [])
    for limit, cause in (
        ("MOST_READ", "over the"),
        ("MOST_HANDINS", "hand-ins than"),
        ("MOST_FILES", "files than"),
    ):
        with monkeypatch.context() as patch:
            patch.setattr(submissions, limit, 2)
            assert cause in refusal("mark", tmp_path / "class")


def test_feedback_stays_in_its_folder_and_tells_no_key(hand_in, marks, tmp_path):
    for n, student in enumerate(["../../x", "CON", "con", "é" * 100, ""]):
        hand_in("N", student, work_of(HOMEWORK, student or "none", is_right=False), f"{n}.handin")
    hand_in("Ada", "a1", work_of(HOMEWORK, "a1")[:-2])
    rows = marks(tmp_path / "class", "--feedback", folder := tmp_path / "a" / "feedback")
    files = list(tmp_path.rglob("*.feedback.txt"))
    assert len({file.name.casefold() for file in files}) == 6
    assert {file.parent for file in files} == {folder}
    wrong = (folder / "_con.feedback.txt").read_text(encoding="utf-8")
    key = f"{right_number(for_student(HOMEWORK, 'con').pages[1]):.6g}"
    assert key in rows[1]["notes"] and key not in wrong and "cannot rise" not in wrong
    right = (folder / "a1.feedback.txt").read_text(encoding="utf-8")
    assert "Total: 7 of 8 points" in right and right.count("Not handed in") == 2


def with_key(page=1, **key):
    question = replace(HOMEWORK.document.page[page].question, key=WrittenKey(**key))
    return change_page(HOMEWORK, page, question=question)


def test_the_numbers_that_can_be_asked_for():
    x, y = HOMEWORK.pages[1].opening.scene.points.coordinates.T
    line = LinearRegression().fit(x[:, None], y)
    errors = line.predict(x[:, None]) - y
    for page, key, expected in (
        (1, {"of": "prediction", "at": "0.5"}, line.predict([[0.5]])[0]),
        (1, {"of": "r2"}, r2_score(y, y + errors)),
        (1, {"of": "score"}, np.sqrt(np.mean(errors**2))),
        (2, {"of": "cost", "when": "shown"}, np.mean(y**2) / 2),
        (2, {"of": "trained_weight", "term": "x", "when": "next_step"}, np.mean(x * y) / 2),
    ):
        assert right_number(with_key(page, **key).pages[page]) == pytest.approx(expected)


def test_the_cross_validated_goal_is_the_commands(fit_json):
    printed = fit_json("--lesson", f"{SAMPLE_HOMEWORK}:4", "--student", "s", "--folds", 5)
    progress = fit(for_student(HOMEWORK, "s").pages[3].opening.scene, 0)
    assert MEASURES["cv_score"].of(progress, 0) == pytest.approx(printed["cv"]["rmse"])


def with_goal(**goal):
    challenge = replace(HOMEWORK.document.page[3].challenge, goal=goal)
    return change_page(HOMEWORK, 3, challenge=challenge)


@pytest.mark.parametrize(
    ("lesson", "page", "is_fair", "words"),
    [
        *((HOMEWORK, page, True, "✓") for page in range(1, 6)),
        (with_goal(score=Goal(max=0)), 3, False, "meets the goal, for 20 of 20"),
        (with_goal(score=Goal(max=0.14), terms=Goal(max=4)), 3, False, "meets the goal, for 1"),
        (with_goal(r2=Goal(min=0.55)), 3, False, "solves it, with nothing changed, for"),
        (with_goal(terms=Goal(max=2)), 3, False, "solved already"),
        (with_key(of="weight", term="x", tolerance=0.5), 1, False, "copied answer would be right"),
        (with_key(of="weight", term="z"), 1, False, "no term “z”"),
        (with_key(of="held_out_score"), 1, False, "no such number"),
        (with_key(4), 4, False, "No choice is marked"),
    ],
)
def test_the_editor_tries_a_sample_of_ids(lesson, page, is_fair, words):
    finding = try_page(lesson, page, lambda: False)
    assert (finding.is_fair, words in finding.text) == (is_fair, True), finding.text


def test_a_solved_page_is_solved_on_each_students_data(tmp_path, table):
    main(["fit", "--example", "line", "--save", str(tmp_path / "a.playground")])
    text = "version = 3\npersonal = true\n[[page]]\nscene = 'a.playground'"
    opening = for_student(read_lesson(table(text, "a.lesson")), "s").pages[0].opening
    x, y = opening.scene.points.coordinates.T
    np.testing.assert_allclose(opening.checkpoint.record.weights, [np.polyfit(x, y, 1)[::-1]])


def test_a_saved_example_gives_the_same_data_where_numpy_would_draw_it_otherwise(
    tmp_path, monkeypatch
):
    example = example_scene("sine")
    lesson = add_page(blank_lesson(), 0, Saved(example))
    lesson = add_page(lesson, 1, Saved(move_point(example, 0, (0, 5))))
    save_lesson(tmp_path / "a.lesson", retitle(lesson, personal=True))
    here = [points_of(read_lesson(tmp_path / "a.lesson"), "s", page) for page in (0, 1)]
    assert [len(points) for points in here] == [30, 24]
    usual = np.random.default_rng
    monkeypatch.setattr(np.random, "default_rng", lambda _: usual(99))
    assert [points_of(read_lesson(tmp_path / "a.lesson"), "s", page) for page in (0, 1)] == here
