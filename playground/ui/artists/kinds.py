"""The one place where the kind of picture is chosen."""

from playground.model.arrays import Floats
from playground.model.tasks import Task
from playground.scene.scene import Scene
from playground.ui.artists.along_axis import BinaryAlongAxis, LabelsAlongAxis, RegionsAlongAxis
from playground.ui.artists.artist import Artist
from playground.ui.artists.binary import BinaryArtist
from playground.ui.artists.labels import LabelsArtist
from playground.ui.artists.regions import RegionsArtist
from playground.ui.artists.regression import CurveArtist, SurfaceArtist

# With the vertical axis as an input, and without.
ARTISTS: dict[Task, tuple[type[Artist], type[Artist]]] = {
    Task.REGRESSION: (SurfaceArtist, CurveArtist),
    Task.BINARY: (BinaryArtist, BinaryAlongAxis),
    Task.MULTICLASS: (RegionsArtist, RegionsAlongAxis),
    Task.MULTILABEL: (LabelsArtist, LabelsAlongAxis),
}


def artist_for(scene: Scene) -> type[Artist]:
    return ARTISTS[scene.settings.task][scene.inputs_on_axes[1] is None]


def shown_places(scene: Scene) -> Floats:
    return artist_for(scene).places(scene)
