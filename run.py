#!/usr/bin/env python3
"""Set up whatever is missing, in .venv beside this file, and then run.

python run.py [ARGUMENTS]         the app; the arguments are those of `playground`
python run.py test [ARGUMENTS]    the tests; the arguments are pytest's
python run.py benchmark           the benchmark
python run.py bundle              a copy that needs no Python, in dist
"""

from __future__ import annotations

import hashlib
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
WINDOWLESS_COMMANDS = {"fit", "code", "list", "mark", "publish", "--help", "-h", "--version"}
IN_PARALLEL = ("-n", "auto", "--maxprocesses", "8", "--dist", "worksteal")
EXTRAS = {"test": "dev", "benchmark": "dev", "bundle": "bundle"}


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Linear Playground needs Python 3.11 or newer; this is {sys.version.split()[0]}.")
    command = arguments[0] if arguments else ""
    if command not in WINDOWLESS_COMMANDS:
        ensure_qt_libraries(window=command not in ("test", "render", "handout"))
    ensure_venv(EXTRAS.get(command, ""))
    if command == "test":
        return subprocess.call([PYTHON, "-m", "pytest", *IN_PARALLEL, *arguments[1:]], cwd=ROOT)
    if command == "benchmark":
        return subprocess.call([PYTHON, "-m", "tests.benchmarks", *arguments[1:]], cwd=ROOT)
    if command == "bundle":
        return subprocess.call([PYTHON, "-m", "bundle"], cwd=ROOT)
    return subprocess.call([PYTHON, "-m", "playground", *arguments])


def ensure_qt_libraries(window: bool) -> None:
    from playground import system

    missing = system.missing_libraries(x11=window and system.uses_x11())
    if missing and not apt_install(list(missing.values()), "Qt needs some system libraries."):
        sys.exit(system.describe_missing(missing))


def ensure_venv(extra: str) -> None:
    """Install again only when pyproject.toml has changed or the folder has moved."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = VENV / (f"installed-{extra}" if extra else "installed")
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    say("Setting up .venv. This takes a minute or two, the first time only.")
    if not (PYTHON.exists() and succeeds([PYTHON, "-m", "pip", "--version"], quiet=True)):
        create_venv()
    install = ["install", "--quiet", "--disable-pip-version-check", "--editable"]
    if not succeeds([PYTHON, "-m", "pip", *install, f".[{extra}]" if extra else "."]):
        sys.exit("The packages could not be installed; pip says why above.")
    stamp.write_text(wanted)
    (VENV / "installed").write_text(wanted)


def create_venv() -> None:
    if not succeeds([sys.executable, "-c", "import ensurepip"], quiet=True):
        package = f"python{sys.version_info.major}.{sys.version_info.minor}-venv"
        if not apt_install([package], "This Python comes without venv."):
            sys.exit(f"This Python comes without venv. On Debian and Ubuntu, install {package}.")
    if not succeeds([sys.executable, "-m", "venv", "--clear", VENV]):
        sys.exit(f"Could not create {VENV}.")


def apt_install(packages: list[str], reason: str) -> bool:
    """Install directly as root; otherwise show the command and ask."""
    if sys.platform != "linux" or not shutil.which("apt-get"):
        return False
    as_root = [] if os.geteuid() == 0 else ["sudo"]
    update = [*as_root, "apt-get", "update", "-qq"]
    install = [*as_root, "apt-get", "install", "-qq", "--no-install-recommends", *packages]
    say(f"{reason}\n  {shlex.join(update)} && {shlex.join(install)}")
    if as_root and not (sys.stdin.isatty() and shutil.which("sudo") and agrees("Run that now?")):
        return False
    os.environ["DEBIAN_FRONTEND"] = "noninteractive"
    succeeds([*update])  # one unreachable source should not stop the install
    return succeeds([*install])


def agrees(question: str) -> bool:
    say(f"{question} [y/N]")
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def succeeds(command: list[str | Path], quiet: bool = False) -> bool:
    """Set-up writes to standard error, which leaves standard output to `fit --json`."""
    output = subprocess.DEVNULL if quiet else sys.stderr
    return subprocess.call(command, cwd=ROOT, stdout=output, stderr=output) == 0


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
