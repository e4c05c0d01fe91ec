"""A page's words: Markdown, with maths between dollar signs."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import quote

# As in Pandoc: “$5 or $6” is no formula, since a closing sign has no space before or digit after.
_MATHS = (
    r"\$\$(?P<display>\s*(?:[^$\\\s]|\\.)(?:[^$\\]|\\.)*)\$\$"
    r"|\$(?=[^\s$])(?P<inline>(?:[^$\\`]|\\.)+?)(?<!\s)\$(?!\d)"
)
_CODE = (
    r"(?P<code>^ {0,3}(?P<fence>`{3,}(?!.*`)|~{3,}).*(?s:.*?)(?:^ {0,3}(?P=fence).*$|\Z)"
    r"|(?<=\n\n)(?: {4}(?![-*+] |\d+\. ).*\n?)+"
    r"|(?<!`)(?P<ticks>`+)(?!`)(?s:.+?)(?<!`)(?P=ticks)(?!`))"
)
_ESCAPE = r"(?P<escape>\\.)"
_MATHS_ALONE = re.compile(f"{_ESCAPE}|{_MATHS}")
_MATHS_OR_CODE = re.compile(f"{_ESCAPE}|{_CODE}|{_MATHS}", re.MULTILINE)
# Between two names or numbers, stars multiply or raise to a power, unless they end bold words.
_BOLD = r"(?P<bold>(?<!\S)\*\*[^*\s][^*]*\*\*)"
_OPERATOR = re.compile(rf"{_BOLD}|(?<=[A-Za-z0-9Α-ω₀-₉²³)\]])\*\*?(?=[A-Za-z0-9Α-ω(\[])")
MATHS_SCHEME, DISPLAY_SCHEME = "maths:", "display:"  # of an image that stands for a formula
# In "double quotes", TOML turns the start of these commands into a tab, a line break and so on.
_EATEN = re.compile(
    r"[\x08\f]|(?:\t(?:imes|heta|ext[a-z]*|au|op?|anh?|ilde|frac|riangle[a-z]*|herefore)"
    r"|\n(?:abla|u|eq?|eg|ot|otin|i|[lg]eq|mid|ewline)"
    r"|\r(?:ho|ight[a-z]*|angle|floor|ceil|[vV]ert|m))(?![a-zA-Z])"
)
_UNMISTAKABLE = 4  # letters; a shorter command may as well be a word at the start of a line


_PUNCTUATION = r"[!-#%-/:-@\[-`{-~]"  # what a backslash escapes in Markdown, but for the dollar
_MARKUP = re.compile(
    rf"\\(?={_PUNCTUATION})|`|(?<! )\*|\*(?! )|(?<![^\W_])_|_(?![^\W_])"
    r"|<(?=\S)|&(?=#?\w+;)|\](?=[(:])"
)
_OPENS_BLOCK = re.compile(r"(?m)^(\d+(?=[.)](?: |$))|(?=[#>+=~-]))")


class Piece(NamedTuple):
    kind: str  # "words", "code", "inline" or "display"
    typed: str
    latex: str = ""


def pieces(text: str, has_code: bool = True) -> Iterator[Piece]:
    start = 0
    for found in (_MATHS_OR_CODE if has_code else _MATHS_ALONE).finditer(text):
        if (kind := found.lastgroup) and kind != "escape":
            yield Piece("words", text[start : found.start()])
            yield Piece(kind, found[0], "" if kind == "code" else " ".join(found[kind].split()))
            start = found.end()
    yield Piece("words", text[start:])


def escape_dollars(text: str) -> str:
    return text.replace("$", r"\$")


def require_backslashes_kept(*texts: str) -> None:
    for text in texts:
        for found in _EATEN.finditer(text):
            in_maths = len(re.findall(r"(?<!\\)\$", text[: found.start()])) % 2
            if in_maths or not 1 < len(found[0]) <= _UNMISTAKABLE:
                command = json.dumps(found[0]).strip('"')
                raise ValueError(f"put text with {command} in 'single quotes', which keep it")


def without_markdown(text: str) -> str:
    """Words that are shown on one line, just as they were typed. Maths is still maths."""
    escaped = (
        each.typed if each.latex else _MARKUP.sub(r"\\\g<0>", each.typed)
        for each in pieces(" ".join(text.split()), has_code=False)
    )
    return _OPENS_BLOCK.sub(r"\1\\", "".join(escaped))


def literal(text: str) -> str:
    """Escape a name or a number that stands among words, and is neither Markdown nor maths."""
    return without_markdown(escape_dollars(text))


def for_markdown_reader(text: str) -> str:
    """Each formula becomes an image, which is left to be typeset. Each typed line stays a line."""
    return "".join(map(_for_reader, pieces(text.strip())))


def as_plain(text: str) -> str:
    """The text without Markdown, for a list or a menu, where maths is its bare LaTeX."""
    return "".join(map(_as_plain, pieces(" ".join(text.split()))))


def _for_reader(piece: Piece) -> str:
    if piece.kind == "words":
        return _unbroken(_with_operators_kept(piece.typed))
    if piece.kind == "code":
        return piece.typed
    address = quote(piece.latex, safe="")
    if piece.kind == "display":
        return f"\n\n![maths]({DISPLAY_SCHEME}{address})\n\n"
    return f"![maths]({MATHS_SCHEME}{address})"


def _as_plain(piece: Piece) -> str:
    if piece.kind != "words":
        return piece.latex or piece.typed.strip("`")
    return re.sub(rf"\\({_PUNCTUATION}|\$)|\*\*", r"\1", _with_operators_kept(piece.typed))


def _with_operators_kept(words: str) -> str:
    return _OPERATOR.sub(lambda found: found["bold"] or r"\*" * len(found[0]), words)


def _unbroken(text: str) -> str:
    """The text with no line break possible inside “z = 3” or “(1, 1)”."""
    return re.sub(r" (?== )|(?<= =) |(?<=\d,) (?=−?[\d.]+[,)])", "\xa0", text).replace("\n", "  \n")
