"""Plays a built-in page without a window, through the trainer that the window uses."""

from functools import cache, cached_property
from math import inf

import numpy as np

from playground.evaluation.summary import summarize
from playground.lessons.course import built_in
from playground.live.trainer import Trainer

MOST_STEPS = 3000


def frame_after(scene, steps=0, play="none", then=None):
    trainer = Trainer()
    with np.errstate(all="ignore"):
        trainer.set_scene(scene)
        for _ in range(steps):
            trainer.step_forward()
        trainer.set_scene(then or scene)
        trainer.set_speed(float(MOST_STEPS))
        actions = {"run": trainer.play, "step": trainer.step_forward, "solve": trainer.solve}
        actions.get(play, trainer.pause)()
        trainer.advance(1, budget=inf)
        return trainer.frame()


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
        frame = frame_after(self.page.opening.scene, self.script.steps)
        return [Moment(own, self.page.opening.arrangement) for own in frame.models]

    @cached_property
    def afters(self):
        page, script = self.page, self.script
        frame = frame_after(page.opening.scene, script.steps, script.play, page.played.scene)
        return [Moment(own, page.played.arrangement) for own in frame.models]

    @property
    def before(self):
        return self.befores[-1]

    @property
    def after(self):
        return self.afters[-1]


@cache
def page(lesson, number):
    return Played(built_in(lesson).pages[number - 1])
