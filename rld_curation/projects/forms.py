import json
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rld_curation.accounts.forms import AccountForm
from rld_curation.accounts.models import User
from rld_curation.labels import LANGUAGE_LABELS

from .models import Member, Project, Role


class NewProjectForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=100)
    language = forms.ChoiceField(label=_("Language of the books"), choices=LANGUAGE_LABELS)
    lead = forms.ModelChoiceField(User.objects.filter(is_active=True), label=_("Lead"), empty_label=None)


SETTINGS = ["name", "guidelines", "books_complete", "self_approval", "error_percent", "confidence_percent"]


class SettingsForm(forms.Form):
    """Carries what its author saw, so that an older tab does not undo another person's save."""

    seen = forms.JSONField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any, project: Project, **kwargs: Any) -> None:
        self.stored = forms.model_to_dict(project, SETTINGS)
        super().__init__(*args, **kwargs)
        self.initial = {**self.stored, "seen": self.stored}
        self.fields = forms.fields_for_model(Project, SETTINGS) | self.fields

    def clean_seen(self) -> dict[str, Any]:
        seen = self.cleaned_data["seen"]
        return self.stored | seen if isinstance(seen, dict) else self.stored

    @property
    def wanted(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in SETTINGS}

    def show_their_version(self) -> None:
        """Put the other person's values beside the fields in dispute, which the next save then replaces."""
        seen = self.cleaned_data["seen"]
        for name, value in self.wanted.items():
            if value != seen[name] and self.stored[name] not in (seen[name], value):
                self.add_error(name, _("Their version: %(value)s") % {"value": self.stored[name] or "∅"})
                seen[name] = self.stored[name]
        self.data = {**self.data.dict(), "seen": json.dumps(seen)}  # type: ignore[attr-defined]


def _role_field() -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=_("Role"), choices=Role.choices, coerce=lambda value: Role(int(value)))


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
        others = leaving.project.members.current().exclude(pk=leaving.pk).values("user")
        self.fields["successor"].queryset = User.objects.filter(pk__in=others)  # type: ignore[attr-defined]
