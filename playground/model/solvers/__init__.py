"""Going straight to the optimum. optimum.py picks the method."""
