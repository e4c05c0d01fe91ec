"""What the canvas shows: the points, where the model lies among them, and what it gets wrong."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from playground.geometry.boundaries import Boundary
from playground.geometry.section import Section
from playground.model.arrays import Floats
from playground.names import counted
from playground.notation import SCREEN, number
from playground.scene.view_options import Veil
from playground.ui.artists.artist import Artist
from playground.ui.artists.classifier import ClassifierArtist, Divider
from playground.ui.artists.picture import held_entries
from playground.ui.speech.run import cost_course, listed, scores, sentences

FEW_POINTS, MOST_NAMED, MOST_TERMS = 8, 4, 6
SAMPLES, MOST_PLACES = 120, 2000
UNSEEN_TURN = 0.02  # of the plot's height
CORNERS = {"top left": (0, 0), "top right": (1, 0), "bottom left": (0, 1), "bottom right": (1, 1)}


@np.errstate(all="ignore")
def describe_picture(artist: Artist) -> str:
    words = PictureWords(artist)
    if not (progress := artist.picture.progress):
        is_hidden = artist.options.veil is Veil.MODEL
        return sentences(words.points, "The model is hidden." * is_hidden)
    return sentences(
        words.points,
        words.equation,
        words.model,
        words.held,
        scores(progress.real),
        words.errors,
        words.pull,
        cost_course(progress.real),
    )


@np.errstate(all="ignore")
def describe_model(artist: Artist) -> str:
    """Only where the model lies."""
    return PictureWords(artist).model if artist.picture.progress else ""


class PictureWords:
    def __init__(self, artist: Artist) -> None:
        self._artist, self._scene, self._view = artist, artist.scene, artist.view
        # Where a question hides the numbers, these are as exact as a look at the axes.
        self._digits = 2 if artist.options.veil >= Veil.PANELS else 3

    @property
    def points(self) -> str:
        scene, count = self._scene, len(self._scene.points)
        if not count:
            return "There are no points."
        held_out = int(scene.held_out.sum())
        opening = counted(count, "point") + f", of which {held_out:,} held out" * bool(held_out)
        spans = map(self._span, range(1 if scene.is_along_axis else 2))
        return sentences(opening, *spans, *self._groups())

    def _span(self, axis: int) -> str:
        scene, side = self._scene, ("Across", "Up")[axis]
        name, values = self._artist.axis_titles(scene)[axis], scene.places[:, axis]
        if levels := scene.levels_of(scene.axes[axis]):
            return f"{side} is {name}: {listed(list(levels[:FEW_POINTS]))}"
        low, high = (self._along(axis, end) for end in (values.min(), values.max()))
        return f"{side} is {name}, from {low} to {high}"

    def _groups(self) -> Iterator[str]:
        scene, places, task = self._scene, self._scene.places, self._scene.settings.task
        if not task.has_classes:
            if len(places) <= FEW_POINTS:
                yield f"They are at {listed([*map(self._place, places)])}."
            return
        for index, name in enumerate(scene.class_names[: scene.usable_classes]):
            has_label = scene.points.labels >> index & 1 == 1
            own = places[has_label if task.has_labels else scene.points.classes == index]
            if 0 < len(own) <= MOST_NAMED:
                yield f"Class {name} is at {listed([*map(self._place, own)])}."
            elif len(own):
                yield f"Class {name} has {len(own):,}, around {self._place(own.mean(axis=0))}."

    @property
    def equation(self) -> str:
        progress = self._artist.progress.real
        basis, weights = progress.model.basis, progress.model.in_user_units.weights
        if progress.veil >= Veil.PANELS or len(weights) > 1 or basis.size > MOST_TERMS:
            return ""
        names = basis.term_names(basis.coding.symbols(SCREEN), SCREEN)
        terms = [f"{number(w, 4)} {name}" for w, name in zip(weights[0], names, strict=True)]
        ordered = terms[basis.biases :] + [number(w, 4) for w in weights[0, : basis.biases]]
        total = " + ".join(ordered).replace("+ −", "− ")
        return f"The model is {self._scene.settings.letter_of_sum} = {total}."

    @property
    def model(self) -> str:
        if isinstance(self._artist, ClassifierArtist):
            return sentences(*self._boundaries(), self._regions())
        return self._curves() if self._scene.is_curve else self._surface()

    @property
    def held(self) -> str:
        entries = [entry.text for entry in held_entries(self._scene)]
        return f"This is the {entries[0]} {listed(entries[1:])}." if entries else ""

    @property
    def errors(self) -> str:
        progress = self._artist.progress.real
        training, places = progress.training, progress.scene.places
        if progress.problem.classes:
            rows = training.split.rows[training.wrong]
            if not (len(rows) and self._artist.options.mistakes):
                return ""
            opening = "It is wrong at" if len(rows) <= MOST_NAMED else "Some mistakes are at"
            return f"{opening} {listed([*map(self._place, places[rows[:MOST_NAMED]])])}."
        misses = training.split.objective.targets[0] - training.predictions[0]
        if progress.is_exact or not np.isfinite(misses).all():
            return ""
        worst = int(np.abs(misses).argmax())
        side, place = "above" if misses[worst] > 0 else "below", places[training.split.rows[worst]]
        size = number(abs(misses[worst]), self._digits)
        return f"The worst miss is at {self._place(place)}, which is {size} {side} its prediction."

    @property
    def pull(self) -> str:
        pulls, progress = self._artist.pulls, self._artist.progress
        if pulls is None or pulls.hardest is None or progress.has_arrived:
            return ""
        row = progress.problem.training.rows[pulls.hardest]
        return f"The point at {self._place(progress.scene.places[row])} pulls hardest."

    def _curves(self) -> str:
        scene, artist, told = self._scene, self._artist, []
        for model, level in artist.by_level(artist.handled.model):
            whose = "" if level is None else f" for {scene.levels[scene.lined_input or 0][level]}"
            noun = "line" if model.basis.is_linear else "curve"
            told.append(f"The {noun}{whose} {self._course(model)}.")
        return sentences(*told)

    def _course(self, model: Section) -> str:
        """From the first point to the last, by way of each turn that can be seen."""
        x, levels = self._scene.places[:, 0], self._scene.levels_of(self._scene.axes[0])
        ends = (x.min(), x.max()) if len(x) and np.ptp(x) else (self._view.left, self._view.right)
        along = np.arange(float(len(levels))) if levels else np.linspace(ends[0], ends[1], SAMPLES)
        y = model.predictions(np.column_stack([along, 0 * along]))[0]
        if not np.isfinite(y).all():
            return "has no value in places"
        if levels:
            pairs = zip(y, levels, strict=True)
            return f"gives {listed([f'{self._along(1, h)} for {name}' for h, name in pairs])}"
        stops = _turning_points(y, UNSEEN_TURN * (self._view.top - self._view.bottom))
        if len(stops) == 2 and self._along(1, y[0]) == self._along(1, y[-1]):
            return f"is level, at {self._along(1, y[0])}"
        legs = [
            f"{'rises' if y[end] > y[start] else 'falls'} to {self._place((along[end], y[end]))}"
            for start, end in pairwise(stops)
        ]
        return listed([f"starts at {self._place((along[0], y[0]))}", *legs])

    def _surface(self) -> str:
        heights = zip(self._artist.model.predictions(self._corner_places)[0], CORNERS, strict=True)
        told = [f"{number(y, self._digits)} at the {name}" for y, name in heights]
        return f"It predicts {listed(told)}."

    @property
    def _corner_places(self) -> Floats:
        view = self._view
        return view.to_data(np.array([*CORNERS.values()]) * (view.width, view.height))

    def _regions(self) -> str:
        sides = ["left", "right"] if self._scene.is_along_axis else list(CORNERS)
        where: dict[str, list[str]] = {}
        for side, name in zip(sides, self._predicted(self._corner_places), strict=False):
            where.setdefault(name, []).append(side)
        told = [f"{name} at the {listed(at)}" for name, at in where.items()]
        places = np.random.default_rng(0).permutation(self._scene.places)[:MOST_PLACES]
        names = np.array(self._predicted(places))
        for name in sorted(set(names) - set(where))[:MOST_NAMED]:  # such as that inside a loop
            told.append(f"{name} around {self._place(places[names == name].mean(axis=0))}")
        return f"It predicts {'; '.join(told)}."

    def _predicted(self, places: Floats) -> list[str]:
        problem, scene = self._artist.progress.problem, self._artist.progress.scene
        chosen = problem.choices(self._artist.handled.model.logits(places), scene.settings.cut)
        if len(chosen) < len(problem.classes):  # one logit decides between two
            chosen = np.vstack([~chosen, chosen])
        names = np.array(scene.class_names)[list(problem.classes)]
        return [" with ".join(names[picks]) or "no label" for picks in chosen.T]

    def _boundaries(self) -> Iterator[str]:
        handled = self._artist.handled
        assert isinstance(handled, ClassifierArtist)
        found = [(each, line) for each in handled.dividers for line in each.boundaries]
        found.sort(key=lambda pair: -np.ptp(pair[1].pixels, axis=0).sum())
        if not found:
            yield "No boundary is in view."
        for divider, boundary in found[:MOST_NAMED]:
            yield f"A boundary {self._parting(divider, boundary)} {self._route(boundary.pixels)}."
        if len(found) > MOST_NAMED:
            yield f"There are {len(found):,} boundaries in all."

    def _parting(self, divider: Divider, boundary: Boundary) -> str:
        progress = self._artist.progress
        names = [progress.scene.class_names[n] for n in progress.problem.classes]
        if progress.scene.settings.task.has_labels:
            return f"of the label {names[divider.row]}"
        return f"between {names[boundary.first]} and {names[boundary.second]}"

    def _route(self, pixels: Floats) -> str:
        places = self._view.to_data(pixels)
        if self._scene.is_along_axis:
            return f"is at {self._place(places[0])}"
        if np.hypot(*(pixels[0] - pixels[-1])) < 1:
            wide, high = (number(side, self._digits) for side in np.ptp(places, axis=0))
            middle = self._place((places.min(axis=0) + places.max(axis=0)) / 2)
            return f"is a loop round {middle}, {wide} wide and {high} high"
        first, last = map(self._place, sorted(map(tuple, places[[0, -1]])))
        if self._artist.model.basis.is_straight:
            return f"runs straight from {first} to {last}"
        return f"curves from {first} through {self._place(places[len(places) // 2])} to {last}"

    def _place(self, place: Floats | tuple[float, ...]) -> str:
        x, y = map(self._along, (0, 1), place)
        return x if self._scene.is_along_axis else f"({x}, {y})"

    def _along(self, axis: int, value: float) -> str:
        """To a share of the axis's length, so that years keep their digits and a 0 reads as 0."""
        view = self._view
        length = (view.right - view.left, view.top - view.bottom)[axis]
        unit = 10 ** np.floor(np.log10(length) + 1 - self._digits)
        return number(np.round(value / unit) * unit + 0.0, 3 if abs(value) > 1e6 * unit else 7)


def _turning_points(y: Floats, least: float) -> list[int]:
    """The indices of the ends, and of each peak or trough that stands out by this much."""
    stops = [0]
    for index in (np.flatnonzero(np.diff(np.sign(np.diff(y)))) + 1).tolist():
        if abs(y[index] - y[stops[-1]]) > least:
            stops.append(index)
    return [*stops, len(y) - 1]
