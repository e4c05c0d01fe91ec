"""A run of descent on one problem, which may be edited along the way."""

from collections.abc import Callable
from copy import copy
from math import inf, isfinite, nan

import numpy as np

from playground.model.arrays import Floats
from playground.model.optimizer import Optimizer, State, Update
from playground.model.optimizers import AUTO
from playground.model.optimum import Optimum, Outcome
from playground.scene.scene import Scene
from playground.training.auto import InUse, patience, resolve_auto, watchable_alpha
from playground.training.guess import guessed_weights
from playground.training.history import Checkpoint, Ghost, History, Record, curves_of
from playground.training.problem import Problem
from playground.training.status import BounceDetector, CrawlDetector, Status
from playground.training.verdict import Standing

DIVERGENCE_FACTOR = 1e6
MOST_EDITS_MARKED = 60
AUTOS_EDIT = "Auto’s optimizer"  # the one change in mid-run that the user does not make
GHOST_STEPS, GHOST_ENTRIES = 1000, 20_000  # so that running it again takes a few frames at most


class Run:
    """Call it under np.errstate(all="ignore"): overflow is how divergence is found."""

    in_use: InUse
    optimizer: Optimizer
    haste: float  # how many times as large as Auto's the α is, if the user has set it
    now: Record
    history: History
    edits: dict[int, str]  # what was changed at each step. It is replaced, never changed
    loss_gradient: Floats
    had_arrived: bool  # at the optimum, before the edits that it is now following
    _patience: int
    _cost_limit: float
    _bounces: BounceDetector
    _crawl: CrawlDetector
    _ending: tuple[float, bool] | None  # the last change, and divergence, kept while scrubbing

    def __init__(self, problem: Problem, scene: Scene, switches: bool = False) -> None:
        """Only with `switches` does Auto choose; otherwise it is plain descent."""
        self.problem, self.scene, self._switches = problem, scene, switches
        self.ghost: Ghost | None = None
        self.optimum: Optimum | None = None  # of the current problem, once somebody has found it
        self.reset()

    def copy(self) -> "Run":
        twin = copy(self)
        twin.history = self.history.copy()
        twin._bounces, twin._crawl = copy(self._bounces), copy(self._crawl)
        return twin

    def use(self, in_use: InUse) -> None:
        self.in_use = in_use
        self.optimizer = in_use.optimizer.on_points(self.problem.objective.points)

    @property
    def alpha(self) -> float:
        return self.in_use.settings.alpha or self.optimizer.default_alpha(self.problem.objective)

    def reset(self) -> None:
        start = self._start()
        self._resolve(start)
        self._go_to(start)
        if not isfinite(self.now.cost):  # starting weights that a later edit made overflow
            self._go_to(Record(0, nan, self.problem.objective.zero_weights(), self.problem.classes))
        self.history, self._ending = History(self.now), None
        self.edits = {}

    def replay(self) -> None:
        if self.verdict and self.verdict.is_success and self.now.step:
            self.ghost = self._ghost()
        self.reset()

    def _ghost(self) -> Ghost | None:
        """After an edit, the early costs are of other points or settings, so it is run again."""
        curves = curves_of(self.history.records())
        if not self.edits and curves[1].min() >= self._standing.lowest_cost():
            return Ghost(self.alpha, curves)
        if self.problem.objective.design.size > GHOST_ENTRIES:
            return None
        again = Run(self.problem, self.scene, self._switches)
        again.optimum = self.optimum
        again.take(GHOST_STEPS, lambda: again.is_at_rest)
        return Ghost(again.alpha, curves_of(again.history.records()))

    def resume(self, checkpoint: Checkpoint) -> None:
        """Go on from a saved step."""
        self._go_to(checkpoint.record)
        self.history, self._diverged = History(self.now, checkpoint.past), checkpoint.diverged
        self.edits = dict(checkpoint.edits)
        if not isfinite(self.now.cost):
            self.reset()

    def take_over(self, other: "Run") -> bool:
        """Go on from where a run of the same model on other scales has got to, if that can be."""
        now, design = other.now, self.problem.objective.design
        logits = now.weights @ other.problem.basis.design(self.problem.training.x)
        if not (now.step and now.classes == self.problem.classes and np.isfinite(logits).all()):
            return False
        weights = np.linalg.lstsq(design.T, logits.T)[0].T.astype(float)
        self.resume(Checkpoint(Record(now.step, nan, weights, now.classes)))
        return True

    def take(self, steps: int, stop: Callable[[], bool] = lambda: False) -> None:
        """Take that many steps, or fewer if the run diverges or is told to stop."""
        for _ in range(steps):
            self.step()
            if self._diverged or stop():
                return

    def change(self, problem: Problem, scene: Scene) -> None:
        """Carry on from the current weights, with other points or settings."""
        before = (self.problem, self.alpha, self.optimizer)
        had_arrived = self.had_arrived or self.verdict is Status.CONVERGED
        if problem is not self.problem:
            self.problem, self.optimum, self.ghost = problem, None, None
        old, self.scene = self.scene, scene
        if problem is not before[0] or scene.settings != old.settings:
            self._resolve(self._start())
        if before == (problem, self.alpha, self.optimizer):
            return
        self._ending = None
        memory = self.now.memory if type(self.optimizer) is type(before[2]) else ()
        self._go_to(self.now._replace(solved=False, memory=memory))
        self.had_arrived = had_arrived
        if not isfinite(self.now.cost) or self.history.last.step == 0:
            self.reset()
        else:
            self._mark_edit(scene.settings.difference(old.settings) or "points")

    def next_update(self) -> Update:
        now, seed = self.now, (self.scene.seed, self.scene.is_steady)
        state = State(now.weights, self.loss_gradient, now.memory, now.step, *seed)
        return self.optimizer.step(self.problem.objective, state, self.alpha)

    def step(self) -> None:
        """Take one step from the current weights, dropping any future that was scrubbed from."""
        before, update = self.now, self.next_update()
        weights = update.weights
        cost, loss_gradient = self.problem.objective.evaluate(weights)
        if before.step != self.history.last.step:
            self._drop_future()
        # A huge cost that falls came from an edit, not from α.
        if not (cost <= self._cost_limit or cost < before.cost):
            self._diverged = True
            return
        held_out_loss = self._held_out_loss(weights)
        self.now = Record(
            before.step + 1, cost, weights, before.classes, held_out_loss, update.memory
        )
        self.history.append(self.now)
        self.loss_gradient, self._diverged = loss_gradient, False
        self._last_change = abs(before.cost - cost)
        if not self.optimizer.stochastic:
            self._watch(before, update.alpha)
        if self.now.step == next(reversed(self.edits), 0) + self._patience:
            self._hurry()

    def step_forward(self) -> None:
        """Take one step, but keep the recorded future if that step only retraces it."""
        recorded = self.history.nearest(self.now.step + 1)
        is_next = recorded.step == self.now.step + 1
        if is_next and np.array_equal(self.next_update().weights, recorded.weights):
            self.seek(recorded.step)
        else:
            self.step()

    def seek(self, step: int) -> None:
        """Show the weights of the nearest kept step, on the current points."""
        last = self.history.last.step
        if self.now.step == last:
            self._ending = (self._last_change, self._diverged)
        self._go_to(self.history.nearest(step))
        if self.now.step == last and self._ending:
            self._last_change, self._diverged = self._ending

    def rest_until(self, step: int) -> None:
        """Count the steps that other models took while this one stood still."""
        if self.now.step < step:
            self._drop_future()
            self.now = self.now._replace(step=step)
            self.history.append(self.now)

    def jump_to(self, optimum: Optimum) -> None:
        """One solution takes the place of another, so that a drag does not count as steps."""
        last = self.history.last
        follows_solution = last.solved and last.step == self.now.step
        if np.array_equal(self.now.weights, optimum.weights) and not follows_solution:
            return
        step = self.now.step if follows_solution else self.now.step + 1
        self._drop_future()
        self._go_to(Record(step, nan, optimum.weights, self.now.classes, solved=True))
        self.history.end_with(self.now)
        self._last_change = 0.0

    @property
    def has_diverged(self) -> bool:
        return self._diverged

    @property
    def is_climbing(self) -> bool:
        return self._bounces.climbing

    @property
    def is_crawling(self) -> bool:
        return self._crawl.crawling and self.verdict is None

    @property
    def verdict(self) -> Status | None:
        """How the run has turned out, or None while it is simply on its way."""
        if self._diverged:
            return Status.DIVERGED
        return self._standing.verdict(self._bounces.bouncing)

    @property
    def is_at_rest(self) -> bool:
        """Whether playing should take no step now.

        A quiet run may be converged or merely slow, and only the optimum can tell. Waiting for
        it here makes the last step the same however long the optimum takes.
        """
        if self._diverged:
            return True
        if self.problem.objective.loss.only_separates:
            return not self._standing.has_mistakes()
        if not self._standing.is_quiet():
            return False
        return self.optimum is None or self.verdict not in (None, Status.OSCILLATING)

    @property
    def rests_for_optimum(self) -> bool:
        """Whether it rests only until the optimum is known."""
        return self.optimum is None and not self._diverged and self.is_at_rest

    @property
    def _standing(self) -> Standing:
        return Standing(
            self.problem,
            self.optimum,
            self.optimizer,
            self.now,
            self.loss_gradient,
            self._last_change,
        )

    def _watch(self, before: Record, step_size: float) -> None:
        objective, now = self.problem.objective, self.now
        alpha = step_size if self.optimizer.slows_down else self.alpha
        # Below its limit an optimizer provably settles, so there is nothing to watch for.
        is_large = alpha > 0.995 * self.optimizer.stable_below(objective)
        if is_large or objective.loss.curvature_bound is None:
            move = now.weights - before.weights
            promised_fall = float(np.vdot(move, move)) / alpha
            noise = self._standing.cost_tolerance()
            self._bounces.watch(
                now.cost - objective.floor, before.cost - now.cost, promised_fall, noise
            )
        has_goal = self.optimum and self.optimum.outcome is Outcome.FOUND
        if self.optimum and has_goal and objective.loss.smooth and not is_large:
            standing = self._standing
            self._crawl.watch(standing.gap(self.optimum), 1e-4 * standing.cost_scale)

    def _held_out_loss(self, weights: Floats) -> float:
        held_out = self.problem.held_out
        return held_out.objective.mean_loss(weights) if held_out else nan

    def _drop_future(self) -> None:
        self.history.end_with(self.now)
        # An edit that came later holds from here on.
        self.edits = {min(step, self.now.step): what for step, what in self.edits.items()}

    def _mark_edit(self, what: str) -> None:
        recent = dict([*self.edits.items()][1 - MOST_EDITS_MARKED :])
        self.edits, self.history.edited_at = recent | {self.now.step: what}, self.now.step

    def _hurry(self) -> None:
        before = self.optimizer
        self._resolve(self._start(), is_late=True)
        if self.optimizer != before:
            self._mark_edit(AUTOS_EDIT)

    def _resolve(self, start: Record, is_late: bool = False) -> None:
        settings, objective = self.scene.settings, self.problem.objective
        weights = self._for_current_classes(start).weights
        self.use(InUse(settings))
        self.haste = 1.0
        self._patience = patience(settings, objective).steps
        if self._switches and settings.optimizer == AUTO:
            self.use(resolve_auto(settings, objective, weights, is_late))
        elif self._switches and settings.alpha:
            self.haste = settings.alpha / watchable_alpha(self.optimizer, objective, weights)

    def _start(self) -> Record:
        if start := self.scene.start:
            return Record(0, nan, np.array(start.weights), start.classes)
        guess = guessed_weights(self.problem, self.scene)
        weights = self.problem.objective.zero_weights() if guess is None else guess
        return Record(0, nan, weights, self.problem.classes)

    def _go_to(self, record: Record) -> None:
        objective = self.problem.objective
        record = self._for_current_classes(record)
        cost, self.loss_gradient = objective.evaluate(record.weights)
        self.now = record._replace(cost=cost, held_out_loss=self._held_out_loss(record.weights))
        start_cost = self.problem.zero_cost
        if self.scene.start:
            start_cost = objective.cost(self._for_current_classes(self._start()).weights)
        self._cost_limit = min(DIVERGENCE_FACTOR * max(1, start_cost - objective.floor), 1e300)
        self._last_change = inf
        self._diverged = self.had_arrived = False
        self._bounces = BounceDetector(patient=not self.optimizer.monotone)
        self._crawl = CrawlDetector()

    def _for_current_classes(self, record: Record) -> Record:
        """The record with a row of zeros for each class that has gained points since."""
        classes, objective = self.problem.classes, self.problem.objective
        if record.classes == classes:
            return record

        def rearranged(old: Floats) -> Floats:
            rows = dict(zip(record.classes, old, strict=False))
            return np.array([rows.get(point_class, 0 * old[0]) for point_class in classes])

        weights, memory = rearranged(record.weights), tuple(map(rearranged, record.memory))
        if objective.loss.ignores_shift:
            weights -= weights.mean(axis=0)
        return record._replace(weights=weights, classes=classes, memory=memory)
