"""What the project knows about words: typography, tagsets, lexicons, printed notation and candidate links."""
