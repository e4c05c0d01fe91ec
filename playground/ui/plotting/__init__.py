"""Plots, and painting on them."""
