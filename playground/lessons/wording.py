"""Telling whether two texts say the same, though one may have been mended."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache

from playground.lessons.prose import as_plain

# Signs that stand inside a word or a number, or that are maths, mean something and so stay.
PUNCTUATION = re.compile(r"""[.,;:!?…]+(?=[\s"”’')]|$)|["“”‘’'«»„()]""")
SHORTEST_MISSPELT = 3


@lru_cache(maxsize=4096)
def words_of(text: str) -> tuple[str, ...]:
    """Without case and punctuation."""
    return tuple(PUNCTUATION.sub(" ", as_plain(text).casefold()).split())


def is_mended(one: str, other: str) -> bool:
    """Whether they are the same but for case, punctuation and a slip or two of spelling."""
    first, second = words_of(one), words_of(other)
    slips = [pair for pair in zip(first, second, strict=False) if pair[0] != pair[1]]
    return len(first) == len(second) and len(slips) <= 2 and all(_is_slip(*each) for each in slips)


def _is_slip(one: str, other: str) -> bool:
    """“Highest” and “higher”, or “increase” and “decrease”, are near too, so a slip is one letter
    more, less or other, or two that have changed places."""
    if not (one + other).isalpha() or min(len(one), len(other)) < SHORTEST_MISSPELT:
        return False
    kept = sum(block.size for block in SequenceMatcher(None, one, other).get_matching_blocks())
    return kept >= max(len(one), len(other)) - 1


def choice_now(chosen: str, offered: Sequence[str], choices: Sequence[str]) -> str | None:
    """Which of today's choices is the one that was chosen among those offered, if any is. An older
    hand-in does not say what was offered.

    Choices that were reworded are taken to have kept their order. Their likeness is no guide, since
    “It never goes up” is most like its opposite.
    """
    choices = [each.strip() for each in choices]
    if kept := _kept_as(chosen, choices):
        return kept
    gone = reworded(offered, choices)
    new = [each for each in choices if each not in {_kept_as(old, choices) for old in offered}]
    return new[gone.index(chosen)] if chosen in gone and len(gone) == len(new) else None


def reworded(offered: Sequence[str], choices: Sequence[str]) -> list[str]:
    """Those of the offered choices that have been more than mended."""
    return [each for each in offered if not _kept_as(each, [now.strip() for now in choices])]


def _kept_as(choice: str, choices: Sequence[str]) -> str | None:
    for is_same in (str.__eq__, lambda a, b: words_of(a) == words_of(b), is_mended):
        if len(alike := [each for each in choices if is_same(each, choice)]) == 1:
            return alike[0]
    return None
