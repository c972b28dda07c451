from typing import Any, cast

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from rld_curation.gold.models import Release
from rld_curation.labels import DATASET_LABELS
from rld_curation.language.levels import LEVELS
from rld_curation.tables.sheets import MAX_BYTES
from rld_curation.training import actions, grading
from rld_curation.training.models import Run
from rld_curation.web.forms import ProjectForm, book_field, section_field

SOURCES = {
    "both": _("the books, else the model"),
    "books": _("the books only"),
    "model": _("the model only"),
    "first_occ": _("First occ"),
}


class TextForm(forms.Form):
    text = forms.CharField(label=_("Text"), widget=forms.Textarea({"rows": 5}), max_length=grading.MAX_TEXT)
    level = forms.ChoiceField(label=_("Mark words above"), choices={each: each for each in LEVELS}, required=False)
    source = forms.ChoiceField(label=_("Levels from"), choices=SOURCES, required=False)
    choices = forms.CharField(required=False, widget=forms.HiddenInput)
    choice = forms.CharField(required=False, widget=forms.HiddenInput)
    word = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        data["level"], data["source"] = data.get("level") or LEVELS[0], data.get("source") or "both"
        data["choices"] = grading.parse_choices(f"{data.get('choices', '')}|{data.pop('choice', '')}")
        return data


class StartForm(forms.Form):
    dataset = forms.ChoiceField(label=_("Dataset"), choices=DATASET_LABELS, initial="a-b2")
    seed = forms.IntegerField(label=_("Seed"), min_value=0, max_value=actions.MAX_SEED, initial=0)
    without_combinations = forms.BooleanField(label=_("Leave out words met only in combinations"), required=False)
    with_implied = forms.BooleanField(label=_("Add implied words"), required=False)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        data["with_combinations"] = not data.pop("without_combinations")
        return data


class RetrainForm(StartForm):
    dataset = forms.ChoiceField(label=_("Dataset"), choices=DATASET_LABELS, initial="all")
    features = forms.FileField(
        label=_("Extra features"),
        help_text=_("Optional: a spreadsheet with a column “lemma”, perhaps “tag”, and columns of numbers."),
        required=False,
    )

    def clean_features(self) -> bytes | None:
        file = self.cleaned_data["features"]
        return file and file.read(MAX_BYTES + 1)


class ComparisonForm(forms.Form):
    old = forms.ModelChoiceField(Run.objects.none(), label=_("Run"), empty_label=None)
    new = forms.ModelChoiceField(Run.objects.none(), label=_("Compared with"), empty_label=None)

    def __init__(self, data: dict[str, Any], runs: QuerySet[Run]) -> None:
        super().__init__(data, label_suffix="")
        for field in self.fields.values():
            cast("forms.ModelChoiceField[Run]", field).queryset = runs


class StudyForm(ProjectForm, StartForm):
    release = forms.ModelChoiceField(Release.objects.none(), label=_("Release"), empty_label=None)

    field_order = ["release"]


class AnomalyForm(ProjectForm):
    add = forms.RegexField(r"^[A-Z]{3}:.", required=False, max_length=204)
    exclude = forms.RegexField(r"^[A-Z]{3}:.", required=False, max_length=204)
    book = book_field()
    section = section_field()
