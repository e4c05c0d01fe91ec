"""The names of keys, as the system writes them."""

import re
import sys

from PySide6.QtGui import QKeySequence

KEYS = re.compile(
    r"\b(?:(?:Ctrl|Shift)\+)+(?:[A-Z0-9]\b|F\d+|Enter|[-+]|(?=click))"
    r"|\b(?:Shift|Enter|Delete|Esc|PgDown|PgUp|Home|End|Tab)\b"
)
# Qt's names for the keys that a Mac's keyboard has in these places.
ON_A_MAC = {"Enter": "Return", "Delete": "Backspace"}


def with_native_keys(text: str) -> str:
    """On a Mac, “Ctrl+Shift+E” becomes “⇧⌘E”. Give it only our own words, never the user's."""
    return KEYS.sub(lambda found: _native(found[0]), text) if sys.platform == "darwin" else text


def _native(keys: str) -> str:
    if keys == "Shift" or (keys.endswith("+") and not keys.endswith("++")):  # modifiers alone
        return _native(f"{keys.rstrip('+')}+A").removesuffix("A")
    spelt = re.sub("|".join(ON_A_MAC), lambda found: ON_A_MAC[found[0]], keys)
    return QKeySequence(spelt).toString(QKeySequence.SequenceFormat.NativeText)
