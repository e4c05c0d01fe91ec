"""What the pictures show, in sentences for a screen reader."""
