"""Changing a formula with the mouse: how a column is used, its square, and its products."""

from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum

from PySide6.QtWidgets import QFormLayout, QSizePolicy, QWidget

from playground.formula import editing
from playground.formula.formula import Factor, Formula
from playground.limits import MAX_LEVELS
from playground.model.expressions import Call, Expression, Input, Number, Operation
from playground.scene.scene import Scene
from playground.ui.style.text import shorten
from playground.ui.widgets.basic import DropDown, button, label, row


class Use(StrEnum):
    UNUSED = "not at all"
    ITSELF = "itself"
    LOG = "its log"
    ROOT = "its square root"
    CATEGORY = "a category"
    OTHER = "the formula has it"


FUNCTION_OF = {Use.LOG: "log", Use.ROOT: "sqrt"}


class FormulaTools(QWidget):
    def __init__(self, edited: Callable[[Formula], None]) -> None:
        super().__init__()
        self._edited = edited
        self._scene: Scene
        self._formula: Formula
        self._names: tuple[str, ...] = ()
        self.column: DropDown[int] = DropDown("formulaColumn", {}, lambda _: self._show_column())
        self.use: DropDown[Use] = DropDown("formulaUse", {}, self._use_as)
        self.baseline: DropDown[str] = DropDown("baseline", {}, self._set_baseline)
        self.partner: DropDown[int] = DropDown("formulaPartner", {}, lambda _: None)
        for choice, name, tip in (
            (self.column, "Column", "The column that the rows below work on."),
            (self.use, "Use it as", "A log often straightens a curve, and evens out a spread."),
            (self.baseline, "Baseline", "The level that the others are compared with."),
            (self.partner, "Times", "The other column of a product. Itself gives its square."),
        ):
            choice.describe(name, tip)
            choice.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        tip = "A product lets the effect of one column depend on the other."
        self._product = row(
            self.partner, button("Add product", "addProduct", tip, "small", self._add)
        )
        self._product.setStretchFactor(self.partner, 1)
        self._rows = QFormLayout(self, verticalSpacing=4)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self._rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._rows.addRow(label("Column"), self.column)
        self._rows.addRow(label("Use it as"), self.use)
        self._rows.addRow(label("Baseline"), self.baseline)
        self._rows.addRow(label("Times"), self._product)

    def show_formula(self, scene: Scene, formula: Formula) -> None:
        self._scene, self._formula, names = scene, formula, scene.chosen.names
        is_new, self._names = names != self._names, names
        targets, inputs = self._targets, formula.inputs or (0,)
        titles = {n: shorten(name, 30) for n, name in enumerate(names) if name}
        first, second = inputs[0] if is_new else self.column.value, inputs[:2][-1]
        if not is_new and self.partner.count():
            second = self.partner.value
        self.column.set_choices(titles | {n: f"{titles[n]} (predicted)" for n in targets})
        self.column.show_value(first)
        partners = {n: title for n, title in titles.items() if n not in targets}
        self.partner.set_choices(partners)
        if second in partners:
            self.partner.show_value(second)
        self._show_column()

    @property
    def _targets(self) -> tuple[int, ...]:
        return self._scene.chosen.selection.targets

    def _is_words(self, index: int) -> bool:
        return self._scene.chosen.columns[index].is_words

    def _factor(self, index: int) -> Factor:
        """The column as the formula uses it."""
        if index in self._targets:
            return Factor(self._formula.target or Input(index))
        return editing.form_of(self._formula, index) or Factor(Input(index))

    def _show_column(self) -> None:
        index = self.column.value
        factor, is_target, data = self._factor(index), index in self._targets, self._scene.chosen
        uses = [Use.ITSELF, Use.LOG, Use.ROOT]
        if is_target and (self._scene.settings.task.has_classes or len(self._targets) > 1):
            uses = [Use.ITSELF]
        elif self._is_words(index) and not is_target:
            uses = [Use.UNUSED, Use.CATEGORY]
        elif not is_target:
            has_few = not data.table.is_sketch and len(data.columns[index].distinct) <= MAX_LEVELS
            uses = [Use.UNUSED, *uses, *([Use.CATEGORY] if has_few else [])]
        now = self._use_of(index)
        self.use.set_choices({use: str(use) for use in dict.fromkeys([*uses, now])})
        self.use.show_value(now)
        has_baseline = now is Use.CATEGORY
        if has_baseline:
            levels = data.columns[index].level_names
            self.baseline.set_choices({level: shorten(level, 30) for level in levels})
            self.baseline.show_value(factor.base if factor.base in levels else levels[0])
        self._rows.setRowVisible(self.baseline, has_baseline)
        self._rows.setRowVisible(self._product, not is_target)

    def _use_of(self, index: int) -> Use:
        factor, is_target = self._factor(index), index in self._targets
        if not is_target and editing.form_of(self._formula, index) is None:
            return Use.OTHER if index in self._formula.inputs else Use.UNUSED
        if factor.is_category or (self._is_words(index) and not is_target):
            return Use.CATEGORY
        known = (
            use for use in (Use.ITSELF, *FUNCTION_OF) if _used(index, use) == factor.expression
        )
        return next(known, Use.OTHER)

    def _use_as(self, use: Use) -> None:
        index, formula = self.column.value, self._formula
        if use is self._use_of(index):
            return
        if index in self._targets:
            self._edited(replace(formula, target=_used(index, use)))
        elif use is Use.UNUSED:
            others = [n for n in formula.inputs if n != index]
            self._edited(editing.for_columns(formula, others, (), {}))
        else:
            is_marked = use is Use.CATEGORY and not self._is_words(index)
            factor = Factor(_used(index, use), is_category=is_marked)
            self._edited(editing.with_column_as(formula, index, factor))

    def _set_baseline(self, level: str) -> None:
        index = self.column.value
        factor = Factor(Input(index), is_category=True, base=level)
        self._edited(editing.with_column_as(self._formula, index, factor))

    def _add(self) -> None:
        """A product comes with its parts, as it does in a * b."""
        first, second = self._factor(self.column.value), self._factor(self.partner.value)
        formula = editing.with_term(editing.with_term(self._formula, first), second)
        if first == second:
            square = Factor(Operation("^", first.expression, Number(2.0)))
            self._edited(editing.with_term(formula, square))
        else:
            self._edited(editing.with_term(formula, first, second))


def _used(index: int, use: Use) -> Expression:
    return Call(FUNCTION_OF[use], Input(index)) if use in FUNCTION_OF else Input(index)
