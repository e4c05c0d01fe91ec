"""Plays a scene's models in time with one another. It knows nothing of threads.

All stand at the same step, except those that came to rest at an earlier one.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from math import ceil, inf
from time import perf_counter

from playground.live.glide import Glide
from playground.live.learner import Learner
from playground.live.pace import USUAL_RUN, Pace, Speed
from playground.live.timing import TICK, Clock
from playground.scene.comparison import pins_of
from playground.scene.scene import Scene
from playground.training.frame import Frame
from playground.training.history import Checkpoint, Record
from playground.training.notices import small_alpha_notice
from playground.training.run import Run
from playground.training.status import Status

LONGEST_GLIDE = 3.0  # seconds
TOO_SMALL = 0.2  # of Auto's α


class Trainer:
    def __init__(
        self, on_optimum: Callable[[], None] | None = None, now: Clock = perf_counter
    ) -> None:
        self.scene = Scene()
        self.playing = False
        self._shows_alpha = False
        self._stays_solved = False  # from Solve, until the user asks for steps or sets weights
        self._now, self._new_learner = now, partial(Learner, on_optimum, now)
        self._learners = [self._new_learner()]
        self._pace = Pace()
        self._ahead = 0.0  # the seconds by which the steps are ahead of the picture
        self._seconds_of_glide = 0.0
        self._glides: dict[Run, Glide] = {}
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
            self._restart_pace()
        if scene.start not in (None, *(model.start for model in old.models)):
            self._stop_solving()
        if self._stays_solved:
            for learner in self._learners:
                learner.solve_again()
        self._pace.slow_down()

    def give_up(self, error: Exception) -> None:
        """After an unexpected error. The next scene starts afresh."""
        for learner, model in zip(self._learners, self.scene.models, strict=True):
            learner.give_up(model, error)

    def set_speed(self, speed: Speed) -> None:
        self._pace.speed, self._ahead = speed, 0.0

    def show_alpha(self, is_shown: bool) -> None:
        """Whether the pace is to follow a hand-set α. A lesson's own α keeps the usual pace."""
        self._shows_alpha = is_shown

    def skip_ahead(self) -> None:
        self.play()
        self._pace.skip_ahead()
        self._ahead = 0.0

    def play(self) -> None:
        self._stop_solving()
        self.playing = True
        self._pace.slow_down()

    def pause(self) -> None:
        self.playing, self._ahead = False, 0.0

    def _stop_solving(self) -> None:
        self._stays_solved = False
        for learner in self._learners:
            learner.jumps_to_optimum = learner.hides_start = False

    def _stand_still(self) -> None:
        self.pause()
        self._stop_solving()

    def reset(self) -> None:
        self._stand_still()
        for run in self.runs:
            run.reset()
        self._restart_pace()

    def replay(self) -> None:
        for run in self.runs:
            run.replay()
        self._restart_pace()
        self.play()

    def resume(self, checkpoints: Sequence[Checkpoint | None]) -> None:
        self._stand_still()
        for learner, checkpoint in zip(self._learners, checkpoints, strict=False):
            if learner.run and checkpoint:
                learner.run.resume(checkpoint)

    def put_histories_aside(self) -> None:
        self._stand_still()
        self._aside = [learner.run and learner.run.copy() for learner in self._learners]

    def bring_histories_back(self) -> None:
        """Call it on the same scene, once its runs have been resumed."""
        for learner, earlier in zip(self._learners, self._aside, strict=False):
            run = learner.run
            if not (run and earlier and earlier.problem.shape == run.problem.shape):
                continue
            # It resumed from the frame on screen, which may be from before a reset.
            if run.now.step <= earlier.history.last.step:
                run.history, run.edits = earlier.history, earlier.edits
        self._aside = []

    def step_forward(self) -> None:
        self._stand_still()
        step = self._step()
        for run in self.runs:
            if run.now.step == step or not run.is_at_rest:
                run.rest_until(step)
                run.step_forward()

    def step_back(self) -> None:
        if longest := self._longest_run():
            self.seek(longest.history.before(self._step()).step)

    def seek(self, step: int) -> None:
        self._stand_still()
        if longest := self._longest_run():
            kept = longest.history.nearest(step).step  # a shorter history keeps it too
            for run in self.runs:
                run.seek(min(kept, run.history.last.step))
        self._restart_pace()

    def solve(self) -> None:
        self._stays_solved = True
        for learner in self._learners:
            learner.jumps_to_optimum = learner.run is not None

    def advance(self, seconds: float, budget: float) -> None:
        """Take the steps due for `seconds` of play, computing for at most about `budget`."""
        for learner in self._learners:
            learner.collect_optimum()
        runs = (each.run for each in self._learners if not each.jumps_to_optimum)
        moving = [run for run in runs if run and not run.is_at_rest]
        if not (self.playing and (moving or self._ahead > 0)):
            return
        self._pace.haste = self._haste(moving)
        self._pace.let_pass(seconds)
        if self._pace.is_opening and not self._step():
            return
        if all(run.verdict is Status.OSCILLATING for run in moving):
            self._pace.hold_followable()
        self._ahead -= seconds
        if self._ahead >= 0 or not moving:
            return
        # Steps that there was no time for are not made up later.
        behind, before = min(-self._ahead, seconds), {run: run.now for run in moving}
        rate, allowed = self._pace.steps_a_second, self._pace.motion_a_second
        due = inf if rate == inf else ceil(rate * behind)
        taken = self._take_steps(moving, due, allowed * behind, self._now() + budget)
        self._begin_glides(before, taken / rate, behind)

    def frame(self) -> Frame:
        frames = tuple(map(self._frame_of, self._learners))
        if len(frames) == 1:
            return frames[0]
        busy = any(frame.busy for frame in frames)
        return replace(frames[self.scene.current], busy=busy, compared=frames)

    def _take_steps(self, moving: list[Run], due: float, motion: float, deadline: float) -> int:
        """Fewer if the picture has moved by that much. Returns how many."""
        before, step, count, taken = {run: run.now for run in moving}, self._step(), 0, 0
        for run in moving:
            run.rest_until(step)
        while taken < due and moving:
            if count != len(moving) and any(run.rests_for_optimum for run in self.runs):
                break
            count = len(moving)
            for run in moving:
                run.step()
            taken, moving = taken + 1, [run for run in moving if not run.is_at_rest]
            looks = motion < inf and taken < due and taken.bit_count() == 1
            if self._now() > deadline or (looks and self._motion_since(before) > motion):
                break
        return taken

    def _motion_since(self, before: dict[Run, Record]) -> float:
        learners = ((each.motion, each.run) for each in self._learners if each.run in before)
        return max(
            motion.between(before[run].weights, run.now.weights) for motion, run in learners if run
        )

    def _begin_glides(self, before: dict[Run, Record], seconds: float, behind: float) -> None:
        """They take as long as the steps are worth, or longer if the picture would jump.
        A run that is not getting anywhere is not slowed."""
        allowed, self._glides = self._pace.motion_a_second, {}
        if allowed < inf and (needed := self._motion_since(before) / allowed) > behind:
            improves = all(run.now.cost < record.cost for run, record in before.items())
            seconds = max(seconds, min(needed, LONGEST_GLIDE) if improves else 0)
        self._seconds_of_glide, self._ahead = seconds, max(seconds - behind, 0.0)
        for learner in self._learners if self._ahead > TICK / 2 else ():
            if (run := learner.run) and run in before:
                motion = learner.motion if self._ahead > 3 * TICK else None
                self._glides[run] = Glide(before[run].weights, run.now.weights, motion)

    def _frame_of(self, learner: Learner) -> Frame:
        frame, run = learner.frame(self.playing), learner.run
        if (
            run
            and self._haste([run]) < TOO_SMALL
            and self._pace.speed == "auto"
            and not run.verdict
        ):
            pace = self._pace
            notice = small_alpha_notice(run, None if pace.is_skipping else USUAL_RUN / run.haste)
            others = (each for each in frame.notices if each.kind != notice.kind)
            frame = replace(frame, notices=(notice, *others))
        glide = self._glides.get(run) if run and self.playing and self._ahead > 0 else None
        if not (glide and frame.progress and glide.after is frame.progress.now.weights):
            return frame
        weights = glide.weights_at(1 - self._ahead / self._seconds_of_glide)
        return replace(frame, busy=True, gliding=frame.progress.gliding_at(weights))

    def _haste(self, runs: list[Run]) -> float:
        return max((run.haste for run in runs), default=1.0) if self._shows_alpha else 1.0

    def _restart_pace(self) -> None:
        self._pace.restart()
        self._ahead = 0.0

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
