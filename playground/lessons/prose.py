"""A page's words as rich text, in which the maths between dollar signs is left to be typeset."""

import json
import re
from html import escape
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


def escape_dollars(text: str) -> str:
    return text.replace("$", r"\$")


def require_backslashes_kept(*texts: str) -> None:
    for text in texts:
        for found in _EATEN.finditer(text):
            in_maths = len(re.findall(r"(?<!\\)\$", text[: found.start()])) % 2
            if in_maths or not 1 < len(found[0]) <= _UNMISTAKABLE:
                command = json.dumps(found[0]).strip('"')
                raise ValueError(f"put text with {command} in 'single quotes', which keep it")


def as_html(text: str) -> str:
    parts = MATHS.split(" ".join(text.split()))
    return "".join(_image(part) if n % 2 else _plain(part) for n, part in enumerate(parts))


def as_plain(text: str) -> str:
    """For a list or a menu, where maths stays as it was typed."""
    return " ".join(text.split()).replace(r"\$", "$")


def _image(latex: str) -> str:
    return f'<img src="{MATHS_SCHEME}{quote(latex, safe="")}" style="vertical-align: middle">'


def _plain(text: str) -> str:
    """With no line break inside “z = 3” or “(1, 1)”."""
    unbroken = re.sub(r" (?== )|(?<= =) |(?<=\d,) (?=−?[\d.]+[,)])", "\xa0", text)
    return escape(unbroken.replace(r"\$", "$"))
