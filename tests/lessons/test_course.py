"""Three weeks of a course for 200 students, through the documented commands."""

import csv
import zipfile
from functools import cache

import numpy as np
import pytest

from playground.cli import main
from playground.lessons.exercises import Exercise, exercise_for
from playground.lessons.handin import save_handin
from playground.lessons.lesson import read_lesson
from playground.lessons.personal import for_student
from playground.lessons.playing import frame_after
from playground.lessons.solution import solution_of
from playground.scene.edits import change_settings

IDS = [f"s{n:03}" for n in range(200)]
COPIER, AGAIN, WRONG_FILE, STALE, ABSENT, WRONG, SOURCE = IDS[1:8]
LEAST_R2 = 0.87  # which a few students' points do not allow
TOP = """version = 4
title = "Homework"
personal = true
scenes.line = {{ sample = {{ example = "line", size = 8, noise = 0.3 }}, seed = {week} }}
scenes.wave = {{ sample = {{ example = "sine", size = 20, noise = 0.15 }}, seed = {week} }}
"""
NUMBER = """[[page]]
scene = "line"
[page.question]
task = "What is the slope?"
kind = "number"
points = 2
key = { of = "weight", term = "x" }
"""
CHALLENGE = f"""[[page]]
scene = "wave"
settings = {{ degree = 1 }}
[page.challenge]
task = "Fit it well."
goal = {{ r2 = {{ min = {LEAST_R2} }}, terms = {{ max = 4 }} }}
may_change = ["degree"]
points = 3
"""
CHOICE = """[[page]]
text_only = true
[page.question]
task = "What does the traning error do?"
kind = "choice"
choices = ["It cannot rise", "It cannot fall"]
key = { right = 1 }
"""
SENTENCE = """[[page]]
text_only = true
[page.question]
task = "Why?"
kind = "sentence"
points = 4
"""


def rows_of(path):
    return list(csv.reader(path.read_text("utf-8-sig").splitlines()))


def canvas_list(folder):
    rows = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Quiz (71)", "Current Score"],
        ["", "", "", "", "", "Manual Posting", ""],
        ["    Points Possible", "", "", "", "", "10.00", "(read only)"],
        *([f"Student, {s.upper()}", 9000 + n, f"00{n}", s, "A", 7, 70] for n, s in enumerate(IDS)),
    ]
    with (path := folder / "class.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return path


own_lesson = cache(for_student)


@cache
def own_numbers(lesson, student):
    """The slope, and whether the challenge can be met, worked out apart from the app."""
    line, wave = (
        p.opening.scene.points.coordinates.T for p in own_lesson(lesson, student).pages[:2]
    )
    r2 = 1 - np.var(np.polyval(np.polyfit(*wave, 3), wave[0]) - wave[1]) / np.var(wave[1])
    return round(float(np.polyfit(*line, 1)[0]), 2), r2 >= LEAST_R2


def work(lesson, student, slope=None, choice="It cannot rise", sentence=None):
    own, (right, is_possible) = own_lesson(lesson, student), own_numbers(lesson, student)
    slope = right if slope is None else slope
    given = {
        1: (str(slope), slope),
        3: (choice, None),
        4: (sentence or f"It follows the noise in the points, thinks {student}.", None),
    }
    attempts = [Exercise(own, page).answered(*answer) for page, answer in given.items()]
    curve = frame_after(change_settings(own.pages[1].opening.scene, degree=3), play="solve")
    return attempts + [solution_of(own, 1, curve)] * bool(is_possible)


def download(folder, lesson, last_week):
    """The zip that the course site gives."""
    copied = "It follows the noise in the points, thinks S007!"
    files = {f"{s}_hw.handin": (s, work(lesson, s)) for s in IDS if s not in IDS[1:7]}
    files |= {
        f"{COPIER}_hw.handin": (
            COPIER, work(lesson, COPIER, own_numbers(lesson, SOURCE)[0], sentence=copied)
        ),
        f"{WRONG}_hw.handin": (WRONG, work(lesson, WRONG, 9.5, "It cannot fall")),
        f"{AGAIN}_z.handin": (AGAIN, work(lesson, AGAIN, 9.5)),
        f"{AGAIN}_a.handin": (AGAIN.upper(), work(lesson, AGAIN)),
        "visitor.handin": ("v1", work(lesson, "v1")),
        **({f"{STALE}_hw.handin": (STALE, work(last_week, STALE))} if last_week else {}),
    }  # fmt: skip
    with zipfile.ZipFile(path := folder / "downloads.zip", "w") as archive:
        archive.writestr(f"{WRONG_FILE}_essay.pdf", b"%PDF")
        for name, (student, attempts) in files.items():
            save_handin(folder / "one.handin", f"Student {student.lower()}", attempts, student)
            archive.write(folder / "one.handin", name)
    return path


def test_every_mark_is_right(tmp_path, capsys):
    roster, handed_out, last_week = canvas_list(tmp_path), tmp_path / "for-students.lesson", None
    marks, book = tmp_path / "marks.csv", tmp_path / "book.csv"
    for week in (1, 2, 3):
        own = tmp_path / "week.lesson"
        own.write_text(TOP.format(week=week) + NUMBER + CHALLENGE + CHOICE + SENTENCE, "utf-8")
        options = ["--roster", str(roster), "--id-column", "SIS Login ID"] * (week == 1)
        assert main(["publish", str(own), "-o", str(handed_out), *options]) == 0
        lesson, said = read_lesson(handed_out), capsys.readouterr().err
        stuck = [student for student in IDS if not own_numbers(lesson, student)[1]]
        assert 0 < len(stuck) < 100
        assert f"{len(stuck)} IDs: {stuck[0]}" in said if options else "No real ID" in said
        if last_week:
            assert not any(exercise_for(each, [lesson]) for each in work(last_week, STALE))
        downloads = download(tmp_path, lesson, last_week)

        # The lecturer mends a typo, and then renames, reorders and rewords.
        choice = CHOICE.replace("traning", "training").replace('rise"', 'rise."')
        pages = NUMBER + CHALLENGE + choice + SENTENCE
        if week == 3:
            choice = choice.replace(
                '"It cannot rise.", "It cannot fall"', '"It cannot fall", "No rise"'
            )
            pages = SENTENCE.replace("Why?", "Explain.") + choice.replace("= 1 }", "= 2 }")
            pages += CHALLENGE.replace("Fit it well", "Bend it") + NUMBER.replace("What is", "Find")
            own = tmp_path / "renamed.lesson"
        own.write_text(TOP.format(week=week) + pages, "utf-8")
        files = ["-o", marks, "--roster", roster, "--gradebook", book]
        assert main([*map(str, ["mark", downloads, "--lesson", own, *files])]) == 0

        is_copy_right = abs(own_numbers(lesson, COPIER)[0] - own_numbers(lesson, SOURCE)[0]) < 0.005
        assert not is_copy_right
        expected = dict.fromkeys(IDS, "6") | {COPIER: "4", WRONG: "3"}
        expected |= dict.fromkeys((WRONG_FILE, STALE, ABSENT), "")
        header, posting, possible, *students = rows_of(book)
        assert header == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Homework"]
        assert (posting[-1], possible[0], possible[-1]) == ("", "Points Possible", "10")
        assert [(row[3], row[-1]) for row in students] == [*expected.items()]
        assert students[7][2] == "007"

        table = {
            row["file"]: row for row in csv.DictReader(marks.read_text("utf-8-sig").splitlines())
        }
        flagged = {file[:4]: row["flags"] for file, row in table.items() if row["flags"]}
        assert flagged.keys() == {COPIER, SOURCE} and "for whom it is right" in flagged[COPIER]
        assert "Not counted" in table[f"{AGAIN}_z.handin"]["notes"]
        assert "Up to 4 more points" in table[f"{SOURCE}_hw.handin"]["notes"]
        said = capsys.readouterr().err
        assert f"{AGAIN}_a.handin counts, not {AGAIN}_z.handin" in said
        assert f"{WRONG_FILE} ({WRONG_FILE}_essay.pdf)" in said and "visitor.handin (ID v1)" in said
        if last_week:
            assert f"Not handed in (1): {ABSENT}." in said and f"{STALE} ({STALE}_hw" in said
        last_week = lesson


MOODLE = """First name,Last name,ID number,Institution,Department,Email address,Quiz: One (Real),Course total (Real),Last downloaded from this course
A,One,s000,,,a@example.org,-,-,1700000000
No,Number,,,,n@example.org,5.00,5.00,1700000000
B,Two,s001,,,b@example.org,7.00,7.00,1700000000
"""  # noqa: E501
BLACKBOARD = (
    '"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Last Access"\t"Availability"\t'
    '"Total [Total Pts: up to 10 Score] |12"\n"One"\t"A"\t"s000"\t"11"\t""\t"Yes"\t""\n'
    '"Two"\t"B"\t"s001"\t"12"\t"2026-10-01 10:00:00"\t"Yes"\t"4"\n'
)


@pytest.fixture
def small_class(tmp_path):
    (own := tmp_path / "w.lesson").write_text(
        TOP.format(week=1) + NUMBER + CHALLENGE + CHOICE + SENTENCE, "utf-8"
    )
    (folder := tmp_path / "in").mkdir()
    save_handin(folder / "W_s000_attempt_1_a.handin", "A", work(read_lesson(own), "s000"), "s000")
    (folder / "W_s000_attempt_1.txt").write_text("Name: A", "utf-8")
    return [str(folder), "--lesson", str(own)]


@pytest.mark.parametrize(
    ("content", "width", "ids"),
    [
        (MOODLE.encode(), 6, 2),
        (BLACKBOARD.encode("utf-16"), 6, 2),
        (b"s000\r\ns001\r\n", 1, 0),
        (b"Student ID\ns000\ns001\n", 1, 0),
        (b"Name;Login;Essay\nA;s000;3,5\nB;s001;\n", 2, 1),
    ],
    ids=["moodle", "blackboard", "plain", "titled", "own"],
)
def test_a_gradebook_has_who_they_are_and_one_column_of_points(
    small_class, tmp_path, capsys, content, width, ids
):
    (roster := tmp_path / "list.csv").write_bytes(content)
    book = tmp_path / "book.csv"
    assert main(["mark", *small_class, "--roster", str(roster), "--gradebook", str(book)]) == 0
    header, *rows = rows_of(book)
    assert header[width:] == ["Homework"]
    assert [(row[ids], row[-1]) for row in rows] == [("s000", "6"), ("s001", "")]
    said = capsys.readouterr().err
    assert "Not handed in (1): s001" in said and ".txt" not in said


def test_what_cannot_be_used_is_refused(small_class, tmp_path, refusal, monkeypatch):
    roster, out = canvas_list(tmp_path), tmp_path / "out.lesson"
    assert "--id-column" in refusal("publish", small_class[2], "-o", out, "--roster", roster)
    assert "--roster" in refusal("mark", *small_class, "--gradebook", tmp_path / "b.csv")
    assert "different" in refusal("mark", *small_class, "--roster", roster, "--gradebook", roster)
    (other := tmp_path / "other.csv").write_text("x1\nx2\n", "utf-8")
    assert "No column" in refusal("mark", *small_class, "--roster", other)
    with zipfile.ZipFile(path := tmp_path / "all.zip", "w") as archive:
        archive.writestr("a.handin", b" " * 2000)
    monkeypatch.setattr("playground.lessons.submissions.MOST_READ", 1000)
    assert "limit" in refusal("mark", path)


def test_marking_without_the_lesson_says_so(small_class, capsys):
    assert main(["mark", small_class[0]]) == 0
    assert "Not marked: 1 hand-in for another lesson, “Homework”" in capsys.readouterr().err
