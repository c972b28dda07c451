"""How forms are drawn, and fields that offer only what belongs to the user's project."""

import json
from copy import copy
from typing import Any

from django import forms
from django.db.models import Model
from django.forms.renderers import TemplatesSetting
from django.utils.translation import gettext_lazy as _

from rld_curation.accounts.models import User
from rld_curation.entries.models import Book, Section
from rld_curation.entries.printed import MAX_PAGE
from rld_curation.gold.models import Release
from rld_curation.labels import TAG_LABELS
from rld_curation.language.levels import LEVELS
from rld_curation.projects.models import Project

MAX_ID = 2**62


class Renderer(TemplatesSetting):
    form_template_name = "parts/form.html"


class ProjectForm(forms.Form):
    def __init__(self, *args: Any, project: Project, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.project = project
        choices = {
            Book: project.books.all(),
            Section: project.sections.tree(),
            Release: project.releases.all(),
            User: User.objects.filter(pk__in=project.members.working().values("user")),
        }
        for field in self.fields.values():
            if isinstance(field, forms.ModelChoiceField) and field.queryset is not None:
                field.queryset = choices[field.queryset.model]


class RecordForm(forms.ModelForm):
    """Carries what its author saw, so that an older tab does not undo another person's save."""

    seen = forms.JSONField(widget=forms.HiddenInput, required=False)

    def __init__(self, *, instance: Model, **kwargs: Any) -> None:
        super().__init__(instance=copy(instance), **kwargs)  # Validating writes to it.
        self.stored = dict(self.initial)
        self.initial["seen"] = self.stored

    def clean_seen(self) -> dict[str, Any]:
        seen = self.cleaned_data["seen"]
        return self.stored | seen if isinstance(seen, dict) else self.stored

    @property
    def wanted(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.stored}

    def show_their_version(self) -> None:
        """Put the other person's values beside the fields in dispute, which the next save then replaces."""
        seen = self.cleaned_data["seen"]
        for name, value in self.wanted.items():
            if value != seen[name] and self.stored[name] not in (seen[name], value):
                self.add_error(name, _("Their version: %(value)s") % {"value": self.stored[name] or "∅"})
                seen[name] = self.stored[name]
        self.data = {**self.data.dict(), "seen": json.dumps(seen)}  # type: ignore[attr-defined]


def book_field(**kwargs: Any) -> forms.ModelChoiceField:
    return forms.ModelChoiceField(Book.objects.none(), label=_("Book"), empty_label=None, **kwargs)


def section_field(**kwargs: Any) -> forms.ModelChoiceField:
    return forms.ModelChoiceField(Section.objects.none(), **{"label": _("Section"), "empty_label": None, **kwargs})


def page_field(**kwargs: Any) -> forms.IntegerField:
    return forms.IntegerField(**{"label": _("Page"), "required": False, **kwargs}, min_value=0, max_value=MAX_PAGE)


def tag_field(**kwargs: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=_("Part of speech"), choices={"": "—", **TAG_LABELS}, required=False, **kwargs)


def level_field() -> forms.ChoiceField:
    return forms.ChoiceField(label=_("Level"), choices={"": "—"} | {level: level for level in LEVELS}, required=False)


def id_field(*, required: bool = False) -> forms.IntegerField:
    return forms.IntegerField(min_value=1, max_value=MAX_ID, required=required)


class FilterForm(forms.Form):
    """Every filter of every list. A list reads those that concern it."""

    q = forms.CharField(required=False, max_length=200)
    book, section, person, term, link, line, scan, batch = (id_field() for _each in range(8))
    level = level_field()
    tag = tag_field()
    sign = forms.CharField(required=False, max_length=20)
    cause, show, basis, state, kind, pos, sort = (
        forms.RegexField(r"^[A-Za-z_0-9]{1,20}$", required=False) for _each in range(7)
    )
