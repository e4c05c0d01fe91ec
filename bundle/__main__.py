"""Freeze the app with PyInstaller, for the system that this runs on."""

import plistlib
import shutil
import subprocess
import sys
from pathlib import Path

import PyInstaller.__main__ as pyinstaller
from PySide6.QtGui import QImageReader

from bundle.notices import notices
from playground import __version__
from playground.ui.style.theme import RESOURCES

NAME = "Linear Playground"
ROOT = Path(__file__).resolve().parents[1]
WORK, FOLDER = ROOT / "build" / sys.platform, ROOT / "dist" / sys.platform
WITH_DATA = ("playground", "latex2mathml", "ziafont", "ziamath")
UNUSED = (  # what the libraries would use if it were there
    "_tkinter", "pytest", "chardet", "IPython", "lxml", "matplotlib", "mypy", "numba", "pandas",
    "psutil", "pygments", "PySide6.QtNetwork", "readline", "rich", "scipy.ndimage", "scipy.signal",
    "scipy.stats", "setuptools", "ssl", "tkinter",
)  # fmt: skip
OPENED_SUFFIXES = ["playground", "lesson", "csv", "tsv", "xlsx", "xls", "ods"]


def main() -> None:
    shutil.rmtree(FOLDER, ignore_errors=True)
    WORK.mkdir(parents=True, exist_ok=True)
    pyinstaller.run([
        str(ROOT / "bundle" / "start.py"), "--name", NAME, "--windowed", "--noupx", "--noconfirm",
        "--log-level", "WARN", "--paths", str(ROOT), "--icon", str(_icon()),
        "--specpath", str(WORK), "--workpath", str(WORK), "--distpath", str(WORK / "frozen"),
        *(f"--collect-data={package}" for package in WITH_DATA),
        *(f"--exclude-module={module}" for module in UNUSED),
        "--collect-submodules=playground",
    ])  # fmt: skip
    frozen, made = WORK / "frozen" / NAME, FOLDER / NAME
    if sys.platform == "darwin":
        app = made / f"{NAME}.app"
        shutil.copytree(frozen.with_name(app.name), app, symlinks=True)
        _declare_documents(app)
    else:
        for link in [path for path in frozen.rglob("*") if path.is_symlink()]:
            link.resolve().replace(link)  # a USB stick's FAT cannot hold links
        shutil.copytree(frozen, made)
    shutil.copytree(ROOT / "assets" / "samples", made / "samples")
    (made / "LICENCES.txt").write_text(notices(WORK / NAME), encoding="utf-8")
    megabytes = sum(path.stat().st_size for path in made.rglob("*")) / 1e6
    print(f"Built {made}, {megabytes:.0f} MB.")


def _icon() -> Path:
    reader, path = QImageReader(str(RESOURCES / "icon.svg")), WORK / "icon.png"
    reader.setScaledSize(reader.size() * 16)
    reader.read().save(str(path))
    return path


def _declare_documents(app: Path) -> None:
    """So that Finder lets files be dropped on the app."""
    path = app / "Contents" / "Info.plist"
    documents = {"CFBundleTypeExtensions": OPENED_SUFFIXES, "CFBundleTypeRole": "Editor"}
    added = {"CFBundleDocumentTypes": [documents], "CFBundleShortVersionString": __version__}
    path.write_bytes(plistlib.dumps(plistlib.loads(path.read_bytes()) | added))
    subprocess.run(["codesign", "--force", "--sign", "-", app], check=True)  # the edit broke it


if __name__ == "__main__":
    main()
