"""The column of controls on the right."""
