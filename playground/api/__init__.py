"""Options → Scene → a trained model or a window, for Python and for the command line."""
