"""An answer is for its own task, and a mark depends on nothing that NumPy draws."""

import numpy as np
import pytest
from msgspec.structs import replace

from playground.lessons.challenge import MEASURES
from playground.lessons.exercises import Exercise, exercise_for, exercises_for
from playground.lessons.lesson import read_lesson
from playground.lessons.wording import choice_now, is_mended
from playground.training.fit import fit

ASKING = """version = 4
id = "{id}"
scenes.a.points = [[0, 1], [1, 2], [2, {last}]]
scenes.a.settings = {{ task = "regression" }}
[[page]]
scene = "a"
question = {{ task = "{task}", kind = "number", key = {{ of = "weight", term = "{term}" }} }}
"""
FIRST = {"id": "a", "last": 4, "task": "The slope?", "term": "x"}
RANDOM = """version = {}
[scenes.a]
sample = {{ example = "sine", size = 20, noise = 0.2 }}
[scenes.b]
points = [[0, 1], [1, 2], [2, 2], [3, 5], [4, 3], [5, 9], [6, 4], [7, 7], [8, 8], [9, 7], [10, 9], [11, 15]]
settings = {{ task = "regression" }}
[[page]]
scene = "a"
settings = {{ optimizer = "sgd", holdout = 0.1 }}
[[page]]
scene = "b"
settings = {{ optimizer = "sgd", holdout = 0.1 }}
"""  # noqa: E501


@pytest.mark.parametrize(
    ("changes", "fills_the_box", "is_marked"),
    [
        ({"task": "How steep is it?"}, True, True),
        ({"term": "1"}, True, True),  # a mended key
        ({"id": "b"}, False, False),  # saved as another week's
        ({"last": 5}, False, False),
        ({"task": "The bias?", "term": "1"}, False, False),
    ],
)
def test_an_answer_follows_its_task_and_no_other(table, changes, fills_the_box, is_marked):
    answer = Exercise(read_lesson(table(ASKING.format(**FIRST), "a.lesson")), 1).answered(
        "1.5", 1.5
    )
    later = [read_lesson(table(ASKING.format(**FIRST | changes), "a.lesson"))]
    assert bool(exercise_for(answer, later)) == fills_the_box
    assert bool(exercises_for([answer], later)[0]) == is_marked
    assert bool(exercise_for(replace(answer, identity=None), later)) == ("task" not in changes)


def test_a_task_s_identity_is_what_it_always_was(table):
    """These digests are a promise: never update them."""
    identity = Exercise(read_lesson(table(ASKING.format(**FIRST), "a.lesson")), 1).identity
    assert (identity.scene, identity.asks) == ("5daa9c1fe0aa", "e047b3c2778f")


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("Why does teh cost rise?", "Why does the cost rise", True),
        ("Try degree 9.", "Try degree 1.", False),
        ("Does it increase?", "Does it decrease?", False),
        ("0.5", "05", False),
        ("x > 0", "x < 0", False),
        ("-1", "1", False),
    ],
)
def test_only_a_slip_leaves_words_the_same(one, other, is_same):
    assert is_mended(one, other) == is_same


def test_a_choice_is_followed_when_all_are_reworded_and_moved():
    offered, now = ["It rises", "It falls", "Neither"], ["Neither.", "It falls.", "It rises."]
    assert [choice_now(each, offered, now) for each in offered] == now[::-1]
    assert choice_now("It rises", (), now) == "It rises." and not choice_now("Up", (), now)
    assert choice_now("Neither", offered, offered[:2]) is None
    assert (
        choice_now("It falls", offered, ["It never falls", "It never rises", "Neither"])
        == "It never rises"
    )


def test_an_answer_to_another_question_is_not_taken_for_a_reworded_one(table):
    def quiz(task, choices):
        question = f'task = "{task}", kind = "choice", choices = {choices}, key = {{ right = 1 }}'
        text = f"version = 4\n[[page]]\ntext_only = true\nquestion = {{ {question} }}"
        return read_lesson(table(text, "quiz.lesson"))

    answer = Exercise(quiz("Is ridge convex?", ["Yes", "No"]), 1).answered("Yes", None)
    for later in (quiz("Is the lasso smooth?", ["Yes", "No"]), quiz("Which?", ["A", "B"])):
        assert exercises_for([answer], [later]) == [None]


def what_marks_depend_on(table, version):
    pages = read_lesson(table(RANDOM.format(version), "a.lesson")).pages
    runs = [fit(page.opening.scene, 5) for page in pages]
    return [n for run in runs for n in (run.cost, MEASURES["cv_score"].of(run, 0))]


def test_a_new_lesson_takes_nothing_from_numpy_s_generator(table, monkeypatch):
    usual, generator = what_marks_depend_on(table, 4), np.random.default_rng
    monkeypatch.setattr(np.random, "default_rng", lambda _: generator(99))
    assert (
        what_marks_depend_on(table, 4)
        == usual
        == pytest.approx([0.057501188, 0.28037953, 1.9929643, 2.4041024])
    )


def test_an_older_lesson_draws_what_it_drew(table):
    """These are the numbers of version 0.2.0."""
    assert what_marks_depend_on(table, 3) == pytest.approx(
        [0.062739828, 0.19413096, 2.1189483, 2.5814297]
    )
