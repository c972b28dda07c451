"""Rectangles on a page."""

from collections.abc import Iterable
from typing import NamedTuple

X_HEIGHT = 14  # boxes are scaled to this size of type, the unit of every distance in the layout


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, boxes: Iterable[Box]) -> Box:
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    def slices(self) -> tuple[slice, slice]:
        return slice(int(self.top), int(self.bottom)), slice(int(self.left), int(self.right))

    def scaled(self, factor: float) -> Box:
        return Box(*(edge * factor for edge in self))

    def padded(self, across: float, down: float, within: tuple[int, int]) -> Box:
        """A larger box, in whole pixels, that stays inside an image of the given width and height."""
        return Box(
            max(round(self.left - across), 0),
            max(round(self.top - down), 0),
            min(round(self.right + across), within[0]),
            min(round(self.bottom + down), within[1]),
        )

    def is_level_with(self, other: Box) -> bool:
        shared = min(self.bottom, other.bottom) - max(self.top, other.top)
        return shared > 0.5 * min(self.height, other.height)
