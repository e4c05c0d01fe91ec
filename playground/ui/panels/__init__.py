"""The panels on the right, which follow the same frame as the canvas."""
