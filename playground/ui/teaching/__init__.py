"""Lessons on screen, and presenter mode."""
