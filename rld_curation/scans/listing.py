"""The list of a project's scans."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from .models import Page, Scan

MOST_WARNINGS = 3


class ScanRow(NamedTuple):
    scan: Scan
    pages: list[Page]
    unfinished: list[Page]
    warned: list[Page]
    """Those that have a defect or a twin, and that nobody has finished checking."""


def scan_rows(scans: Sequence[Scan]) -> list[ScanRow]:
    pages, unfinished, warned = defaultdict(list), defaultdict(list), defaultdict(list)
    for page in Page.objects.filter(scan__in=scans).with_progress().with_twins().order_by("index", "half"):
        pages[page.scan_id].append(page)
        if page.pending or not page.is_read:
            unfinished[page.scan_id].append(page)
        if (page.defect or page.twin) and (page.pending or not page.line_count):
            warned[page.scan_id].append(page)
    return [ScanRow(each, pages[each.pk], unfinished[each.pk], warned[each.pk][:MOST_WARNINGS]) for each in scans]
