"""Grade words by CEFR level from their textbook frequencies. Free of Django: see docs/method.md."""
