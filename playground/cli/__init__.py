"""The command line: arguments → Scene → a window, or a printed result."""

from playground.cli.commands import main

__all__ = ["main"]
