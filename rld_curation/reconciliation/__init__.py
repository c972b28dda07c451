"""What each term is in the lexicon: conflicts, proposals and review."""
