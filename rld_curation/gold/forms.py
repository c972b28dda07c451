from django import forms
from django.utils.translation import gettext_lazy as _

from rld_curation.web.forms import id_field


class FreezeForm(forms.Form):
    name = forms.CharField(
        label=_("Name"), max_length=100, help_text=_("Such as 1.0. Citations give it as the version.")
    )


class CompareForm(forms.Form):
    old = id_field()
    new = id_field()
