"""Training one scene: its problem, and a run with its history and status."""
