"""Tags and filters that every template has."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from django import template
from django.forms import BoundField
from django.utils.formats import number_format
from django.utils.html import format_html, format_html_join
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from rld_curation import labels as known_labels
from rld_curation.entries.printed import COLUMNS
from rld_curation.gold.changes import GoldChange, summary
from rld_curation.gold.statements import quality_statements, sample_statement
from rld_curation.language.lexicon import Row
from rld_curation.language.tags import OTHER
from rld_curation.training.models import Run
from rld_curation.web.failures import disk_is_full
from rld_curation.web.navigation import menu
from rld_curation.workspace import daily_backups
from rld_curation.workspace.section_map import Square

CHANGES_SHOWN = 300

register = template.Library()
register.simple_tag(menu)
register.filter(quality_statements)
register.filter(sample_statement)


@register.inclusion_tag("workspace/site_health.html")
def site_health() -> dict[str, Any]:
    """What the administrator must know, on whichever page they are."""
    return {"backups": daily_backups.health, "disk_is_full": disk_is_full()}


@register.inclusion_tag("gold/changes.html")
def gold_changes(changes: Sequence[GoldChange], in_full: bool = False) -> dict[str, Any]:
    return summary(changes, len(changes) if in_full else CHANGES_SHOWN)


@register.filter
def level(value: str) -> str:
    return format_html('<span class="level {0}">{0}</span>', value) if value else "—"


@register.filter
def predicted(value: str, run: Run | None = None) -> str:
    """An estimated level, drawn apart from the books' own."""
    if run and value and value == run.open_level:
        meaning = _("%(level)s or above") % {"level": value}
        return format_html('<span class="level estimate {0}" title="{1}">{0}+</span>', value, meaning)
    return format_html('<span class="level estimate {0}">{0}</span>', value) if value else "—"


@register.filter
def labels(kind: str) -> Mapping[str, Any]:
    return getattr(known_labels, f"{kind.upper()}_LABELS")


@register.filter
def label(value: str, kind: str) -> str:
    """The interface's name for a value: `{{ term.cause|label:"cause" }}`."""
    if (kind, value) == ("tag", OTHER):  # Nobody may choose it, so it is not among the tags.
        return _("other")
    return str(labels(kind).get(value, value))


@register.filter
def field_label(name: str) -> str:
    return str(COLUMNS[name].label) if name in COLUMNS else label(name, "field")


@register.filter
def labelled_by(field: BoundField, heading: str) -> str:
    """A field in a table, named by the heading of its column."""
    return field.as_widget(attrs={"aria-labelledby": heading})


@register.filter
def shown(value: object) -> str:
    """One side of a change in the history."""
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    return "∅" if value in (None, "") else Truncator(str(value)).chars(200)


@register.filter
def get(mapping: Mapping[Any, Any], key: Any) -> Any:
    return mapping.get(key)


@register.filter
def number(value: float | None, decimals: int = 0) -> str:
    return "—" if value is None else number_format(f"{value:.{decimals}f}", decimals, force_grouping=True)


@register.filter
def frequency(value: float) -> str:
    return number(value, 0 if value >= 100 or value == 0 else 1 if value >= 1 else 2)


@register.filter
def percent(share: float, decimals: int = 0) -> str:
    return _("%(number)s%%") % {"number": number(100 * share, decimals)}


@register.simple_tag
def bars(row: Row, levels: Sequence[str]) -> str:
    """A row's frequency at each level, on one logarithmic scale for all rows so that they compare."""
    heights = [min(20, round(2 + 6 * math.log10(1 + value))) if value else 0 for value in row.frequencies]
    rects = format_html_join(
        "",
        '<rect class="{}" x="{}" y="{}" width="7" height="{}"/>',
        (
            (name if size else "", 9 * i, 20 - (size or 1), size or 1)
            for i, (name, size) in enumerate(zip(levels, heights, strict=True))
        ),
    )
    text = " · ".join(f"{name} {frequency(value)}" for name, value in zip(levels, row.frequencies, strict=True))
    return format_html(
        '<svg class="bars" role="img" width="{}" height="20"><title>{}</title>{}</svg>', 9 * len(levels), text, rects
    )


@register.filter
def squares(chapter: Sequence[Square]) -> str:
    """A project has a thousand of them, which a template's loop would take longer to draw than the rest of the page."""
    stages = ((each.progress.stage if each.progress else "blank", each.section) for each in chapter)
    return format_html_join("", '<i class="{}" title="{}"></i>', stages)
