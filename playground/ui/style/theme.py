"""Colours and type."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from functools import cache, lru_cache
from math import ceil
from pathlib import Path
from string import Template
from typing import ParamSpec, TypeVar, cast

import numpy as np
import pyqtgraph as pg
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

from playground.model.arrays import Floats

RESOURCES = Path(__file__).parent / "resources"
MATH_FAMILIES = ["Cambria", "STIX Two Text", "Times New Roman", "Liberation Serif", "DejaVu Serif"]
TEXT_PIXELS = 13
SMALL_TEXT = 0.92  # of the usual size. Presented, that is a fortieth of the screen's height


@dataclass
class Theme:
    window: str = "#f3f4f7"
    card: str = "#ffffff"
    track: str = "#e9ebf0"
    border: str = "#e0e3ea"
    outline: str = "#cdd2dc"
    ink: str = "#1c2333"
    muted: str = "#5d6678"
    disabled: str = "#a3aab8"
    accent: str = "#4f46e5"
    accent_hover: str = "#4338ca"
    on_accent: str = "#ffffff"
    danger: str = "#c8102e"
    held_out: str = "#cc5f9e"
    good: str = "#00875f"
    surface: str = "#6f9bc9"
    danger_track: str = "#f3adad"
    info: str = "#eef0ff"
    warning: str = "#fde8e8"
    success: str = "#e2f5ec"
    tick: str = "light"  # the colour of a check box's tick, which is a file
    models: tuple[str, ...] = ("#4f46e5", "#d55e00", "#1c2333", "#d6338a")  # of a comparison
    # Okabe and Ito's first six, then four that stay apart from them under colour blindness.
    classes: tuple[str, ...] = (
        "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00",
        "#56b4e9", "#99a64c", "#3a3a3a", "#793fcf", "#8f562e",
    )  # fmt: skip


# fmt: off
_DARK = Theme(
    window="#14171f", card="#1d212b", track="#2b303d", border="#2e3442", outline="#464e60",
    ink="#e9ecf3", muted="#a4adbf", disabled="#6a7386", accent="#a09bff", accent_hover="#b9b5ff",
    on_accent="#14171f", danger="#ff7b8a", held_out="#ef92c6", good="#3fcf9e", surface="#4c7fb8",
    danger_track="#7d3a44", info="#292b4a", warning="#47242b", success="#1c3d33",
    tick="dark",
    models=("#a09bff", "#ff8a3d", "#e9ecf3", "#e8508f"),
    classes=(
        "#3b8fe0", "#f0a818", "#10b080", "#e89cc4", "#dc5f10",
        "#9ad8ff", "#f7fa3c", "#f4f4f4", "#8856f2", "#8e7445",
    ),
)
THEMES = {
    "light": Theme(),
    "dark": _DARK,
    "high contrast": replace(
        _DARK, window="#000000", card="#000000", track="#333333", border="#d0d0d0",
        outline="#a8a8a8", ink="#ffffff", muted="#ffffff", disabled="#949494", accent="#5ff0ff",
        accent_hover="#b0f8ff", on_accent="#000000", danger="#ff8f9c", held_out="#ffa8dc",
        good="#50f0b0", danger_track="#c03848", info="#14204a", warning="#4a0c16",
        success="#06341f",
    ),
}
# fmt: on
THEME = Theme()
"""The theme in use. Its fields change in place, so read them when painting and not before."""

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
_cache_clearers: list[Callable[[], None]] = []


def themed_cache(make: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """A cache that is emptied when the theme changes."""
    cached = lru_cache(maxsize=256)(make)
    _cache_clearers.append(cached.cache_clear)
    return cast(Callable[Arguments, Result], cached)


@cache
def rgb(colour: str) -> Floats:
    value = QColor(colour)
    return np.array([value.red(), value.green(), value.blue()], dtype=float)


@lru_cache(maxsize=256)
def mix(colour: str, other: str, share_of_other: float) -> QColor:
    pairs = zip(rgb(colour).tolist(), rgb(other).tolist(), strict=True)
    red, green, blue = (round(mine + (theirs - mine) * share_of_other) for mine, theirs in pairs)
    return QColor(red, green, blue)


def translucent(colour: str, opacity: float) -> QColor:
    value = QColor(colour)
    value.setAlphaF(opacity)
    return value


@cache
def value_ramp(colours: int) -> Floats:
    """Viridis, which reads the same under colour blindness: a row of RGB each."""
    return pg.colormap.get("viridis").getLookupTable(nPts=colours, alpha=False).astype(float)


def text_font(scale: float = 1.0, bold: bool = False) -> QFont:
    font = QApplication.font()
    font.setPixelSize(ceil(TEXT_PIXELS * scale - 0.01))
    font.setBold(bold)
    return font


def use_theme(name: str) -> None:
    vars(THEME).update(vars(THEMES[name]))
    for clear in _cache_clearers:
        clear()


def style_sheet(text_scale: float, *names: str) -> str:
    style = Template("".join((RESOURCES / name).read_text(encoding="utf-8") for name in names))
    values = asdict(THEME) | {"resources": RESOURCES.as_posix(), "box": round(13 * text_scale)}
    return style.safe_substitute(values)


def apply_theme(app: QApplication, name: str = "light", text_scale: float = 1.0) -> None:
    use_theme(name)
    if not app.styleSheet():
        app.setStyle("Fusion")
    app.setFont(text_font(text_scale))
    role = QPalette.ColorRole
    palette = QPalette(QColor(THEME.card), QColor(THEME.window))
    palette.setColor(role.Base, THEME.card)
    palette.setColor(role.PlaceholderText, THEME.muted)
    palette.setColor(role.Highlight, THEME.accent)
    palette.setColor(role.HighlightedText, THEME.on_accent)
    for text_role in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(text_role, THEME.ink)
        palette.setColor(QPalette.ColorGroup.Disabled, text_role, THEME.disabled)
    app.setPalette(palette)
    # From one sheet straight to another, Qt walks a cache that may still hold a deleted widget.
    _set_sheet(app, "")
    _set_sheet(app, style_sheet(text_scale, "style.qss"))


@contextmanager
def unstyled() -> Iterator[None]:
    """For building a window. Under a style sheet, Qt styles a widget anew each time that one above
    it gets a parent."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    sheet = app.styleSheet()
    _set_sheet(app, "")
    try:
        yield
    finally:
        _set_sheet(app, sheet)


def _set_sheet(app: QApplication, sheet: str) -> None:
    """Qt walks over every widget, and crashes if Python collects an abandoned one meanwhile."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        app.setStyleSheet(sheet)
    finally:
        if was_collecting:
            gc.enable()
