"""Keeps a run in step with the scene and the transport buttons. It knows nothing of threads."""

from collections.abc import Callable
from time import monotonic, perf_counter

from playground.model.losses import ZeroOne
from playground.model.optimum import Optimum, Outcome, find_optimum
from playground.scene.scene import Scene
from playground.training import notices
from playground.training.frame import Frame, Progress
from playground.training.history import Checkpoint
from playground.training.pace import Pace, Speed
from playground.training.problem import NothingToLearn, Problem, build_problem
from playground.training.run import Run
from playground.training.solver import Solver
from playground.training.status import Status

OPTIMUM_LAG_SECONDS = 0.25  # how far the optimum on screen may trail a dragged point


class Trainer:
    def __init__(self, threaded: bool = False) -> None:
        self.scene = Scene()
        self.playing = False
        self.run: Run | None = None
        self._replaced: Run | None = None
        self._pace = Pace()
        self._solver: Solver[Problem, Optimum] = Solver(_solve, threaded, OPTIMUM_LAG_SECONDS)
        self._solve_requested = False
        self._edited_at = 0.0
        self._lacking = "points"
        self._scene_notices: tuple[notices.Notice, ...] = ()

    def close(self) -> None:
        self._solver.close()

    def set_scene(self, scene: Scene) -> None:
        """Another task, degree, loss or start restarts. Other edits continue from here."""
        old, self.scene = self.scene, scene
        run = self.run
        continues = run is not None and _same_model(old, scene)
        if run and continues and _same_cost(old, scene):
            problem = run.problem
        else:
            self.run, self._solve_requested = None, False
            try:
                problem = build_problem(scene)
            except NothingToLearn as missing:
                self._scene_notices = (notices.waiting_notice(scene, missing),)
                self._lacking = missing.lacking
                self._solver.request(None)
                return
            self._edited_at = monotonic()
            self._solver.request(problem)

        self._scene_notices = tuple(notices.data_notices(scene, problem))
        if run and continues:
            if scene.start != old.start:
                # Undoing a drag of the weights should bring back the run that it replaced.
                replaced = self._replaced
                if run.history.last.step:
                    self._replaced = run
                returns = replaced is not None and replaced.scene.start == scene.start
                run = replaced if replaced and returns else Run(problem, scene)
                self._pace.restart()
            run.change(problem, scene)
            self._pace.slow_down()
        else:
            run = Run(problem, scene)
            self._pace.restart()
            self._edited_at, self._replaced = 0.0, None
        if scene.settings.optimizer != old.settings.optimizer:
            self._pace.restart()
        self.run = run

    def set_speed(self, speed: Speed) -> None:
        self._pace.speed = speed

    def play(self) -> None:
        self.playing = True
        self._pace.slow_down()

    def pause(self) -> None:
        self.playing = self._solve_requested = False

    def reset(self) -> None:
        self._pause_and(Run.reset)
        self._pace.restart()

    def resume(self, checkpoint: Checkpoint) -> None:
        self._pause_and(lambda run: run.resume(checkpoint))

    def step_forward(self) -> None:
        self._pause_and(Run.step_forward)

    def step_back(self) -> None:
        self._pause_and(Run.step_back)

    def seek(self, step: int) -> None:
        self._pause_and(lambda run: run.seek(step))
        self._pace.restart()

    def solve(self) -> None:
        """Jump to the optimum as soon as it is known."""
        self._solve_requested = self.run is not None

    def advance(self, seconds: float, budget: float) -> None:
        """Take the steps due for `seconds` of play, computing for at most about `budget`."""
        self._collect_optimum()
        run = self.run
        if run is None or not self.playing or run.is_at_rest:
            return
        if run.verdict is Status.OSCILLATING:
            self._pace.hold_followable()
        due, deadline = self._pace.steps_due(seconds), perf_counter() + budget
        while due > 0 and not run.is_at_rest:
            run.step()
            due -= 1
            if perf_counter() > deadline:
                break

    def frame(self) -> Frame:
        self._collect_optimum()
        run = self.run
        if run is None:
            waiting, told = Status.WAITING, self._scene_notices
            return Frame(self.scene, waiting, self.playing, False, told, None, self._lacking)
        problem = run.problem
        optimum = run.optimum or self._trailing_optimum(problem)
        progress = Progress.of(run, optimum, with_next=not self.playing or run.optimizer.stochastic)
        return Frame(
            scene=self.scene,
            status=run.verdict or (Status.RUNNING if self.playing else Status.PAUSED),
            playing=self.playing,
            busy=run.optimum is None or (self.playing and not run.is_at_rest),
            notices=(
                *notices.run_notices(run),
                *self._scene_notices,
                *(notices.optimum_notices(optimum, problem) if optimum else ()),
                *notices.scaling_notices(self.scene),
            ),
            progress=progress,
        )

    def _pause_and(self, action: Callable[[Run], None]) -> None:
        self.pause()
        if self.run:
            action(self.run)

    def _collect_optimum(self) -> None:
        run, answer = self.run, self._solver.latest
        if run is None or answer is None or answer[0] is not run.problem:
            return
        if isinstance(answer[1], Exception):
            raise answer[1]
        run.optimum = answer[1]
        if self._solve_requested and run.optimum.outcome is Outcome.FOUND:
            run.jump_to(run.optimum)
        self._solve_requested = False

    def _trailing_optimum(self, problem: Problem) -> Optimum | None:
        """The optimum of a moment ago, which saves the dashed line from flickering in a drag."""
        answer = self._solver.latest
        if answer is None or monotonic() - self._edited_at > OPTIMUM_LAG_SECONDS:
            return None
        earlier, optimum = answer
        return optimum if earlier.shape == problem.shape and isinstance(optimum, Optimum) else None


def _solve(problem: Problem, cancelled: Callable[[], bool]) -> Optimum:
    return find_optimum(problem.objective, cancelled)


def _same_model(old: Scene, new: Scene) -> bool:
    """Whether a run on the old scene can carry on with the new one."""
    same_loss = old.settings.loss_name == new.settings.loss_name
    return old.shape == new.shape and same_loss and not new.is_other_data_than(old)


def _same_cost(old: Scene, new: Scene) -> bool:
    names = ["lam", "penalty", "holdout"]
    if isinstance(new.settings.loss, ZeroOne):
        names.append("threshold")
    same_settings = all(
        getattr(old.settings, name) == getattr(new.settings, name) for name in names
    )
    return old.points is new.points and same_settings
