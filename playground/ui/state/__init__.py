"""What every part of the window shares: the document, the view's options, and playback."""
