"""One model's run and optimum, kept in step with its scene."""

from collections.abc import Callable
from dataclasses import replace

from playground.geometry.motion import Motion
from playground.live import timing
from playground.live.background import Background
from playground.model.optimum import Optimum, Outcome
from playground.scene.scene import Scene
from playground.scene.settings import OPTIMUM, RUN
from playground.training import notices
from playground.training.frame import Frame, Progress
from playground.training.hints import hint
from playground.training.problem import NothingToLearn, Problem
from playground.training.problems import build_problem
from playground.training.remarks import data_notices
from playground.training.run import Run
from playground.training.status import Status

MANY_POINTS = 30_000


class Learner:
    def __init__(self, on_optimum: Callable[[], None] | None, now: timing.Clock) -> None:
        """With `on_optimum`, the optimum is found on another thread, which then calls it."""
        self.scene = Scene()
        self.run: Run | None = None
        self.jumps_to_optimum = False  # as soon as it is known
        self.hides_start = False  # until then, as it was never asked for
        self._on_optimum, self._now = on_optimum, now
        self._replaced: Run | None = None
        self._solver = Background(Problem.find_optimum, on_optimum, timing.OPTIMUM_LAG)
        self._edited_at = 0.0
        self._scored: tuple[float, Progress | None] = (0.0, None)
        self._hinted: tuple[Scene | None, notices.Notice | None] = (None, None)
        self._lacking = "points"
        self._motion: tuple[Scene, Motion] | None = None
        self._scene_notices: tuple[notices.Notice, ...] = ()

    def copy(self) -> "Learner":
        twin = Learner(self._on_optimum, self._now)
        twin.scene, twin.run = self.scene, self.run.copy() if self.run else None
        return twin

    def close(self) -> None:
        self._solver.close()

    def set_scene(self, scene: Scene) -> bool:
        """Whether it restarts, as on another task, degree, loss or start. Other edits continue."""
        old, self.scene = self.scene, scene
        same_run, same_cost = (old.signature(x) == scene.signature(x) for x in (RUN, OPTIMUM))
        run = self.run if same_run and not scene.is_other_data_than(old) else None
        rescaled = self.run if not same_run and _is_only_rescaled(old, scene) else None
        is_same = same_cost and old.points is scene.points
        problem = run.problem if run and is_same else self._new_problem()
        if problem is None:
            return False
        self._scene_notices = tuple(data_notices(scene, problem))
        if run is None:
            self.run, self._edited_at, self._replaced = Run(problem, scene, True), 0.0, None
            return not (rescaled and self.run.take_over(rescaled))
        restarts = _start_of(scene) != _start_of(old)
        self.run = self._from_new_start(run, problem) if restarts else run
        self.run.change(problem, scene)
        return restarts

    @property
    def motion(self) -> Motion:
        if self._motion is None or self._motion[0] != self.scene.without_points:
            self._motion = (self.scene.without_points, Motion(self.scene))
        return self._motion[1]

    def give_up(self, scene: Scene, error: Exception) -> None:
        self.scene, self.run = scene, None
        self._scene_notices, self._lacking = (notices.failure_notice(error),), "an edit"

    def solve_again(self) -> None:
        """After an edit to a model that was solved."""
        self.jumps_to_optimum = self.run is not None
        self.hides_start = self.run is not None and not self.run.history.last.step

    def collect_optimum(self) -> None:
        """It is asked for only now, so that its thread need not share the GIL with the edit."""
        if (run := self.run) is None:
            return
        if run.optimum is None and run.problem is not self._solver.wanted:
            self._solver.request(run.problem)
            self._solver.wait_if_quick()
        answer = self._solver.latest
        if answer and answer[0] is run.problem:
            if isinstance(answer[1], Exception):
                raise answer[1]
            run.optimum = answer[1]
        if run.optimum and self.jumps_to_optimum:
            self.jumps_to_optimum = self.hides_start = False
            if run.optimum.outcome is Outcome.FOUND:
                run.jump_to(run.optimum)

    def frame(self, playing: bool) -> Frame:
        self.collect_optimum()
        run = self.run
        if run is None:
            why = self._scene_notices
            return Frame(self.scene, Status.WAITING, playing, False, why, None, self._lacking)
        if self.hides_start:
            waiting = Frame(self.scene, Status.WAITING, playing, True, (), None, "the solution")
            return replace(waiting, awaits_optimum=True)
        optimum = run.optimum or self._trailing_optimum(run.problem)
        progress = self._progress(run, optimum, playing)
        told = [*self._hints(run, progress), *notices.run_notices(run), *self._scene_notices]
        told += notices.optimum_notices(optimum, run.problem) if optimum else ()
        told += notices.scaling_notices(self.scene)
        return Frame(
            scene=self.scene,
            status=run.verdict or (Status.RUNNING if playing else Status.PAUSED),
            playing=playing,
            busy=run.optimum is None or (playing and not run.is_at_rest),
            notices=tuple(sorted(told, key=lambda notice: notice.kind in notices.ASIDES)),
            progress=progress,
            awaits_optimum=run.optimum is None,
        )

    def _hints(self, run: Run, progress: Progress) -> list[notices.Notice]:
        if not (run.verdict.is_success if run.verdict else run.optimum and progress.separates):
            return []
        if self._hinted[0] is not run.scene:
            self._hinted = run.scene, hint(run.scene, run.problem, run.now.weights)
        return [self._hinted[1]] if self._hinted[1] else []

    def _progress(self, run: Run, optimum: Optimum | None, playing: bool) -> Progress:
        """Scoring very many points costs a third of a step, so in play it is done now and then."""
        scored_at, scored = self._scored
        may_trail = playing and not run.is_at_rest and run.problem.objective.points > MANY_POINTS
        age = self._now() - scored_at
        is_recent = scored and scored.scene is run.scene and age < timing.SCORE_LAG
        with_next = not playing or run.optimizer.stochastic
        if may_trail and is_recent:
            return Progress(run, optimum, with_next, scored, playing)
        progress = Progress(run, optimum, with_next, playing=playing)
        self._scored = (self._now(), progress if may_trail else None)
        return progress

    def _new_problem(self) -> Problem | None:
        self.run, self.jumps_to_optimum = None, False
        try:
            problem = build_problem(self.scene)
        except NothingToLearn as missing:
            self._scene_notices = (notices.waiting_notice(self.scene, missing),)
            self._lacking = missing.lacking
            self._solver.request(None)
            return None
        self._edited_at = self._now()
        return problem

    def _from_new_start(self, run: Run, problem: Problem) -> Run:
        """Undoing a drag of the weights brings back the run that it replaced."""
        replaced = self._replaced
        if run.history.last.step:
            self._replaced = run
        returns = replaced is not None and _start_of(replaced.scene) == _start_of(self.scene)
        successor = replaced if replaced and returns else Run(problem, self.scene, True)
        if problem is run.problem:
            successor.change(problem, self.scene)
            successor.optimum = run.optimum
        return successor

    def _trailing_optimum(self, problem: Problem) -> Optimum | None:
        """The optimum of a moment ago, which saves the dashed line from flickering in a drag."""
        answer = self._solver.latest
        if answer is None or self._now() - self._edited_at > timing.OPTIMUM_LAG:
            return None
        earlier, optimum = answer
        return optimum if earlier.shape == problem.shape and isinstance(optimum, Optimum) else None


def _is_only_rescaled(old: Scene, new: Scene) -> bool:
    """As when the row at one end of a table's range is deleted."""
    is_alike = (old.settings, old.terms) == (new.settings, new.terms)
    return is_alike and not new.is_other_data_than(old)


def _start_of(scene: Scene) -> object:
    return scene.start or scene.guess
