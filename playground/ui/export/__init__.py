"""Pictures and animations for slides."""
