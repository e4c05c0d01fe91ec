"""Laying out the views of a comparison, on the screen or in a picture."""

from collections.abc import Sequence

from playground.geometry.tiles import AXIS_WIDTH, Rectangle, tiles
from playground.ui.artists.kinds import artist_for
from playground.ui.canvas.scene_view import SceneView

FEWEST_SHARING = 3


def place_tiles(
    views: Sequence[SceneView], width: int, height: int, scale: float
) -> list[Rectangle]:
    """Narrow views in a row share the first one's vertical axis, if it is the same for all."""
    places = tiles(len(views), width, height, scale)
    is_shared = len(views) >= FEWEST_SHARING and not places[-1][1] and _have_one_axis(views)
    for index, view in enumerate(views):
        view.share_axis(shows_axis=not (is_shared and index), indent=is_shared and not index)
    if not is_shared:
        return places
    axis = round(AXIS_WIDTH * scale)
    each = (width - axis) // len(views)
    others = ((axis + n * each, 0, each, height) for n in range(1, len(views)))
    return [(0, 0, axis + each, height), *others]


def _have_one_axis(views: Sequence[SceneView]) -> bool:
    """Under equal axes, the heights depend on each view's width."""
    kinds = [(artist_for(view.shown_scene), view.shown_scene) for view in views]
    axes = {(kind.axis_titles(scene)[1], kind.fixed_heights(scene)) for kind, scene in kinds}
    return len(axes) == 1 and not any(view.keeps_equal_axes for view in views)
