"""Text that has been read, while its place in the page is worked out."""

import re
from dataclasses import dataclass, field, replace

from rld_curation.ocr.boxes import Box
from rld_curation.ocr.lines import LineRole
from rld_curation.ocr.spelling import Frequency, commonness
from rld_curation.ocr.styles import Style


@dataclass(frozen=True)
class Fragment:
    text: str
    box: Box
    style: Style = field(default_factory=Style)
    doubtful: bool = False
    bulleted: bool = False
    role: LineRole | None = None  # where its place in a table settles it

    def followed_by(self, other: "Fragment", separator: str = " ") -> "Fragment":
        return replace(
            self,
            text=self.text + separator + other.text,
            box=Box.around([self.box, other.box]),
            doubtful=self.doubtful or other.doubtful,
        )


def open_brackets(text: str) -> int:
    return sum(map(text.count, "([")) - sum(map(text.count, ")]"))


def join(entry: Fragment, line: Fragment, frequency: Frequency) -> Fragment:
    """Two printed lines as one, without the hyphen of a word that was broken."""
    if broken := re.search(r"(\w+)-$", entry.text):
        if commonness(broken[1] + re.split(r"\W", line.text)[0], frequency):
            entry = replace(entry, text=entry.text[:-1])
        return entry.followed_by(line, "")
    is_tight = re.search(r"\S[/']$", entry.text) or re.match(r"/\S", line.text)
    return entry.followed_by(line, "" if is_tight else " ")
