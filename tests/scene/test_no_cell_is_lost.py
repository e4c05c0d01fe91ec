"""Random edits and changes of model, with saving and undo, beside a plain list of rows."""

import math
import random
from copy import deepcopy
from dataclasses import replace
from datetime import date

import numpy as np
import pytest
from PySide6.QtCore import QObject

from playground.files.scene_file import Saved, decode, encode
from playground.model.tasks import Task
from playground.scene import point_edits
from playground.scene.choosing import reselect
from playground.scene.column import Kind
from playground.scene.formulas import with_formula
from playground.scene.point_edits import Paint
from playground.scene.scene import TARGET, Scene
from playground.scene.switching import switch_inputs, switch_task
from playground.ui.state.document import Document
from tests.scenes import SKETCH_COLUMNS, cells_of, loaded

TABLE_FORMULAS = [
    "", "y ~ a", "y ~ log(a) + b", "log(y) ~ a * g", "g ~ a + day", "y ~ sqrt(b) + C(n)",
    "I(y > 20) ~ a", 'a ~ I(g == "q") + y', "n ~ a", "y ~ .",
]  # fmt: skip
SKETCH_FORMULAS = ["", "y ~ x", "exp(y) ~ x", "x ~ y", "y ~ x1 * x2", "exp(y) ~ x2", "x1 ~ x2"]


class Editor:
    """It makes each edit in a document, and by hand in its own rows."""

    def __init__(self, seed, scene, rows, parent):
        self.random, self.rows, self.past = random.Random(seed), rows, []
        self.document, self.sides = Document(scene, parent), {}

    @property
    def scene(self):
        return self.document.scene

    def name(self, index):
        return SKETCH_COLUMNS[index] if self.scene.table.is_sketch else self.scene.data.names[index]

    def edit(self, change, by_hand=lambda: None):
        before, rows, edits = self.scene, deepcopy(self.rows), self.document.undo_stack.index()
        by_hand()
        is_done = self.document.edit("Edit", change)
        if self.document.undo_stack.index() > edits:
            self.past.append((before, rows))
        if not is_done:
            self.rows = rows

    def own_row(self, point):
        """The point's row, which is first split if it stands for several."""
        rows, counts = self.scene.data.rows, self.scene.data.selection.counts
        place = int(rows[point])
        if counts is None:
            return self.rows[place]
        name, row, before = (
            self.name(counts),
            self.rows[place],
            int(point - np.argmax(rows == place)),
        )
        parts = [row | {name: size} for size in (before, 1, row[name] - before - 1) if size]
        self.rows[place : place + 1] = parts
        return parts[before > 0]

    def cell(self, column, number):
        if column.levels:
            level = column.levels[min(max(round(number), 0), len(column.levels) - 1)]
            return column.label(level) if column.is_words else level
        if column.is_words:
            return column.label(min(sorted(column.spellings), key=lambda code: abs(code - number)))
        return number + column.origin

    def write(self, row, coordinate, number):
        data, inputs = self.scene.chosen, self.scene.settings.inputs
        is_input = 0 <= coordinate < inputs
        index = data.selection.inputs[coordinate] if is_input else data.selection.targets[0]
        if not is_input and data.response:
            inverse = {"log": math.exp, "exp": lambda n: math.log(abs(n) or 1)}
            number = inverse.get(data.selection.response[:3], float)(number)
        elif not is_input and self.scene.settings.task.has_labels and not data.table.is_sketch:
            number = math.log2(number)
        column = data.table.columns[index]
        row[self.name(index)] = number if column.kind is Kind.LABELS else self.cell(column, number)

    def place(self):
        return [round(self.random.uniform(0.1, 3), 3) for _ in range(2)]

    def paint(self):
        classes = len(self.scene.class_names)
        paint = Paint.of_class(self.random.randrange(classes))
        labels = self.random.randrange(2**classes) if self.scene.table.is_sketch else paint.labels
        return replace(paint, labels=labels, value=self.place()[0])

    def put(self, row, place):
        for axis, number in zip(
            self.scene.axes[: 2 - self.scene.is_along_axis], place, strict=False
        ):
            self.write(row, axis, number)

    def add(self):
        place, paint, scene = self.place(), self.paint(), self.scene

        def by_hand():
            counts = scene.data.selection.counts
            self.rows.append(row := {} if counts is None else {self.name(counts): 1})
            for coordinate, held in enumerate(scene.held_inputs):
                self.write(row, coordinate, held)
            if not scene.is_curve:
                self.write(row, TARGET, paint.target_in(scene))
            self.put(row, place)

        self.edit(lambda s: point_edits.add_points(s, place, paint), by_hand)

    def move(self, point):
        place = self.place()
        self.edit(
            lambda s: point_edits.move_point(s, point, place),
            lambda: self.put(self.own_row(point), place),
        )

    def repaint(self, point):
        paint, scene = self.paint(), self.scene
        chosen = np.arange(len(scene.points)) == point
        if not scene.is_curve:
            self.edit(
                lambda s: point_edits.repaint(s, chosen, paint),
                lambda: self.write(self.own_row(point), TARGET, paint.target_in(scene)),
            )

    def remove(self, point):
        place, counts = int(self.scene.data.rows[point]), self.scene.data.selection.counts

        def by_hand():
            if counts is not None and self.rows[place][self.name(counts)] > 1:
                self.rows[place][self.name(counts)] -= 1
            else:
                del self.rows[place]

        self.edit(lambda s: point_edits.remove_point(s, point), by_hand)

    def change_task(self):
        self.edit(lambda s: switch_task(s, self.random.choice(list(Task))).scene)

    def change_formula(self):
        formula = self.random.choice(
            SKETCH_FORMULAS if self.scene.table.is_sketch else TABLE_FORMULAS
        )
        self.edit(lambda s: with_formula(s, formula).scene)

    def change_columns(self):
        if self.scene.table.is_sketch:
            return self.edit(lambda s: switch_inputs(s, self.random.choice([1, 2])).scene)
        data, (target, *inputs) = self.scene.data, self.random.sample(range(6), 3)
        values = data.targets[0].distinct.tolist() if data.class_column is not None else []
        selection = self.random.choice([
            replace(data.selection.aimed_at((target,)), inputs=tuple(inputs)),
            replace(data.selection, inputs=tuple(inputs[:1])),
            replace(data.selection, counts=self.random.choice([None, 3])),
            replace(data.selection, classes=tuple(values[1:] if len(values) > 2 else ())),
            replace(data.selection, positive=values[0] if values else None),
        ])  # fmt: skip
        return self.edit(lambda s: reselect(s, selection).scene)

    def reopen(self):
        self.edit(lambda s: decode("saved", encode(Saved(s))).scene)

    def undo(self):
        if self.past:
            scene, self.rows = self.past.pop()
            self.document.undo_stack.undo()
            assert self.scene == scene

    def act(self):
        points = len(self.scene.points)
        on_point = [self.move, self.repaint, self.remove] if points > 5 else []
        changes = [self.change_task, self.change_formula, self.change_columns]
        action = self.random.choice([self.add, self.reopen, self.undo, *on_point, *changes])
        action(self.random.randrange(points)) if action in on_point else action()

    def check(self):
        found = cells_of(self.scene)
        assert [row.keys() for row in found] == [row.keys() for row in self.rows]
        for row, expected in zip(found, self.rows, strict=True):
            assert row == {
                n: c if isinstance(c, str) else pytest.approx(c, 1e-12) for n, c in expected.items()
            }
        ids, firsts = np.unique(self.scene.table.ids, return_index=True)
        for row, split_key in zip(ids.tolist(), self.scene.table.split_keys[firsts], strict=True):
            if row < 16 and row % 4 == 0 and not self.scene.table.is_sketch:  # these count once
                assert self.sides.setdefault(row, split_key) == split_key
        assert np.isfinite(self.scene.points.coordinates).all() and self.scene.basis.size


def plots():
    rows = [
        {
            "a": n * 7 % 11 / 2,
            "b": n % 5 - 1.0,
            "g": "pqr"[n % 3],
            "n": 1.0 + n % 4,
            "day": 19_723.0 + 3 * n,
            "y": 3 + n * n / 7,
        }
        for n in range(24)
    ]
    del rows[4]["b"], rows[9]["y"], rows[13]["g"]
    written = [row | {"day": date.fromordinal(719_163 + int(row["day"]))} for row in rows]
    lines = (",".join(str(row.get(name, "")) for name in rows[0]) for row in written)
    return loaded("\n".join([",".join(rows[0]), *lines])).scene, rows


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("start", [plots, lambda: (Scene(), [])], ids=["table", "canvas"])
def test_no_cell_that_was_not_edited_ever_differs(start, seed, qapp):
    editor = Editor(seed, *start(), parent := QObject())
    for _ in range(100):
        editor.act()
        editor.check()
    while editor.past:
        editor.undo()
        editor.check()
    editor.document.close()
    parent.deleteLater()
