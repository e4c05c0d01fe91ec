"""The command line: arguments → Scene → a window, or a printed result."""

import os

# Read as NumPy loads. threadpoolctl, which limits the other BLAS libraries, cannot reach Apple's.
os.environ.setdefault("VECLIB_MAXIMUM_THREADS", "1")

from playground.cli.commands import main

__all__ = ["main"]
