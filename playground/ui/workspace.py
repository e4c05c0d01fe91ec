"""The middle of the window, and its arrangement as a scene file or a lesson's page gives it."""

from collections import ChainMap
from dataclasses import replace
from math import inf

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSplitter

from playground.files.scene_file import Saved
from playground.files.scene_format import FIRST_PANELS, Arrangement
from playground.scene.scene import Scene
from playground.training.frame import Progress
from playground.training.guess import with_guesses_kept
from playground.training.history import Checkpoint
from playground.training.problem import Problem
from playground.ui.canvas.grid import CanvasGrid
from playground.ui.panels.column import PanelColumn
from playground.ui.state.preferences import Preferences
from playground.ui.state.session import Session

USUAL_SHARES, ENLARGED_SHARES, LESSON_SHARES = [5200, 4800], [4200, 5800], [5700, 4300]
STAGED_SHARES = [3800, 6200]  # of a presented page that is about its panel
POINTS_PANEL = "matrix"
FIRST_WIDTHS = "6650 3350"


class Workspace(QSplitter):
    """The canvas's card goes in on the left; the panels are on the right."""

    panels_toggled = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(handleWidth=6, childrenCollapsible=False)
        self._session = session
        self.canvases, self.panels = CanvasGrid(session), PanelColumn(session)
        self._usual_shares = USUAL_SHARES
        self.addWidget(self.panels)
        self.panels.changed.connect(self.share_width)
        self.panels.focus_released.connect(self.canvases.first.setFocus)
        self.splitterMoved.connect(self._note_shares)

    def toggle_panels(self) -> None:
        keys = self.panels.keys or [POINTS_PANEL]
        self.panels.arrange(keys, self.panels.enlarged_key, is_shown=self.panels.isHidden())

    def type_points(self) -> None:
        from playground.ui.panels.points import PointsPanel

        panel = self.panels.open(POINTS_PANEL).current
        assert isinstance(panel, PointsPanel)
        if panel.isHidden():  # its cover says why, and the keys must not go behind that
            return
        panel.shows_terms.setChecked(False)
        panel.table.go_to_new_row()
        panel.table.setFocus()

    def share_width(self) -> None:
        shares = LESSON_SHARES if self._session.document.is_in_lesson else self._usual_shares
        enlarged = STAGED_SHARES if self.panels.is_staged else ENLARGED_SHARES
        self.setSizes(enlarged if self.panels.enlarged_key else shares)
        self.panels_toggled.emit()

    def snapshot(self) -> Saved:
        """Everything that is saved."""
        scene, playback = self._session.scene, self._session.playback
        options, panels = self._session.options, self.panels
        arrangement = Arrangement(
            show=options.saved,
            panels=panels.keys,
            enlarged=panels.enlarged_key,
            panels_shown=not panels.isHidden(),
            controls=dict(ChainMap(*(card.current.controls() for card in panels.cards))),
            speed="max" if playback.speed == inf else playback.speed,
            probe=options.probe,
        )
        frames, checkpoints = playback.unveiled.models if playback.unveiled else (), []
        problems: list[Problem | None] = [None] * len(scene.models)
        if len(frames) == len(scene.models):
            checkpoints = list(map(_checkpoint, scene.models, (own.progress for own in frames)))
        if playback.unveiled and playback.unveiled.scene is scene:
            problems = [own.progress.problem if own.progress else None for own in frames]
        scene = with_guesses_kept(scene, problems)
        return Saved(replace(scene, view=self.canvases.first.plane_view), checkpoints, arrangement)

    def arrange(self, saved: Saved) -> None:
        """Put everything but the scene itself as it was saved."""
        playback = self._session.playback
        playback.reset()
        playback.steer(lambda trainer: trainer.resume(saved.checkpoints))
        self.show_arrangement(saved.arrangement)
        self.canvases.first.show_view(saved.scene.view)
        self.canvases.first.invites_click = not len(saved.scene.points)

    def show_arrangement(self, arrangement: Arrangement) -> None:
        self._session.view_state.set(**arrangement.view_options)
        self._session.playback.set_speed(inf if arrangement.speed == "max" else arrangement.speed)
        self.panels.arrange(
            arrangement.panels, arrangement.enlarged, arrangement.controls, arrangement.panels_shown
        )

    def remember_layout(self, preferences: Preferences) -> None:
        preferences.keep(
            shares=" ".join(map(str, self._usual_shares)),
            explored=" ".join(self.panels.keys),
            panels_shown=str(not self.panels.isHidden()),
        )

    def recall_layout(self, preferences: Preferences) -> None:
        # Releases that always showed three panels kept "widths" and "panels". What the user did
        # not choose there is not carried over.
        dragged = preferences.recall("widths", "").replace(FIRST_WIDTHS, "")
        widths = preferences.recall("shares", dragged).split()
        if len(widths) == 2 and all(width.isdecimal() and len(width) < 6 for width in widths):
            self._usual_shares = [int(width) for width in widths]
        chosen = [
            key for key in preferences.recall("panels", "").split() if key not in FIRST_PANELS
        ]
        keys = preferences.recall("explored", " ".join(chosen)).split()
        self.panels.arrange(keys, is_shown=preferences.recall("panels_shown", "") != "False")

    def _note_shares(self) -> None:
        if not (self.panels.enlarged_key or self._session.document.is_in_lesson):
            sizes = self.sizes()
            self._usual_shares = [10_000 * size // sum(sizes) for size in sizes]


def _checkpoint(model: Scene, progress: Progress | None) -> Checkpoint | None:
    """A frame may trail the scene, and then its weights may mean something else."""
    if progress and (progress.scene.shape, progress.scene.start) == (model.shape, model.start):
        return progress.checkpoint
    return None
