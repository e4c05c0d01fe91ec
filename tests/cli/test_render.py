"""The pictures that `render` draws."""

import re
from xml.etree import ElementTree

import pytest
from PIL import Image

from playground.cli import main


def texts(path):
    found = ElementTree.parse(path).getroot().findall(".//{*}text")
    return {"".join(each.itertext()).strip(): float(each.get("font-size")) for each in found}


def render(path, *options):
    assert main(["render", "-o", str(path), *options]) == 0
    return path


@pytest.mark.parametrize(
    ("options", "size"),
    [
        ((), (1600, 900)),
        (("--width", "1000"), (1000, 562)),
        (("--height", "360"), (640, 360)),
        (("--width", "501", "--height", "777"), (501, 777)),
    ],
)
def test_a_picture_is_16_to_9_unless_both_sides_are_given(qapp, tmp_path, options, size):
    with Image.open(render(tmp_path / "a.png", "--example", "line", *options)) as image:
        assert image.size == size


def test_its_text_can_be_read_on_a_slide_and_has_no_pointer_s_slope(qapp, tmp_path):
    path = render(tmp_path / "a.svg", "--example", "sine")
    height = float(ElementTree.parse(path).getroot().get("viewBox").split()[3])
    assert min(texts(path).values()) >= height / 40
    assert not re.search("slope|tangent|Diverged", " ".join(texts(path)))


@pytest.mark.parametrize("view", ["flat", "bowl"])
def test_a_diverged_run_says_so(qapp, tmp_path, view):
    options = ("--example", "line", "--lr", "9", "--steps", "50", "--view", view)
    assert "Diverged after step 4" in texts(render(tmp_path / "a.svg", *options))


def test_a_slice_is_named_as_one_on_the_inputs_that_matter(qapp, tmp_path, table):
    rows = "".join(
        f"1,{n * 7 % 5},{n},{n * 3 % 11},{'pq'[n + n * 3 % 11 > 20]}\n" for n in range(30)
    )
    options = (str(table("same,noise,a,b,y\n" + rows)), "--inputs", "all", "--lambda", "0.01")
    words = texts(render(tmp_path / "a.svg", *options))
    assert {"a", "b", "shading for one slice:"} <= words.keys()
    assert "faint points lie off it: only ringed ones are wrong" in words
