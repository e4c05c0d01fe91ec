"""A page's words: Markdown, with maths between dollar signs."""

import json
import re
from urllib.parse import quote

# As in Pandoc: “$5 or $6” is no formula, since a closing sign has no space before or digit after.
MATHS = re.compile(r"(?<!\\)\$(?=[^\s$])((?:[^$\\]|\\.)+?)(?<!\s)\$(?!\d)")
MATHS_SCHEME = "maths:"  # of an image that stands for a formula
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
    parts = MATHS.split(" ".join(text.split()))
    escaped = (f"${p}$" if n % 2 else _MARKUP.sub(r"\\\g<0>", p) for n, p in enumerate(parts))
    return _OPENS_BLOCK.sub(r"\1\\", "".join(escaped))


def literal(text: str) -> str:
    """Escape a name or a number that stands among words, and is neither Markdown nor maths."""
    return without_markdown(escape_dollars(text))


def for_markdown_reader(text: str) -> str:
    """Each formula becomes an image, which is left to be typeset. Each typed line stays a line."""
    parts = MATHS.split(text.strip())
    return "".join(_image(part) if n % 2 else _unbroken(part) for n, part in enumerate(parts))


def as_plain(text: str) -> str:
    """The text without Markdown, for a list or a menu, where maths stays as it was typed."""
    parts = MATHS.split(" ".join(text.split()))
    marks = re.compile(rf"\\({_PUNCTUATION}|\$)|\*\*")
    return "".join(f"${p}$" if n % 2 else marks.sub(r"\1", p) for n, p in enumerate(parts))


def _image(latex: str) -> str:
    return f"![maths]({MATHS_SCHEME}{quote(' '.join(latex.split()), safe='')})"


def _unbroken(text: str) -> str:
    """The text with no line break possible inside “z = 3” or “(1, 1)”."""
    return re.sub(r" (?== )|(?<= =) |(?<=\d,) (?=−?[\d.]+[,)])", "\xa0", text).replace("\n", "  \n")
