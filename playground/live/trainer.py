"""Plays a scene's models in time with one another. It knows nothing of threads.

All stand at the same step, except those that came to rest at an earlier one.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from time import perf_counter

from playground.live.learner import Learner
from playground.live.pace import Pace, Speed
from playground.live.timing import Clock
from playground.scene.comparison import pins_of
from playground.scene.scene import Scene
from playground.training.frame import Frame
from playground.training.history import Checkpoint
from playground.training.run import Run
from playground.training.status import Status


class Trainer:
    def __init__(
        self, on_optimum: Callable[[], None] | None = None, now: Clock = perf_counter
    ) -> None:
        self.scene = Scene()
        self.playing = False
        self._now, self._new_learner = now, partial(Learner, on_optimum, now)
        self._learners = [self._new_learner()]
        self._pace = Pace()
        self._aside: list[Run | None] = []

    @property
    def runs(self) -> list[Run]:
        return [learner.run for learner in self._learners if learner.run]

    def close(self) -> None:
        for learner in self._learners:
            learner.close()

    def set_scene(self, scene: Scene) -> None:
        """When one model restarts, all do."""
        self._match_learners(scene)
        old, self.scene = self.scene, scene
        restarts = list(map(Learner.set_scene, self._learners, scene.models))
        if any(restarts) and scene.pinned:
            for run in self.runs:
                run.reset()
        if any(restarts) or scene.settings.optimizer != old.settings.optimizer:
            self._pace.restart()
        self._pace.slow_down()

    def give_up(self, error: Exception) -> None:
        """After an unexpected error. The next scene starts afresh."""
        for learner, model in zip(self._learners, self.scene.models, strict=True):
            learner.give_up(model, error)

    def set_speed(self, speed: Speed) -> None:
        self._pace.speed = speed

    def play(self) -> None:
        self.playing = True
        self._pace.slow_down()

    def pause(self) -> None:
        self.playing = False
        for learner in self._learners:
            learner.jumps_to_optimum = False

    def reset(self) -> None:
        self.pause()
        for run in self.runs:
            run.reset()
        self._pace.restart()

    def replay(self) -> None:
        for run in self.runs:
            run.replay()
        self._pace.restart()
        self.play()

    def resume(self, checkpoints: Sequence[Checkpoint | None]) -> None:
        self.pause()
        for learner, checkpoint in zip(self._learners, checkpoints, strict=False):
            if learner.run and checkpoint:
                learner.run.resume(checkpoint)

    def put_histories_aside(self) -> None:
        self.pause()
        self._aside = [learner.run and learner.run.copy() for learner in self._learners]

    def bring_histories_back(self) -> None:
        """To the same scene, once its runs have been resumed."""
        for learner, earlier in zip(self._learners, self._aside, strict=False):
            if learner.run and earlier and earlier.problem.shape == learner.run.problem.shape:
                learner.run.history = earlier.history
                learner.run.edits = earlier.edits
        self._aside = []

    def step_forward(self) -> None:
        self.pause()
        step = self._step()
        for run in self.runs:
            if run.now.step == step or not run.is_at_rest:
                run.rest_until(step)
                run.step_forward()

    def step_back(self) -> None:
        if longest := self._longest_run():
            self.seek(longest.history.before(self._step()).step)

    def seek(self, step: int) -> None:
        self.pause()
        if longest := self._longest_run():
            kept = longest.history.nearest(step).step  # a shorter history keeps it too
            for run in self.runs:
                run.seek(min(kept, run.history.last.step))
        self._pace.restart()

    def solve(self) -> None:
        for learner in self._learners:
            learner.jumps_to_optimum = learner.run is not None

    def advance(self, seconds: float, budget: float) -> None:
        """Take the steps due for `seconds` of play, computing for at most about `budget`."""
        for learner in self._learners:
            learner.collect_optimum()
        runs = self.runs
        moving = [run for run in runs if not run.is_at_rest]
        if not (self.playing and moving):
            return
        if all(run.verdict is Status.OSCILLATING for run in moving):
            self._pace.hold_followable()
        due, deadline = self._pace.steps_due(seconds), self._now() + budget
        step = self._step()
        for run in moving:
            run.rest_until(step)
        count = 0
        while due > 0 and moving:
            if count != len(moving) and any(run.rests_for_optimum for run in runs):
                break
            count = len(moving)
            for run in moving:
                run.step()
            due, moving = due - 1, [run for run in moving if not run.is_at_rest]
            if self._now() > deadline:
                break

    def frame(self) -> Frame:
        frames = tuple(learner.frame(self.playing) for learner in self._learners)
        if len(frames) == 1:
            return frames[0]
        busy = any(frame.busy for frame in frames)
        return replace(frames[self.scene.place], busy=busy, compared=frames)

    def _step(self) -> int:
        return max((run.now.step for run in self.runs), default=0)

    def _longest_run(self) -> Run | None:
        return max(self.runs, key=lambda run: run.history.last.step, default=None)

    def _match_learners(self, scene: Scene) -> None:
        """When models are pinned or unpinned, each keeps its run, and a twin gets a copy."""
        known, wanted = pins_of(self.scene), pins_of(scene)
        if len(known) == len(wanted):
            return
        old, self._learners = self._learners, []
        for model in wanted:
            alike = [learner for learner, pin in zip(old, known, strict=True) if pin == model]
            free = [learner for learner in alike if learner not in self._learners]
            learner = free[0] if free else alike[-1].copy() if alike else self._new_learner()
            self._learners.append(learner)
        for learner in old:
            if learner not in self._learners:
                learner.close()
