"""The punctuation of a printed line: where it is cut, and what is set aside in brackets."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

_OPENING, _CLOSING = "([{", ")]}"
# A comma or slash between digits is part of a number, and so is the slash of a unit such as km/h.
_SIGN = re.compile(r"[()\[\]{};|≠=•→↔]|(?<!\d)[,/:]|[,/:](?!\d)| [-–—] ")
_UNIT = re.compile(r"(?:h|j|m2|m²|kg|km|min)\b")
ELLIPSIS = re.compile(r"…|\.\.\.+|\. \. \.")


@dataclass
class Segment:
    start: int
    end: int
    separator: str
    """The sign before it, empty for the first."""
    text: str = ""
    """What stands outside brackets."""
    asides: list[str] = field(default_factory=list)


def cut(line: str) -> Iterator[Segment]:
    """The stretches between separators. Brackets protect their content, and an unclosed one runs to the end."""
    segment, outside = Segment(0, 0, ""), []
    depth = position = 0
    for sign in _SIGN.finditer(line):
        mark = sign[0]
        if depth:
            depth += (mark in _OPENING) - (mark in _CLOSING)
            if not depth:
                segment.asides.append(line[position : sign.start()].strip())
                outside.append(_bridge(line, position, sign.start()))
                position = sign.end()
        elif mark != "/" or not _UNIT.match(line, sign.end()):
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
    return "" if before.isalpha() and (after == "-" or (after.isalpha() and len(inside) == 1)) else " "


def _finish(segment: Segment, end: int, outside: list[str]) -> Segment:
    segment.end, segment.text = end, " ".join("".join(outside).split())
    return segment
