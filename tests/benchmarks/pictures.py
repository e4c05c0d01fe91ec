"""Pictures and animations from Python, against Matplotlib drawing like ones of the same size."""

import io
import re
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np
from matplotlib.animation import FuncAnimation, PillowWriter
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

import playground
from playground.cli import main
from tests.benchmarks.rows import Row

COLOURS = np.array(["#0072b2", "#e69f00"])


def timed(work):
    start = perf_counter()
    result = work()
    return perf_counter() - start, result


def cases():
    random = np.random.default_rng(0)
    for count in (40, 600):
        x = random.normal(size=(count, 2))
        y = 1 * (x[:, 1] + 0.4 * x[:, 0] ** 2 - 0.4 > random.logistic(0, 0.25, count))
        yield f"{count} points in two classes", x, y
    x = random.uniform(-1, 1, (60, 1))
    yield "a curve through 60 points", x, np.sin(3 * x[:, 0]) + random.normal(0, 0.2, 60)


class Plotted:
    """The points, the model's line and its shading or errors, with axes and a legend."""

    def __init__(self, x, y, fit):
        self.figure = Figure((8, 4.5), 100)
        FigureCanvasAgg(self.figure)
        self._axes, self._x, self._y, self._moving = self.figure.subplots(), x, y, []
        if x.shape[1] == 2:
            self._grid = np.meshgrid(*np.linspace(x.min(axis=0), x.max(axis=0), 100).T)
            chances = fit.predict_proba(np.reshape(self._grid, (2, -1)).T)[:, 1].clip(
                1e-9, 1 - 1e-9
            )
            self._z = np.log(chances / (1 - chances)).reshape(100, 100)
            self._axes.scatter(*x.T, c=COLOURS[y], edgecolors="white", zorder=3, label="points")
        else:
            self._grid = np.linspace(-1, 1, 200)
            self._z, self._at_points = fit.predict(self._grid), fit.predict(x)
            self._axes.scatter(x, y, zorder=3, label="points")
        self._axes.set(xlabel="x₁", ylabel="x₂")
        self._axes.legend(loc="lower left")

    def show(self, share):
        axes = self._axes
        for each in self._moving:
            each.remove()
        if self._x.shape[1] == 2:
            z = share * self._z + (1 - share) * self._grid[0]
            ends = [end(side) for side in self._grid for end in (np.min, np.max)]
            look = {"cmap": "coolwarm", "alpha": 0.5, "aspect": "auto", "interpolation": "bilinear"}
            shading = axes.imshow(1 / (1 + np.exp(-z)), extent=ends, origin="lower", **look)
            self._moving = [shading, axes.contour(*self._grid, z, [0], colors="black")]
        else:
            errors = axes.vlines(self._x[:, 0], self._y, share * self._at_points, "red", lw=0.8)
            self._moving = [errors, *axes.plot(self._grid, share * self._z, "black")]

    def animation(self, frames):
        return FuncAnimation(self.figure, self.show, np.linspace(0.01, 1, frames))


def saved_figure(x, y, fit):
    plotted = Plotted(x, y, fit)
    plotted.show(1)
    plotted.figure.savefig(io.BytesIO(), format="png")


def pictures():
    for name, x, y in cases():
        yield from _compared(name, x, y)


def _compared(name, x, y):
    def fit():
        return playground.fit(x, y, degree=3, lam=0.001)

    ours, page = timed(fit().animation)
    frames = len(re.findall("<div data-step", page))
    theirs, their_page = timed(Plotted(x, y, fit()).animation(frames).to_jshtml)
    yield Row(
        f"`fit.animation()`, {name} ({ours:.1f} s)", "`to_jshtml`", ours / theirs, at_most=0.25
    )
    size = len(page) / len(their_page)
    yield Row(f"… its size ({len(page) / 1e6:.1f} MB)", "that page’s", size, at_most=0.2)
    with TemporaryDirectory() as folder:
        scene, gif = Path(folder, "a.playground"), Path(folder, "a.gif")
        playground.fit(x, y, degree=3, lam=0.001, steps=0, save=scene)
        ours, _ = timed(lambda: main(["render", str(scene), "-o", str(gif), "--width", "800"]))
        moving = Plotted(x, y, fit()).animation(frames)
        theirs, _ = timed(lambda: moving.save(gif, PillowWriter(20)))
    yield Row(f"… as a GIF ({ours:.1f} s)", "`PillowWriter`", ours / theirs, at_most=0.25)
    rounds = [
        (timed(each._repr_png_)[0], timed(lambda each=each: saved_figure(x, y, each))[0])
        for each in (fit() for _ in range(11))
    ]
    ours, theirs = np.median(rounds, axis=0)
    yield Row(f"… a later picture ({1000 * ours:.0f} ms)", "`savefig`", ours / theirs, at_most=1)
