"""The licences of everything that PyInstaller has put into the bundle."""

import ast
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path

from PySide6 import __version__ as pyside_version
from PySide6.QtCore import qVersion

LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
QT_VERSION, RELEASES = qVersion(), "https://download.qt.io"
QT_SOURCE = (
    f"{RELEASES}/archive/qt/{QT_VERSION.rpartition('.')[0]}/{QT_VERSION}/single/"
    f"qt-everywhere-src-{QT_VERSION}.tar.xz"
)
PYSIDE_SOURCE = (
    f"{RELEASES}/official_releases/QtForPython/pyside6/PySide6-{pyside_version}-src/"
    f"pyside-setup-everywhere-src-{pyside_version}.tar.xz"
)
QT = f"""\
This program uses Qt {QT_VERSION}, and PySide6 and Shiboken6 {pyside_version}, unchanged, under the
GNU Lesser General Public License, version 3. They are copyright The Qt Company Ltd. and other
contributors. They are separate files beside the program (in _internal), which you may replace with
builds of your own, and you may reverse engineer this program to debug such a change.

Their source is in these two archives:
{QT_SOURCE}
{PYSIDE_SOURCE}

If you hand this program on, the licence asks you to keep this file with it, to leave those
libraries replaceable, and to offer that source yourself: put both archives on the same stick, or
on the download page beside the program. If the page only links to them, you must keep the links
working.

Qt contains the work of others, listed at https://doc.qt.io/qt-6/licenses-used-in-qt.html. This
software is based in part on the work of the Independent JPEG Group and of the FreeType Team, and
on HarfBuzz and md4c (MIT), PCRE2 and double-conversion (BSD-3-Clause), ICU, libpng and zlib."""
FONTS_AND_DATA = """\
ziamath contains STIX Two Math, copyright The STIX Fonts Project Authors (OFL-1.1). ziafont contains
DejaVu Sans, copyright Bitstream, Inc. and Tavmjong Bah, whose licence is in the font file.
latex2mathml contains a table of symbols, copyright 2011 Günter Milde (LPPL-1.3c)."""
STANDARD_TEXTS = (
    "LGPL-3.0", "GPL-3.0", "FTL", "IJG", "ICU", "Libpng", "Zlib", "MIT", "BSD-3-Clause",
    "Apache-2.0", "OFL-1.1", "LPPL-1.3c",
)  # fmt: skip


def notices(work: Path) -> str:
    """`work` is the folder in which PyInstaller has listed what it took."""
    sources = set(_sources(work))
    parts = {"Qt": QT, "Fonts and data": FONTS_AND_DATA, "Python": _python_licence()}
    for package in sorted(distributions(), key=lambda each: each.name.lower()):
        files = {Path(str(package.locate_file(file))) for file in package.files or ()}
        if files & sources and package.name != "linear-playground":
            parts[f"{package.name} {package.version}"] = _licence_of(package)
        sources -= files
    parts |= _system_libraries(sources)
    texts = distribution("spdx")
    parts |= {name: _read(texts.locate_file(f"spdx/data/{name}.txt")) for name in STANDARD_TEXTS}
    return "\n\n".join(f"{'=' * 80}\n{title}\n{'=' * 80}\n{text}" for title, text in parts.items())


def _sources(work: Path) -> Iterator[Path]:
    for listing in ("PYZ-00.toc", "COLLECT-00.toc"):
        *_, entries = ast.literal_eval((work / listing).read_text(encoding="utf-8"))
        yield from (Path(source) for _, source, _ in entries if source)


def _licence_of(package: Distribution) -> str:
    about = package.metadata.json
    files = [file for file in package.files or () if LICENCE_FILE.search(str(file))]
    texts = [_read(file.locate()) for file in files if file.suffix not in (".py", ".pyc")]
    named = about.get("license_expression") or about.get("license")
    author = about.get("author") or about.get("author_email")
    return "\n\n".join(texts) or f"By {author}, under {named}. The text is at the end of this file."


def _python_licence() -> str:
    home = Path(sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib"))
    return _read(next(home.glob("LICENSE*.txt")))


def _system_libraries(sources: set[Path]) -> dict[str, str]:
    """On Debian and Ubuntu, those that came from the system's packages."""
    patterns = [f"*/{path.name}" for path in sources if path.match("lib*.so*")]
    if not (patterns and shutil.which("dpkg")):
        return {}
    found = subprocess.run(["dpkg", "--search", *patterns], capture_output=True, text=True).stdout
    names = sorted({line.partition(":")[0] for line in found.splitlines()})
    files = {name: Path("/usr/share/doc", name, "copyright") for name in names}
    return {name: _read(file) for name, file in files.items() if file.exists()}


def _read(path: object) -> str:
    return Path(str(path)).read_text(encoding="utf-8", errors="replace")
