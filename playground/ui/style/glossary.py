"""The glossary, and finding its terms in a text."""

import re
from functools import cache
from typing import NamedTuple

import msgspec

from playground.ui.style.theme import RESOURCES

LETTER = "[A-Za-z’'-]"  # a symbol may have a subscript or a power, but no letter beside it


class GlossaryTerm(NamedTuple):
    name: str
    sentence: str
    pattern: re.Pattern[str]


@cache
def glossary() -> list[GlossaryTerm]:
    """The symbols, and then the words."""
    written = msgspec.toml.decode((RESOURCES / "glossary.toml").read_bytes())

    def term(name: str, sentence: str, form: str) -> GlossaryTerm:
        spelling = form.format(written["spellings"].get(name, re.escape(name)))
        return GlossaryTerm(name, sentence, re.compile(f"(?<!{LETTER}){spelling}(?!{LETTER})"))

    forms = {"symbols": "(?:{})", "words": "(?i:(?:{})s?)"}
    return [
        term(name, written[part][name], forms[part]) for part in forms for name in written[part]
    ]


def terms_in(text: str) -> list[GlossaryTerm]:
    """The glossary's terms that are in a text, in the order in which they first appear."""
    found = {term: match.start() for term in glossary() if (match := term.pattern.search(text))}
    return sorted(found, key=found.__getitem__)
