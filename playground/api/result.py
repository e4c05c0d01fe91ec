"""Training as a request asks. The `fit` command prints this, and `playground.fit` wraps it."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from playground.api import judging, report
from playground.api.request import Request
from playground.api.source import Source
from playground.evaluation.folds import CrossValidation
from playground.files.places import predicted_place
from playground.files.scene_file import save_scene
from playground.limits import InputError
from playground.model.linear_model import LinearModel
from playground.model.optimum import Outcome
from playground.training.fit import FinishedRun, Solved


class Result:
    def __init__(self, source: Source, request: Request, places: Sequence[str] = ()) -> None:
        """`places` are those of the request's predictions, as the command has them."""
        self.source, self.request, self._texts = source, request, places
        order = request.reading.date_order
        self.places = [predicted_place(text, source.scene, order, "--predict") for text in places]
        self._solved = Solved(source.scene)
        self.problem = self._solved.problem

    @cached_property
    def fit(self) -> FinishedRun:
        return self._solved.fit(self.request.steps, self.source.saved.checkpoint)

    @cached_property
    def model(self) -> LinearModel:
        """The optimum's weights are known without scoring any point, which takes as long again."""
        if self.request.steps is None:
            return self.problem.model(self._solved.optimum.weights)
        return self.fit.model

    @cached_property
    def report(self) -> dict[str, Any]:
        """What --json prints."""
        scene, request = self.source.scene, self.request
        facts = report.fit_report(self.source, self.fit, self.places, request.summary)
        if request.folds:
            folds = CrossValidation(self.fit.problem, request.folds, scene.seed, scene.is_steady)
            facts["cv"] = judging.folds_report(folds, scene.settings.cut)
        return facts

    @property
    def text(self) -> str:
        return report.as_text(self.report, self.source, self.fit, self._texts)

    @cached_property
    def remarks(self) -> list[str]:
        """What the text says is odd about the points or the run."""
        is_plain = self.request.steps is None and self._solved.optimum.outcome is Outcome.FOUND
        trouble = [] if is_plain else report.trouble_with(self.fit)
        if self.request.summary:
            return [*trouble, *self.report.get("remarks", ())]
        return [*trouble, *report.remarks_on(self.source.scene, self.problem)]

    def save(self, path: Path) -> list[str]:
        """Returns a warning if the file lacks something."""
        source, read = self.source, self.request.file
        if read and path.exists() and path.samefile(read) and source.path is None:
            what = "lesson" if source.page else "table"
            raise InputError(f"Saving to {path} would replace the {what} itself.")
        saved = source.pictured.with_current(source.pictured.scene, self.fit.checkpoint)
        lacks = save_scene(
            path, saved, "Keep some with --save-columns, or all with --save-columns all."
        )
        return [f"saved {path.name}. {lacks}"] if lacks else []
