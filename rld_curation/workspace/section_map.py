"""The home page's map: a square for each section of each book, by chapter."""

from collections import Counter
from typing import NamedTuple

from rld_curation.entries.models import Book, Section
from rld_curation.entries.models.structure import without_bare_headings
from rld_curation.entries.printed import Place
from rld_curation.entries.stages import SectionProgress, Stage
from rld_curation.projects.models import Project

from .steps import Sections


class Square(NamedTuple):
    section: Section
    progress: SectionProgress | None
    """None where the book has nothing, be it that it lacks the section or that nobody has begun it."""


class BookMap(NamedTuple):
    book: Book
    chapters: list[list[Square]]
    counts: list[tuple[Stage, int]]


def section_map(project: Project, sections: Sections) -> list[BookMap]:
    used = {place.section_id for place in sections}
    chapters = [without_bare_headings(chapter, used) for chapter in project.sections.chapters()]
    return [_book_map(book, chapters, sections) for book in project.books.all()]


def _book_map(book: Book, chapters: list[list[Section]], sections: Sections) -> BookMap:
    squares = [[Square(each, sections.get(Place(book.pk, each.pk))) for each in chapter] for chapter in chapters]
    counts = Counter(each.stage for place, each in sections.items() if place.book_id == book.pk)
    return BookMap(book, squares, [(stage, counts[stage]) for stage in Stage if counts[stage]])
