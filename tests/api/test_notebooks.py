import base64
import io
import os
import re
import subprocess
import sys
from contextlib import suppress
from html.parser import HTMLParser
from pathlib import Path
from time import perf_counter

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from PIL import Image

import playground
from playground.api import drawing_process

SAMPLE = Path(__file__).parents[2] / "docs" / "from-python.ipynb"
pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::RuntimeWarning")


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def all(self, name):
        return [attributes for tag, attributes in self.tags if tag == name]


def picture(encoded, mode="RGB"):
    return Image.open(io.BytesIO(base64.b64decode(encoded.split(",")[-1]))).convert(mode)


def test_the_sample_notebook_runs_in_a_real_kernel(tmp_path, monkeypatch):
    for variable in ("HOME", "XDG_DATA_HOME", "LOCALAPPDATA"):
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.setenv("PYTHONPATH", str(SAMPLE.parents[1]))
    notebook = nbformat.read(SAMPLE, 4)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    # Between cells the window must go on training, with no help from the cells themselves.
    waiting = "import time; time.sleep(0.05); print(window.fit.weights.any())"
    place = next(n for n, cell in enumerate(notebook.cells) if "playground.show" in cell.source)
    checks = [nbformat.v4.new_code_cell(waiting) for _ in range(30)]
    notebook.cells[place + 1 : place + 1] = checks

    NotebookClient(notebook, timeout=100, resources={"metadata": {"path": tmp_path}}).execute()

    shown = [each.data for c in notebook.cells for each in c.get("outputs", ()) if "data" in each]
    (still, *_) = (each for each in shown if "image/png" in each)
    assert picture(still["image/png"]).width == 800
    assert "Weights" in still["text/plain"]
    (moving,) = (each for each in shown if "text/html" in each)
    assert len(Page(moving["text/html"]).all("img")) > 10
    assert len(moving["text/plain"]) < 100
    assert checks[-1].outputs[0].text.strip() == "True"


def test_the_animation_needs_nothing_else_and_keeps_names_as_text():
    name = '"><script>alert(1)</script></body> $x$ é'
    animation = playground.fit({name: [0, 1, 2], "y": [1, 3, 4]}, steps=6).animation()
    for text in (animation, animation._repr_html_()):
        page = Page(text)
        assert (len(page.all("script")), text.isascii()) == (1, True)
        assert name in page.all("div")[0]["aria-label"]
        assert not re.search("https?:|href=", text)
        steps = [each["data-step"].split()[1] for each in page.all("div") if "data-step" in each]
        assert steps == [*map(str, range(7))] and page.all("input")[0]["max"] == "6"
    assert [each["class"] for each in page.all("img")].count("still") == 1


def laid_together(page, last):
    """As a browser shows it at this frame."""
    whole, frame, layers = Image.new("RGBA", (800, 450)), -1, []
    for tag, attributes in page.tags:
        frame += "data-step" in attributes
        kind = attributes.get("class") if tag == "img" else None
        if kind == "still" or (kind and frame == last) or (kind == "ground" and frame < last):
            style = dict(each.split(":") for each in attributes["style"].split(";"))
            layers.append((int(style["z-index"]), len(layers), style, attributes["src"]))
    for *_, style, source in sorted(layers):
        left, top = (float(style[side].rstrip("%")) / 100 for side in ("left", "top"))
        whole.alpha_composite(picture(source, "RGBA"), (round(800 * left), round(450 * top)))
    return np.array(whole.convert("RGB"), float)


@pytest.mark.parametrize("example", ["sine", "moons"])
def test_a_frame_of_the_animation_looks_like_the_picture_of_that_step(example):
    def still(steps):
        png = playground.fit(example=example, steps=steps, lr=0.1)._repr_png_()
        return np.array(Image.open(io.BytesIO(png)).convert("RGB"), float)[:380]

    page = Page(playground.fit(example=example, steps=40, lr=0.1).animation())
    for step, other in ((12, 40), (40, 12)):
        shown = laid_together(page, step)[:380]
        assert np.abs(shown - still(step)).mean() < min(
            2.5, np.abs(shown - still(other)).mean() / 1.5
        )


def test_an_animation_is_made_once_and_one_process_draws_every_picture():
    fit = playground.fit([0, 1, 2], [1, 3, 4], steps=3)
    assert fit.animation() is fit.animation()
    child = drawing_process._kept.child
    assert playground.fit([0, 1], [1, 3])._repr_png_() and drawing_process._kept.child is child
    child.kill()
    child.wait()
    assert playground.fit([0, 1], [1, 4])._repr_png_()


def run_program(code, **options):
    opening = "import os, sys, playground\nfit = playground.fit([0, 1, 2], [1, 3, 4])\n"
    command = [sys.executable, "-c", opening + code]
    return subprocess.run(command, capture_output=True, text=True, timeout=100, **options)


@pytest.mark.skipif(sys.platform != "linux", reason="it looks for the process in /proc")
def test_the_drawing_process_ends_with_a_parent_that_is_killed():
    code = "fit._repr_png_(); from playground.api.drawing_process import _kept\n"
    child = int(run_program(code + "print(_kept.child.pid, flush=True); os._exit(9)").stdout)
    status, deadline = Path(f"/proc/{child}/status"), perf_counter() + 20
    with suppress(FileNotFoundError, ProcessLookupError):
        while "zombie" not in status.read_text():
            assert perf_counter() < deadline


@pytest.mark.parametrize("disguise", ["sys.frozen = True", "sys.executable += '-host'"])
def test_a_program_that_is_not_python_is_never_started_again(disguise):
    code = f"{disguise}\nimport subprocess; subprocess.Popen.__init__ = None\n"
    code += "print(fit._repr_png_()[1:4], len(fit.animation()) > 1000)\n"
    done = run_program(code + "playground.show(block=False).close()")
    assert (done.returncode, done.stdout.strip()) == (0, "b'PNG' True"), done.stderr


def test_a_kernel_goes_on_while_a_file_dialog_is_open_and_shows_an_animation_s_progress(tmp_path):
    cells = [
        "import playground; from PySide6.QtCore import QTimer; from PySide6.QtWidgets import *",
        "window = playground.show()\n"
        "QTimer.singleShot(0, window._guest._window.commands['open'].trigger)",
        *["import time; time.sleep(0.05)"] * 10,
        "print(type(QApplication.activeModalWidget()).__name__)",
        "page = playground.fit([0, 1, 2], [1, 3, 4]).animation()",
    ]
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)])
    folders = dict.fromkeys(("HOME", "XDG_DATA_HOME", "LOCALAPPDATA"), str(tmp_path))
    environment = os.environ | folders | {"PYTHONPATH": str(SAMPLE.parents[1])}
    NotebookClient(notebook, timeout=60).execute(env=environment)
    assert notebook.cells[-2].outputs[0].text.strip() == "QFileDialog"
    (progress,) = notebook.cells[-1].outputs
    assert progress.data == {"text/plain": ""}  # it was shown, and then wiped


def test_a_fit_that_cannot_be_drawn_shows_its_text():
    fit = playground.fit([0, 1, 2], [[1, 2], [3, 5], [4, 9]])
    assert fit._repr_png_() is None
    with pytest.raises(playground.InputError, match="one regression target"):
        fit.animation()
