from django import forms
from django.utils.translation import gettext_lazy as _

from rld_curation.entries.outline import MAX_NAME
from rld_curation.web.forms import level_field, tag_field


class ImportFileForm(forms.Form):
    file = forms.FileField(label=_("File"))


class DefaultsForm(forms.Form):
    level = level_field()
    section = forms.CharField(label=_("Section"), max_length=MAX_NAME, required=False)
    pos = tag_field()
