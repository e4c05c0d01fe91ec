"""The real scheduler and mailbox, between a window and a worker that move only when told to."""

from copy import copy
from dataclasses import replace

import numpy as np
import pytest

from playground.live import timing
from playground.live.mailbox import Mailbox
from playground.live.scheduler import FrameScheduler, PanelTurn
from playground.scene.scene import Scene
from playground.training.frame import Frame
from playground.training.status import Status

SCENE = Scene()
EMPTY = Frame(SCENE, Status.RUNNING, False, False, (), None)


class World:
    """The methods without an underscore are the atomic steps of the threads."""

    def __init__(self, scheduler=FrameScheduler):
        self.time, self.mailbox = 100.0, Mailbox()
        self.scheduler = scheduler(self.mailbox, self, self._now)
        self.ticking = self.is_signalled = self.is_dirty = self.is_solving = False
        self.paints_queued = self.paints_this_tick = self.slices_to_rest = self.last_edit = 0
        self.work, self.readouts = None, 0

    def _now(self):
        return self.time

    def set_ticking(self, ticking):
        self.ticking = ticking
        if ticking:
            self.paints_this_tick = 0

    def show_frame(self, frame, with_readouts):
        assert frame.revision >= self.last_edit, "a frame from before an edit was shown"
        self.is_dirty = True
        self.readouts += with_readouts

    def queue_paint(self):
        self.paints_queued += 1
        self.paints_this_tick += 1
        assert self.paints_this_tick == self.paints_queued == 1, "two paints in one tick"

    def edit(self):
        self.scheduler.set_scene(SCENE)
        self.last_edit, self.is_dirty = self.mailbox.revision, True

    def drag(self):
        self.scheduler.set_scene(SCENE, continues_gesture=True)
        self.is_dirty = True

    def play(self, slices=2):
        self.scheduler.send(slices)

    def hover(self):
        self.is_dirty = True
        self.scheduler.paint_or_hold(lambda: setattr(self, "is_dirty", False))

    def tick(self):
        self.paints_this_tick = 0
        self.scheduler.tick()

    def paint(self, seconds=0.0):
        def draw():
            self.is_dirty, self.time = False, self.time + seconds

        self.paints_queued -= 1
        self.scheduler.paint(draw)

    def hear_of_frame(self):
        self.is_signalled = False
        self.scheduler.frame_arrived()

    def take(self):
        self.work = self.mailbox.take()

    def publish(self):
        work, self.work = self.work, None
        for command in work.commands:
            if command is SCENE:
                self.is_solving = True
            else:
                self.slices_to_rest = command
        self.slices_to_rest = max(self.slices_to_rest - (work.seconds is not None), 0)
        self.mailbox.latest = replace(
            EMPTY,
            revision=work.revision,
            playing=self.slices_to_rest > 0,
            busy=self.is_solving or self.slices_to_rest > 0,
            awaits_optimum=self.is_solving,
        )
        self.is_signalled = True

    def find_optimum(self):
        self.is_solving = False
        self.mailbox.ask_for_frame()

    def _possible(self):
        """What may happen next without the user."""
        steps = {
            World.tick: self.ticking,
            World.paint: self.paints_queued,
            World.hear_of_frame: self.is_signalled,
            World.take: self.mailbox.is_due and not self.work,
            World.publish: self.work,
            World.find_optimum: self.is_solving,
        }
        return [step for step, possible in steps.items() if possible]

    def _after(self, step):
        twin = copy(self)
        twin.mailbox, twin.scheduler = copy(self.mailbox), copy(self.scheduler)
        twin.mailbox._commands = self.mailbox._commands.copy()
        vars(twin.scheduler).update(_mailbox=twin.mailbox, _screen=twin, _now=twin._now)
        step(twin)
        return twin

    def _state(self):
        """Everything that can bear on what happens next. The clock stands still."""

        def plain(value):
            if isinstance(value, Frame):
                return (
                    value.revision,
                    value.busy,
                    value.awaits_optimum,
                    value is self.mailbox.latest,
                )
            if isinstance(value, list | tuple):
                return tuple(map(plain, value))
            return value if isinstance(value, int | float | None) else "object"

        parts = (vars(self) | {"readouts": 0}, vars(self.mailbox), vars(self.scheduler))
        timeless = [value for part in parts for key, value in part.items() if key[-3:] != "_at"]
        return plain(timeless)

    def _answer(self):
        """The worker's whole turn."""
        self.take()
        self.publish()
        self.hear_of_frame()


def explore(world, actions):
    """Every order of every thread's steps, with up to this many actions of the user among them.
    From each state, the window must be able to come to rest by itself, with everything shown."""
    start = (world._state(), actions)
    unvisited, leads_here, at_rest = [(world, start)], {start: []}, []
    while unvisited:
        world, key = unvisited.pop()
        own, left = world._possible(), key[1]
        if not own:
            assert world.scheduler.is_up_to_date or not world.mailbox.revision, "never answered"
            assert not world.is_dirty, "a change was never painted"
            assert not (world.mailbox.latest and world.mailbox.latest.busy), "training stopped"
            at_rest.append(key)
        users = [World.edit, World.drag, World.play, World.hover] * (left > 0)
        for step in own + users:
            following = world._after(step)
            next_key = (following._state(), left - (step in users))
            if next_key not in leads_here:
                leads_here[next_key] = []
                unvisited.append((following, next_key))
            if step in own:
                leads_here[next_key].append(key)
    can_rest = set(at_rest)
    while at_rest:
        earlier = set(leads_here[at_rest.pop()]) - can_rest
        can_rest |= earlier
        at_rest += earlier
    assert len(can_rest) == len(leads_here), "it can tick for ever without an answer"
    return len(leads_here)


def test_in_every_order_of_hand_offs_each_command_is_answered_with_one_paint_a_tick():
    assert explore(World(), actions=2) > 1000


class Forgetful(FrameScheduler):
    """It grants no slice for a drag that came in just as the run came to rest."""

    def _show(self, frame, on_time):
        super()._show(frame, on_time)
        self._owes_slice = frame.busy


class Eager(FrameScheduler):
    def tick(self):
        super().tick()
        self._takes_late_frame = True


@pytest.mark.parametrize(("flawed", "fault"), [(Forgetful, "for ever"), (Eager, "two paints")])
def test_the_search_finds_planted_faults(flawed, fault):
    with pytest.raises(AssertionError, match=fault):
        explore(World(flawed), actions=2)


def playing():
    """Just after a tick has shown a frame."""
    world = World()
    world.play(slices=1000)
    world._answer()
    world.tick()
    return world


@pytest.mark.parametrize(
    ("paint_seconds", "budget"),
    [(0.002, 0.008), (0.010, 0.004), (0.016, 0.002), (0.032, 0.004), (1.0, 0.008)],
)
def test_training_gets_the_rest_of_the_tick_and_a_share_when_there_is_none(paint_seconds, budget):
    world = playing()
    assert not world.mailbox.is_due
    world.paint(paint_seconds)
    work = world.mailbox.take()
    assert (work.seconds, work.budget) == pytest.approx((min(paint_seconds, 0.25), budget))


def test_a_late_frame_is_shown_as_it_comes_and_an_early_one_waits_for_the_tick():
    world = playing()
    world.paint()
    world._answer()
    assert world.scheduler.frame is not world.mailbox.latest
    world.tick()
    world.paint()
    world.tick()
    assert not world.paints_queued
    world._answer()
    assert world.scheduler.frame is world.mailbox.latest and world.paints_queued


@pytest.mark.parametrize("in_time", [True, False])
def test_an_edit_waits_one_tick_at_most_for_its_optimum(in_time):
    world = World()
    world.edit()
    world._answer()
    assert not world.paints_queued
    if in_time:
        world.find_optimum()
        world._answer()
    else:
        world.tick()
    assert world.paints_queued and world.scheduler.frame.awaits_optimum != in_time


def test_a_paint_that_an_edit_overtakes_is_dropped_but_not_time_after_time():
    world, painted = playing(), []
    world.paint()
    for _ in range(6):
        world.time += 0.9 * timing.TICK
        world._answer()
        world.tick()
        world.edit()
        world.paint()
        painted.append(not world.is_dirty)
    assert painted == [False, False, True] * 2


def test_the_pointer_is_painted_while_a_slow_step_goes_on():
    world = playing()
    world.paint()
    world.take()
    world.tick()
    for move in (world.hover, world.drag, world.hover):
        move()
        world.tick()
        world.paint()
        assert not world.is_dirty


def test_in_play_readouts_and_panels_take_turns_and_none_trails_far():
    world, shown = playing(), [[], [], []]
    turns = [PanelTurn(lambda log=log: log.append(world.time), log is shown[2]) for log in shown]
    for _ in range(100):
        world.paint(timing.TICK)
        world._answer()
        world.tick()
        for turn in turns:
            world.scheduler.offer(turn, world.scheduler.frame)
    assert world.readouts == 1 + 100 // 7  # the first tick that is a READOUT later
    for log in shown:
        assert np.diff(log).min() >= timing.TURN
        assert np.diff(log).max() <= timing.PANEL_LAG + timing.TICK
    assert np.diff(shown[2]).min() >= timing.READING_TURN
    assert not set(shown[0][1:]) & set(shown[1][1:])

    world.paint(timing.READING_TURN + timing.TICK)
    world.tick()  # with no frame: those passed over catch up
    assert [log[-1] == world.time for log in shown].count(True) >= 2


def test_panels_give_way_while_the_window_falls_behind():
    world, log = playing(), []
    turn = PanelTurn(lambda: log.append(world.time), is_for_reading=False)
    for _ in range(50):
        world.paint(2 * timing.TICK)
        world._answer()
        world.tick()
        world.scheduler.offer(turn, world.scheduler.frame)
    assert timing.LAGGING_TURN <= np.diff(log).min() <= np.diff(log).max() <= timing.PANEL_LAG
