"""Giving a scene's model a formula, which may choose its columns too."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from playground.formula.formula import Factor, Formula
from playground.formula.reading import read_formula
from playground.formula.terms import formula_of
from playground.formula.tokens import FormulaError, quoted
from playground.limits import MAX_LEVELS, InputError
from playground.model.expressions import Input
from playground.model.polynomial import Polynomial
from playground.model.tasks import Task
from playground.names import position_of
from playground.notation import PLAIN
from playground.scene.comparison import pins_of, with_models
from playground.scene.dataset import Dataset, Kind, Selection, Series
from playground.scene.edits import Switched, change_settings
from playground.scene.reselecting import reselect, with_own_table, with_transforms
from playground.scene.scene import Pin, Scene

END_COMPARISON = "End the comparison first."


def column_names(scene: Scene) -> list[str]:
    """The columns that a formula may name. Without a table, the last is the target."""
    if scene.dataset:
        return [column.name for column in scene.dataset.columns]
    target = "y" if scene.settings.task.has_classes else scene.target_names[0]
    return [*scene.input_names, target]


def target_text(scene: Scene) -> str:
    """What stands before the ~. Nothing does for several targets."""
    if scene.dataset is None:
        return quoted(column_names(scene)[-1])
    first, *others = scene.dataset.targets
    return scene.dataset.selection.response or ("" if others else quoted(first.name))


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
    """Read a formula in terms of the scene's `column_names`."""
    names = column_names(scene)

    def others(targets: tuple[int, ...]) -> Sequence[int]:
        if scene.dataset is None:
            return [n for n in range(len(names)) if n not in (targets or [len(names) - 1])]
        selection = scene.dataset.selection
        aimed = replace(selection, targets=targets or selection.targets)
        return replace(scene.dataset, selection=aimed).usable_inputs

    return read_formula(text, names, others)


def with_formula(scene: Scene, text: str, task: Task | None = None) -> Switched:
    """Give the model this formula. With none, the degree sets the terms again. Pinned models stay
    as they are."""
    if not text.strip():
        return Switched(settled(change_settings(scene, formula="")))
    formula, names = read_for(scene, text), column_names(scene)
    target = Input(len(names) - 1)
    is_of_inputs = formula.target in (None, target) and target.index not in formula.inputs
    if scene.dataset is None and is_of_inputs and not formula.categories:
        return Switched(change_settings(scene, formula=formula.written_terms(names), drop=()))
    if not len(scene.points):
        raise InputError("This formula needs some points to work on. Add them first.")
    scene = scene if scene.dataset else _with_shared_table(scene)
    assert scene.dataset
    require_suitable(formula, scene.dataset.columns)
    selection = selection_for(formula, names, scene.dataset.selection)
    if not formula.inputs:
        selection = replace(selection, inputs=_something_to_draw(scene.dataset, selection))
    texts = [model.settings.formula for model in scene.models]
    if scene.pinned:
        selection, texts = _with_pinned_models(scene, formula, selection)
    texts[scene.place] = formula.written_terms(names)
    if formula.target and not isinstance(formula.target, Input):
        task = task or Task.REGRESSION
    return _reselected(scene, selection, texts, task)


def settled(scene: Scene) -> Scene:
    """The scene with any rows back that were left out for a formula which has gone."""
    if scene.dataset is None:
        return scene
    texts = [model.settings.formula for model in scene.models]
    return _reselected(scene, scene.dataset.selection, texts, None).scene


def selection_for(formula: Formula, names: Sequence[str], old: Selection) -> Selection:
    """The columns that a formula uses, of a table with these names."""
    new = replace(old, inputs=formula.inputs, categorical=formula.categories)
    if formula.target:
        is_column = isinstance(formula.target, Input)
        response = "" if is_column else formula.target.written([*map(quoted, names)], PLAIN)
        new = replace(new, targets=formula.target.inputs, response=response)
    if (new.targets, new.response) != (old.targets, old.response):
        new = replace(new, classes=(), positive="")
    return with_transforms(new, names, [formula.written_terms(names)])


def require_suitable(formula: Formula, columns: Sequence[Series]) -> None:
    """Whether each column is of the kind that the formula takes it for."""
    bases: dict[int, str] = {}
    for factor in formula.factors:
        try:
            _check(factor, formula, columns, bases)
        except InputError as refusal:
            raise FormulaError(str(refusal), formula.text, factor.token) from None
    if formula.target and not isinstance(formula.target, Input):
        for index in formula.target.inputs:
            _require_numbers(columns[index])


def _check(
    factor: Factor, formula: Formula, columns: Sequence[Series], bases: dict[int, str]
) -> None:
    for index in factor.expression.inputs:
        series = columns[index]
        if formula.target == Input(index):
            raise InputError(f"“{series.name}” is the target, so it cannot be an input too.")
        if factor.column is None:
            _require_numbers(series)
        if index in formula.categories and not (factor.is_category or series.kind is Kind.WORDS):
            raise InputError(f"“{series.name}” cannot be both a number and a category.")
        if factor.base is not None and len(series.distinct) <= MAX_LEVELS:
            labels = [*map(series.label, series.distinct)]
            position_of(factor.base, labels, "level", f" of “{series.name}”")
            if bases.setdefault(index, factor.base) != factor.base:
                raise InputError(f"“{series.name}” can have only one baseline.")


def _require_numbers(series: Series) -> None:
    if series.kind is Kind.WORDS:
        raise InputError(f"“{series.name}” holds words, so it cannot take part in arithmetic.")


def _something_to_draw(dataset: Dataset, selection: Selection) -> tuple[int, ...]:
    """A model of the bias alone still needs an axis. This one loses the fewest rows."""
    kept = [index for index in dataset.selection.inputs if index not in selection.targets]
    choices = [*kept, *replace(dataset, selection=selection).usable_inputs]
    gaps = {index: np.count_nonzero(np.isnan(dataset.columns[index].values)) for index in choices}
    return tuple(sorted(gaps, key=gaps.__getitem__)[:1])


def _with_shared_table(scene: Scene) -> Scene:
    """The table has only the current model's columns, so they must be every model's."""
    uses = {(model.settings.inputs, model.settings.task.has_classes) for model in scene.models}
    if len(uses) > 1:
        raise InputError(f"A pinned model uses other columns than this one. {END_COMPARISON}")
    return with_own_table(scene)


def _with_pinned_models(
    scene: Scene, formula: Formula, selection: Selection
) -> tuple[Selection, list[str]]:
    """The columns that all the models need, and the formulas that keep the pinned ones the same."""
    assert scene.dataset
    old, names = scene.dataset.selection, column_names(scene)
    others = [model for model in scene.models if model is not scene]
    needed = dict.fromkeys(old.inputs[n] for model in others for n in model.inputs_in_use)
    for index in needed.keys() & set(formula.inputs):
        is_words = scene.dataset.columns[index].kind is Kind.WORDS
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
    assert scene.dataset
    selection = with_transforms(selection, column_names(scene), texts)
    if selection != scene.dataset.selection or task not in (None, scene.settings.task):
        return reselect(scene, selection, task, texts)
    pins = pins_of(scene)
    for place, (model, text) in enumerate(zip(scene.models, texts, strict=True)):
        if text != model.settings.formula:
            changed = change_settings(model, formula=text, drop=())
            pins[place] = Pin(changed.settings, changed.start)
    return Switched(with_models(scene, pins, scene.place))


def _terms_text(scene: Scene) -> str:
    if scene.settings.formula:
        return scene.settings.formula
    declared = []
    if dataset := scene.dataset:
        inputs = enumerate(dataset.selection.inputs)
        declared = [place for place, index in inputs if index in dataset.selection.categorical]
    if scene.basis.local_terms:  # the nearest to bumps is a straight model
        scene = change_settings(scene, basis=Polynomial.name, degree=1, drop=())
    return formula_of(scene.basis, declared).written_terms(scene.input_names)


def _term_set(scene: Scene) -> set[frozenset[tuple[str, int]]]:
    names = scene.basis.factor_names(scene.variable_names, PLAIN)
    return {frozenset((names[n], term.count(n)) for n in term) for term in scene.basis.terms}
