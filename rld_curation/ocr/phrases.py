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

    def followed_by(self, other: Fragment, frequency: Frequency = lambda form: 0) -> Fragment:
        text, box = join(self.text, other.text, frequency), Box.around([self.box, other.box])
        return replace(self, text=text, box=box, doubtful=self.doubtful or other.doubtful)


def open_brackets(text: str) -> int:
    return sum(map(text.count, "([")) - sum(map(text.count, ")]"))


def join(above: str, below: str, frequency: Frequency) -> str:
    """Two printed lines as one, without the hyphen of a word that was broken."""
    if broken := re.search(r"(\w+)-$", above):
        word = broken[1] + re.split(r"\W", below)[0]
        return (above[:-1] if word.isalpha() and commonness(word, frequency) else above) + below
    return above + ("" if re.search(r"\S[/']$", above) or re.match(r"/\S", below) else " ") + below
