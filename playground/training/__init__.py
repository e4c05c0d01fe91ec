"""Training one scene: its problem, a run with its history and status, and sweeps."""
