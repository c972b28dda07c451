"""What the books print: sections, lines and their entries."""
