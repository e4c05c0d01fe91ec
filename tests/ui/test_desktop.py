"""Starting from an icon."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from playground import alert, desktop
from playground.cli import commands

SAMPLES = Path(__file__).parents[2] / "assets" / "samples"

# The app as an icon starts it, with no streams. It writes what the window shows, and leaves.
WATCHED = """
import os, sys
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from playground import desktop
from playground.ui import app
out, handed_over = sys.argv.pop(1), sys.argv.pop(1)
app.app_folder = lambda: app.Path(out).parent
open_windows = app.open_windows

def watched(launch):
    (window,) = windows = open_windows(launch)
    def report():
        dialog, path = window.files.dialog, window.session.document.origin.path
        if shown := path or (dialog and dialog.preview):
            app.Path(out).write_text(shown.name)
            os._exit(0)
    QTimer(window, interval=20, timeout=report).start()
    if handed_over:
        app.QApplication.postEvent(app.QApplication.instance(), QFileOpenEvent(handed_over))
    return windows

app.open_windows = watched
sys.stdout = sys.stderr = None
desktop.main()
"""


@pytest.fixture
def dialogs(monkeypatch):
    shown = []
    monkeypatch.setattr(alert, "_show_dialog", shown.append)
    monkeypatch.setattr(alert, "wants_dialog", False)
    return shown


def start(monkeypatch, *arguments):
    monkeypatch.setattr(sys, "argv", ["linear-playground", *arguments])
    return desktop.main()


@pytest.mark.parametrize(
    ("name", "by_event"),
    [("overfit.playground", False), ("overfit.playground", True), ("fruit.csv", False)],
)
def test_a_file_opens_by_argument_or_by_the_event_of_macos(tmp_path, name, by_event):
    out, path = tmp_path / "shown.txt", str(SAMPLES / name)
    given = [path] if by_event else ["", path]
    subprocess.run([sys.executable, "-c", WATCHED, out, *given], check=True, timeout=120)
    assert out.read_text() == name


def test_a_refusal_and_a_damaged_copy_each_get_a_dialog(monkeypatch, dialogs):
    assert start(monkeypatch, "--lesson", "no-such") == 2
    monkeypatch.setattr(commands, "run", lambda *_: __import__("no_such_library"))
    assert start(monkeypatch) == 1
    assert "no-such" in dialogs[0] and "no_such_library" in dialogs[1]


def test_a_command_never_waits_on_a_dialog(monkeypatch, dialogs):
    assert start(monkeypatch, "fit", "missing.csv") == 2
    assert dialogs == []


def test_piped_output_is_utf_8_whatever_the_code_page(table):
    path = table("温度,größe\n1,2\n2,3.5\n3,4.5\n")
    printed = subprocess.check_output(
        [sys.executable, "-m", "playground", "fit", path],
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
    )
    assert "温度" in printed.decode() and "größe" in printed.decode()
