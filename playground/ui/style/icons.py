"""Button icons, as SVG paths: fonts cannot be relied on for these symbols."""

from PySide6.QtCore import QByteArray, QRectF
from PySide6.QtGui import QAction, QIcon, QPainter
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QAbstractButton

from playground.ui.style.sprite import sprite
from playground.ui.style.theme import THEME, themed_cache

# On a 16 × 16 grid: what is stroked, and what is filled.
_SHAPES = {
    "play": ("", "M4 2.5 13.5 8 4 13.5Z"),
    "pause": ("", "M3.5 2.5H6.7V13.5H3.5ZM9.3 2.5H12.5V13.5H9.3Z"),
    "step": ("M3.5 3V13", "M6.5 2.8 14 8 6.5 13.2Z"),
    "back": ("M12.5 3V13", "M9.5 2.8 2 8 9.5 13.2Z"),
    "reset": ("M3.3 5.8A5.2 5.2 0 1 1 3 9.5M2.8 2.4V6H6.4", ""),
    "undo": ("M3 6H10A3.5 3.5 0 0 1 10 13H7M6 3 3 6 6 9", ""),
    "redo": ("M13 6H6A3.5 3.5 0 0 0 6 13H9M10 3 13 6 10 9", ""),
    "fit": ("M2.5 6V2.5H6M10 2.5H13.5V6M13.5 10V13.5H10M6 13.5H2.5V10", "M6.5 6.5H9.5V9.5H6.5Z"),
    "enlarge": ("M9.5 2.5H13.5V6.5M13.5 2.5 9.2 6.8M6.5 13.5H2.5V9.5M2.5 13.5 6.8 9.2", ""),
    "shrink": ("M13.5 6.5H9.5V2.5M9.5 6.5 13.5 2.5M2.5 9.5H6.5V13.5M6.5 9.5 2.5 13.5", ""),
    "add": ("M8 3.5V12.5M3.5 8H12.5", ""),
    "question": ("M5.6 6A2.4 2.4 0 1 1 9 8.2Q8 8.7 8 10M8 12.8V12.9", ""),
    "close": ("M4 4 12 12M12 4 4 12", ""),
    "folded": ("M6 4 10 8 6 12", ""),
    "unfolded": ("M4 6 8 10 12 6", ""),
}


def set_icon(target: QAction | QAbstractButton, name: str, colour: str = "ink") -> None:
    """`colour` is a field of the theme, so that the icon can follow it."""
    target.setProperty("themedIcon", f"{name} {colour}")
    target.setIcon(_icon(name, getattr(THEME, colour)))


def refresh_icon(target: QAction | QAbstractButton) -> None:
    if described := target.property("themedIcon"):
        set_icon(target, *described.split())


@themed_cache
def _icon(name: str, colour: str) -> QIcon:
    stroked, filled = _SHAPES[name]
    result = QIcon()
    for mode, ink in ((QIcon.Mode.Normal, colour), (QIcon.Mode.Disabled, THEME.disabled)):
        paths = [f'<path d="{filled}" fill="{ink}"/>'] if filled else []
        if stroked:
            ends = 'stroke-width="1.6" stroke-linecap="round" stroke-linejoin="round"'
            paths.append(f'<path d="{stroked}" fill="none" stroke="{ink}" {ends}/>')
        svg = QSvgRenderer(QByteArray(f'<svg viewBox="0 0 16 16">{"".join(paths)}</svg>'.encode()))

        def draw(painter: QPainter, svg: QSvgRenderer = svg) -> None:
            svg.render(painter, QRectF(-8, -8, 16, 16))

        for pixel_ratio in (1, 2, 3):
            result.addPixmap(sprite(16, pixel_ratio, draw), mode)
    return result
