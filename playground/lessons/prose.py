"""A page's words as rich text. Maths between dollar signs becomes text too, so that it wraps,
takes the theme's colours, and can be selected in a hand-out."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from html import escape, unescape
from xml.etree.ElementTree import Element

# As in Pandoc: “$5 or $6” is no formula, since a closing sign has no space before or digit after.
MATHS = re.compile(r"(?<!\\)\$(?=[^\s$])((?:[^$\\]|\\.)+?)(?<!\s)\$(?!\d)")
SPACED = "=≠<>≤≥≈∼∈→←↦⇒+−±×·⋅"
ACCENTS = {"^": "\u0302", "~": "\u0303", "¯": "\u0304", "―": "\u0304", "→": "\u20d7", "˙": "\u0307"}
SCRIPTS = {
    "msub": ("sub",), "munder": ("sub",), "msup": ("sup",), "mover": ("sup",),
    "msubsup": ("sub", "sup"), "munderover": ("sub", "sup"),
}  # fmt: skip


def escape_dollars(text: str) -> str:
    return text.replace("$", r"\$")


@lru_cache(maxsize=256)
def as_html(text: str) -> str:
    parts = MATHS.split(" ".join(text.split()))
    return "".join(_maths(part) if n % 2 else _plain(part) for n, part in enumerate(parts))


def as_plain(text: str) -> str:
    """For a list or a table's heading."""
    marked = as_html(text).replace("<sup>", "^").replace("<sub>", "_")
    return " ".join(unescape(re.sub("<[^>]*>", "", marked)).split())


def _plain(text: str) -> str:
    """With no line break inside “z = 3” or “(1, 1)”."""
    unbroken = re.sub(r" (?== )|(?<= =) |(?<=\d,) (?=−?[\d.]+[,)])", "\xa0", text)
    return escape(unbroken.replace(r"\$", "$"))


def _maths(latex: str) -> str:
    from latex2mathml.converter import convert_to_element  # only for a page that has some

    try:
        return _row(convert_to_element(latex))
    except Exception:  # the library has no one error for bad LaTeX
        return escape(f"${latex}$")


def _row(nodes: Iterable[Element]) -> str:
    html, follows_value = "", False
    for node in nodes:
        part = _node(node)
        is_spaced = bool(part) and unescape(part) in SPACED
        html += f"\xa0{part} " if is_spaced and follows_value else part + " " * (part == ",")
        follows_value = not is_spaced and part not in ("(", "[", ",")
    return html


def _node(node: Element) -> str:
    parts, text = [_node(child) for child in node], unescape(node.text or "")
    if node.tag == "mfrac":
        return "/".join(map(_grouped, parts))
    if node.tag == "msqrt":
        return "√" + _grouped(_row(node))
    if node.tag == "mover" and parts[1] in ACCENTS:
        return re.sub("(</i>)?$", ACCENTS[parts[1]] + r"\1", parts[0], count=1)
    if node.tag in SCRIPTS:
        scripts = zip(SCRIPTS[node.tag], parts[1:], strict=True)
        return parts[0] + "".join(f"<{tag}>{part}</{tag}>" for tag, part in scripts)
    if node.tag == "mi":
        return _letter(text)
    return " " if node.tag == "mspace" else escape(text.replace("-", "−")) + _row(node)


def _letter(text: str) -> str:
    """Fonts seldom have Unicode's bold and script alphabets."""
    if len(text) != 1 or not text.isalpha():
        return escape(text) + "\u2009" * text.isalpha()
    tag = "b" if "BOLD" in unicodedata.name(text, "") else "i"
    return f"<{tag}>{unicodedata.normalize('NFKC', text)}</{tag}>"


def _grouped(html: str) -> str:
    return f"({html})" if re.search(r"[\s/]", re.sub("<[^>]*>", "", html)) else html
