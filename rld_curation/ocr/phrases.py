"""Text that has been read, while its place in the page is worked out."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from rld_curation.ocr.boxes import Box
from rld_curation.ocr.styles import Style


@dataclass(frozen=True)
class Fragment:
    text: str
    box: Box
    style: Style = field(default_factory=Style)
    doubtful: bool = False
    bulleted: bool = False
    legible: bool = True
    labels_row: bool = False  # stands in a table's column of parts of speech

    def followed_by(self, other: "Fragment", separator: str = " ") -> "Fragment":
        return replace(
            self,
            text=self.text + separator + other.text,
            box=Box.around([self.box, other.box]),
            doubtful=self.doubtful or other.doubtful,
        )


def bounds(phrases: Iterable[Fragment]) -> Box:
    return Box.around(phrase.box for phrase in phrases)
