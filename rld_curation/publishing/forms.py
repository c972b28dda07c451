import re
from typing import Any

from django import forms

from rld_curation.projects.citing import licence_choices
from rld_curation.projects.models import Citable, Project
from rld_curation.web.forms import RecordForm


class PublicationForm(RecordForm):
    class Meta:
        model = Project
        fields = [*Citable.CITATION_FIELDS, "rights_statement"]
        widgets = {"creators": forms.Textarea({"rows": 4}), "rights_statement": forms.Textarea({"rows": 2})}

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["licence"].widget.choices = [("", "—"), *licence_choices().items()]

    def clean_doi(self) -> str:
        """People paste its address."""
        return re.sub(r"(?i)^(\S*doi\.org/|doi ?: ?)", "", self.cleaned_data["doi"])
