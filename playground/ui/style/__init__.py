"""Colours, type, icons, and the writing of numbers and formulas."""
