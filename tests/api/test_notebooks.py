import base64
import io
import re
from html.parser import HTMLParser
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from PIL import Image, ImageChops

import playground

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


def picture(encoded):
    return Image.open(io.BytesIO(base64.b64decode(encoded.split(",")[-1]))).convert("RGB")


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
        assert [each["alt"] for each in page.all("img")] == [f"Step {n}" for n in range(7)]
        assert page.all("input")[0]["max"] == "6"
    first, *_, last = (picture(each["src"]) for each in page.all("img"))
    assert ImageChops.difference(first, last).getbbox()


def test_a_fit_that_cannot_be_drawn_shows_its_text():
    fit = playground.fit([0, 1, 2], [[1, 2], [3, 5], [4, 9]])
    assert fit._repr_png_() is None
    with pytest.raises(playground.InputError, match="one regression target"):
        fit.animation()
