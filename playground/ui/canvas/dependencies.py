"""What the canvas's drawings depend on. Each is drawn anew only when that changes."""

from playground.training.frame import Progress
from playground.ui.artists.picture import Picture
from playground.ui.plotting.sheet import Same


def of_model(progress: Progress) -> object:
    coming = progress.next_update if progress.is_paused else None
    return (*map(Same, (progress.now, progress.scene, coming)), _verdict_of(progress))


def of_errors(picture: Picture) -> object:
    """The rings and errors are of the points that the model was last given."""
    progress = picture.progress
    return progress and (Same(progress.scene), _verdict_of(progress))


def of_references(picture: Picture) -> object:
    """What `layers.draw_references` draws."""
    scene, progress = picture.scene, picture.progress
    has_marks_on_points = picture.options.hulls or picture.refits
    points = Same(scene.points if has_marks_on_points else None)
    fits = Same(picture.refits), picture.fit_cell, progress and _verdict_of(progress)
    return picture.look, scene.settings.cut, scene.sample, points, fits


def _verdict_of(progress: Progress) -> object:
    states = progress.has_arrived, progress.is_paused, progress.veil
    return Same(progress.unveiled.optimum), progress.scene.held, states
