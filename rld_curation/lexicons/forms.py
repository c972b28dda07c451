from django import forms
from django.utils.translation import gettext_lazy as _

from .models import LexiconKind
from .sources import SOURCES


class LexiconFileForm(forms.Form):
    kind = forms.ChoiceField(choices=LexiconKind.choices)
    file = forms.FileField(label=_("File"))


class DownloadForm(forms.Form):
    source = forms.ChoiceField(choices=[(key, key) for key in SOURCES])
