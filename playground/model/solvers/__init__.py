"""Going straight to the optimum. solve.py picks the method."""
