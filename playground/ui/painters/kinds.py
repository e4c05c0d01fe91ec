"""The one place where the kind of picture is chosen."""

from playground.model.arrays import Floats
from playground.model.tasks import Task
from playground.scene.scene import Scene
from playground.ui.painters.along_axis import BinaryAlongAxis, LabelsAlongAxis, RegionsAlongAxis
from playground.ui.painters.binary import BinaryPainter
from playground.ui.painters.labels import LabelsPainter
from playground.ui.painters.painter import Painter
from playground.ui.painters.regions import RegionsPainter
from playground.ui.painters.regression import CurvePainter, SurfacePainter

# With the vertical axis as an input, and without.
PAINTERS: dict[Task, tuple[type[Painter], type[Painter]]] = {
    Task.REGRESSION: (SurfacePainter, CurvePainter),
    Task.BINARY: (BinaryPainter, BinaryAlongAxis),
    Task.MULTICLASS: (RegionsPainter, RegionsAlongAxis),
    Task.MULTILABEL: (LabelsPainter, LabelsAlongAxis),
}


def painter_for(scene: Scene) -> type[Painter]:
    return PAINTERS[scene.settings.task][scene.inputs_on_axes[1] is None]


def shown_places(scene: Scene) -> Floats:
    return painter_for(scene).places(scene)
