"""Keys are named as the system names them."""

import sys

import pytest
from PySide6.QtGui import QKeySequence

from playground.ui.style import keys


class MacSequence(QKeySequence):
    """Qt writes a Mac's signs only on a Mac."""

    def toString(self, _format):
        *modifiers, key = super().toString().replace("++", "+plus").split("+")
        signs = "⇧" * ("Shift" in modifiers) + "⌘" * ("Ctrl" in modifiers)
        return signs + {"Return": "↩", "Backspace": "⌫", "plus": "+"}.get(key, key)


@pytest.mark.parametrize(
    ("usual", "on_a_mac"),
    [
        ("Ctrl+Shift+Z redoes.", "⇧⌘Z redoes."),
        ("Shift+click adds one, or hold Shift.", "⇧click adds one, or hold ⇧."),
        ("Press Enter or Delete, then Ctrl++.", "Press ↩ or ⌫, then ⌘+."),
        ("Table, Entered and Ending are words.", "Table, Entered and Ending are words."),
    ],
)
def test_only_a_mac_has_other_names(monkeypatch, usual, on_a_mac):
    monkeypatch.setattr(keys, "QKeySequence", MacSequence)
    for platform, expected in {"win32": usual, "linux": usual, "darwin": on_a_mac}.items():
        with monkeypatch.context() as patch:
            patch.setattr(sys, "platform", platform)
            named = keys.with_native_keys(usual)
        assert named == expected
