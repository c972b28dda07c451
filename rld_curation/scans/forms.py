from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rld_curation.labels import ROLE_LABELS
from rld_curation.web.forms import ProjectForm, book_field, id_field, page_field, section_field, tag_field


class FilesInput(forms.FileInput):
    allow_multiple_selected = True

    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        """The field only requires that there is one. The view reads them all."""
        return files.get(name)


class ScanFilesForm(ProjectForm):
    file = forms.FileField(
        label=_("Files"), widget=FilesInput({"accept": ".pdf,.jpg,.jpeg,.png,.tif,.tiff,.heic,.heif"})
    )
    book = book_field()
    first_page = page_field(label=_("First printed page"))


class MoveForm(ProjectForm):
    book = book_field()


class NumberForm(forms.Form):
    number = page_field(required=True)


class CheckingForm(ProjectForm):
    operation = forms.ChoiceField(choices=[(name, name) for name in ("accept", "reopen", "place")])
    line = id_field(required=True)
    text = forms.CharField(required=False)
    role = forms.ChoiceField(choices=ROLE_LABELS, required=False)
    seen = forms.CharField(required=False)
    seen_role = forms.ChoiceField(choices=ROLE_LABELS, required=False)
    section = section_field(required=False)
    pos = tag_field()

    def clean_pos(self) -> str | None:
        """An empty one is a choice too."""
        return self.cleaned_data["pos"] if "pos" in self.data else None
