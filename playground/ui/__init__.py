"""The window. This is the only package that imports Qt."""

import builtins

_plain_import = builtins.__import__

import PySide6  # noqa: E402, F401  (before pyqtgraph, which would prefer PyQt6)

# For `from __feature__ import`, which nothing here uses, PySide would read and keep the source of
# every module imported from now on: a tenth of the launch, and 10 MB.
builtins.__import__ = _plain_import
