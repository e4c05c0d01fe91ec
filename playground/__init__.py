"""Linear Playground: click points onto a canvas and watch linear models learn."""

import os

# Read as NumPy loads. threadpoolctl, which limits the other BLAS libraries, cannot reach Apple's.
os.environ.setdefault("VECLIB_MAXIMUM_THREADS", "1")

__version__ = "0.2.0"
