"""Plays a page without a window, through the trainer that the window uses."""

from collections.abc import Sequence
from math import inf

import numpy as np

from playground.lessons.lesson import Page
from playground.live.trainer import Trainer
from playground.scene.scene import Scene
from playground.training.frame import Frame
from playground.training.history import Checkpoint

MOST_STEPS = 3000


def opening_frame(page: Page) -> Frame:
    return frame_after(page.opening.scene, page.script.steps, checkpoints=page.opening.checkpoints)


def played_frame(page: Page) -> Frame:
    opening, script = page.opening, page.script
    return frame_after(
        opening.scene, script.steps, script.play, page.played.scene, opening.checkpoints
    )


@np.errstate(all="ignore")
def frame_after(
    scene: Scene,
    steps: int = 0,
    play: str = "none",
    then: Scene | None = None,
    checkpoints: Sequence[Checkpoint | None] = (),
) -> Frame:
    trainer = Trainer()
    trainer.set_scene(scene)
    trainer.resume(checkpoints)
    for _ in range(steps):
        trainer.step_forward()
    trainer.set_scene(then or scene)
    trainer.set_speed(float(MOST_STEPS))
    actions = {"run": trainer.play, "step": trainer.step_forward, "solve": trainer.solve}
    actions.get(play, trainer.pause)()
    trainer.advance(1, budget=inf)
    return trainer.frame()
