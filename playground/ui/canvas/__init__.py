"""The canvas in the middle of the window: its gestures, and a file per layer."""
