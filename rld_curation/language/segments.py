"""The punctuation of a printed line: where it is cut, and what is set aside in brackets."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

_OPENING, _CLOSING = "([{", ")]}"
# A comma or slash between digits is part of a number, and so is the slash of a unit such as km/h.
_SEPARATOR = r"[()\[\]{};|≠=•→↔~]|(?<!\d)[,/:]|[,/:](?!\d)| [-–—] "
# A full stop after a short word is more likely an abbreviation's.
_BETWEEN_SENTENCES = r"(?:(?<=[?!])|(?<=[a-zà-ÿ]{4}\.)) (?=[¿¡]?[A-ZÀ-ÖØ-ÞŒ])"
_SIGN = re.compile(f"{_SEPARATOR}|{_BETWEEN_SENTENCES}")
_RATIO = re.compile(r"(?<!\d)(\d{1,3}) ?[^\W\d_]{1,8}(?P<slash>/)(?:\1\b|\d+\b(?! ?[^\W\d_]))")  # 24 h/24
_UNIT = re.compile(r"(?:h|j|m2|m²|kg|km|min)\b")
ELLIPSIS = re.compile(r"…|\.\.\.+|\. \. \.")


@dataclass
class Segment:
    start: int
    end: int
    separator: str
    """The sign before it, empty for the first and between sentences."""
    text: str = ""
    """What stands outside brackets."""
    asides: list[str] = field(default_factory=list)
    is_shared: bool = False
    """It has printed text in common with the segment before."""
    unread: str = ""
    """Its separator, if only a person can tell what that parts."""


def cut(line: str) -> Iterator[Segment]:
    """The stretches between separators. Brackets protect their content, and an unclosed one runs to the end."""
    segment, outside = Segment(0, 0, ""), []
    depth = position = 0
    ratios = {found.start("slash") for found in _RATIO.finditer(line)}
    for sign in _SIGN.finditer(line):
        mark = sign[0]
        if depth:
            depth += (mark in _OPENING) - (mark in _CLOSING)
            if not depth:
                segment.asides.append(line[position : sign.start()].strip())
                outside.append(_bridge(line, position, sign.start()))
                position = sign.end()
        elif mark != "/" or not (_UNIT.match(line, sign.end()) or sign.start() in ratios):
            outside.append(line[position : sign.start()] + " " * (mark in _CLOSING))
            position = sign.end()
            if mark in _OPENING:
                depth = 1
            elif mark not in _CLOSING:
                yield _finish(segment, sign.start(), outside)
                segment, outside = Segment(position, position, mark.strip()), []
    if depth:
        segment.asides.append(line[position:].strip())
    else:
        outside.append(line[position:])
    yield _finish(segment, len(line), outside)


def _bridge(line: str, start: int, end: int) -> str:
    """What takes the place of an aside: a space, except inside a word such as grand(s)-père or petit(-)déjeuner."""
    before, inside, after = line[max(start - 2, 0) : start - 1], line[start:end], line[end + 1 : end + 2]
    if inside == "-":
        return "-"
    if line[start - 1] == "[" and inside.replace(" ", "").isalpha() and _goes_on(line[: start - 1], line[end + 1 :]):
        return " … "  # A placeholder: avoir [nombre] ans.
    return "" if before.isalpha() and (after == "-" or (after.isalpha() and len(inside) == 1)) else " "


def _finish(segment: Segment, end: int, outside: list[str]) -> Segment:
    segment.end, segment.text = end, " ".join("".join(outside).split())
    return segment


def _goes_on(before: str, after: str) -> bool:
    is_alternative = before.rstrip().endswith(("~", "/"))
    return is_alternative or (bool(before.strip()) and after.lstrip(" +")[:1].isalpha())


def runs(segments: list[Segment], separators: str) -> list[list[Segment]]:
    """The segments, in groups that these signs hold together."""
    groups: list[list[Segment]] = []
    for segment in segments:
        if groups and segment.separator and segment.separator in separators:
            groups[-1].append(segment)
        else:
            groups.append([segment])
    return groups


def quoted(text: str) -> str:
    """As an aside that is a note, whatever it holds."""
    return f"«{text}»"
