"""The middle of the window, and its arrangement as a scene file or a lesson's page gives it."""

from collections import ChainMap
from dataclasses import replace
from math import inf

from PySide6.QtCore import QByteArray, Signal
from PySide6.QtWidgets import QSplitter

from playground.files.scene_file import Saved
from playground.files.scene_format import Arrangement
from playground.scene.scene import Scene
from playground.training.frame import Progress
from playground.training.history import Checkpoint
from playground.ui.canvas.grid import CanvasGrid
from playground.ui.panels.column import PanelColumn
from playground.ui.state.preferences import Preferences
from playground.ui.state.session import Session

USUAL_SHARES, ENLARGED_SHARES, LESSON_SHARES = [6650, 3350], [4500, 5500], [5700, 4300]


class Workspace(QSplitter):
    """The canvas's card goes in on the left; the panels are on the right."""

    panels_toggled = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(handleWidth=8, childrenCollapsible=False)
        self._session = session
        self.canvases, self.panels = CanvasGrid(session), PanelColumn(session)
        self._usual_shares = USUAL_SHARES
        self.addWidget(self.panels)
        self.panels.enlarged.connect(self.share_width)
        self.splitterMoved.connect(self._note_shares)

    @property
    def shows_all_panels(self) -> bool:
        return not self.panels.isHidden() and self.panels.is_whole

    def toggle_panels(self) -> None:
        self.panels.setVisible(not self.shows_all_panels)
        self.panels.show_all_cards()
        self.panels_toggled.emit()

    def share_width(self) -> None:
        shares = self._usual_shares if self.panels.is_whole else LESSON_SHARES
        self.setSizes(ENLARGED_SHARES if self.panels.enlarged_key else shares)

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
        frames, checkpoints = playback.frame.models if playback.frame else (), []
        if len(frames) == len(scene.models):
            checkpoints = list(map(_checkpoint, scene.models, (own.progress for own in frames)))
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
        self.panels.setVisible(arrangement.panels_shown)
        self.panels.arrange(arrangement.panels, arrangement.enlarged, arrangement.controls)
        self.share_width()
        self.panels_toggled.emit()

    def remember_layout(self, preferences: Preferences) -> None:
        preferences.keep(
            widths=" ".join(map(str, self._usual_shares)),
            heights=self.panels.saveState(),
            panels=" ".join(card.key for card in self.panels.cards),
            panels_shown=str(not self.panels.isHidden()),
        )

    def recall_layout(self, preferences: Preferences) -> None:
        widths = preferences.recall("widths", "").split()
        if len(widths) == 2 and all(width.isdecimal() and len(width) < 6 for width in widths):
            self._usual_shares = [int(width) for width in widths]
        self.panels.restoreState(preferences.recall("heights", QByteArray()))
        self.panels.arrange(preferences.recall("panels", "").split())
        self.panels.show_all_cards()
        self.panels.setVisible(preferences.recall("panels_shown", "") != "False")
        self.share_width()
        self.panels_toggled.emit()

    def _note_shares(self) -> None:
        if self.shows_all_panels and not self.panels.enlarged_key:
            sizes = self.sizes()
            self._usual_shares = [10_000 * size // sum(sizes) for size in sizes]


def _checkpoint(model: Scene, progress: Progress | None) -> Checkpoint | None:
    """A frame may trail the scene, and then its weights may mean something else."""
    if progress and (progress.scene.shape, progress.scene.start) == (model.shape, model.start):
        return progress.checkpoint
    return None
