"""Choosing a table's target, inputs, categories and classes, before it is opened or after."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtWidgets import QFormLayout, QWidget

from playground.limits import MAX_LEVELS, MAX_POINTS
from playground.model.tasks import Task
from playground.scene.column import Column, Kind
from playground.scene.dataset import Dataset, Selection
from playground.scene.scene import Scene
from playground.ui.style.text import shorten
from playground.ui.widgets.basic import STRETCH, DropDown, button, column, label
from playground.ui.widgets.check_list import CheckList
from playground.ui.widgets.term_list import TermList

MOST_LEVELS_OFFERED = 30  # a column of more numbers is hardly a category


class ColumnForm(QWidget):
    def __init__(
        self, chosen: Callable[[Selection], None], dropped: Callable[[tuple[str, ...]], None]
    ) -> None:
        super().__init__()
        self._chosen = chosen
        self._dataset: Dataset
        self.target: DropDown[int] = DropDown("target", {}, self._retarget)
        self.labels = CheckList[int]("labels", "Other labels", self._toggler("targets"), 3)
        self.inputs = CheckList[int]("inputs", "Inputs", self._toggler("inputs"), 8)
        self.categories = CheckList[int](
            "categories", "Categories", self._toggler("categorical"), 2
        )
        self.classes = CheckList[float]("classes", "Classes", self._toggle_class, 3)
        self.positive: DropDown[float] = DropDown(
            "positive", {}, lambda value: self._ask(positive=value)
        )
        self.counts: DropDown[int | None] = DropDown("counts", {}, self._count_by)
        self.counts.setAccessibleName("Each row is")
        self.counts.setToolTip("A column may say how many points each row stands for.")
        self.terms = TermList("columnTerms", dropped)
        tip = "Every usable column but the target and identifiers."
        everything = button("all", "allInputs", tip, "link", self._take_all)
        heading = QWidget()
        heading.setLayout(column(label("From"), everything, STRETCH, spacing=0))
        categories = label("As categories")
        categories.setToolTip("For numbers that only name groups, such as 1, 2, 3 for regions.")
        self.rows = QFormLayout(self)
        self.rows.setContentsMargins(0, 0, 0, 0)
        for title, control in (
            (label("Predict"), self.target),
            (label("Other labels"), self.labels),
            (heading, self.inputs),
            (categories, self.categories),
            (label("Classes"), self.classes),
            (label("Positive class"), self.positive),
            (label("Each row is"), self.counts),
            (label("Terms"), self.terms),
        ):
            control.setFixedWidth(self.fontMetrics().averageCharWidth() * 34)
            self.rows.addRow(title, control)
        self.target.setAccessibleName("Predict")
        self.positive.setAccessibleName("Positive class")

    def show_columns(self, dataset: Dataset, task: Task, scene: Scene | None) -> None:
        """There is no scene while the choice is refused."""
        self._dataset, columns, selection = dataset, dataset.columns, dataset.selection
        names = {n: shorten(each.name, 40) for n, each in enumerate(columns)}
        first = selection.targets[0]
        self.target.set_choices(names | {first: shorten(dataset.targets[0].name, 40)})
        self.target.show_value(first)
        others = {
            n: name + _kind_of(columns[n])
            for n, name in names.items()
            if n != first and not columns[n].cuts
        }
        self.inputs.show_entries(
            others,
            selection.inputs,
            lambda n: "It is in use already." if n in selection.in_use else "",
        )
        pairs = {n: names[n] for n in others if len(columns[n].distinct) == 2}
        self.labels.show_entries(
            pairs, selection.targets, lambda n: "It is an input." if n in selection.inputs else ""
        )
        coded = {n: names[n] for n in selection.inputs if _may_be_category(dataset, n)}
        self.categories.show_entries(coded, selection.categorical)
        target = columns[first]
        has_names = task.has_classes and len(selection.targets) == 1 and not selection.response
        self._classes = target.distinct[: MAX_LEVELS + 1].tolist()
        has_names &= target.is_words or len(self._classes) <= MOST_LEVELS_OFFERED
        self._used = [c for c in self._classes if c in (selection.classes or self._classes)]
        titles = {value: shorten(target.label(value), 40) for value in self._classes}
        self.classes.show_entries(titles, self._used)
        self.positive.set_choices({value: titles[value] for value in self._used})
        stated = (value for value in self._used if value == selection.positive)
        if len(self._used) > 1:
            self.positive.show_value(next(stated, self._used[1]))
        counting = [n for n in others if n == selection.counts or _may_be_counts(columns[n])]
        self.counts.set_choices({None: "one point"} | {n: f"“{names[n]}” points" for n in counting})
        self.counts.show_value(selection.counts)
        if scene:
            self.terms.show_scene(scene)
        for control, applies in (
            (self.labels, task.has_labels and pairs),
            (self.categories, coded),
            (self.classes, has_names and len(self._classes) > 2),
            (self.positive, has_names and task is Task.BINARY),
            (self.counts, counting),
            (self.terms, scene and not scene.settings.formula),
        ):
            self.rows.setRowVisible(control, bool(applies))

    def _ask(self, **changes: Any) -> None:  # noqa: ANN401
        self._chosen(replace(self._dataset.selection, **changes))

    def _toggler(self, field: str) -> Callable[[int, bool], None]:
        def toggle(index: int, is_wanted: bool) -> None:
            others = [n for n in getattr(self._dataset.selection, field) if n != index]
            self._ask(**{field: (*others, *([index] if is_wanted else []))})

        return toggle

    def _toggle_class(self, value: float, is_wanted: bool) -> None:
        used = [c for c in self._classes if (is_wanted if c == value else c in self._used)]
        positive = self._dataset.selection.positive
        if len(used) > 1:
            classes = () if used == self._classes else tuple(used)
            self._ask(classes=classes, positive=(positive if positive in used else None))

    def _count_by(self, column: int | None) -> None:
        """An input that becomes the counts is no input any more."""
        selection = self._dataset.selection
        inputs = tuple(n for n in selection.inputs if n != column)
        self._ask(counts=column, inputs=inputs)

    def _take_all(self) -> None:
        self._ask(inputs=self._dataset.usable_inputs)

    def _retarget(self, target: int) -> None:
        """An input that becomes the target gives its place to the old target, or else goes."""
        selection = self._dataset.selection
        others, old = [n for n in selection.inputs if n != target], selection.targets[0]
        if len(others) < len(selection.inputs):
            others += [] if others and self._dataset.columns[old].is_words else [old]
        if target != old:
            counts = None if selection.counts == target else selection.counts
            self._chosen(Selection(tuple(others), (target,), selection.categorical, counts=counts))


def _kind_of(column: Column) -> str:
    if column.is_identifier:
        return "  (identifier)"
    return f"  (text, {len(column.distinct):,} kinds)" if column.is_words else ""


def _may_be_counts(column: Column) -> bool:
    if column.kind is not Kind.NUMBERS or column.is_identifier or not len(column.distinct):
        return False
    is_whole = column.distinct[0] >= 0 and not (column.distinct % 1).any()
    return bool(is_whole and column.distinct[-1] > 1 and np.nansum(column.values) <= MAX_POINTS)


def _may_be_category(dataset: Dataset, index: int) -> bool:
    column = dataset.columns[index]
    has_few = column.kind is Kind.NUMBERS and 1 < len(column.distinct) <= MOST_LEVELS_OFFERED
    repeats = 2 * len(column.distinct) <= len(dataset.table)
    return (has_few and repeats) or index in dataset.selection.categorical
