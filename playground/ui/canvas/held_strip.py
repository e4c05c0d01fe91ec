"""Under the canvas of a table with several inputs: its two axes, and where the others are held."""

from dataclasses import replace
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from playground.geometry.snapping import round_up
from playground.limits import MAX_MAGNITUDE, Bounds
from playground.scene import edits
from playground.scene.scene import NO_LINES, TARGET, Scene
from playground.scene.setting import LinearScale
from playground.ui.state.session import Session
from playground.ui.style.appearance import apply_appearance
from playground.ui.style.text import shorten, tooltip
from playground.ui.widgets.basic import (
    STRETCH,
    DropDown,
    button,
    column,
    label,
    replace_content,
    row,
    scrolling,
)
from playground.ui.widgets.number_control import NumberControl

MOST_ROWS, CELL_CHARACTERS = 2, 40


class HeldStrip(QWidget):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session, self._scale = session, 1.0
        self.across: DropDown[int] = DropDown("across", {}, partial(self._choose_axis, 0))
        self.up: DropDown[int] = DropDown("up", {}, partial(self._choose_axis, 1))
        self.across.describe("Horizontal axis", "The input along the horizontal axis.")
        self.up.describe("Vertical axis", "A second input, or what is predicted.")
        for axis in (self.across, self.up):
            axis.setSizeAdjustPolicy(DropDown.SizeAdjustPolicy.AdjustToContents)
        self._caption = label(role="caption")
        tip = "Hold each number at its mean, and each category at its commonest level."
        self._means = button("back to the means", "heldAtMeans", tip, "link", self._hold_at_means)
        self._scroller = scrolling(QWidget())
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        axes = (label("Across"), self.across, 4, label("Up"), self.up, 8, self._caption)
        top = row(*axes, self._means, STRETCH)
        self.setLayout(column(top, self._scroller, spacing=2, margins=(8, 2)))
        self._controls: dict[int, NumberControl | DropDown[int]] = {}
        self._cells: list[QWidget] = []
        self._built: object = None
        self._columns = 0

    def show_scene(self, scene: Scene) -> None:
        built = (
            scene.column_names,
            scene.levels,
            scene.axes,
            scene.lined_input,
            scene.ranges,
            scene.settings.task,
        )
        if built != self._built:
            self._built = built
            self._build(scene)
        for index, control in self._controls.items():
            if isinstance(control, DropDown):
                control.show_value(int(scene.held[index]))
            else:
                control.show_value(float(f"{scene.held[index]:.6g}"))
        self._means.setVisible(not scene.is_held_at_means)

    def adopt_appearance(self, scale: float) -> None:
        self._scale, self._columns = scale, 0
        self._lay_out()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def _build(self, scene: Scene) -> None:
        names = {n: shorten(name) for n, name in enumerate(scene.input_names)}
        predicted = "probability" if scene.settings.task.has_classes else scene.target_names[0]
        self.across.set_choices(names)
        self.up.set_choices({TARGET: f"{shorten(predicted)} (predicted)", **names})
        self.across.show_value(scene.axes[0])
        self.up.show_value(scene.axes[1])
        is_lined = scene.hidden_inputs == [scene.lined_input]
        self._caption.setText("" if is_lined else "The others are held still:")
        self._controls, content = {}, QWidget()
        self._grid = QGridLayout(content)
        self._grid.setContentsMargins(0, 0, 4, 0)
        self._grid.setHorizontalSpacing(16)
        self._grid.setVerticalSpacing(2)
        self._cells = [self._cell(scene, index, content) for index in scene.hidden_inputs]
        if scene.lining_choices:
            self._cells.insert(0, self._lines_cell(scene, content))
        apply_appearance(content, self._scale)
        replace_content(self._scroller, content)
        for part in (self._scroller, self._caption):
            part.setVisible(bool(self._cells))
        self._columns = 0
        self._lay_out()

    def _lines_cell(self, scene: Scene, parent: QWidget) -> QWidget:
        names = {n: shorten(scene.input_names[n], 16) for n in scene.lining_choices}
        choice = DropDown("linesBy", names | {NO_LINES: "(one line)"}, self._line_by)
        choice.describe("A line for each", "The category that has a line for each of its levels.")
        choice.show_value(NO_LINES if scene.lined_input is None else scene.lined_input)
        cell = QWidget(parent)
        cell.setLayout(row(label("A line for each"), choice, STRETCH))
        return cell

    def _cell(self, scene: Scene, index: int, parent: QWidget) -> QWidget:
        name, hold = scene.input_names[index], partial(self._hold, index)
        if levels := scene.levels_of(index):
            choice = DropDown(f"held{index}", dict(enumerate(map(shorten, levels))), hold)
            choice.describe(
                name, tooltip(f"The level of {name} for the readout and for new points.")
            )
            lead = "New points: " if index == scene.lined_input else ""
            self._controls[index], cell, title = choice, QWidget(), label(lead + shorten(name, 14))
            cell.setLayout(row(title, choice, STRETCH))
        else:
            low, high = scene.ranges[index]
            step = round_up((high - low) / 200 or 1)
            scale = LinearScale(low // step * step, (high // step + 1) * step, step)
            bounds = Bounds().within(MAX_MAGNITUDE)
            cell = number = NumberControl(f"held{index}", name, scale, bounds, shorten(name, 14))
            number.changed.connect(hold)
            number.refused.connect(self._session.document.refuse)
            self._controls[index], title = number, number.label
        title.setToolTip(tooltip(name))
        title.setMinimumWidth(self.fontMetrics().averageCharWidth() * 12)
        cell.setParent(parent)
        return cell

    def _lay_out(self) -> None:
        columns = max(self.width() // (CELL_CHARACTERS * self.fontMetrics().averageCharWidth()), 1)
        if columns == self._columns or not self._cells:
            return
        self._columns = columns
        for place, cell in enumerate(self._cells):
            self._grid.addWidget(cell, *divmod(place, columns))
        for place in range(max(self._grid.columnCount(), columns)):
            self._grid.setColumnStretch(place, place < columns)
        height = max(cell.sizeHint().height() for cell in self._cells) + 2
        rows = min(-(-len(self._cells) // columns), MOST_ROWS)
        self._scroller.setFixedHeight(round(rows * height))

    def _hold(self, index: int, value: float, drag: object = None) -> None:
        self._session.document.edit("Hold input", lambda s: edits.hold(s, index, value), drag)

    def _line_by(self, category: int) -> None:
        self._session.document.edit("Change lines", lambda scene: replace(scene, lines_by=category))

    def _hold_at_means(self) -> None:
        self._session.document.edit("Hold at the means", Scene.held_at_means)

    def _choose_axis(self, side: int, chosen: int) -> None:
        """Choosing what the other axis has swaps the two."""
        axes = list(self._session.scene.axes)
        if axes[1 - side] == chosen:
            spare = (n for n in self._session.scene.input_columns if n != chosen)
            axes[1 - side] = next(spare) if axes[side] == TARGET else axes[side]
        axes[side] = chosen
        self._session.document.edit("Change axes", lambda scene: scene.with_axes(*axes))
