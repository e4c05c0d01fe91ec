"""The layer of tangents and arrows."""

from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtGui import QColor, QPainter

from playground.geometry.vectors import MOST_PAIRS, Arrow, boundary_arrows, class_arrows
from playground.model.arrays import Floats
from playground.scene.settings import Task
from playground.training.frame import Progress
from playground.ui.canvas.lines import divider_colour, output_colour
from playground.ui.canvas.picture import Divider, Picture
from playground.ui.plotting.painting import Labels, as_complex, draw_arrow, draw_stroke
from playground.ui.style.text import subscript
from playground.ui.style.theme import THEME, text_font

MOST_LABELLED_PAIRS = 3
SMALL_AREA = 400 * 300
STUB = 14  # the length of a boundary's arrow when its logit is all but flat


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

    @property
    def length(self) -> float:
        return self.stub + self.reach * float(self.arrow.strength)

    @property
    def tip(self) -> Floats:
        return self.arrow.base + self.length * self.arrow.direction

    def pointing_at(self, pixel: Floats) -> "Mark":
        """As near to that as an arrow of bounded length gets."""
        offset = pixel - self.arrow.base
        length = max(float(np.hypot(*offset)), 1e-9)
        strength = float(np.clip((length - self.stub) / self.reach, 0.02, 0.95))
        return replace(
            self, arrow=replace(self.arrow, direction=offset / length, strength=strength)
        )


def gradient_name(picture: Picture, progress: Progress) -> str:
    """The arrow is w itself only for a flat logit seen through equal axes."""
    undistorted = picture.view.has_equal_axes or picture.scene.is_along_axis
    return "w" if progress.model.degree == 1 and undistorted else "∇z"


def marks(picture: Picture) -> list[Mark]:
    progress = picture.classifier
    if progress is None or not picture.options.vectors:
        return []
    if picture.task is Task.MULTICLASS:
        return _softmax_marks(picture, progress, picture.dividers[0])
    return [
        mark for divider in picture.dividers for mark in _yes_no_marks(picture, progress, divider)
    ]


def draw_vectors(painter: QPainter, picture: Picture, held: Mark | None) -> None:
    labels, shown = Labels(picture.area), [held] if held else marks(picture)
    for mark in shown[::-1]:
        draw_mark(painter, mark)
    for mark in shown:
        if mark.text:
            font = text_font(0.92) if mark.row is None else text_font(1.15, bold=True)
            labels.add(mark.text, font, mark.colour, mark.tip, mark.arrow.direction)
    if shown and picture.task is Task.BINARY and not picture.scene.is_along_axis:
        base, out = shown[0].arrow.base, shown[0].arrow.direction
        labels.add("tangent", text_font(0.92), shown[0].colour, base - 3 * out, -out)
    labels.draw(painter)


def draw_mark(painter: QPainter, mark: Mark) -> None:
    """A tangent, the arrow at right angles to it, and the corner that says so."""
    base, out = as_complex(mark.arrow.base), as_complex(mark.arrow.direction)
    along, tip = 1j * out, base + mark.length * out
    if mark.tangent:
        start, end = base - mark.tangent * along, base + mark.tangent * along
        draw_stroke(painter, start, end, THEME.card, mark.width + 3)
        draw_stroke(painter, start, end, mark.colour, mark.width + 0.8)
        side = 3 + 2.4 * mark.width
        for leg in (along, out):
            draw_stroke(painter, base + side * leg, base + side * (along + out), mark.colour, 1)
    elif mark.reach * mark.arrow.strength > 20:  # it stands among points of its own colour
        draw_stroke(painter, base + 8 * out, tip - 12 * out, THEME.card, mark.width + 3)
    draw_arrow(painter, base, tip, mark.colour, mark.width)


def _yes_no_marks(picture: Picture, progress: Progress, divider: Divider) -> list[Mark]:
    row, text = divider.label_row or 0, gradient_name(picture, progress)
    if divider.label_row is not None:
        text += subscript(progress.problem.classes[row] + 1)
    most = max(MOST_PAIRS // len(picture.dividers), 1)
    arrows = boundary_arrows(divider.model, divider.boundaries, picture.view, most)
    alone = len(arrows) == len(picture.dividers) == 1
    reach, tangent = _longest(picture) * (1 if alone else 0.6), 38 if alone else 28
    colour = divider_colour(progress, divider, THEME.accent)
    return [Mark(arrow, STUB, reach, tangent, 2.8, colour, text, row) for arrow in arrows]


def _softmax_marks(picture: Picture, progress: Progress, divider: Divider) -> list[Mark]:
    problem, view = progress.problem, picture.view
    names = [gradient_name(picture, progress) + subscript(index + 1) for index in problem.classes]
    bold = []
    if not picture.scene.is_along_axis:
        bold = [
            Mark(arrow, 0, _longest(picture), 0, 3.6, output_colour(progress, row), names[row], row)
            for arrow in class_arrows(divider.model, divider.boundaries, problem.centres, view)
            for row in [arrow.toward]
            if view.contains(arrow.base)
        ]
    is_small = view.width * view.height < SMALL_AREA
    if bold and is_small and len(names) > MOST_LABELLED_PAIRS:
        return bold  # an arrow on every boundary too would bury the points
    pairs = boundary_arrows(divider.model, divider.boundaries, view)
    labelled = len(pairs) <= (1 if picture.scene.is_along_axis or is_small else MOST_LABELLED_PAIRS)
    texts = [f"{names[pair.toward]} − {names[pair.away_from or 0]}" * labelled for pair in pairs]
    return bold + [
        Mark(pair, 12, 22, 14, 1.6, QColor(THEME.accent), text)
        for pair, text in zip(pairs, texts, strict=True)
    ]


def _longest(picture: Picture) -> float:
    return 0.24 * min(picture.view.width, picture.view.height)
