"""A painter for each kind of picture. kinds.py chooses among them."""
