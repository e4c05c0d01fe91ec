"""Formulas as R writes them, such as log(y) ~ a * b: reading them, and the terms that they make."""
