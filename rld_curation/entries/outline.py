"""Section codes, pasted outlines, and the order of the tree."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from rld_curation.language.typography import fold, tidy
from rld_curation.refusal import Refusal

from .models import Section

MAX_NAME = 200
_CODE = r"\d{1,6}(?:\.\d{1,6}){0,9}"
_NUMBERED = re.compile(
    rf"(?:(?:chapitre|chapter|cap[ií]tulo|chap\.|section)\s*)?({_CODE})(?:[.)]?$|[.):]?\s+(?:[-–—:]\s+)?(.+)|\.(\D.*))",
    re.IGNORECASE,
)
_PAGE_NUMBER = re.compile(r"(?<![.…\s])\s*+[.…][.…\s]{3,}+\d+\s*$")  # After the dots of a table of contents.


class Heading(NamedTuple):
    chapter: str
    code: str
    title: str = ""

    @property
    def key(self) -> tuple[str, str]:
        return self.chapter, self.code


def split_heading(text: str) -> tuple[str, str]:
    """The code and the title of "4.1. Les lieux". A heading without a number is its own code."""
    text = tidy(text)
    match = _NUMBERED.fullmatch(text)
    return (match[1], match[2] or match[3] or "") if match else (text, "")


def heading(text: str, chapter: str = "") -> Heading:
    """Where a heading belongs: in the given chapter, else in the one that its number starts with, else on its own."""
    code, title = split_heading(text)
    if not code:
        raise Refusal("A section needs a number or a name.")
    if max(len(chapter), len(code), len(title)) > MAX_NAME:
        raise Refusal("A section's name is limited to %(limit)d characters.", limit=MAX_NAME)
    return Heading(chapter or (code.split(".")[0] if number(code) else code), code, title)


def unsorted() -> Heading:
    """The section of lines for which a file or a page gives none."""
    return Heading("0", "0", _("Unsorted"))


def find_section(sections: Iterable[Section], text: str, chapter: str = "") -> Section | None:
    """The section that a heading names by its number, its name or its title, in this chapter for preference."""
    code = fold(split_heading(text)[0])
    named = [each for each in sections if code in (fold(each.code), fold(each.title))]
    home = heading(text).chapter if number(code) else chapter
    return min(named, key=lambda each: each.chapter != home, default=None)


def parse_outline(text: str) -> list[Heading]:
    """One heading a line. A line without a number goes in the chapter above it."""
    headings, chapter = [], ""
    for line in filter(None, (tidy(_PAGE_NUMBER.sub("", each)) for each in text.splitlines())):
        if number(split_heading(line)[0]):
            headings.append(heading(line))
            chapter = headings[-1].chapter
        else:
            headings.append(heading(line, chapter))
    return headings


def number(code: str) -> tuple[int, ...]:
    """(4, 10) for "4.10", so that it follows "4.9"; nothing for a name."""
    return tuple(map(int, code.split("."))) if re.fullmatch(_CODE, code) else ()


def parent_key(section: Section, keys: Iterable[tuple[str, str]]) -> tuple[str, str] | None:
    if section.code == section.chapter:
        return None
    parts = section.code.split(".")
    ancestors = ((section.chapter, ".".join(parts[:size])) for size in range(len(parts) - 1, 0, -1))
    return next((key for key in ancestors if key in keys), (section.chapter, section.chapter))


def arrange(placed: Sequence[Section], new: Sequence[Section] = ()) -> list[Section]:
    """The tree from top to bottom, with depths set. Siblings keep their order, and new ones slot in by number."""
    keys = {section.key for section in (*placed, *new)}
    children: dict[tuple[str, str] | None, list[Section]] = defaultdict(list)
    for section in placed:
        children[parent_key(section, keys)].append(section)
    for section in sorted(new, key=lambda each: (not number(each.code), number(each.code))):
        siblings, own = children[parent_key(section, keys)], number(section.code)
        place = len(siblings)
        while own and place and number(siblings[place - 1].code) > own:
            place -= 1
        siblings.insert(place, section)

    def walk(parent: tuple[str, str] | None, depth: int) -> Iterator[Section]:
        for section in children[parent]:
            section.depth = depth
            yield section
            yield from walk(section.key, depth + 1)

    return list(walk(None, 0))
