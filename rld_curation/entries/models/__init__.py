from .assignments import Assignment, Difference, Kept, Pair
from .lines import Entry, HeldReading, Line, Standing
from .structure import Book, Section
from .terms import Link, LinkState, Suggestion, Term

__all__ = [
    "Assignment",
    "Book",
    "Difference",
    "Entry",
    "HeldReading",
    "Kept",
    "Line",
    "Link",
    "LinkState",
    "Pair",
    "Section",
    "Standing",
    "Suggestion",
    "Term",
]
