"""An artist for each kind of picture. kinds.py chooses among them."""
