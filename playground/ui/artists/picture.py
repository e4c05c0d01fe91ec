"""What a picture is drawn from, and the readouts and keys that go with it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from playground.evaluation.refits import Refit
from playground.geometry.viewport import Viewport
from playground.notation import number
from playground.scene.scene import Scene
from playground.scene.slices import held_inputs
from playground.scene.view_options import ViewOptions
from playground.training.frame import Progress
from playground.ui.plotting.key import Entry
from playground.ui.style.text import shorten
from playground.ui.style.theme import THEME

DENSE = 200
SCALE_STOPS = 9  # the colours that a key's ramp is made of


class Row(NamedTuple):
    """One line of the box that gives the model's answer at the pointer."""

    cells: tuple[str, ...]
    marker: int | None = None
    bold: bool = False

    @property
    def brief(self) -> "Row":
        """Without the logits' column."""
        return self._replace(cells=self.cells[::2]) if len(self.cells) == 3 else self


class ColourKey(NamedTuple):
    stops: list[QColor]
    low: float
    high: float
    name: str

    @property
    def entries(self) -> list[Entry]:
        colours = " ".join(stop.name() for stop in self.stops)
        return [
            Entry(f"{self.name}: {number(self.low)}"),
            Entry(number(self.high), "ramp", colours),
        ]


@dataclass(frozen=True, eq=False)
class Picture:
    scene: Scene
    progress: Progress | None
    options: ViewOptions
    view: Viewport
    pixel_ratio: float
    at_rest: bool  # nothing has moved for a moment, so there is time for finer grids
    model_number: int | None = None  # in a comparison
    refits: Sequence[Refit] = ()
    near: object = None  # the artist of a moment ago, when the model was almost the same
    is_filmed: bool = False  # then it moves, but may be stopped at and looked into
    is_hasty: bool = False  # it answers a click, and is painted only once

    @property
    def look(self) -> object:
        """What every drawing depends on, besides the points and the model."""
        return self.view, self.options, self.model_number, self.scene.axes, self.scene.held

    @property
    def area(self) -> QRectF:
        return QRectF(0, 0, self.view.width, self.view.height)

    @property
    def ink(self) -> str:
        """The colour of the model's lines."""
        return THEME.ink if self.model_number is None else THEME.models[self.model_number]

    @property
    def is_dense(self) -> bool:
        """Whether the points could hide a line."""
        return len(self.scene.points) > DENSE

    @property
    def contour_cell(self) -> float:
        return 2.5 if self.at_rest else 6.0 if self.is_filmed else 12.0

    @property
    def fit_cell(self) -> float:
        """Other fits stand still and are kept as pixels, so they can be fine even in play."""
        return self.contour_cell if self.is_hasty else 4.0

    @property
    def shading_cell(self) -> float:
        return 1.5 if self.at_rest else 8.0


def held_entries(scene: Scene) -> list[Entry]:
    """Where the inputs that are on no axis are held, which makes the picture one slice."""
    if not (hidden := held_inputs(scene)):
        return []
    are_levels = all(map(scene.levels_of, hidden))
    what = "line" if scene.is_curve else "shading"
    opening = f"{what} for one {'level' if are_levels and len(hidden) == 1 else 'slice'}"
    if len(hidden) > 2:
        where = "at their usual values" if scene.is_held_at_means else "held"
        return [Entry(f"{opening}:", bold=True), Entry(f"{len(hidden)} other inputs {where}")]

    def stated(index: int) -> str:
        value, levels = scene.held[index], scene.levels_of(index)
        text = shorten(levels[int(value)], 14) if levels else number(value, 4)
        return f"{shorten(scene.input_names[index], 20)} = {text}"

    return [Entry(f"{opening}:", bold=True), *(Entry(stated(index)) for index in hidden)]
