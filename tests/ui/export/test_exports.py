import json
import os
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence
from PySide6.QtCore import QSize, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QInputDialog, QPushButton

from playground.cli import main
from playground.scene.examples import example_scene
from playground.scene.view_options import ViewOptions
from playground.training.fit import fit_all
from playground.ui.export.offscreen import OffscreenCanvas
from playground.ui.export.pictures import picture_bytes
from playground.ui.panels.kinds import PANELS
from playground.ui.style.theme import THEME, rgb
from tests.files.test_exports import HOSTILE
from tests.scenes import clouds, described, forecast, suiting
from tests.ui.driver import LEFT, answer_with


@pytest.fixture
def export(tmp_path, monkeypatch):
    def run(app, title, name="", width=None):
        answer_with(monkeypatch, tmp_path / name)
        menu = app.window.export_menu
        app.rest()
        menu.popup(app.window.pos())
        (action,) = (each for each in menu.actions() if each.text().startswith(title))
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        if isinstance(dialog := QApplication.activeModalWidget(), QInputDialog):
            dialog.setIntValue(width or dialog.intValue())
            dialog.accept()
        return tmp_path / name

    return run


def trained(launch, scene):
    app = launch(scene, play=True)
    app.canvas.invites_click = False
    app.rest()
    return app


def test_a_png_is_the_canvas_at_the_chosen_width(launch, export, monkeypatch):
    app = trained(launch, example_scene("blobs"))
    with Image.open(export(app, "Canvas as", "c.png", width=2400)) as image:
        assert image.size == (2400, 1350)
        picture = np.array(image.convert("RGB"), dtype=int)
    for colour in THEME.classes[:3]:
        assert (np.abs(picture - rgb(colour)).max(axis=-1) < 10).sum() > 2000


def test_an_svg_has_shapes_for_points_and_keeps_names_as_text(launch, export):
    scene = described(
        clouds(30, 3, lam=0.01),
        classes=(*HOSTILE[:2], '"); import os #'),
        names=HOSTILE[:2],
    )
    root = ElementTree.parse(export(trained(launch, scene), "Canvas as", "c.svg")).getroot()
    texts = ["".join(each.itertext()).strip() for each in root.findall(".//{*}text")]
    assert {*scene.class_names} <= set(texts)
    assert texts.count("<b>x</b>") == 2  # the class and the axis
    assert len(root.findall(".//{*}image")) == 1  # the shading


@pytest.mark.parametrize("kind", PANELS.values())
def test_every_panel_exports_as_vectors(launch, kind):
    figure = trained(launch, suiting(kind, lam=0.02, holdout=0.2)).open_panel(kind.key).figure
    root = ElementTree.fromstring(picture_bytes(figure, ".svg", 0))
    assert root.findall(".//{*}text") and not root.findall(".//{*}image")
    pdf = picture_bytes(figure, ".pdf", 0)
    assert pdf.startswith(b"%PDF") and b"/Font" in pdf and b"/Subtype /Image" not in pdf


def test_exported_equations_have_the_formulas_that_were_never_scrolled_to(launch, export):
    app = trained(launch, clouds(60, 6, lam=0.02))
    formulas = app.open_panel("equations").formulas
    app.open_panel("cost")
    assert formulas.visibleRegion().boundingRect().height() < 0.7 * formulas.height()
    root = ElementTree.parse(export(app, "Equations as", "e.svg")).getroot()
    texts = {"".join(each.itertext()).strip() for each in root.findall(".//{*}text")}
    assert {"Model", "Loss", "Cost", "Update"} <= texts


def test_an_svg_clips_only_to_the_plot(launch, export):
    """Qt does not undo a second clip, which would hide everything drawn after it."""
    root = ElementTree.parse(export(trained(launch, example_scene("labels")), "Canvas as", "c.svg"))
    assert max(path.get("d").count("L") for path in root.findall(".//{*}clipPath/{*}path")) <= 5


def test_copying_and_numbers(launch, export):
    app = trained(launch, forecast())
    app.open_panel("cost")
    export(app, "Copy picture of cost")
    assert QApplication.clipboard().image().width() == 2 * app.open_panel("cost").figure.width()
    export(app, "Copy equation")
    assert "1.9\\,x + 16" in QApplication.clipboard().text()
    assert export(app, "Points", "p.csv").read_text("utf-8-sig").splitlines()[:2] == [
        "x,y",
        "1.0,18.0",
    ]
    export(app, "Weights as", "absent/w.csv")
    assert "Cannot save" in app.notice


def test_the_run_becomes_a_gif_while_the_window_goes_on_working(launch, export):
    app = launch(example_scene("line"))
    for _ in range(9):
        app.press("stepButton")
    path = export(app, "The run as a GIF", "run.gif")
    app.click((0.5, -0.5))
    assert (len(app.coordinates), path.exists()) == (21, False)
    app.wait_until(path.exists)
    with Image.open(path) as gif:
        assert gif.n_frames == 10


def test_a_gif_has_the_bands_once_it_is_at_the_optimum(launch, export):
    app = launch(example_scene("line"))
    app.session.view_state.set(prediction_band=True, trail=False, vectors=False)
    app.press("stepButton")
    app.press("solveButton")
    app.rest()
    path = export(app, "The run as a GIF", "run.gif")
    app.wait_until(path.exists)
    with Image.open(path) as gif:
        frames = [np.array(frame.convert("RGB")) for frame in ImageSequence.Iterator(gif)]
    first, *_, last = ((frame.min(axis=2) < 250).mean() for frame in frames)
    assert last > first + 0.05


def test_the_run_is_exported_as_a_web_page(launch, export, tmp_path):
    app = launch(clouds(20, 2))
    for _ in range(4):
        app.press("stepButton")
    path = export(app, "The run as a web page", "run.html")
    app.wait_until(path.exists)
    assert main(["render", "--example", "moons", "--steps", "4", "-o", f"{tmp_path}/b.html"]) == 0
    for page in (path, tmp_path / "b.html"):
        assert page.read_text().count("<div data-step") == 5


def test_a_gif_can_be_cancelled(launch, export):
    app = trained(launch, example_scene("blobs"))
    path, gif = (
        export(app, "The run as a GIF", "run.gif"),
        app.window.export_menu.exports.run_export,
    )
    app.wait_until(lambda: gif.dialog.value() > 1)
    QTest.mouseClick(gif.dialog.findChild(QPushButton), LEFT)
    app.rest()
    assert (gif.dialog, path.exists()) == (None, False)


def test_the_code_panel_gives_the_windows_weights(launch, capsys):
    app = launch(clouds(40, 3, degree=2))
    for _ in range(7):
        app.key(Qt.Key.Key_Right)
    panel = app.open_panel("code")
    app.choose("codeStyle", "Plain loops")
    app.rest()
    app.press("copyCode")
    exec(QApplication.clipboard().text(), {})
    np.testing.assert_allclose(
        json.loads(capsys.readouterr().out), app.progress.model.weights, atol=1e-12
    )
    app.type_into("degree", "0")
    app.choose("codeStyle", "PyTorch")
    app.rest()
    assert "needs at least one feature" in panel.text.toPlainText()


@pytest.mark.parametrize(
    ("suffix", "start"),
    [("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF"), ("gif", b"GIF89a")],
)
def test_render(prepared_app, tmp_path, suffix, start):
    assert (
        main(
            ["render", "--example", "labels", "--steps", "3", "-o", str(tmp_path / f"out.{suffix}")]
        )
        == 0
    )
    assert (tmp_path / f"out.{suffix}").read_bytes().startswith(start)


def test_render_shades_unless_the_scene_says_otherwise(prepared_app, tmp_path):
    main(["render", "--example", "blobs", "--width", "400", "-o", str(tmp_path / "b.png")])
    with Image.open(tmp_path / "b.png") as image:
        red, _, blue = image.convert("RGB").getpixel((50, 30))
    assert blue > red + 40


def test_render_needs_no_display(tmp_path):
    bare = {
        name: value
        for name, value in os.environ.items()
        if "DISPLAY" not in name and "QT_" not in name
    }
    command = [
        sys.executable,
        "-m",
        "playground",
        "render",
        "--example",
        "blank",
        "-o",
        tmp_path / "b.png",
    ]
    done = subprocess.run(command, env=bare, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    with Image.open(tmp_path / "b.png") as image:
        assert image.size == (1600, 900)


def test_a_comparison_exports_every_model(launch, export):
    app = launch(example_scene("sine"))
    app.press("pinButton")
    app.type_into("degree", "1")
    for _ in range(3):
        app.press("stepButton")
    root = ElementTree.parse(export(app, "Canvas as", "c.svg")).getroot()
    texts = {"".join(each.itertext()).strip() for each in root.findall(".//{*}text")}
    assert {"degree 3", "degree 1"} <= texts
    path = export(app, "The run as a GIF", "run.gif")
    app.wait_until(path.exists)
    with Image.open(path) as gif:
        assert (gif.n_frames, gif.width) == (4, 1280)


def test_an_export_names_every_class_below_the_plot(prepared_app):
    scene = clouds(100, 10, lam=0.01)
    scene = described(scene, classes=tuple(f"a long name, number {n}" for n in range(10)))
    figure = OffscreenCanvas(fit_all(scene, 5, ()), scene.view, ViewOptions(), QSize(600, 500))
    assert {*scene.class_names, "boundary"} <= {entry.text for entry in figure.key}
    assert figure.tiles[0].height() < 500 - 3 * 17
