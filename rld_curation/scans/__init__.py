"""Page images and their text."""
