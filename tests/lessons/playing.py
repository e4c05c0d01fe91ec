"""A built-in page before and after it is played."""

from functools import cache, cached_property

import numpy as np

from playground.evaluation.summary import summarize
from playground.lessons.course import built_in
from playground.lessons.playing import opening_frame, played_frame


class Moment:
    """One model at one moment, in the words that the lessons use."""

    def __init__(self, frame, workspace):
        self.frame, self.progress, self.scene = frame, frame.progress, frame.scene
        self.settings, self.status = frame.scene.settings, frame.status
        self.probe = workspace.probe
        self.weights = self.progress.model.in_user_units.weights
        self.b, *self.w = self.weights[0]
        self.norm = np.linalg.norm(self.progress.model.weights[:, 1:])
        self.cost, self.steps = self.progress.cost, self.progress.step
        self.score = self.progress.training.value
        self.held_out = self.progress.held_out and self.progress.held_out.value
        self.mistakes = int(self.progress.training.wrong.sum())
        self.objective = self.progress.problem.objective
        self.points = self.objective.points

    @property
    def figures(self):
        return summarize(self.progress).figures

    @property
    def coefficients(self):
        return summarize(self.progress).inference.coefficients

    def z(self, place=None):
        place = np.array(self.probe if place is None else place, dtype=float)
        return self.progress.model.logits(place[: self.settings.inputs, None])[:, 0]

    def y(self, place=None):
        return self.settings.loss.predict(self.z(place)[:, None])[:, 0]


class Played:
    def __init__(self, page):
        self.page, self.script = page, page.script

    @cached_property
    def befores(self):
        frame = opening_frame(self.page)
        return [Moment(own, self.page.opening.arrangement) for own in frame.models]

    @cached_property
    def afters(self):
        return [Moment(own, self.page.played.arrangement) for own in played_frame(self.page).models]

    @property
    def before(self):
        return self.befores[-1]

    @property
    def after(self):
        return self.afters[-1]


@cache
def page(lesson, number):
    return Played(built_in(lesson).pages[number - 1])
