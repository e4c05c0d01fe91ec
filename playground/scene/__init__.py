"""What the user has made: points, settings and view, as one immutable Scene."""
