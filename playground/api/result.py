"""Training as the options ask. The `fit` command prints this, and `playground.fit` wraps it."""

from argparse import Namespace
from functools import cached_property
from pathlib import Path
from typing import Any

from playground.api import judging, report
from playground.api.source import Source
from playground.evaluation.folds import CrossValidation
from playground.files.places import predicted_place
from playground.files.scene_file import save_scene
from playground.files.tables.dates import DateOrder
from playground.limits import InputError
from playground.model.linear_model import LinearModel
from playground.training.fit import Fit, Solved


class Result:
    def __init__(self, source: Source, options: Namespace) -> None:
        self.source, self.options = source, options
        order = options.date_order and DateOrder(options.date_order)
        texts = options.predict or ()
        self.places = [predicted_place(text, source.scene, order, "--predict") for text in texts]
        self._solved = Solved(source.scene)
        self.problem = self._solved.problem

    @cached_property
    def fit(self) -> Fit:
        return self._solved.fit(self.options.steps, self.source.saved.checkpoint)

    @cached_property
    def model(self) -> LinearModel:
        """The optimum's weights are known without scoring any point, which takes as long again."""
        if self.options.steps is None:
            return self.problem.model(self._solved.optimum.weights)
        return self.fit.model

    @cached_property
    def report(self) -> dict[str, Any]:
        """What --json prints."""
        scene, options = self.source.scene, self.options
        facts = report.fit_report(self.source, self.fit, self.places, options.summary)
        if options.folds:
            folds = CrossValidation(self.fit.problem, options.folds, scene.seed)
            facts["cv"] = judging.folds_report(folds, scene.settings.cut)
        return facts

    @property
    def text(self) -> str:
        return report.as_text(self.report, self.source, self.fit, self.options.predict)

    def save(self, path: Path) -> list[str]:
        """Returns a warning if the file lacks something."""
        source, read = self.source, self.options.file
        if read and path.exists() and path.samefile(read) and source.path is None:
            what = "lesson" if source.page else "table"
            raise InputError(f"Saving to {path} would replace the {what} itself.")
        saved = source.saved.with_current(source.scene, self.fit.checkpoint)
        lacks = save_scene(path, saved, "Keep some with --save-columns.")
        return [f"saved {path.name}. {lacks}"] if lacks else []
