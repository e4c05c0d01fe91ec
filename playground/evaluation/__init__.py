"""Judging a model: how good its fit is, how sure we are of it, and which one to choose."""
