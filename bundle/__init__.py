"""Building a copy of the app that needs no Python: `python run.py bundle`."""
