"""Judging a guess at the next step, by which way each end of the line moves."""

from typing import NamedTuple

import numpy as np

from playground.geometry.boundaries import trace_boundaries
from playground.geometry.section import Section
from playground.geometry.viewport import Viewport
from playground.model.arrays import Floats
from playground.notation import number
from playground.scene.scene import Scene
from playground.training.frame import Progress
from playground.training.pulls import Pulls

STILL_SHARE = 0.15  # of the other end's move: an end that moves less stays about where it is
NEAR_LENGTH = 1.6  # a guess within this factor of the step has about its length
NOT_GUESSED = "That was the step. Drag the knobs to where you expect the next one, and then Step."


class End(NamedTuple):
    name: str
    place: Floats


def why_no_guess(scene: Scene) -> str | None:
    is_one_boundary = scene.settings.task.has_threshold and not scene.settings.task.has_labels
    if (scene.is_curve and scene.lined_input is None) or (
        is_one_boundary and not scene.is_along_axis
    ):
        return None
    return "A guess needs one line to drag: a curve, or the boundary between two classes."


@np.errstate(all="ignore")
def judged(progress: Progress, guessed: Floats | None) -> str:
    """What a guess at the next step got right, and what pulled otherwise."""
    assert progress.next_update
    model = Section.of(progress.scene, progress.now.weights)
    if guessed is None or not (ends := _ends(progress, model)):
        return NOT_GUESSED
    places = np.array([end.place for end in ends])
    real, hoped = (
        _moves(model, weights, places) for weights in (progress.next_update.weights, guessed)
    )
    ways = _ways(real)
    is_right = (np.sign(hoped) == np.sign(real)) | (
        (ways == 0) & (np.abs(hoped) <= np.abs(hoped).max() / 2)
    )
    told = [
        f"the {end.name} end {_went(progress.scene, way)}"
        for end, way in zip(ends, ways, strict=True)
    ]
    if is_right.all():
        return f"Right: {told[0]} and {told[1]}. {_about_length(hoped, real)}".rstrip()
    wrong = int(np.argmax(np.abs(real) * ~is_right))
    cause = (
        _cause(progress, model, places[wrong], real[wrong])
        if ways[wrong]
        else "the pulls there cancel"
    )
    if is_right.any():
        return f"As you guessed, {told[1 - wrong]}. But {told[wrong]}: {cause}."
    return f"Not this time: {told[0]} and {told[1]}. At the {ends[wrong].name} end, {cause}."


def _ends(progress: Progress, model: Section) -> list[End]:
    """Of the line, where it runs among the points."""
    scene = progress.scene
    (left, bottom), (right, top) = scene.places.min(axis=0), scene.places.max(axis=0)
    if scene.is_curve:
        return [End("left", np.array([left, 0])), End("right", np.array([right, 0]))]
    margin = 0.1 * max(right - left, top - bottom) or 1
    for extra in (margin, 10 * margin):
        box = Viewport(left - extra, right + extra, bottom - extra, top + extra, 100, 100)
        if lines := trace_boundaries(model.deciding_at(scene.settings.cut), box, 4):
            places = box.to_data(max(lines, key=lambda each: len(each.pixels)).pixels)
            axis = int(np.ptp(places, axis=0).argmax())
            names, order = (("left", "right"), ("lower", "upper"))[axis], places[:, axis].argsort()
            return [End(names[0], places[order[0]]), End(names[1], places[order[-1]])]
    return []


def _moves(model: Section, weights: Floats, places: Floats) -> Floats:
    """Up for a curve. A boundary's are distances, since its logit may only have steepened."""
    moved = model.with_weights(weights)
    rises = (moved.logits(places) - model.logits(places))[0]
    is_curve = None in model.axes
    return rises if is_curve else rises / np.hypot(*moved.slopes(places)[:, 0])


def _ways(moves: Floats) -> Floats:
    return np.sign(moves) * (np.abs(moves) >= STILL_SHARE * np.abs(moves).max())


def _went(scene: Scene, way: float) -> str:
    if not way:
        return "hardly moved"
    if scene.is_curve:
        return "rose" if way > 0 else "fell"
    return f"moved to give {scene.class_names[int(way > 0)]} more room"


def _about_length(hoped: Floats, real: Floats) -> str:
    ratio = float(np.linalg.norm(hoped) / np.linalg.norm(real))
    if ratio > NEAR_LENGTH:
        return "The step was shorter than yours: α sets its length."
    if ratio < 1 / NEAR_LENGTH:
        return "The step was longer than yours: α sets its length."
    return "The length was about right too."


def _cause(progress: Progress, model: Section, place: Floats, move: float) -> str:
    """What did most to move the line that way at this place."""
    pulls, terms = Pulls.of(progress), model.basis.design(model.inputs_at(place))[:, 0]
    parts = -np.sign(move) * pulls.errors[0] * (terms @ pulls.design)
    if parts.sum() <= 0:
        update = progress.next_update
        if update and update.carried is not None:
            return "the last move carried it on, against the points’ pull"
        if update and update.batch is not None:
            return "only the ringed batch pulled, and not all the points"
        if progress.optimizer.uses_curvature:
            return "this optimizer rescaled the points’ pull"
        return "λ shrank the weights, against the points’ pull"
    x, y = progress.scene.places[progress.problem.training.rows[parts.argmax()]]
    return f"the points pulled it so, most of all the one at ({number(x, 2)}, {number(y, 2)})"
