from django import forms
from django.utils.translation import gettext_lazy as _

from rld_curation.accounts.models import User
from rld_curation.labels import LANGUAGE_LABELS

from .models import Project, Role


class NewProjectForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=100)
    language = forms.ChoiceField(label=_("Language of the books"), choices=LANGUAGE_LABELS)
    lead = forms.ModelChoiceField(User.objects.filter(is_active=True), label=_("Lead"), empty_label=None)


class SettingsForm(forms.ModelForm):
    class Meta:
        model = Project
        fields = ["name", "guidelines", "books_complete", "self_approval"]


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(label=_("Role"), choices=Role.choices, coerce=lambda value: Role(int(value)))


class MemberForm(RoleForm):
    username = forms.ModelChoiceField(
        User.objects.filter(is_active=True),
        to_field_name="username",
        label=_("Username"),
        widget=forms.TextInput,
        error_messages={"invalid_choice": _("No account has this username. Send an invitation instead.")},
    )
