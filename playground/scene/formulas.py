"""Giving a scene's model a formula, which may choose its columns too."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from playground.formula.formula import Factor, Formula
from playground.formula.reading import read_formula
from playground.formula.terms import formula_of
from playground.formula.tokens import FormulaError, quoted
from playground.limits import MAX_LEVELS, InputError
from playground.model.expressions import Comparison, Input
from playground.model.polynomial import Polynomial
from playground.model.tasks import Task
from playground.notation import PLAIN
from playground.scene.choosing import reselect, with_transforms
from playground.scene.column import Column, Kind
from playground.scene.comparison import pins_of, with_models
from playground.scene.dataset import Dataset, Selection
from playground.scene.edits import Switched, as_sketch, change_settings
from playground.scene.scene import Pin, Scene
from playground.scene.sketch import Sketch

END_COMPARISON = "End the comparison first."


def target_text(scene: Scene) -> str:
    """What stands before the ~. Nothing does for several targets."""
    first, *others = scene.chosen.targets
    return scene.chosen.selection.response or ("" if others else quoted(first.name))


def formula_text(scene: Scene) -> str:
    """The model's own formula, or else the nearest to its terms."""
    return f"{target_text(scene)} ~ {_terms_text(scene)}".lstrip()


def is_exactly_a_formula(scene: Scene) -> bool:
    """Bumps are not, and nor is a category that has lost only some of its levels' terms."""
    if scene.settings.formula:
        return True
    try:
        written = replace(scene, settings=replace(scene.settings, formula=_terms_text(scene)))
        return _term_set(written) == _term_set(scene)
    except InputError:
        return False


def read_for(scene: Scene, text: str) -> Formula:
    data, selection = scene.chosen, scene.chosen.selection

    def others(targets: tuple[int, ...]) -> Sequence[int]:
        targets = targets or selection.targets
        if selection.offered:
            return [index for index in selection.offered if index not in targets]
        return replace(data, selection=selection.aimed_at(targets)).usable_inputs

    return read_formula(text, data.names, others)


def with_formula(scene: Scene, text: str, task: Task | None = None) -> Switched:
    """Give the model this formula. With none, the degree sets the terms again. Pinned models stay
    as they are."""
    if not text.strip():
        return Switched(settled(change_settings(scene, formula="")))
    data, formula = scene.chosen, read_for(scene, text)
    selection = selection_for(formula, data.names, data.selection, data.columns)
    if isinstance(scene.data, Sketch) and _is_as_drawn(selection):
        changed = change_settings(scene, formula=formula.written_terms(data.names), drop=())
        changed.require_room()
        return Switched(changed)
    if not len(scene.points):
        raise InputError("This formula needs some points to work on. Add them first.")
    if len({model.chosen.selection for model in scene.models}) > 1:
        raise InputError(f"A pinned model uses other columns than this one. {END_COMPARISON}")
    require_suitable(formula, data.columns)
    if not formula.inputs:
        selection = replace(selection, inputs=_something_to_draw(data, selection))
    return with_choice(scene, selection, task, formula)


def with_choice(
    scene: Scene, selection: Selection, task: Task | None, formula: Formula | None
) -> Switched:
    """Use these columns, and any formula that chose them. The run goes on if nothing differs."""
    texts = [model.settings.formula for model in scene.models]
    if formula is None:
        is_same = (selection, task) == (scene.data.selection, scene.settings.task)
        return Switched(scene) if is_same else reselect(scene, selection, task)
    if scene.pinned:
        selection, texts = _with_pinned_models(scene, formula, selection)
    texts[scene.current] = formula.written_terms(scene.chosen.names)
    return _reselected(scene, selection, texts, task)


def _is_as_drawn(selection: Selection) -> bool:
    """Whether it asks nothing of a sketch but its own target, from its own inputs."""
    target = selection.offered[-1:]
    is_plain = not (selection.response or selection.categorical)
    return is_plain and selection.targets == target and target[0] not in selection.inputs


def settled(scene: Scene) -> Scene:
    """The scene with any rows back that were left out for a formula which has gone."""
    if isinstance(scene.data, Sketch):
        return scene
    texts = [model.settings.formula for model in scene.models]
    return _reselected(scene, scene.data.selection, texts, None).scene


def selection_for(
    formula: Formula, names: Sequence[str], old: Selection, columns: Sequence[Column] = ()
) -> Selection:
    """The columns that a formula uses. A number that is in bands stands for those bands."""
    new, target = (
        replace(old, inputs=formula.inputs, categorical=formula.categories),
        formula.target,
    )
    cut_from = columns[old.targets[0]].cut_from if columns and old.targets else None
    if isinstance(target, Input) and target.index != cut_from:
        new = new.aimed_at(target.inputs)
    elif target and not isinstance(target, Input):
        write = target.as_factor if isinstance(target, Comparison) else target.written
        new = new.aimed_at(target.inputs, write([*map(quoted, names)], PLAIN))
    return with_transforms(new, names, [formula.written_terms(names)])


def require_suitable(formula: Formula, columns: Sequence[Column]) -> None:
    """Whether each column is of the kind that the formula takes it for."""
    bases: dict[int, str] = {}
    try:
        for index, token in formula.words:
            columns[index].value_called(token.text, "level")
        for factor in formula.factors:
            token = factor.token
            _check(factor, formula, columns, bases)
    except InputError as refusal:
        raise FormulaError(str(refusal), formula.text, token) from None
    if formula.target and not isinstance(formula.target, Input):
        for index in formula.numbers.intersection(formula.target.inputs):
            _require_numbers(columns[index])


def _check(
    factor: Factor, formula: Formula, columns: Sequence[Column], bases: dict[int, str]
) -> None:
    for index in factor.expression.inputs:
        column = columns[index]
        if formula.target == Input(index):
            raise InputError(f"“{column.name}” is the target, so it cannot be an input too.")
        if factor.column is None and index in formula.numbers:
            _require_numbers(column)
        if index in formula.categories and not (factor.is_category or column.is_words):
            raise InputError(f"“{column.name}” cannot be both a number and a category.")
        if factor.base is not None and len(column.distinct) <= MAX_LEVELS:
            column.value_called(factor.base, "level")
            if bases.setdefault(index, factor.base) != factor.base:
                raise InputError(f"“{column.name}” can have only one baseline.")


def _require_numbers(column: Column) -> None:
    if column.kind is Kind.CATEGORY:
        raise InputError(f"“{column.name}” holds words, so it cannot take part in arithmetic.")


def _something_to_draw(dataset: Dataset, selection: Selection) -> tuple[int, ...]:
    """A model of the bias alone still needs an axis. This one loses the fewest rows."""
    kept = [index for index in dataset.selection.inputs if index not in selection.targets]
    choices = [*kept, *replace(dataset, selection=selection).usable_inputs]
    gaps = {index: np.count_nonzero(np.isnan(dataset.columns[index].values)) for index in choices}
    return tuple(sorted(gaps, key=gaps.__getitem__)[:1])


def _with_pinned_models(
    scene: Scene, formula: Formula, selection: Selection
) -> tuple[Selection, list[str]]:
    """The columns that all the models need, and the formulas that keep the pinned ones the same."""
    old, names = scene.chosen.selection, scene.chosen.names
    others = [model for model in scene.models if model is not scene]
    needed = dict.fromkeys(old.inputs[n] for model in others for n in model.inputs_in_use)
    for index in needed.keys() & set(formula.inputs):
        is_words = scene.chosen.columns[index].is_words
        if not is_words and (index in old.categorical) != (index in selection.categorical):
            found = f"“{names[index]}” would be a number in one model and a category in another."
            raise InputError(f"{found} {END_COMPARISON}")
    wanted = dict.fromkeys([*needed, *formula.inputs] or selection.inputs)
    inputs = old.inputs if wanted.keys() == set(old.inputs) else tuple(wanted)
    categorical = {*selection.categorical, *needed.keys() & set(old.categorical)}
    selection = replace(selection, inputs=inputs, categorical=tuple(sorted(categorical)))
    if inputs == old.inputs:
        return selection, [model.settings.formula for model in scene.models]
    if not all(map(is_exactly_a_formula, others)):
        raise InputError(f"A pinned model has no formula to keep it as it is. {END_COMPARISON}")
    return selection, [*map(_terms_text, scene.models)]


def _reselected(
    scene: Scene, selection: Selection, texts: list[str], task: Task | None
) -> Switched:
    selection = with_transforms(selection, scene.chosen.names, texts)
    has_same_terms = all(texts) or selection.inputs == selection.offered[:-1]
    if _is_as_drawn(selection) and has_same_terms:
        scene = as_sketch(scene)
    elif selection != scene.data.selection or task not in (None, scene.settings.task):
        return reselect(scene, selection, task, texts)
    pins = pins_of(scene)
    for place, (model, text) in enumerate(zip(scene.models, texts, strict=True)):
        if text != model.settings.formula:
            changed = change_settings(model, formula=text, drop=())
            changed.require_room()
            pins[place] = Pin(changed.settings, changed.start)
    return Switched(with_models(scene, pins, scene.current))


def _terms_text(scene: Scene) -> str:
    if scene.settings.formula:
        return scene.settings.formula
    selection = scene.data.selection
    declared = [place for place, n in enumerate(selection.inputs) if n in selection.categorical]
    if scene.basis.local_terms:  # the nearest to bumps is a straight model
        scene = change_settings(scene, basis=Polynomial.name, degree=1, drop=())
    return formula_of(scene.basis, declared).written_terms(scene.input_names)


def _term_set(scene: Scene) -> set[frozenset[tuple[str, int]]]:
    names = scene.basis.factor_names(scene.variable_names, PLAIN)
    return {frozenset((names[n], term.count(n)) for n in term) for term in scene.basis.terms}
