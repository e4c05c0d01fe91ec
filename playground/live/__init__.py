"""Training in time with a window: the threads, and who may run when. There is no Qt here."""
