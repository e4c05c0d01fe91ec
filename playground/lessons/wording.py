"""Telling whether two texts say the same, though one may have been mended."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache

from playground.lessons.prose import as_plain

# Signs that stand inside a word or a number, or that are maths, mean something and so stay.
PUNCTUATION = re.compile(r"""[.,;:!?…]+(?=[\s"”’')]|$)|["“”‘’'«»„()]""")
NEAR_SPELLING, SHORTEST_MISSPELT = 0.75, 3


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
    """Which of today's choices is the one that was chosen among those offered, if any is. They may
    have been reworded and reordered since. An older hand-in does not say what was offered."""
    choices = [each.strip() for each in choices]
    if chosen in choices:
        return chosen
    if chosen not in offered:
        alike = [each for each in choices if is_mended(each, chosen)]
        return alike[0] if len(alike) == 1 else None
    gone = [each for each in offered if each not in choices]
    new = [each for each in choices if each not in offered]
    pairs = sorted(((old, now) for old in gone for now in new), key=_likeness, reverse=True)
    for old, now in pairs:
        is_last_pair = len(gone) == len(new) == 1
        if old in gone and now in new and (is_last_pair or _likeness((old, now)) >= NEAR_SPELLING):
            if old == chosen:
                return now
            gone.remove(old)
            new.remove(now)
    return new[gone.index(chosen)] if len(gone) == len(new) else None


def _likeness(pair: tuple[str, str]) -> float:
    one, other = (" ".join(words_of(each)) for each in pair)
    return SequenceMatcher(None, one, other).ratio()
