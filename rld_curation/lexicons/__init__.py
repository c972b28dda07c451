"""CEFRLex files, Lexique and word vectors."""
