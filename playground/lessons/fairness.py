"""Trying a page's challenge or question before it is set, for a sample of students."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, islice, product
from typing import NamedTuple

from playground.lessons.challenge import shortfall
from playground.lessons.lesson import Lesson, Page
from playground.lessons.personal import for_student
from playground.lessons.playing import opening_frame
from playground.lessons.questions import are_within, is_on_page, right_choice, right_number
from playground.lessons.solution import is_met_by, why_too_easy
from playground.limits import InputError
from playground.model.optimum import Cancelled
from playground.notation import number
from playground.scene.comparison import unpin_all
from playground.scene.edits import change_settings
from playground.scene.scene import Scene, Start
from playground.scene.settings import DECLARED, FILE_KEYS
from playground.training.fit import fit

SAMPLE_IDS = [f"student {n}" for n in range(1, 21)]
MOST_TRIES, MOST_POSITIONS = 400, 50  # for one student, and along one slider
MOST_COPYABLE = 0.2  # of the pairs of students, for whom one answer does for both
UNSEARCHED = {"points", "formula", "drop", "regression_inputs", "classification_inputs", "task"}
Changes = dict[str, object]


class Finding(NamedTuple):
    is_fair: bool
    text: str


def try_page(lesson: Lesson, index: int, cancelled: Cancelled) -> Finding:
    script = lesson.document.page[index]
    students = SAMPLE_IDS if lesson.document.personal else [""]
    try:
        if script.question and script.question.kind == "sentence":
            return Finding(True, "✓ The answers are collected in the table, for you to mark.")
        if script.question and script.question.kind == "choice":
            return Finding(True, f"✓ The right answer is “{right_choice(lesson.pages[index])}”.")
        pages = [for_student(lesson, each).pages[index] for each in students if not cancelled()]
        if cancelled():
            return Finding(False, "")
        if not script.question:
            return _try_challenge(pages, cancelled)
        is_fair, text = _try_number(pages)
        return Finding(is_fair, text + _open_twin(lesson, lesson.pages[index]) * is_fair)
    except InputError as refusal:
        return Finding(False, str(refusal))


def _open_twin(lesson: Lesson, page: Page) -> str:
    """A remark if a hidden number can be had from another page."""
    for place, other in enumerate(lesson.pages if page.is_locked else (), 1):
        if not other.is_locked and other.played.scene.points == page.played.scene.points:
            return f" Page {place} has the same points, and students can train the model there."
    return ""


def _try_number(pages: Sequence[Page]) -> Finding:
    question, values = pages[0].script.question, [right_number(page) for page in pages]
    assert question and question.key
    if 2 * sum(map(is_on_page, pages)) > len(pages):
        cure = "Hide more under Clicker, or take it out of the words."
        cure = (
            "Untick the box above, or let the page open before any training."
            if question.may_look
            else cure
        )
        return Finding(False, f"The right answer can be read on the page. {cure}")
    if len(pages) == 1:
        return Finding(True, f"✓ The right answer is {number(values[0], 6)}.")
    spread = f"from {number(min(values), 4)} to {number(max(values), 4)}"
    found = f"For {len(pages)} sample IDs, the right answer runs {spread}."
    alike = [are_within(*pair, question.key.tolerance) for pair in combinations(values, 2)]
    if (share := sum(alike) / len(alike)) > MOST_COPYABLE:
        copied = f"A copied answer would be right {100 * share:.0f} % of the time."
        return Finding(False, f"{found} {copied} Make the tolerance smaller.")
    return Finding(True, f"✓ {found}")


def _try_challenge(pages: Sequence[Page], cancelled: Cancelled) -> Finding:
    first, challenge = pages[0], pages[0].script.challenge
    assert challenge

    def whom(count: int) -> str:
        return f", for {count} of {len(pages)} sample IDs" if len(pages) > 1 else ""

    if easy := [trouble for page in pages if (trouble := why_too_easy(page))]:
        return Finding(False, f"{easy[0].rstrip('.')}{whom(len(easy))}. Make the goal harder.")
    if not challenge.may_change:
        return Finding(False, "Nothing may be changed, so it cannot be solved.")
    ways: list[Changes] = []
    unmet = sum(not find_way(page, ways, cancelled) for page in pages)
    if unmet and (UNSEARCHED | {"weights"}).intersection(challenge.may_change):
        found = f"It starts unsolved, but no solution was found{whom(unmet)}."
        return Finding(
            False, f"{found} There are too many ways to try them all: solve it yourself."
        )
    if unmet:
        found = f"No setting that was tried meets the goal{whom(unmet)}."
        return Finding(False, f"{found} Make it easier, or let more change.")
    lacking = shortfall(challenge, first.played.scene, opening_frame(first))
    found = f"It starts unsolved ({lacking}), and can be met{whom(len(pages))}"
    text = f"✓ {found}, with {_described(ways[0])}."
    is_by_hand = "weights" in ways[0]
    if len(ways) == 1 and len(pages) > 1 and not is_by_hand:
        text += " That works for all of them, so it can be copied."
    return Finding(True, text)


def find_way(page: Page, ways: list[Changes], cancelled: Cancelled) -> bool:
    """What has worked for other students is tried first, and a new way is added to those."""
    for changes in (*ways, *islice(_candidates(page), MOST_TRIES)):
        if cancelled():
            return False
        with suppress(InputError):
            if is_met_by(page, _changed(unpin_all(page.played.scene), changes)):
                if changes not in ways:
                    ways.append(changes)
                return True
    return False


def _candidates(page: Page) -> Iterator[Changes]:
    """One change at a time, then two, and so on."""
    assert page.script.challenge
    free = [name for name in page.script.challenge.may_change if name not in UNSEARCHED]
    values = {name: _values(name, page.played.scene) for name in free}
    for size in range(1, len(free) + 1):
        for names in combinations(free, size):
            for chosen in product(*(values[name] for name in names)):
                yield dict(zip(names, chosen, strict=True))


def _values(name: str, scene: Scene) -> Sequence[object]:
    if name == "weights":
        return ["the best fit’s weights"]
    setting = DECLARED[FILE_KEYS[name]]
    if slider := setting.slider:
        positions = range(0, slider.positions + 1, slider.positions // MOST_POSITIONS + 1)
        return [slider.value(position) / setting.factor for position in positions]
    return list(setting.choices) or range(int(setting.most_typed(scene)) + 1)


def _changed(scene: Scene, changes: Changes) -> Scene:
    settings = {FILE_KEYS[name]: value for name, value in changes.items() if name != "weights"}
    scene = change_settings(scene, **settings)
    if "weights" not in changes:
        return scene
    best = fit(scene)
    return replace(scene, start=Start.of(best.now.weights, best.problem.classes))


def _described(changes: Changes) -> str:
    return " and ".join(
        str(value) if name == "weights" else DECLARED[FILE_KEYS[name]].described(value)
        for name, value in changes.items()
    )
