"""Training a scene: the run, its history and status, and the threads that pace it."""
