"""How far clicked points reach, so that a curved model is trained on inputs within [−1, 1].

Beyond that range a high power does much with a tiny weight, and λ cannot smooth it. A straight
model has no powers, so it is trained on the points as they stand.
"""

from dataclasses import replace

import numpy as np

from playground.model.arrays import Floats
from playground.scene.filling import HEIGHT, X
from playground.scene.point_edits import described_as
from playground.scene.scene import Scene
from playground.scene.span import UNIT

STEPS_A_UNIT = 10  # so that the divisor is a short number, and a drag seldom changes it


def with_reach(scene: Scene, before: Scene) -> Scene:
    """After an edit on the canvas. One that stays within [−1, 1] changes no scaling."""
    if not scene.table.is_sketch or scene is before:
        return scene
    headings = {}
    for place in (X, HEIGHT):
        column, far = scene.table.columns[place], _far_cells(scene, place)
        is_plain = column.span.whole == UNIT and not column.span.extremes
        if is_plain and not np.array_equal(far, _far_cells(before, place)):
            reach = float(np.ceil(STEPS_A_UNIT * far.max(initial=1))) / STEPS_A_UNIT
            if reach != column.span.reach:
                headings[place] = {"span": replace(column.span, reach=reach)}
    return described_as(scene, scene.data.described(headings)) if headings else scene


def _far_cells(scene: Scene, place: int) -> Floats:
    sizes = np.abs(scene.table.columns[place].values)
    return sizes[sizes > 1]
