from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rld_curation.gold.models import Release
from rld_curation.labels import DATASET_LABELS
from rld_curation.training import actions, lookup
from rld_curation.web.forms import ProjectForm, book_field, section_field

SOURCES = {
    "both": _("the books, else the model"),
    "books": _("the books only"),
    "model": _("the model only"),
    "first_occ": _("First occ"),
}


class TextForm(forms.Form):
    text = forms.CharField(label=_("Text"), widget=forms.Textarea({"rows": 6}), max_length=lookup.MAX_TEXT)
    source = forms.ChoiceField(label=_("Levels from"), choices=SOURCES)


class StartForm(forms.Form):
    dataset = forms.ChoiceField(label=_("Dataset"), choices=DATASET_LABELS)
    seed = forms.IntegerField(label=_("Seed"), min_value=0, max_value=actions.MAX_SEED, initial=0)
    without_combinations = forms.BooleanField(label=_("Leave out words met only in combinations"), required=False)
    with_implied = forms.BooleanField(label=_("Add implied words"), required=False)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        data["with_combinations"] = not data.pop("without_combinations")
        return data


class StudyForm(ProjectForm, StartForm):
    release = forms.ModelChoiceField(Release.objects.none(), label=_("Release"), empty_label=None)

    field_order = ["release"]


class AnomalyForm(ProjectForm):
    add = forms.RegexField(r"^[A-Z]{3}:.", required=False, max_length=204)
    exclude = forms.RegexField(r"^[A-Z]{3}:.", required=False, max_length=204)
    book = book_field()
    section = section_field()
