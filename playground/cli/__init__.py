"""The command line: arguments → Scene → a window, or a printed result."""

import gc
import os

# Read as NumPy loads. threadpoolctl, which limits the other BLAS libraries, cannot reach Apple's.
os.environ.setdefault("VECLIB_MAXIMUM_THREADS", "1")

gc.disable()  # importing leaves no garbage, and looking for it would slow every command

import numpy  # noqa: E402, F401  (it loads sooner here than from deep within other imports)

from playground.cli.commands import main  # noqa: E402

gc.freeze()
gc.enable()

__all__ = ["main"]
