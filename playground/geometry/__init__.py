"""From weights to things to draw. Results are in pixels, with a row per point."""
