from django import forms
from django.contrib.auth.forms import UserCreationForm
from django.utils.translation import gettext_lazy as _

from .models import User

NAME_LABEL = _("Name shown to the team")


class NewAccountForm(UserCreationForm):
    class Meta(UserCreationForm.Meta):
        model = User
        fields = ("username", "first_name")
        labels = {"first_name": NAME_LABEL}
        help_texts = {"username": ""}


class ProfileForm(forms.ModelForm):
    class Meta:
        model = User
        fields = ["first_name", "language"]
        labels = {"first_name": NAME_LABEL}


class AccountForm(forms.Form):
    username = forms.ModelChoiceField(
        User.objects.filter(is_active=True),
        to_field_name="username",
        label=_("Username"),
        widget=forms.TextInput,
        error_messages={"invalid_choice": _("No account has this username. Send an invitation instead.")},
    )
