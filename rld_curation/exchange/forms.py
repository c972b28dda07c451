from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from rld_curation.entries.outline import MAX_NAME
from rld_curation.labels import KIND_LABELS, TAG_LABELS
from rld_curation.language.levels import LEVELS
from rld_curation.web.forms import level_field, tag_field

from .headers import HEADER_LABELS
from .meanings import Across
from .options import LEAVE_OUT

UNDECIDED = "?"
VALUES: dict[str, dict[str, Any]] = {
    "level": {level: level for level in LEVELS},
    "pos": {**TAG_LABELS, "": _("no part of speech")},
    "kind": KIND_LABELS,
}


def meaning_labels() -> dict[str, Any]:
    """All that a column can be said to hold."""
    across = {Across(level=level): level for level in LEVELS} | {
        Across(pos=tag): name for tag, name in TAG_LABELS.items()
    }
    labels = {str(each): _("Words or ticks: %(name)s") % {"name": name} for each, name in across.items()}
    return HEADER_LABELS | {str(Across()): _("Words")} | labels


class ImportFileForm(forms.Form):
    file = forms.FileField(label=_("File"))


class OptionsForm(forms.Form):
    """The choices of a preview. Its sheets, columns and values are in lists of their own."""

    level = level_field()
    section = forms.CharField(label=_("Section"), max_length=MAX_NAME, required=False)
    pos = tag_field()
    no_header = forms.BooleanField(label=_("The file has no header row"), required=False)
    no_headings = forms.BooleanField(label=_("No row is a heading"), required=False)
    skip_problems = forms.BooleanField(label=_("Leave out the rows that have a problem"), required=False)

    data: QueryDict

    def options(self, before: dict[str, Any], summary: dict[str, Any]) -> dict[str, Any]:
        """The fields of Options. Only what differs from the preview is a choice: the rest is worked out again."""
        data = self.cleaned_data
        is_same_header = data["no_header"] == before.get("no_header", False)
        shown = {each["header"]: each["field"] for each in summary.get("columns", ())}
        known = {"", *meaning_labels()}
        mapping = {
            header: name
            for header, name in self._pairs("header", "field")
            if name in known and name != shown.get(header)
        }
        is_read = {each["name"]: not each["reason"] for each in summary.get("sheets", ())}
        sheets = {name: not was for name, was in is_read.items() if was != (name in self.data.getlist("sheet"))}
        return {
            **{name: data[name] for name in ("no_header", "no_headings", "skip_problems")},
            "defaults": {name: data[name] for name in ("level", "section", "pos") if data[name]},
            "mapping": {**before.get("mapping", {}), **mapping} if is_same_header else {},
            "sheets": before.get("sheets", {}) | sheets,
            "values": self._values(summary, before.get("values", {})),
        }

    def _pairs(self, first: str, second: str) -> list[tuple[str, str]]:
        return list(zip(self.data.getlist(first), self.data.getlist(second), strict=False))

    def _values(self, summary: dict[str, Any], before: dict[str, dict[str, str]]) -> dict[str, dict[str, str]]:
        values = {name: dict(each) for name, each in before.items()}
        shown = {(each["field"], each["value"]): each["to"] for each in summary.get("mapped", ())}
        for key, new in self._pairs("value", "read_as"):
            name, _colon, old = key.partition(":")
            if name in VALUES and new in (*VALUES[name], LEAVE_OUT) and new != shown.get((name, old)):
                values.setdefault(name, {})[old] = new
        return values
