"""Every command, panel and study on few and on many points, in seconds. Run it as a program,
alone and on a display. Words after it choose the rows whose names hold them."""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np

from playground.lessons.handin import save_handin
from playground.lessons.lesson import read_lesson
from playground.scene.examples import example_scene
from tests.benchmarks import first_openings
from tests.benchmarks.processes import AS_INSTALLED
from tests.lessons.homework import SAMPLE_HOMEWORK, work_of

SIZES = (100, 100_000)
EXAMPLES = ("sine", "moons")  # a row has the slower of the two
COMMANDS = (
    "fit TABLE", "fit TABLE --summary", "fit TABLE --folds 5", "fit TABLE --steps 1000",
    "code TABLE", "render TABLE -o a.png", "render TABLE -o a.svg", "render TABLE -o a.pdf",
    "render TABLE -o a.gif", "render TABLE -o a.html", "publish a.lesson -o b.lesson",
    "handout a.lesson -o a.pdf", "mark a.handin", "list lessons",
)  # fmt: skip
LESSON = "version = 3\n[[page]]\ntitle = 'A table'\ntext = 'Its fit.'\nscene = 'a.csv'\n"


def command_seconds(example, points, words):
    scene = example_scene(example, points)
    cells = scene.points.coordinates
    if scene.settings.task.has_classes:
        cells = np.column_stack([cells, scene.points.classes])
    with TemporaryDirectory() as folder:
        names = ",".join("abc"[: cells.shape[1]])
        np.savetxt(Path(folder, "a.csv"), cells, "%.6g", ",", header=names, comments="")
        Path(folder, "a.lesson").write_text(LESSON)
        save_handin(Path(folder, "a.handin"), "A", work_of(read_lesson(SAMPLE_HOMEWORK), "a", 1))
        for command in COMMANDS:
            if not words or any(word in command for word in words):
                arguments = command.replace("TABLE", "a.csv --degree 3 --lambda 0.001").split()
                began, program = perf_counter(), [sys.executable, "-m", "playground", *arguments]
                subprocess.run(
                    program, cwd=folder, env=AS_INSTALLED, check=True, capture_output=True
                )
                yield f"`{command}`", [perf_counter() - began]


def measured(example, points, words):
    program = [
        sys.executable,
        "-m",
        first_openings.__name__,
        example,
        str(points),
        *words,
    ]
    of_panels = json.loads(subprocess.check_output(program, env=AS_INSTALLED))
    return dict(command_seconds(example, points, words)) | of_panels


def print_table(words):
    rows = {}
    for size, points in enumerate(SIZES):
        for example in EXAMPLES:
            for name, seconds in measured(example, points, words).items():
                own = rows.setdefault(name, np.zeros((len(SIZES), 3)))[size, : len(seconds)]
                np.maximum(own, seconds, out=own)
    titles = [each for points in SIZES for each in (f"{points:,}: done", "appears", "longest wait")]
    print("|", " | ".join(["what", *titles]), "|\n|" + " --- |" * (1 + len(titles)))
    for name, seconds in rows.items():
        print("|", " | ".join([name, *(f"{each:.2f}" * bool(each) for each in seconds.flat)]), "|")


if __name__ == "__main__":
    print_table(sys.argv[1:])
