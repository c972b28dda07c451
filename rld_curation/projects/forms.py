from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rld_curation.accounts.forms import AccountForm
from rld_curation.accounts.models import User
from rld_curation.labels import LANGUAGE_LABELS
from rld_curation.web.forms import RecordForm

from .models import Member, Project, Role


class NewProjectForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=100)
    language = forms.ChoiceField(label=_("Language of the books"), choices=LANGUAGE_LABELS)
    lead = forms.ModelChoiceField(User.objects.filter(is_active=True), label=_("Lead"), empty_label=None)


class SettingsForm(RecordForm):
    class Meta:
        model = Project
        fields = ["name", "guidelines", "books_complete", "self_approval", "error_percent", "confidence_percent"]


def _role_field() -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=_("Role"), choices=Role.choices, initial=Role.ANNOTATOR, coerce=lambda value: Role(int(value))
    )


class InvitationForm(forms.Form):
    role = _role_field()


class RoleForm(forms.Form):
    role = _role_field()
    seen = _role_field()


class MemberForm(AccountForm):
    role = _role_field()


class HandOverForm(forms.Form):
    successor = forms.ModelChoiceField(
        User.objects.none(),
        label=_("Give these sections to"),
        required=False,
        empty_label=_("Nobody"),
        help_text=_(
            "A blind typing starts again from its first line or, with nobody, is called off. "
            "What was typed of it stays among the removed lines."
        ),
    )

    def __init__(self, *args: Any, leaving: Member, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        others = leaving.project.members.working().exclude(pk=leaving.pk).values("user")
        self.fields["successor"].queryset = User.objects.filter(pk__in=others)  # type: ignore[attr-defined]
