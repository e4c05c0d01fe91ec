"""Tangents and arrows, as they are drawn."""

from dataclasses import dataclass, replace
from math import inf
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from playground.geometry.vectors import Arrow
from playground.geometry.viewport import Viewport
from playground.model.arrays import Floats
from playground.ui.plotting.painting import Labels, as_complex, draw_arrow, draw_stroke
from playground.ui.style.theme import SMALL_TEXT, THEME, text_font

EDGE = 5  # pixels that a head keeps from the plot's edge
HEAD = 12  # pixels
STUB = 14  # the length of a boundary's arrow when its logit is all but flat


class Caption(NamedTuple):
    text: str
    colour: str
    pixel: Floats
    way: Floats  # in which it would rather lie from there


@dataclass(frozen=True, eq=False)
class Mark:
    """An arrow as it is drawn."""

    arrow: Arrow
    stub: float
    reach: float  # what full strength adds to the stub
    tangent: float  # half the length of its tangent; 0 if it stands on no boundary
    width: float
    colour: QColor
    text: str
    row: int | None = None  # the output whose gradient it is, which dragging it changes
    longest: float = inf

    @property
    def length(self) -> float:
        return min(self.stub + self.reach * float(self.arrow.strength), self.longest)

    @property
    def tip(self) -> Floats:
        return self.arrow.base + self.length * self.arrow.direction

    @property
    def boxes(self) -> list[QRectF]:
        """The room that labels keep off: its head, and the outer half of its shaft."""
        backs = np.arange(HEAD / 2, max(self.length / 2, HEAD), HEAD)
        corners = self.tip - np.outer(backs, self.arrow.direction) - HEAD / 2
        return [QRectF(x, y, HEAD, HEAD) for x, y in corners.tolist()]

    def kept_in(self, view: Viewport) -> "Mark":
        """Shortened if need be, so that its head is seen."""
        base, way = self.arrow.base.tolist(), self.arrow.direction.tolist()
        sides = zip(base, way, (view.width, view.height), strict=True)
        room = min(((far - at if go > 0 else at) - EDGE) / abs(go) for at, go, far in sides if go)
        return self if room >= self.length else replace(self, longest=max(room, 0))

    def pointing_at(self, pixel: Floats) -> "Mark":
        """The arrow points as near there as its bounded length allows."""
        offset = pixel - self.arrow.base
        length = max(float(np.hypot(*offset)), 1e-9)
        strength = float(np.clip((length - self.stub) / self.reach, 0.02, 0.95))
        arrow = replace(self.arrow, direction=offset / length, strength=strength)
        return replace(self, arrow=arrow)


def draw_marks(painter: QPainter, marks: list[Mark]) -> None:
    for mark in marks[::-1]:
        _draw_mark(painter, mark)


def label_marks(marks: list[Mark], labels: Labels) -> None:
    for mark in marks:
        if mark.text:
            way = mark.arrow.direction
            font = text_font(SMALL_TEXT) if mark.row is None else text_font(1.05, bold=True)
            labels.add(mark.text, font, mark.colour, mark.tip + 5 * way, way)


def _draw_mark(painter: QPainter, mark: Mark) -> None:
    """A tangent, the arrow at right angles to it, and the corner that says so."""
    base, out = as_complex(mark.arrow.base), as_complex(mark.arrow.direction)
    along, tip = 1j * out, base + mark.length * out
    if mark.tangent:
        start, end = base - mark.tangent * along, base + mark.tangent * along
        draw_stroke(painter, start, end, THEME.card, mark.width + 3)
        draw_stroke(painter, start, end, mark.colour, mark.width + 0.8)
        if not mark.length:
            return
        side = 3 + 2.4 * mark.width
        for leg in (along, out):
            draw_stroke(painter, base + side * leg, base + side * (along + out), mark.colour, 1)
    elif mark.reach * mark.arrow.strength > 20:  # it stands among points of its own colour
        draw_stroke(painter, base + 8 * out, tip - 12 * out, THEME.card, mark.width + 3)
    draw_arrow(painter, base, tip, mark.colour, mark.width)
