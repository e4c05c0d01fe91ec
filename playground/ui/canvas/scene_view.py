"""A scene and its model, drawn in layers. The canvas adds the mouse; exports use it as it is."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QRegion

from playground.evaluation.refits import Refit
from playground.geometry.tiles import AXIS_WIDTH
from playground.live import timing
from playground.model.arrays import Floats
from playground.scene.scene import Scene
from playground.scene.slices import slicing_inputs
from playground.scene.view_options import Perspective, ViewOptions
from playground.training.frame import Progress
from playground.ui.artists import layers
from playground.ui.artists.artist import Artist
from playground.ui.artists.kinds import artist_for
from playground.ui.artists.marks import Mark
from playground.ui.artists.picture import Picture, held_entries
from playground.ui.artists.points import PointSheet, draw_next_batch, draw_rings
from playground.ui.artists.trail import TrailSheet
from playground.ui.canvas import dependencies
from playground.ui.canvas.anchor import Anchor
from playground.ui.canvas.axes import ScenePlot
from playground.ui.canvas.heading import Heading, draw_heading, heading_height
from playground.ui.canvas.overlay import draw_probe
from playground.ui.plotting.key import Entry
from playground.ui.plotting.painting import pen
from playground.ui.plotting.plot import BEFORE_CLIPPING, Layer
from playground.ui.plotting.sheet import GroundSheet, LineSheet, Same
from playground.ui.style.theme import THEME
from playground.ui.widgets.basic import timer

if TYPE_CHECKING:
    from playground.ui.artists.solid import Solid

Drawing = Callable[[QPainter, Artist], None]


class SceneView(ScenePlot):
    artist: Artist
    has_pointer = False  # for the tangent to follow
    is_filmed = False
    _is_in_haste = False  # for the one paint that answers a click, which keeps the old ground

    def __init__(self, scene: Scene, options: ViewOptions) -> None:
        super().__init__(scene)
        self.options = options
        self._progress: Progress | None = None
        self.refits: Sequence[Refit] = ()
        self._points = PointSheet()
        self._rest_timer = timer(self, timing.REST, lambda: self._redraw(at_rest=True))
        add = self.add_picture_layer
        self.heading: Heading | None = None
        self._heading_indent = 0
        self.solid: Solid | None = None  # in a 3-D view
        self._references, self.trail = LineSheet(), TrailSheet()
        self._ground = GroundSheet()
        self._grounded_model: object = None
        self._layer = add(self._draw)
        self._anchor: Anchor | None = None
        self._solid_layer = Layer(self.board, self._draw_solid)
        self._solid_layer.hide()
        self._heading_layer = Layer(self.board, self._draw_heading)
        self._heading_layer.setZValue(BEFORE_CLIPPING - 1)  # before the axes too
        self.board.geometryChanged.connect(self._make_room_for_heading)
        self._redraw()
        self.view_changed.connect(self._redraw)

    @property
    def picture(self) -> Picture:
        return self.artist.picture

    @property
    def held_point(self) -> int | None:
        return None

    @property
    def held_mark(self) -> Mark | None:
        return None

    @property
    def pointed_pixel(self) -> Floats | None:
        return None

    @property
    def key(self) -> list[Entry]:
        own = self.solid.key if self.solid else [*self.artist.asked_key, *self.artist.key]
        if self.has_pointer and not self.solid:
            own += self.artist.tangent_key
        if not self.solid and self._has_overshot:
            own.append(Entry("went too far", "line", THEME.danger, option="trail"))
        marked = (
            entry._replace(is_off=bool(entry.option) and not getattr(self.options, entry.option))
            for entry in own
        )
        held = held_entries(self.shown_scene)
        if slicing_inputs(self.shown_scene) and not self.solid:
            is_ringed = self.options.mistakes and self.shown_scene.settings.task.has_classes
            note = ": only ringed ones are wrong" * is_ringed
            held.append(Entry(f"faint points lie off it{note}", 0, THEME.outline))
        return [*held, *marked]

    @property
    def _has_overshot(self) -> bool:
        """At step 0, any footprints are left from an earlier run."""
        has_moved = self._progress is not None and self._progress.step > 0
        return has_moved and any(each.overshot for each in self.trail.trail.footprints)

    def add_picture_layer(self, draw: Drawing, cached: bool = False) -> Layer:
        return self.add_layer(lambda painter: draw(painter, self.artist), cached)

    def show_scene(self, scene: Scene) -> None:
        old = self.shown_scene
        same_loss = scene.settings["loss"] == old.settings["loss"]
        is_alike = artist_for(scene) is type(self.artist) and same_loss and scene.axes == old.axes
        if scene.is_other_data_than(old) or not is_alike:
            self._progress = None  # it cannot be drawn on this scene, even for a moment
        self.follow(scene)
        is_moving = self._progress and not self.picture.at_rest
        if is_moving and not self.solid and scene.without_points == old.without_points:
            picture = replace(self.picture, scene=scene, is_hasty=self._is_in_haste)
            self.artist = type(self.artist)(picture)
            self.follow_points()
            self._rest_timer.start()
        else:
            self._redraw()

    def follow_points(self) -> None:
        self._layer.update()

    def show_options(self, options: ViewOptions) -> None:
        self.options = options
        self._redraw()

    def show_progress(self, new: Progress | None) -> None:
        old, self._progress = self._progress, new
        if old and new and dependencies.of_model(old) == dependencies.of_model(new):
            return
        anchor = None if self.picture.at_rest else self._anchor
        holds = new and anchor and anchor.holds(new, self.picture.model_number)
        self._redraw(near=anchor.artist if anchor and holds else None)

    def show_refits(self, refits: Sequence[Refit]) -> None:
        if refits or self.refits:
            self.refits = refits
            self._redraw()

    def show_heading(self, heading: Heading | None) -> None:
        """A view with a heading is a tile of a comparison."""
        if heading != self.heading:
            had_one, self.heading = self.heading is not None, heading
            self._heading_layer.update()
            if had_one != (heading is not None):
                self._make_room_for_heading()
                self._redraw()

    def share_axis(self, shows_axis: bool, indent: bool) -> None:
        """The heading is indented above an axis that the others share, to be as wide as theirs."""
        wanted = (shows_axis, AXIS_WIDTH * indent)
        if wanted != (self.shows_vertical_axis, self._heading_indent):
            self.shows_vertical_axis, self._heading_indent = wanted
            self.name_axes()
            self._make_room_for_heading()

    def adopt_appearance(self, scale: float) -> None:
        super().adopt_appearance(scale)
        self._redraw()

    def _make_room_for_heading(self) -> None:
        width = self.board.rect().width() - self._heading_indent
        height = heading_height(width) if self.heading else 0
        self._heading_layer.cover(QRectF(self._heading_indent, 0, width, height))
        top = height + 4 if height else 8
        self.board.set_margins(top, right=10 if height else 20)
        self._solid_layer.cover(self.board.rect().adjusted(0, height, 0, 0))

    def _ground_key(self, picture: Picture) -> object:
        """The ground keeps its anchor's model. Among many points it has those too, with their
        rings and errors."""
        if not picture.is_hasty:
            anchored = Same(self._anchor.artist if self._anchor else picture)
            self._grounded_model = anchored, picture.is_dense and dependencies.of_errors(picture)
        points = picture.is_dense and self._points.key_for(picture.scene.points, self.held_point)
        return picture.look, self._grounded_model, points

    def drawBackground(self, painter: QPainter, area: QRectF | QRect) -> None:
        """Only round the ground, which is opaque."""
        if self.solid:
            super().drawBackground(painter, area)
            return
        whole = self.range.toAlignedRect()
        ground = self.view_box.geometry().toRect().adjusted(1, 1, -1, -1)
        painter.save()
        painter.setClipRegion(QRegion(whole).subtracted(ground), Qt.ClipOperation.IntersectClip)
        painter.fillRect(whole, self.backgroundBrush())
        painter.restore()

    def _draw(self, painter: QPainter, artist: Artist) -> None:
        if self._export_ratio:
            self._draw_ground(painter, artist)
        else:
            painter.save()
            painter.setClipRect(artist.picture.area, Qt.ClipOperation.IntersectClip)  # off the axes
            key = self._ground_key(artist.picture)
            self._ground.draw(painter, lambda own: self._draw_ground(own, artist), key)
            painter.restore()
        self._draw_model(painter, artist)
        # The arrows take long to place, and may trail the model as the ground does.
        self._draw_annotations(painter, self._anchor.artist if self._anchor else artist)
        self._draw_border(painter)
        if self.has_pointer and artist.picture.progress and artist.options.vectors:
            artist.draw_tangent(painter, self.pointed_pixel)
        if self._is_in_haste:
            self._is_in_haste = False
            QTimer.singleShot(0, self, self._redraw)

    def _draw_ground(self, painter: QPainter, artist: Artist) -> None:
        """All that lies under the model's lines, and may trail them by a pixel or two."""
        self._draw_base(painter, artist)
        if artist.picture.is_dense:
            layers.draw_errors(painter, artist)
            self._draw_points(painter, artist)

    def _draw_base(self, painter: QPainter, artist: Artist) -> None:
        layers.draw_backdrop(painter, artist)
        self.trail.draw(painter, artist, is_exported=bool(self._export_ratio))

    def _draw_references(self, painter: QPainter, artist: Artist) -> None:
        if self._export_ratio:
            layers.draw_references(painter, artist)
        else:
            key = dependencies.of_references(artist.picture)
            self._references.draw(painter, lambda own: layers.draw_references(own, artist), key)

    def _draw_model(self, painter: QPainter, artist: Artist) -> None:
        self._draw_references(painter, artist)
        if artist.picture.is_dense:
            layers.draw_lines(painter, artist)
        else:
            layers.draw_errors(painter, artist)
            layers.draw_lines(painter, artist)
            self._draw_points(painter, artist)
        self._points.draw_loose(painter, artist.picture, self.held_point)
        draw_next_batch(painter, artist.picture)

    def _draw_points(self, painter: QPainter, artist: Artist) -> None:
        self._points.draw(painter, artist.picture, self.held_point)
        draw_rings(painter, artist)

    def _draw_annotations(self, painter: QPainter, artist: Artist) -> None:
        layers.draw_annotations(painter, artist, self.held_mark)
        draw_probe(painter, artist)

    def _draw_border(self, painter: QPainter) -> None:
        painter.setPen(pen(THEME.outline))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(self.picture.area.adjusted(0.5, 0.5, -0.5, -0.5))

    def _draw_solid(self, painter: QPainter) -> None:
        if self.solid:
            self.solid.draw(painter, self._solid_layer.boundingRect())

    def _draw_heading(self, painter: QPainter) -> None:
        if self.heading:
            draw_heading(painter, self.heading, self._heading_layer.boundingRect())

    def _solid_of(self, picture: Picture) -> "Solid | None":
        if (view := self.options.view_of(picture.scene)) is Perspective.FLAT:
            return None
        from playground.ui.artists.solids import SOLIDS  # a plain launch is flat

        return SOLIDS[view](picture, self.plane_view)

    def prepare_export(self) -> None:
        self._redraw(at_rest=True)

    def _redraw(self, at_rest: bool = False, near: Artist | None = None) -> None:
        scene, place = self.shown_scene, self.heading.index if self.heading else None
        progress = self._progress
        picture = Picture(
            scene,
            progress,
            self.options,
            self.view,
            self.pixel_ratio,
            at_rest,
            place,
            self.refits,
            near,
            self.is_filmed,
            self._is_in_haste and not at_rest,
        )
        self.artist, was_flat = artist_for(scene)(picture), self.solid is None
        self.solid = self._solid_of(picture)
        if was_flat != (self.solid is None):
            self._solid_layer.setVisible(was_flat)
            for item in (self.view_box, *self.axes.values()):
                item.setOpacity(0 if was_flat else 1)  # hiding them would lay the plot out anew
        if self.solid:
            self._solid_layer.set_cached(at_rest and self._export_ratio is None)
            self._solid_layer.update()
        if not near:
            self._anchor = Anchor(self.artist) if progress else None
        self._layer.update()
        if not at_rest:
            self._rest_timer.start()
