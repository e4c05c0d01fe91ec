"""Every built-in page as the back row sees it, and what the clicker does there."""

from math import inf

import pytest
from PySide6.QtCore import QSize, Qt

from playground.lessons.course import PARTS, built_in
from playground.lessons.lesson import read_lesson
from playground.lessons.publishing import publish_lesson
from playground.training.status import Status
from playground.ui.teaching.lesson_player import Click, Phase
from playground.ui.teaching.presenter import scale_for
from tests.ui.driver import pixels_of
from tests.ui.labels import check_labels
from tests.ui.lettering import faults_on, lettering_in
from tests.ui.teaching.test_lesson_player import in_lesson

Key = Qt.Key
CHALLENGE = """
version = 4
[scenes.line]
points = [[0, 1], [1, 3], [2, 5]]
settings = { task = "regression" }
[[page]]
scene = "line"
play = "none"
[page.challenge]
task = "Fit it."
goal = { steps = { max = 0 }, cost = { max = 0.01 } }
may_change = ["weights"]
solution = { settings = { start = [[1, 2]] } }
[[page]]
text = "The end."
"""
QUESTION = '[page.question]\ntask = "Why?"\nkind = "sentence"\n'


def on_projector(launch, width=1280, height=720):
    """The platform's one screen has another size, so the window stands in for a full screen."""
    app = launch()
    presenter = app.window.presenter
    presenter.is_on, presenter.scale = True, scale_for(QSize(width, height))
    presenter.changed.emit()
    app.window.setFixedSize(width, height)
    return app


def words_on(app):
    app.lay_out()
    return [each.text for each in lettering_in(app.window)]


def faults(app):
    app.lay_out()
    app.rest()
    app.lay_out()
    return list(faults_on(app.window))


def check_page(app):
    assert faults(app) == [], app.window.lesson_player.page.script.title
    if app.window.width() < 1280:  # Labels are most crowded on the narrower screen.
        check_labels(app)


def play_a_while(app):
    app.session.playback.set_speed(inf)
    app.wait_until(lambda: not app.frame.busy or app.frame.furthest_steps[0] > 200)
    if app.frame.busy:
        app.session.playback.pause()


def assert_gives_nothing_away(app):
    assert not any(progress.goal or progress.next_update for progress in app.frame.progresses)
    if app.canvas.isVisible():  # A page of text hides its empty scene, and the notice about it.
        assert not any(own.notices for own in app.frame.models)
    assert not {own.status for own in app.frame.models} & {Status.STALLED, Status.SEPARABLE}
    assert "best fit" not in app.find("key").text()
    assert app.window.lesson_bar.prompt.text().startswith(("Predict", "Challenge"))
    for card in app.window.panels.cards:
        assert not (hasattr(card.current, "study") and card.current.isVisible())


@pytest.mark.parametrize("size", [(1280, 720), (1024, 768)], ids=str)
@pytest.mark.parametrize("part", PARTS)
def test_every_page_can_be_read_before_and_after_its_click(launch, part, size):
    """The clicker leads from each lesson into the next."""
    app = on_projector(launch, *size)
    bar, player = in_lesson(app, PARTS[part][0]), app.window.lesson_player
    for page in (page for name in PARTS[part] for page in built_in(name).pages):
        script = page.script
        assert (player.page, player.phase, app.frame.playing) == (page, Phase.OPENING, False)
        check_page(app)
        shown = [card.key for card in app.window.panels.cards if card.isVisible()]
        assert shown == (script.panels or [])
        assert script.text_only or app.window.workspace.height() > 0.5 * size[1]
        if (script.ask or script.challenge) and script.hide != "nothing":
            assert_gives_nothing_away(app)
        while player.next_click is not Click.TURN:
            before = bar.text.text(), bar.prompt.text(), app.scene, app.frame.steps
            app.key(Key.Key_PageDown)
            play_a_while(app)
            assert before != (bar.text.text(), bar.prompt.text(), app.scene, app.frame.steps)
        if script.challenge:
            assert bar.prompt.text().startswith("Solved!")
        check_page(app)
        app.key(Key.Key_PageDown)


def test_the_check_finds_small_and_clipped_text(launch):
    app = on_projector(launch)
    in_lesson(app, "counts", 3)
    app.window.setFixedSize(700, 900)
    found = " ".join(faults(app))
    assert "at 18.0 pixels" in found and "scrolls" in found


def test_close_buttons_and_the_blank_row_are_put_away_until_all_controls_are_asked_for(launch):
    app = on_projector(launch)
    in_lesson(app, "gradient-descent", 2)
    assert not {"type…", "As the matrix X"} & {*words_on(app)}
    assert not app.find("leaveLessonButton").isVisible()
    app.window.presenter.shows_all_controls = True
    app.window.presenter.changed.emit()
    app.rest()
    assert app.find("showTerms").isVisible()
    app.window.presenter.shows_all_controls = False
    app.window.presenter.changed.emit()
    in_lesson(app, "polynomials", 2)
    assert not app.find("unpin1").isVisible()


def test_words_about_the_result_give_way_to_changed_points_and_come_back(launch):
    app = on_projector(launch)
    bar, script = in_lesson(app, "forecast"), built_in("forecast").pages[0].script
    app.key(Key.Key_PageDown)
    play_a_while(app)
    app.session.playback.play()
    app.wait_until(lambda: bar.prompt.text() == script.answer)
    canvas = app.window.workspace.geometry()
    app.click((5, 15))
    app.lay_out()
    assert not app.find("vote1").isVisible() and app.window.workspace.geometry() == canvas
    assert "You have changed" in bar.text.text() and bar.prompt.text() == ""
    assert app.find("restorePageButton").isVisible()
    app.undo()
    assert (bar.text.text(), bar.prompt.text()) == (script.text_after, script.answer)
    assert app.find("vote1").isVisible()
    assert [app.find(f"vote{n}").property("tone") for n in (1, 2)] == ["right", "plain"]
    app.session.set("degree", 3)
    assert bar.prompt.text() == "" and app.find("vote1").property("tone") == "plain"


def test_a_huge_lambda_makes_the_weights_vanish_in_the_tug_of_war(launch):
    app = on_projector(launch)
    in_lesson(app, "regularization", 4)
    app.type_into("lambda", "1000")
    play_a_while(app)
    assert not app.frame.status.is_alarming and abs(app.progress.now.weights[0, 1:]).max() < 0.01


def test_trouble_is_explained_in_full_over_the_canvas(launch):
    app = on_projector(launch, 1024, 768)
    in_lesson(app, "learning-rate", 2)
    app.type_into("alpha", "5")
    app.session.playback.set_speed(inf)
    app.session.playback.play()
    assert faults(app) == [] and app.find("notice").isVisible()


@pytest.mark.parametrize(
    ("kind", "is_shown"), [("own", True), ("published", False), ("with a question", False)]
)
def test_the_clicker_shows_a_solution_unless_the_lesson_is_homework(
    launch, tmp_path, kind, is_shown
):
    path = tmp_path / "week.lesson"
    path.write_text(CHALLENGE + QUESTION * (kind == "with a question"), encoding="utf-8")
    if kind == "published":
        publish_lesson(tmp_path / "out.lesson", read_lesson(path), with_answers=True)
        path = tmp_path / "out.lesson"
        assert "solution" not in path.read_text(encoding="utf-8")
    app, lesson = on_projector(launch), read_lesson(path)
    app.window.lesson_player.open(lesson)
    app.rest()
    before = pixels_of(app.window)
    app.key(Key.Key_PageDown)
    app.rest()
    assert app.window.lesson_bar.prompt.text().startswith("Solved!") == is_shown
    assert (pixels_of(app.window) != before).any()
    assert not app.window.teaching.work.of([lesson])
