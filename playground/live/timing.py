"""Every time limit on the way from an edit to the screen, in seconds."""

from collections.abc import Callable

Clock = Callable[[], float]

TICK = 0.016
LATE_TICK = 0.02  # ticks further apart than this mean that the window is falling behind
LONGEST_TICK = 0.25  # after a stall, play carries on rather than leaps
REST = 0.25  # a picture that has been still this long is refined

SHORTEST_SLICE, LONGEST_SLICE = 0.0005, 0.008  # of training, after each paint
HANDOVER = 0.002  # a slice ends this long before the next tick, so that its frame is ready
LEAST_SLICE_SHARE = 1 / 8  # of the time that a frame took: a slow machine has none to spare

READOUT = 0.1  # between changes of the status sentence, in play
HURRY = 0.06  # when frames come closer together than this, the panels take turns
TURN, RACING_TURN = 0.05, 0.15  # between a panel's turns; the second when frames skip steps
READING_TURN = 0.2  # digits that change faster than this are a blur
LAGGING_TURN = 0.2  # for every panel, while the window is falling behind

# How far each may trail the canvas:
PANEL_LAG = OPTIMUM_LAG = 0.25
CONTOUR_LAG = 0.3
SCORE_LAG = 0.15
STILL_LAG = 0.25  # the shading and the arrows, while they would move by two pixels or less

QUICK = 0.005  # an optimum that takes no longer is waited for, and needs no frame of its own
HEAD_START = 0.012  # of processor time: a calculation this quick need not give way to a paint
LONGEST_WAIT = 0.1  # for a paint to end
CALM = 0.1  # a calculation too slow for a drag waits for this long a pause in it
