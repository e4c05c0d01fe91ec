"""The fading lines that a model leaves behind."""

from functools import partial

from PySide6.QtGui import QPainter

from playground.live.trail import Footprint, Trail
from playground.ui.artists.artist import Artist
from playground.ui.plotting.painting import pen
from playground.ui.plotting.sheet import SparseSheet
from playground.ui.style.theme import THEME

NEWEST_OPACITY, FADING = 0.45, 0.94  # each new line leaves the others this share of theirs
RESTING_SHARE = 0.35  # once the run is over, the result matters more than the way there


class TrailSheet:
    """Keeps the lines as one picture, so that a frame traces only those that are new."""

    def __init__(self) -> None:
        self.trail, self._sheet = Trail(), SparseSheet()
        self._drawn: list[Footprint] = []
        self._count = self._fresh_starts = 0
        self._is_rough = False  # fading again and again rounds the faint lines

    def draw(self, painter: QPainter, artist: Artist, is_exported: bool) -> None:
        if not (artist.picture.progress and artist.options.trail):
            return
        self.trail.follow(artist.progress)
        if not (footprints := self.trail.footprints):
            return
        has_rested = artist.progress.has_arrived or artist.progress.separates
        painter.setOpacity(
            RESTING_SHARE if has_rested and artist.picture.at_rest and len(footprints) > 2 else 1
        )
        if is_exported:
            _draw_footprints(painter, artist, footprints)
        else:
            self._draw_sheet(painter, artist, footprints)
        painter.setOpacity(1)

    def _draw_sheet(self, painter: QPainter, artist: Artist, footprints: list[Footprint]) -> None:
        if footprints is not self._drawn or (artist.picture.at_rest and self._is_rough):
            self._fresh_starts, self._is_rough = self._fresh_starts + 1, False
        elif new := footprints[self._count :]:
            self._is_rough = True
            self._sheet.fade(FADING ** len(new))
            self._sheet.add(partial(_draw_footprints, artist=artist, footprints=new))
        self._drawn, self._count = footprints, len(footprints)
        whole = partial(_draw_footprints, artist=artist, footprints=footprints)
        self._sheet.draw(painter, whole, (artist.picture.look, self._fresh_starts))


def _draw_footprints(painter: QPainter, artist: Artist, footprints: list[Footprint]) -> None:
    usual = painter.opacity()
    newest = usual * NEWEST_OPACITY * (1 if len(artist.model.weights) == 1 else 0.6)  # of several
    for place, footprint in enumerate(footprints, start=1):
        painter.setOpacity(newest * FADING ** (len(footprints) - place))
        line_pen = pen(THEME.danger, 1.6) if footprint.overshot else pen(artist.picture.ink, 1.0)
        artist.draw_outline(painter, artist.model.with_weights(footprint.weights), line_pen)
    painter.setOpacity(usual)
