from .assignments import Assignment, Difference, Pair
from .lines import Entry, Line, Standing
from .structure import Book, Section
from .terms import Term, TermState

__all__ = ["Assignment", "Book", "Difference", "Entry", "Line", "Pair", "Section", "Standing", "Term", "TermState"]
