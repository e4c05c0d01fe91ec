"""From LaTeX to something that can be painted."""

import re
from functools import lru_cache
from math import inf
from threading import Lock
from xml.etree.ElementTree import Element, fromstring

from PySide6.QtCore import QByteArray, QSizeF
from PySide6.QtSvg import QSvgRenderer

from playground.ui.style.theme import THEME, themed_cache

TALLEST_PIXELS, FONT_PIXELS = 70, 15
MOST_WORK = 60  # for each character of a formula, so that a page is set in a second or two
MACROS = re.compile(r"\\((re)?new(command|environment)|def)(?![a-zA-Z])")  # they can multiply it
SIZES, HUGE_SIZE = (
    ("width", "height", "depth", "minsize", "mathsize"),
    re.compile(r"(?<![.\d])\d{4}|\d[eE]\+?\d|inf"),
)
_font_file = Lock()  # the library seeks about in one open file


@lru_cache(maxsize=256)
def formula_svg(latex: str, inline: bool = False) -> str:
    """In the colour `currentColor`, with its baseline at y = 0. Empty if it cannot be typeset.
    This is the slow part, and any thread may do it."""
    with _font_file:
        import ziamath  # slow to import
        from ziamath.tex import tex2mml

        ziamath.config.svg2 = False  # Qt reads only SVG 1
        try:
            if MACROS.search(latex) or _work(fromstring(tex2mml(latex))) > MOST_WORK * len(latex):
                return ""
            return ziamath.Latex(latex, FONT_PIXELS, color="currentColor", inline=inline).svg()
        except Exception:  # the library has no one error for bad LaTeX
            return ""


def _work(node: Element) -> float:
    """The library lays out every group twice, so each level of nesting doubles its time."""
    if any(HUGE_SIZE.search(value) for key, value in node.items() if key in SIZES):
        return inf  # a bracket round it would be put together from millions of pieces
    inside = sum(map(_work, node))
    return 1 + (2 * inside if node.tag.endswith(("mrow", "mstyle", "mtd")) else inside)


@themed_cache
def typeset(latex: str, inline: bool = False, colour: str = "") -> QSvgRenderer:
    """It is not valid if the formula cannot be typeset."""
    if not (svg := formula_svg(latex, inline)):
        return QSvgRenderer()
    # With no stroke at all, Qt's PDF gives the glyphs a thick one.
    svg = svg.replace("<svg ", '<svg stroke="currentColor" stroke-width="0.01" ', 1)
    return QSvgRenderer(QByteArray(svg.replace("currentColor", colour or THEME.ink).encode()))


def formula_size(latex: str, scale: float, widest: float) -> QSizeF:
    """The size is empty if the formula cannot be typeset."""
    size = typeset(latex).viewBoxF().size() * scale if latex else QSizeF()
    if size.isEmpty():
        return QSizeF(0, 0)
    return size * min(1, widest / size.width(), TALLEST_PIXELS * scale / size.height())
