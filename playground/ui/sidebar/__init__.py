"""The column of controls on the left."""
