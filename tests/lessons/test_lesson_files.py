import re
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from playground.cli import main
from playground.files.scene_file import Saved, save_scene
from playground.lessons.course import FOLDER, NAMES, built_in
from playground.lessons.lesson import read_lesson
from playground.lessons.prose import as_plain
from playground.limits import InputError
from tests.scenes import forecast

VERSION_1 = Path(__file__).with_name("lessons-v1") / "week.lesson"
SHORT = 'version = 1\n\n[[page]]\nscene = "días.playground"\ntext = "Mañana, 25 °C."\n'


@pytest.fixture
def lesson_file(tmp_path, table):
    save_scene(tmp_path / "días.playground", Saved(forecast()))
    return lambda content: table(content, "mine.lesson")


def test_the_course_is_listed_in_order(capsys):
    assert main(["list", "lessons"]) == 0
    names = [line.split()[0] for line in capsys.readouterr().out.splitlines()]
    assert (names, len(names)) == (list(NAMES), 33)
    assert {path.stem for path in FOLDER.iterdir()} == set(NAMES)


@pytest.mark.parametrize("name", NAMES)
def test_a_page_has_a_title_and_two_or_three_sentences(name):
    for script in (page.script for page in built_in(name).pages):
        assert script.title and bool(script.ask) == bool(script.answer)
        assert len(re.findall(r"[.?](?:\s|$)", script.text)) in (2, 3), script.text


@pytest.mark.parametrize("name", NAMES)
def test_no_stars_of_bold_are_left_as_signs(name):
    for script in (page.script for page in built_in(name).pages):
        words = (script.text, script.text_after, script.ask, script.answer)
        assert "*" not in as_plain(" ".join(words)), script.title


def test_a_page_is_a_source_for_the_commands(fit_json, refusal):
    assert fit_json("--lesson", "forecast", "--predict", "5")["predictions"] == [
        [pytest.approx(25.5)]
    ]
    assert fit_json("--lesson", "forecast:3", "--degree", "2")["n"] == 100
    assert "pages 1 to 3" in refusal("fit", "--lesson", "forecast:4")
    assert "gradient-descent" in refusal("fit", "--lesson", "descent")


def test_version_1_files_open_for_ever(fit_json, refusal, tmp_path):
    """Never regenerate this file: it stands for what lecturers have written. It names a scene
    outside its folder, so it needs the step that CHANGELOG.md gives."""
    assert "outside the lesson’s folder" in refusal("fit", VERSION_1)
    outside, moved = "../../files/scenes-v1/regression.playground", tmp_path / VERSION_1.name
    shutil.copy(VERSION_1.parent / outside, tmp_path)
    moved.write_bytes(VERSION_1.read_bytes().replace(outside.encode(), b"regression.playground"))
    first, second, third = read_lesson(moved).pages
    assert (first.opening.checkpoint is not None, first.script.text) == (True, "As it was saved.")
    assert [model.settings.lam for model in second.opening.scene.models] == [0, 0.5]
    assert (second.played.scene.settings.degree, second.played.arrangement.probe) == (2, (1, 2))
    assert third.script.challenge.goal["mistakes"].max == 0
    assert fit_json("--lesson", f"{moved}:3", "--steps", "0")["weights"] == [[1, 2, 3]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_short_file_as_any_editor_saves_it(lesson_file, encoding, line_end):
    (page,) = read_lesson(lesson_file(SHORT.replace("\n", line_end).encode(encoding))).pages
    assert (page.script.text, page.opening.scene) == ("Mañana, 25 °C.", forecast())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "version = 4"),
        (SHORT.replace("= 1", "= 5"), "newer release"),
        ("version = 1", "page"),
        (SHORT.replace("días", "nights"), "page 1: Cannot read"),
        (SHORT + "[[page]]\ntxet = 'a'", "`txet` - at page 2"),
        (SHORT + "settings = { lamda = 1 }", "“lamda” is not one of"),
        (SHORT + "settings = { degree = 99 }", "limit of 15"),
        (SHORT + "settings = { start = [[1, 2, 3]] }", "needs 2 numbers"),
        (SHORT + "settings = { start = [[nan, 2]] }", "Expected `float`"),
        (SHORT + "settings = { penalty = 'l1', optimizer = 'newton' }", "smooth cost"),
        (SHORT + "panels = ['costs']", "“costs” is not one of"),
        (SHORT + "show = { optimum = 'false' }", "true or false"),
        (SHORT + "compare = [{}, {}, {}, {}, {}]", "<= 4"),
        (SHORT + 'formula = "\\sigma"', "single quotes"),
        (SHORT + 'formula = "\\frac{1}{2}"', "single quotes"),
        (SHORT + "title = “Week”", "straight"),
        (SHORT + "challenge = { task = 't', goal = { luck = { min = 1 } } }", "“luck”"),
        (SHORT + "#" * 1_000_000, "1 MB"),
    ],
    ids=lambda text: text[-25:],
)
def test_a_mistake_is_named(lesson_file, refusal, content, cause):
    assert cause in refusal("fit", lesson_file(content))


@given(st.sampled_from(NAMES), st.data())
def test_a_mutated_lesson_opens_or_is_refused(tmp_path_factory, name, data):
    text = (FOLDER / f"{name}.lesson").read_text(encoding="utf-8")
    values = list(re.finditer(r"-?\d+\.?\d*|\"[\w-]+\"|true|false", text))
    spot = data.draw(st.sampled_from(values))
    other = data.draw(st.sampled_from(["-1", "99", "1e300", "nan", "[]", "{}", '""', "true"]))
    path = tmp_path_factory.mktemp("mutated") / "m.lesson"
    path.write_text(text[: spot.start()] + other + text[spot.end() :], encoding="utf-8")
    try:
        assert read_lesson(path).pages
    except InputError as refusal:
        assert str(refusal).startswith("m.lesson")
