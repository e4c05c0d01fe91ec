"""From LaTeX to something that can be painted."""

from functools import lru_cache
from threading import Lock

from PySide6.QtCore import QByteArray, QSizeF
from PySide6.QtSvg import QSvgRenderer

from playground.ui.style.theme import THEME, themed_cache

TALLEST_PIXELS = 70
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


def formula_size(latex: str, scale: float, widest: float) -> QSizeF:
    """Empty if it cannot be typeset."""
    try:
        size = typeset(latex).viewBoxF().size() * scale if latex else QSizeF(0, 0)
    except Exception:  # the library has no one error for bad LaTeX
        return QSizeF(0, 0)
    if size.isEmpty():
        return QSizeF(0, 0)
    return size * min(1, widest / size.width(), TALLEST_PIXELS * scale / size.height())
