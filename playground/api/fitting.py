"""`playground.fit`, and the model that it returns."""

import logging
from base64 import b64encode
from collections.abc import Sequence
from copy import deepcopy
from functools import cached_property
from html import escape
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from playground.api import answers, judging, places, report
from playground.api.arguments import log, take_arguments, warn, warnings_about
from playground.api.data import Data
from playground.api.keywords import FitKeywords, speaking_python, with_keywords
from playground.api.options import OF_FIT
from playground.api.result import Result
from playground.api.source import load_for_training
from playground.geometry.picture_size import PictureSize
from playground.limits import InputError
from playground.model.arrays import Floats, Mask
from playground.notation import PLAIN
from playground.scene.scene import Scene

NOTEBOOK_SIZE = PictureSize.of(800)
BESIDE_PICTURE = (
    '<div style="display: flex; flex-wrap: wrap; gap: 1em; align-items: start">'
    '<img src="{source}" alt="The points and the model" style="max-width: min(100%, 520px)">'
    '<pre style="flex: 1 1 30em; white-space: pre-wrap">{text}</pre></div>'
)


@speaking_python()
def fit(X: object = None, y: object = None, **keywords: Unpack[FitKeywords]) -> "Fit":
    """Train a linear model, as the command `playground fit` does.

    X has a row for each point, or is flat for one input. y holds numbers, or labels of any kind.
    Without y, X is a whole table: a data frame, a dict of columns or the path of a file. The
    keywords are the command's options, with `lam` for --lambda. Rows with a missing value are
    skipped, with a warning. Bad input raises `playground.InputError`.

    >>> import playground
    >>> fit = playground.fit([0, 1, 2, 3], [1, 2, 5, 10], degree=2)
    >>> fit.terms
    ['1', 'x', 'x^2']
    >>> fit.predict([4]).round(6)
    array([17.])
    >>> trees = {"height": [3, 5, 7, 9], "age": [1, 4, 9, 16]}
    >>> playground.fit(trees, formula="height ~ sqrt(age)").weights.round(6)
    array([[1., 2.]])
    """
    request, data = take_arguments(X, y, keywords, OF_FIT)
    source = load_for_training(request, data)
    scene, order = source.scene, _order_of(source.scene, data)
    result = Result(source, request, [places.as_text(at, scene, order) for at in request.predict])
    told = [*warnings_about(source), *result.remarks]
    model = Fit(result, order, answers.own_labels(scene, data), told)
    if request.predict or request.summary or request.folds:
        model.to_dict()  # what was asked for is refused now, if it has to be
    if source.table and log.isEnabledFor(logging.INFO):
        log.info("playground: Fitting %s.", source.table.described)
    warn([*(result.save(request.save) if request.save else ()), *told])
    return model


def _order_of(scene: Scene, data: Data | None) -> places.ColumnOrder:
    if data and data.targets:
        return places.ColumnOrder(data.names[: -data.targets], is_certain=not data.is_named)
    return places.ColumnOrder(
        [scene.chosen.names[n] for n in sorted(scene.chosen.selection.inputs)]
    )


class Fit:
    """A trained model. Printed, it is the command's report. In a notebook, it is a picture.

    `weights` has a row for each output and a column for each of `terms`, in the data's own units.

    >>> import playground
    >>> fit = playground.fit([1, 2, 3, 4], ["no", "yes", "no", "yes"])
    >>> fit.terms, fit.weights.round(2)
    (['1', 'x'], array([[-2.27,  0.91]]))
    """

    def __init__(
        self,
        result: Result,
        order: places.ColumnOrder,
        labels: answers.Labels,
        told: Sequence[str] = (),
    ) -> None:
        self._result, self._order, self._labels, self._told = result, order, labels, told
        self._scene, self._problem = result.source.scene, result.problem
        self.weights: Floats = report.weights_of(result.model).copy()

    @cached_property
    def terms(self) -> list[str]:
        """The name of each column of `weights`. "1" is the intercept.

        >>> import playground
        >>> playground.fit({"age": [1, 2, 3], "height": [2, 4, 5]}).terms
        ['1', 'age']
        """
        return self._problem.basis.term_names(self._scene.variable_names, PLAIN)

    @cached_property
    def summary(self) -> dict[str, Any]:
        """R² or AUC, standard errors, p-values and intervals, as in `fit --summary --json`.

        >>> import playground
        >>> round(playground.fit([1, 2, 3, 4], [1, 3, 2, 4]).summary["r2"], 2)
        0.64
        """
        trained = self._result.fit
        with speaking_python():
            summary = judging.summary_report(
                trained, report.inputs_at(self._result.places, trained)
            )
        warn([each for each in judging.summary_remarks(trained, summary) if each not in self._told])
        return summary

    @speaking_python()
    def predict(self, X: object) -> NDArray[Any]:
        """Values, or labels like those that were given. It is flat for one target.

        Columns go by name if they have names, and otherwise by position. A row with a missing
        value gets NaN, or None in place of a label.

        >>> import playground
        >>> playground.fit([1, 2, 3, 4], [-1, -1, 1, 1], lam=0.01).predict([0, 5])
        array([-1,  1])
        """
        scene, (z, is_known) = self._scene, self._logits(X)
        if not scene.settings.task.has_classes:
            return answers.flat_if_single(self._values(z, is_known))
        chosen = self._problem.choices(z, scene.settings.cut)
        if scene.settings.task.has_labels:
            labels = answers.as_label_columns(scene, self._with_constant(chosen), self._labels)
        else:
            places = chosen.argmax(axis=0) if len(chosen) > 1 else chosen[0].astype(int)
            labels = answers.as_labels(scene, np.array(self._problem.classes)[places], self._labels)
        if not is_known.all():
            labels = labels.astype(object)
            labels[~is_known] = None
        return labels

    @speaking_python()
    def predict_proba(self, X: object) -> Floats:
        """A row for each point, and a column for each of `to_dict()["classes"]`.

        >>> import playground
        >>> fit = playground.fit([1, 2, 3, 4], ["no", "yes", "no", "yes"])
        >>> fit.predict_proba([2.5, 4]).round(2)
        array([[0.5, 0.5],
               [0.2, 0.8]])
        """
        settings = self._scene.settings
        if not settings.task.has_classes:
            advice = "If the targets are classes, fit with --task multiclass."
            raise InputError(f"A regression has no probabilities. {advice}")
        if not settings.loss.gives_probabilities:
            raise InputError(f"The {settings.loss.name} loss gives no probabilities.")
        y = self._values(*self._logits(X))
        return y if y.shape[1] == len(self._problem.classes) else np.hstack([1 - y, y])

    @speaking_python()
    def to_dict(self) -> dict[str, Any]:
        """What `playground fit --json` prints with the same options.

        >>> import playground
        >>> playground.fit([1, 2, 3, None], [2, 4, 7, 9]).to_dict()["skipped"]
        1
        """
        return deepcopy(self._result.report)

    @speaking_python()
    def animation(self) -> "Animation":
        """The descent, with a scrubber. It plays in a notebook, and as text it is a web page.

        >>> import playground
        >>> page = playground.fit([0, 1, 2], [1, 3, 4], steps=5).animation()
        >>> page.startswith("<!DOCTYPE html>")
        True
        """
        return self._animation

    @cached_property
    def _animation(self) -> "Animation":
        self._result.source.require_drawable()
        return Animation(self._draw(self._result.request.steps or None, ".html").decode())

    def _draw(self, steps: int | None, suffix: str) -> bytes:
        from playground.api.drawing import PictureOrder  # a plain fit draws nothing
        from playground.api.drawing_process import draw_apart
        from playground.api.progress import showing_progress

        with showing_progress() as report:
            order = PictureOrder(self._result.source.pictured, steps, suffix, NOTEBOOK_SIZE)
            return draw_apart(order, report)

    @speaking_python()
    def __repr__(self) -> str:
        return with_keywords(self._result.text)

    def _repr_png_(self) -> bytes | None:
        return self._picture

    def _repr_html_(self) -> str | None:
        """A notebook prefers this to the bare picture, where there is more to show."""
        request = self._result.request
        is_asked = request.summary or request.folds or request.predict
        if not (is_asked or self._told) or self._picture is None:
            return None
        text = with_keywords("\n".join([self._result.text] if is_asked else self._told))
        source = f"data:image/png;base64,{b64encode(self._picture).decode()}"
        return BESIDE_PICTURE.format(source=source, text=escape(text))

    @cached_property
    def _picture(self) -> bytes | None:
        if not self._scene.is_drawable:
            return None
        try:
            return self._draw(self._result.request.steps, ".png")
        except InputError as refusal:  # the notebook then shows the text
            warn([str(refusal)])
            return None

    @np.errstate(all="ignore")
    def _logits(self, given: object) -> tuple[Floats, Mask]:
        """The logits, and the points at which every term has a value."""
        reading, model = self._result.request.reading, self._result.model
        x = places.coordinates_at(self._scene, given, self._order, reading)
        is_known: Mask = np.isnan(x).sum(axis=0) == 0
        x = np.where(is_known, x, np.array(self._scene.held_inputs)[:, None])
        for transform in model.basis.coding.transforms:
            is_known &= ~np.isnan(transform.value(x))
        z = np.where(is_known, model.logits(x), 0.0)
        if not np.isfinite(self._problem.objective.loss.predict(z)).all():
            raise InputError("A prediction overflows: X is too far from the data.")
        return z, is_known

    def _values(self, z: Floats, is_known: Mask) -> Floats:
        return np.where(is_known, self._problem.objective.loss.predict(z), np.nan).T

    def _with_constant(self, chosen: Mask) -> Mask:
        """A label that every training point has, or none, takes no part in the fit."""
        first = self._scene.points.select(self._problem.training.rows[:1])
        carried = first.has_label(range(len(self._scene.class_names))).repeat(chosen.shape[1], 1)
        carried[list(self._problem.classes)] = chosen
        return carried


class Animation(str):
    """A web page that needs nothing else. A notebook shows what is in its body."""

    def _repr_html_(self) -> str:
        return self.partition("<body>")[2].rpartition("</body>")[0]

    def __repr__(self) -> str:
        return f"<an animation, as {len(self):,} characters of HTML>"
