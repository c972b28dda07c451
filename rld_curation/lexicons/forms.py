from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rld_curation.labels import TAG_LABELS
from rld_curation.language.source_tags import SourceTag
from rld_curation.language.tags import OTHER

from .models import LexiconKind
from .sources import SOURCES

SOURCE_CHOICES = [(key, key) for key in SOURCES]
TAG_CHOICES = {OTHER: _("none of the nine"), **TAG_LABELS}


class LexiconFileForm(forms.Form):
    kind = forms.ChoiceField(choices=LexiconKind.choices)
    file = forms.FileField(label=_("File"))


class DownloadForm(forms.Form):
    source = forms.ChoiceField(choices=SOURCE_CHOICES)


class SetUpForm(forms.Form):
    sources = forms.MultipleChoiceField(
        label=_("Lexicons"), choices=SOURCE_CHOICES, error_messages={"required": _("Tick at least one.")}
    )


class TagMapForm(forms.Form):
    """A field for each of a file's tags, named by its place, since a tag may hold any character."""

    def __init__(self, *args: Any, source_tags: list[SourceTag], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.source_tags = {f"tag-{place}": each for place, each in enumerate(source_tags)}
        for name, each in self.source_tags.items():
            self.fields[name] = forms.ChoiceField(choices=TAG_CHOICES, initial=each.tag, required=False)

    def unmapped(self) -> list[tuple[SourceTag, forms.BoundField]]:
        return [(each, self[name]) for name, each in self.source_tags.items() if each.tag == OTHER]

    def mapped(self) -> list[tuple[SourceTag, forms.BoundField]]:
        return [(each, self[name]) for name, each in self.source_tags.items() if each.tag != OTHER]

    def changes(self) -> dict[str, str]:
        chosen = ((each, self.cleaned_data.get(name)) for name, each in self.source_tags.items())
        return {each.name: tag for each, tag in chosen if tag and tag != each.tag}

    def clean(self) -> None:
        if not self.errors and not self.changes():
            raise forms.ValidationError(_("Change at least one tag."))
