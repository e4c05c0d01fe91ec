"""Lessons: their format, their loader, the checking of challenges, and the built-in files."""
