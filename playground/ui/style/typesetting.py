"""From LaTeX to something that can be painted."""

from functools import lru_cache
from threading import Lock

from PySide6.QtCore import QByteArray
from PySide6.QtSvg import QSvgRenderer

from playground.ui.style.theme import THEME, themed_cache

_font_file = Lock()  # the library seeks about in one open file


@lru_cache(maxsize=256)
def formula_svg(latex: str) -> str:
    """In the colour `currentColor`. This is the slow part, and any thread may do it."""
    with _font_file:
        import ziamath  # slow to import

        ziamath.config.svg2 = False  # Qt reads only SVG 1
        return ziamath.Latex(latex, size=15, color="currentColor").svg()


@themed_cache
def typeset(latex: str) -> QSvgRenderer:
    # With no stroke at all, Qt's PDF gives the glyphs a thick one.
    svg = formula_svg(latex).replace("<svg ", '<svg stroke="currentColor" stroke-width="0.01" ', 1)
    return QSvgRenderer(QByteArray(svg.replace("currentColor", THEME.ink).encode()))
