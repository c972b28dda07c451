import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rld_curation.projects.citing import licence_choices
from rld_curation.projects.models import Citable, Project
from rld_curation.web.forms import RecordForm


class PublicationForm(RecordForm):
    has_rights = forms.BooleanField(
        label=_("I state that the rights allow publishing the books’ printed text"),
        required=False,
        help_text=_("Otherwise, nothing public holds their lines, contexts or section titles."),
    )
    field_order = [*Citable.CITATION_FIELDS, "has_rights"]

    class Meta:
        model = Project
        fields = [*Citable.CITATION_FIELDS, "rights_statement"]
        widgets = {"creators": forms.Textarea({"rows": 4}), "rights_statement": forms.Textarea({"rows": 2})}

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.initial["has_rights"] = bool(self.instance.rights_statement)
        self.fields["licence"].widget.choices = [("", "—"), *licence_choices().items()]

    def clean_rights_statement(self) -> str:
        statement, has_rights = self.cleaned_data["rights_statement"], self.cleaned_data["has_rights"]
        if has_rights and not statement:
            raise forms.ValidationError(_("Say why the rights allow it."))
        if statement and not has_rights and "rights_statement" in self.changed_data:
            raise forms.ValidationError(_("Tick the box above to publish the printed text, or leave this empty."))
        return statement if has_rights else ""

    def clean_doi(self) -> str:
        """People paste its address."""
        return re.sub(r"(?i)^(\S*doi\.org/|doi ?: ?)", "", self.cleaned_data["doi"])
