"""The row of digit keys, also on keyboards where it gives digits only with Shift."""

import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

DIGITS = tuple("1234567890")
AZERTY = tuple("&é\"'(§è_çà")  # without the French 6, which is also everyone else's minus
SCAN_CODES = {"win32": range(2, 12), "linux": range(10, 20)}
MAC_KEY_CODES = (18, 19, 20, 21, 23, 22, 26, 28, 25, 29)


def place_in_digit_row(event: QKeyEvent) -> int | None:
    """The place runs from 0 for the 1 key to 9 for the 0 key."""
    modifiers = Qt.KeyboardModifier
    if event.modifiers() & (modifiers.ControlModifier | modifiers.AltModifier):
        return None
    if event.text() in DIGITS:
        return DIGITS.index(event.text())
    if event.modifiers() & modifiers.ShiftModifier:
        return None
    if sys.platform == "darwin" and event.nativeVirtualKey():
        return _place(event.nativeVirtualKey(), MAC_KEY_CODES)
    if event.nativeScanCode():
        return _place(event.nativeScanCode(), tuple(SCAN_CODES.get(sys.platform, ())))
    return _place(event.text(), AZERTY)  # a keyboard on the screen has no key positions


def _place(key: object, row: tuple[object, ...]) -> int | None:
    return row.index(key) if key in row else None
