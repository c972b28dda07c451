"""Section codes, pasted outlines, and the order of the tree."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from rld_curation.language.profiles import any_of
from rld_curation.language.typography import fold, tidy
from rld_curation.refusal import Refusal

from .models import Section
from .models.structure import UNSORTED

MAX_NAME = 200
_CODE = r"\d{1,6}(?:\.\d{1,6}){0,9}"
_NUMBERED = re.compile(
    rf"(?:{any_of(lambda profile: profile.heading_words)}\s*)?({_CODE})(?:[.)]?$|[.):]?\s+(?:[-–—:]\s+)?(.+)|\.(\D.*))",
    re.IGNORECASE,
)
# In a table of contents, after dots or in a column of its own.
_PAGE_NUMBER = re.compile(r"(?<![.…\s])(?:\s*+[.…][.…\s]{3,}+|(?<!\d) *+\t\s*+|(?<!\d) {2,}+)(?:p\. ?)?\d+\s*$")

Key = tuple[str, str]
"""A section's chapter and code."""


class Heading(NamedTuple):
    chapter: str
    code: str
    title: str = ""

    @property
    def key(self) -> Key:
        return self.chapter, self.code

    def may_be_titled(self, title: str) -> bool:
        return not (self.title and title) or fold(self.title) == fold(title)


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
    return Heading(UNSORTED, UNSORTED, "")


class SectionFinder:
    def __init__(self, sections: Iterable[Section]) -> None:
        self._by_part: dict[str, list[Section]] = defaultdict(list)
        self._by_name: dict[str, list[Section]] = defaultdict(list)
        for section in sections:
            for part in {fold(section.code), fold(section.title)}:
                self._by_part[part].append(section)
            self._by_name[fold(str(section))].append(section)

    def find(self, text: str, chapter: str = "") -> Section | None:
        """The section that a heading names by its number, its name or its title, in this chapter for preference."""
        code = fold(split_heading(text)[0])
        in_full = self._by_name.get(fold(text), [])
        home = heading(text).chapter if number(code) else chapter

        def distance(section: Section) -> tuple[int, ...]:
            return section.chapter != home, bool(section.merged_into_id), section not in in_full, section.position

        return min(self._by_part.get(code, []) + in_full, key=distance, default=None)


def parse_outline(text: str) -> list[Heading]:
    """One heading a line. A line without a number goes under the numbered one above it."""
    headings, above = [], ""
    for line in filter(None, (tidy(_PAGE_NUMBER.sub("", each)) for each in text.splitlines())):
        if number(split_heading(line)[0]):
            headings.append(heading(line))
            above = headings[-1].code
        else:
            headings.append(heading(line, above))
    return headings


def number(code: str) -> tuple[int, ...]:
    """(4, 10) for "4.10", so that it follows "4.9"; nothing for a name."""
    return tuple(map(int, code.split("."))) if re.fullmatch(_CODE, code) else ()


def holder(section: Section | Heading, keys: Collection[Key]) -> Heading | None:
    """What a section cannot be without: its chapter, or the numbered section that it names as its chapter."""
    chapter = section.chapter
    if section.code == chapter:
        return None
    is_section = len(number(chapter)) > 1 and len(number(section.code)) < 2 and (chapter, chapter) not in keys
    return heading(chapter) if is_section else Heading(chapter, chapter)


def parent_key(section: Section, keys: Collection[Key]) -> Key | None:
    if (held_by := holder(section, keys)) is None:
        return None
    parts = section.code.split(".")
    ancestors = ((section.chapter, ".".join(parts[:size])) for size in range(len(parts) - 1, 0, -1))
    return next((key for key in ancestors if key in keys), held_by.key)


def path_to(code: str) -> list[str]:
    """From the chapter down: 6, 6.1 and 6.1.2."""
    parts = code.split(".") if code[:1].isdigit() else [code]
    return [".".join(parts[:depth]) for depth in range(1, len(parts) + 1)]


def branch(section: Section, tree: Sequence[Section]) -> list[Section]:
    """A section of the tree, and all that it holds."""
    start = tree.index(section)
    end = next((place for place in range(start + 1, len(tree)) if tree[place].depth <= section.depth), len(tree))
    return list(tree[start:end])


def renumbered(sections: Sequence[Section], code: str) -> dict[Section, Key]:
    """The keys of a branch once its first section has this code."""
    top, *held = sections
    chapter = _chapter_for(top, code)

    def follow(name: str) -> str:
        is_below = name == top.code or (number(code) and name.startswith(f"{top.code}."))
        return code + name.removeprefix(top.code) if is_below else name

    def key(section: Section) -> Key:
        is_placed_by_code = section.chapter == top.chapter and len(number(section.code)) > 1
        return chapter if is_placed_by_code else follow(section.chapter), follow(section.code)

    return {top: (chapter, code)} | {section: key(section) for section in held}


def _chapter_for(section: Section, code: str) -> str:
    old, new = number(section.code), number(code)
    if section.code == section.chapter:
        return heading(code).chapter if new else code
    leaves_its_chapter = new and new[:1] != old[:1] and (len(new) > 1 or len(old) > 1)
    return heading(code).chapter if leaves_its_chapter else section.chapter


def arrange(placed: Sequence[Section], new: Sequence[Section] = ()) -> list[Section]:
    """The tree from top to bottom, with depths set. Siblings keep their order, and new ones slot in by number."""
    keys = {section.key for section in (*placed, *new)}
    children: dict[Key | None, list[Section]] = defaultdict(list)
    for section in placed:
        children[parent_key(section, keys)].append(section)
    for section in sorted(new, key=lambda each: (not number(each.code), number(each.code))):
        siblings, own = children[parent_key(section, keys)], number(section.code)
        place = len(siblings)
        while own and place and number(siblings[place - 1].code) > own:
            place -= 1
        siblings.insert(place, section)

    def walk(parent: Key | None, depth: int) -> Iterator[Section]:
        for section in children[parent]:
            section.depth = depth
            yield section
            yield from walk(section.key, depth + 1)

    return list(walk(None, 0))
