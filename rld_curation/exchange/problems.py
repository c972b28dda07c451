"""What is wrong with a row, and the same gathered by value so that each is dealt with once."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from rld_curation.language.typography import fold

from .options import LEAVE_OUT, MAPPABLE, Options

PLACES_NAMED = 5


class Problem(NamedTuple):
    sheet: str
    row: int
    """0 for a whole sheet."""
    column: str
    cause: str
    field: str = ""
    value: str = ""

    def __str__(self) -> str:
        return _("%(field)s: %(error)s") % {"field": self.place, "error": self.cause} if self.place else self.cause

    @property
    def place(self) -> str:
        place = [_("sheet %(name)s") % {"name": self.sheet}] if self.sheet else []
        if self.row and self.column:
            place.append(_("row %(row)d, cell %(column)s%(row)d") % {"row": self.row, "column": self.column})
        elif self.row:
            place.append(_("row %(row)d") % {"row": self.row})
        return ", ".join(place)

    def is_accepted(self, options: Options) -> bool:
        """Whether the person has chosen to leave its row out."""
        is_mapped_out = options.values_of(self.field).get(fold(self.value)) == LEAVE_OUT
        return bool(self.row) and (options.skip_problems or is_mapped_out)


def grouped(problems: Iterable[Problem]) -> list[dict[str, Any]]:
    """As JSON, the commonest first. A group has a `field` if its value can be mapped."""
    groups = defaultdict(list)
    for each in problems:
        groups[(each.field, fold(each.value)) if each.field in MAPPABLE and each.value else each.cause].append(each)
    return [
        {
            "cause": group[0].cause,
            "field": group[0].field if isinstance(key, tuple) else "",
            "value": group[0].value,
            "count": len(group),
            "places": [each.place for each in group[:PLACES_NAMED] if each.place],
        }
        for key, group in sorted(groups.items(), key=lambda item: -len(item[1]))
    ]
