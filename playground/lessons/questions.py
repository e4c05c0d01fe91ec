"""Marking an answer to a page's question, by the key in the lecturer's own file."""

import re
from contextlib import suppress
from math import isfinite

import numpy as np

from playground.lessons.attempts import Answer
from playground.lessons.lesson import Page
from playground.lessons.lesson_format import WrittenKey, WrittenPage
from playground.lessons.playing import frame_after, opening_frame
from playground.lessons.quantities import QUANTITIES
from playground.lessons.wording import choice_now
from playground.limits import InputError
from playground.scene.view_options import Veil
from playground.training.fit import fit
from playground.training.frame import Progress
from playground.training.status import Status

DECIMAL = re.compile(r"[-−]?\d+\.\d+")
ROUNDING = 1e-9  # so that an answer at the very edge of the tolerance is within it


def is_right(page: Page, answer: Answer) -> tuple[bool, str]:
    """Whether the answer is right, and what was expected. Raises InputError if the key gives
    nothing to go by."""
    question = page.script.question
    assert question
    if question.kind == "choice":
        expected = right_choice(page)
        chosen = choice_now(answer.text, answer.choices, question.choices)
        return chosen == expected.strip(), f"“{expected}”"
    value, tolerance = right_number(page), _key(page).tolerance
    is_near = answer.number is not None and are_within(answer.number, value, tolerance)
    return is_near, f"{value:.6g}"


def are_within(one: float, other: float, tolerance: float) -> bool:
    return abs(one - other) <= tolerance + ROUNDING * max(abs(other), tolerance)


def right_choice(page: Page) -> str:
    assert page.script.question
    choices, right = page.script.question.choices, _key(page).right
    if len(set(choices)) < max(len(choices), 2):
        raise InputError("It needs at least two choices, all different.")
    if not 1 <= right <= len(choices):
        raise InputError("No choice is marked as the right one.")
    return choices[right - 1]


@np.errstate(all="ignore")
def right_number(page: Page) -> float:
    key = _key(page)
    value = QUANTITIES[key.of](_progress(page, key), key)
    if not isfinite(value):
        raise InputError("This model has no such number.")
    return value


@np.errstate(all="ignore")
def is_on_page(page: Page) -> bool:
    """Whether the right number can be read as the page opens, from its model or its words."""
    key, value = _key(page), right_number(page)
    progress, shown = opening_frame(page).progress, decimals_in_words(page.script)
    if progress and page.veil < Veil.PANELS:
        with suppress(InputError):
            shown.append(QUANTITIES[key.of](progress, key))
    return any(are_within(each, value, key.tolerance) for each in shown)


def decimals_in_words(script: WrittenPage) -> list[float]:
    task = script.question.task if script.question else ""
    words = " ".join([script.title, script.text, script.text_after, script.formula, task])
    return [float(each.replace("−", "-")) for each in DECIMAL.findall(words)]


def _key(page: Page) -> WrittenKey:
    if not (page.script.question and page.script.question.key):
        raise InputError("The question has no key, as in the students’ copy. Use your own file.")
    return page.script.question.key


def _progress(page: Page, key: WrittenKey) -> Progress:
    opening = page.opening
    if key.when == "optimum":
        best = fit(page.played.scene)
        if best.status is not Status.CONVERGED:
            raise InputError(f"There is no one best fit to ask about: it is {best.status}.")
        return best
    if key.when == "shown":
        frame = opening_frame(page)
    else:
        frame = frame_after(opening.scene, page.script.steps, "step", None, opening.checkpoints)
    if frame.progress is None:
        raise InputError(f"The model is waiting for {frame.lacking}.")
    return frame.progress
