"""Saying why the app cannot start. Standard library only, since Qt may be the reason."""

import ctypes
import os
import shutil
import subprocess
import sys
import textwrap

TITLE = "Linear Playground cannot start"
ERROR_ICON = 0x10
APPLE_SCRIPT = ("on run texts", "display alert item 1 of texts message item 2 of texts", "end")
PLAIN_QUOTES = str.maketrans("“”’", '""\'')  # xmessage knows no Unicode

wants_dialog = False  # set where no one sees the terminal


def complain(text: str) -> None:
    print("playground:", *text.split(), file=sys.stderr, flush=True)
    if wants_dialog:
        _show_dialog(text)


def _show_dialog(text: str) -> None:
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, text, TITLE, ERROR_ICON)
        return
    script = [part for line in APPLE_SCRIPT for part in ("-e", line)]
    commands = (
        ["osascript", *script, TITLE, text],
        ["zenity", "--error", "--no-markup", f"--title={TITLE}", f"--text={text}"],
        ["kdialog", "--title", TITLE, "--error", text],
        ["xmessage", "-center", textwrap.fill(f"{TITLE}. {text}".translate(PLAIN_QUOTES))],
    )
    if command := next((each for each in commands if shutil.which(each[0])), None):
        without_bundle = {"LD_LIBRARY_PATH": os.environ.get("LD_LIBRARY_PATH_ORIG", "")}
        subprocess.run(command, check=False, env=os.environ | without_bundle)
