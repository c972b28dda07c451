"""Running text: its words and expressions, each with the lemma that fits its sentence."""
