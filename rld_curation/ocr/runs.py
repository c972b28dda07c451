"""Characters that follow each other on a line, and where a tab parts them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from rld_curation.ocr.boxes import X_HEIGHT, Box
from rld_curation.ocr.engine import Glyph
from rld_curation.ocr.styles import Style

HALF_LETTER = 0.5 * X_HEIGHT


@dataclass(frozen=True)
class Run:
    glyphs: Sequence[Glyph]
    box: Box
    style: Style

    @property
    def text(self) -> str:
        return spell(self.glyphs)


def spell(glyphs: Sequence[Glyph]) -> str:
    return " ".join("".join(glyph.text for glyph in glyphs).split())


def split_at_tabs(run: Run, page: Sequence[Run]) -> Iterator[Run]:
    """A long word in a table may come so close to the next cell that the two are found as one line."""
    near = [other.box for other in page if X_HEIGHT < abs(other.box.middle - run.box.middle) < 16 * X_HEIGHT]
    printed = [(index, glyph) for index, glyph in enumerate(run.glyphs) if glyph.text != " "]
    for (end, last), (start, first) in pairwise(printed):
        left = first.x - HALF_LETTER
        is_far = first.x - last.x > 2.4 * X_HEIGHT * max(run.style.size, 1)
        if (is_far or start > end + 1) and _is_tab_stop(left, run, near, is_far, first.text.isupper()):
            yield replace(run, glyphs=run.glyphs[: end + 1], box=run.box._replace(right=last.x + HALF_LETTER))
            yield from split_at_tabs(replace(run, glyphs=run.glyphs[start:], box=run.box._replace(left=left)), page)
            return
    yield run


def _is_tab_stop(x: float, run: Run, near: Sequence[Box], is_far: bool, is_capital: bool) -> bool:
    """Whether the lines above and below start here, and hardly any runs across."""
    slack = (1.6 if is_capital else 0.7) * X_HEIGHT
    aligned = [box.middle for box in near if -0.7 * X_HEIGHT < x - box.left < slack]
    crossing = sum(box.left + 2 * X_HEIGHT < x < box.right for box in near)
    if x - run.box.left < 4 * X_HEIGHT or len(aligned) < max(2 * crossing, 2):
        return False
    return is_far or (min(aligned) < run.box.middle < max(aligned) and not run.style.prominent)
