"""What goes into files that are passed on, and what a lesson from someone else may do."""

import shutil
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from playground.cli import main
from playground.files.scene_file import decode
from playground.lessons.course import NAMES, built_in
from playground.lessons.lesson import read_lesson
from playground.lessons.writing import save_lesson

RELEASED = Path(__file__).with_name("lessons-v2")
CLASS_LIST = "name,hours,diagnosis,mark\n" + "".join(
    f"Pupil {n},{n},{['asthma', 'dyslexia'][n % 2]},{50 + 3 * n + n % 3}\n" for n in range(8)
)
TWO_COLUMNS = ["--inputs", "hours", "--target", "mark"]
PAGE = "version = 3\n[scenes.s]\npoints = [[1, 2], [2, 3]]\n[[page]]\nscene = 's'\n"


def columns_of(path):
    return [column.name for column in decode("s", path.read_bytes()).scene.table.columns]


def test_a_scene_has_only_the_columns_in_use_and_says_so(table, tmp_path, capsys, fit_json):
    path, source = tmp_path / "s.playground", table(CLASS_LIST)
    assert main(["fit", str(source), *TWO_COLUMNS, "--save", str(path)]) == 0
    assert "left out: name, diagnosis. Keep some with --save-columns" in capsys.readouterr().err
    assert not any(word in path.read_text() for word in ("Pupil", "asthma", "diagnosis"))
    assert fit_json(path)["weights"] == fit_json(source, *TWO_COLUMNS)["weights"]


def test_named_columns_are_saved_and_stay_with_the_scene(table, tmp_path, fit_json, refusal):
    first, second = tmp_path / "a.playground", tmp_path / "b.playground"
    fit_json(table(CLASS_LIST), *TWO_COLUMNS, "--save", first, "--save-columns", "diagnosis")
    fit_json(first, "--inputs", "diagnosis", "--save", second)
    assert columns_of(first) == columns_of(second) == ["hours", "diagnosis", "mark"]
    assert "no column “age”" in refusal("fit", first, "--save-columns", "age")


def publish(source, output, *options):
    assert main(["publish", str(source), "-o", str(output), *options]) == 0
    return output.read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["edited", "typed"])
def test_the_students_copy_has_no_notes_answers_or_spare_columns(name, tmp_path, fit_json):
    source, copy = RELEASED / f"{name}.lesson", tmp_path / "copy.lesson"
    secrets = ["Take a vote", "back row", "Nearly.", "Loam.", "lets the weights", "flowered", "P17"]
    assert not [each for each in secrets if each in publish(source, copy)]
    for page in (1, 2):
        own, theirs = (fit_json("--lesson", f"{n}:{page}", "--steps", 2) for n in (source, copy))
        assert own == theirs
    answered = publish(source, copy, "--answers")
    assert ("Nearly." in answered or "Loam." in answered) and "notes" not in answered


def test_a_typed_table_is_published_without_its_spare_columns(table, tmp_path):
    scene = f"[scenes.s]\ninputs = ['hours']\ntable = '''\n{CLASS_LIST}'''\n"
    lesson = table(f"version = 3\n{scene}[[page]]\nscene = 's'", "own.lesson")
    assert "asthma" not in publish(lesson, tmp_path / "copy.lesson")


def test_a_typed_table_is_published_without_its_title_and_remarks(table, tmp_path):
    rows = "Marks, confidential: Ann\nhours,mark\n1,2\n2,5\n3,6\n4,9,,Bob resit\n"
    lesson = table(
        f"version = 3\n[scenes.s]\ntable = '''\n{rows}'''\n[[page]]\nscene = 's'", "a.lesson"
    )
    published = publish(lesson, tmp_path / "copy.lesson")
    assert "Ann" not in published and "Bob" not in published


def test_the_lecturers_own_copy_keeps_everything(tmp_path, refusal):
    own = shutil.copy(RELEASED / "edited.lesson", tmp_path / "own.lesson")
    assert "replace your own copy" in refusal("publish", own, "-o", own)
    assert save_lesson(own, read_lesson(own)) == ""
    assert all(each in own.read_text(encoding="utf-8") for each in ("Take a vote", "flowered"))


@pytest.mark.parametrize("name", NAMES)
def test_every_built_in_lesson_is_published_with_its_scenes(name, tmp_path):
    publish(name, tmp_path / "copy.lesson")
    pages = zip(read_lesson(tmp_path / "copy.lesson").pages, built_in(name).pages, strict=True)
    for copy, own in pages:
        assert replace(copy.played.scene, data=own.played.scene.data) == own.played.scene
        assert (copy.played.scene.points, copy.played.scene.basis) == (
            own.played.scene.points,
            own.played.scene.basis,
        )
        assert not copy.script.answer


@pytest.mark.parametrize(
    "key", ["[[page]]\nscene = '{}'", "[scenes.s]\nfile = '{}'\n[[page]]\nscene = 's'"]
)
def test_a_lesson_reads_nothing_outside_its_folder(key, table, tmp_path, refusal, fit_json):
    secret, folder = table(CLASS_LIST), tmp_path / "course"
    (folder / "data").mkdir(parents=True)
    shutil.copy(secret, folder / "data" / "own.csv")
    outside = ["../table.csv", r"..\table.csv", "data/../../table.csv", secret, "../absent.csv"]
    if sys.platform != "win32":  # where making a link takes a privilege
        (folder / "link.csv").symlink_to(secret)
        (folder / "up").symlink_to(tmp_path)
        outside += ["link.csv", "up/table.csv"]
    lesson = folder / "a.lesson"
    for name in outside:
        lesson.write_text("version = 2\n" + key.format(name))
        assert "outside the lesson’s folder" in refusal("fit", lesson)
    lesson.write_text("version = 2\n" + key.format("data/own.csv"))
    assert fit_json(lesson)["n"] == 8


MANY_SCENES = "".join(
    f"[scenes.s{n}]\nsample = {{ example = 'line', size = 200000, noise = 0 }}\n"
    for n in range(300)
)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (PAGE + MANY_SCENES, "limit of 4,000,000 points"),
        (PAGE + "a." * 100_000 + "a = 1", "limit of 32 parts"),
        (PAGE + '["a" . ' + "'b' . " * 40_000 + "c]", "limit of 32 parts"),
        (PAGE + "# saved = '''\n" + "#" * 2_000_000, "1 MB"),
        *(
            (PAGE + f'{key} = "$a \\times b$"', r"\times in 'single")
            for key in ("title", "text", "ask", "answer", "notes")
        ),
        (PAGE + 'text = "$\\nabla J$"', r"\nabla"),
        (PAGE + 'formula = "a \\neq b"', r"\neq"),
        (
            PAGE + 'challenge = { task = "$\\beta$", goal = { cost = { max = 1 } } }',
            "single quotes",
        ),
        ('summary = "\\theta"\n' + PAGE, r"\theta"),
    ],
    ids=lambda text: text[-20:],
)
def test_what_would_hang_or_lose_a_backslash_is_refused(content, cause, table, refusal):
    assert cause in refusal("fit", table(content, "a.lesson"))


def test_real_line_breaks_and_tabs_are_left_alone(table):
    notes = r"One.\nu is scaled.\n\tto do: $a +\n b$\nequal, e.g. this. \ttab"
    assert read_lesson(table(PAGE + f'notes = "{notes}"', "a.lesson")).pages[0].script.notes
