"""Linear Playground: click points onto a canvas and watch linear models learn."""

__version__ = "0.1.0"
