"""Colours and type."""

from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from string import Template

import numpy as np
import pyqtgraph as pg
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

from playground.model.arrays import Floats

RESOURCES = Path(__file__).parent / "resources"
MATH_FAMILIES = ["Cambria", "STIX Two Text", "Times New Roman", "Liberation Serif", "DejaVu Serif"]
TEXT_PIXELS = 13


@dataclass(frozen=True)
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
    # Okabe and Ito's colours come first, with their yellow darkened to show on white.
    classes: tuple[str, ...] = (
        "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00",
        "#56b4e9", "#b5a900", "#3a3a3a", "#7b4fbf", "#8c5a2b",
    )  # fmt: skip


THEME = Theme()


@cache
def rgb(colour: str) -> Floats:
    value = QColor(colour)
    return np.array([value.red(), value.green(), value.blue()], dtype=float)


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
    font.setPixelSize(round(TEXT_PIXELS * scale))
    font.setBold(bold)
    return font


def apply_theme(app: QApplication) -> None:
    app.setStyle("Fusion")
    app.setFont(text_font())
    role = QPalette.ColorRole
    palette = QPalette(QColor(THEME.card), QColor(THEME.window))
    palette.setColor(role.Base, THEME.card)
    palette.setColor(role.Highlight, THEME.accent)
    palette.setColor(role.HighlightedText, THEME.on_accent)
    for text_role in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(text_role, THEME.ink)
        palette.setColor(QPalette.ColorGroup.Disabled, text_role, THEME.disabled)
    app.setPalette(palette)
    style = Template((RESOURCES / "style.qss").read_text(encoding="utf-8"))
    app.setStyleSheet(style.safe_substitute(asdict(THEME), resources=RESOURCES.as_posix()))
