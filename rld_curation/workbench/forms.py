from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rld_curation.entries.models import Book
from rld_curation.entries.printed import MAX_TEXT
from rld_curation.labels import TAG_LABELS
from rld_curation.web.forms import ProjectForm, page_field, section_field

from .changes import Change, Replace, SetFields
from .facets import NONE

UNCHANGED = _("unchanged")


class SetFieldsForm(ProjectForm):
    book = forms.ModelChoiceField(Book.objects.none(), label=_("Book"), required=False, empty_label=UNCHANGED)
    section = section_field(required=False, empty_label=UNCHANGED)
    pos = forms.ChoiceField(
        label=_("Part of speech"), choices={"": UNCHANGED, **TAG_LABELS, NONE: _("no part of speech")}, required=False
    )
    page = page_field()

    def clean(self) -> dict[str, Any]:
        if not (self.errors or self._given):
            raise forms.ValidationError(_("Choose what to change."))
        return self.cleaned_data

    @property
    def _given(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if value not in (None, "")}

    def change(self) -> Change:
        given = self._given
        name = "→ " + ", ".join("∅" if value == NONE else str(value) for value in given.values())
        fields = {f"{each}_id": given.pop(each).pk for each in ("book", "section") if each in given}
        return SetFields(name, fields | {each: "" if value == NONE else value for each, value in given.items()})


class ReplaceForm(ProjectForm):
    find = forms.CharField(label=_("Find"), max_length=MAX_TEXT, strip=False)
    replacement = forms.CharField(label=_("Replace with"), max_length=200, required=False, strip=False)
    field = forms.ChoiceField(label=_("Column"), choices={"text": _("Entry"), "context": _("Context")})
    whole_words = forms.BooleanField(label=_("Whole words only"), required=False)
    any_case = forms.BooleanField(label=_("Ignore capitals"), required=False)

    def change(self) -> Change:
        data = self.cleaned_data.copy()
        return Replace({data.pop("find"): data.pop("replacement")}, **data)


FORMS: dict[str, type[SetFieldsForm | ReplaceForm]] = {"set": SetFieldsForm, "replace": ReplaceForm}
