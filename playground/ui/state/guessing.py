"""Guess the step: the user drags a copy of the line, and Step then judges it."""

from playground.live.step_guess import judged, why_no_guess
from playground.model.arrays import Floats
from playground.scene.scene import Scene
from playground.scene.view_options import Perspective, StepGuess, Tool
from playground.ui.state.document import Document
from playground.ui.state.playback import Playback
from playground.ui.state.view_state import ViewState


class Guessing:
    """A guess changes neither the scene nor the run."""

    def __init__(self, document: Document, view_state: ViewState, playback: Playback) -> None:
        self._document, self._view_state, self._playback = document, view_state, playback
        document.changed.connect(self._follow_scene)
        playback.playing_changed.connect(lambda is_playing: self.end() if is_playing else None)

    def begin(self) -> None:
        """A run that has settled has no step left to see, so it goes back to its start."""
        frame = self._playback.unveiled
        has_settled = frame and frame.progress and frame.progress.has_settled
        self._playback.reset() if has_settled else self._playback.pause()
        self._view_state.set(is_users_turn=False, tool=Tool.POINT, view=Perspective.FLAT)
        self._show(StepGuess())

    def end(self) -> None:
        if self._view_state.options.is_guessing:
            self._show(None)

    def drag_to(self, weights: Floats) -> None:
        self._view_state.set(step_guess=StepGuess(dragged=weights))

    def step(self) -> None:
        guess, frame = self._view_state.options.step_guess, self._playback.unveiled
        progress = frame.progress if frame and self._playback.scheduler.is_up_to_date else None
        self._playback.step_forward()
        if guess and progress and progress.next_update:
            self._show(StepGuess(judged=guess.dragged))
            self._document.tell(judged(progress, guess.dragged))

    def _show(self, guess: StepGuess | None) -> None:
        self._view_state.set(step_guess=guess, grips=())

    def _follow_scene(self, scene: Scene, _: bool) -> None:
        if self._view_state.options.is_guessing:
            is_over = why_no_guess(scene) or self._document.is_in_lesson
            self._show(None if is_over else StepGuess())
