"""The window. This is the only package that imports Qt."""

import PySide6  # noqa: F401  (before pyqtgraph, which would prefer PyQt6)
