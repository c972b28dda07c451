"""Work done in the background, with progress."""
