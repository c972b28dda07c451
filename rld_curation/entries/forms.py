from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rld_curation.accounts.models import User
from rld_curation.labels import KIND_LABELS
from rld_curation.language.levels import LEVELS
from rld_curation.web.forms import ProjectForm, book_field, id_field, page_field, section_field, tag_field

from .models import Kept, Section
from .outline import MAX_NAME
from .printed import Printed

MAX_PASTE = 100_000


class PrintedForm(forms.Form):
    book = id_field(required=True)
    section = id_field(required=True)
    text = forms.CharField(label=_("Entry"))
    pos = forms.CharField(label=_("Part of speech"), required=False)
    context = forms.CharField(label=_("Context"), required=False)
    page = page_field()
    kind = forms.ChoiceField(label=_("Kind of list"), choices=KIND_LABELS, required=False)

    @staticmethod
    def printed(data: dict[str, Any]) -> Printed:
        content = {name: value for name, value in data.items() if name not in ("book", "section")}
        return Printed(book_id=data["book"], section_id=data["section"], **content)


class OperationForm(forms.Form):
    operation = forms.ChoiceField(
        choices=[(name, name) for name in ("add", "correct", "delete", "restore", "finish", "reopen")]
    )
    uid = forms.UUIDField()
    above = forms.UUIDField(required=False)
    book = id_field()
    section = id_field()
    blind = forms.NullBooleanField(help_text="Whether the desk showed a blind typing when this was typed.")


class PlaceForm(ProjectForm):
    book = book_field()
    section = id_field()


class NewSectionForm(ProjectForm):
    book = book_field()
    section = id_field()
    heading = forms.CharField(label=_("Section"))


class PreviewForm(forms.Form):
    text = forms.CharField(label=_("Entry"), max_length=MAX_PASTE)
    pos = tag_field()
    split = forms.BooleanField(required=False)


class SectionsForm(ProjectForm):
    book = book_field()
    sections = forms.ModelMultipleChoiceField(
        Section.objects.none(), label=_("Sections"), error_messages={"required": _("Tick at least one.")}
    )


class AssignForm(SectionsForm):
    person = forms.ModelChoiceField(User.objects.none(), required=False)
    second = forms.BooleanField(required=False)


class SettleForm(forms.Form):
    keep = forms.TypedChoiceField(label=_("Keep"), choices=Kept.choices, coerce=Kept)
    seen = forms.CharField(required=False)


class BooksForm(forms.Form):
    level = forms.MultipleChoiceField(label=_("Level"), choices=[(level, level) for level in LEVELS])


class BookTitleForm(forms.Form):
    title = forms.CharField(label=_("Title"), max_length=MAX_NAME, required=False)
    seen = forms.CharField(required=False)


class OutlineForm(forms.Form):
    outline = forms.CharField(
        label=_("Outline"),
        widget=forms.Textarea({"rows": 5, "placeholder": "4 Notions générales\n4.1 L’existence\n4.2 L’espace"}),
        help_text=_("One numbered heading a line. All books share this tree, and existing sections are kept."),
    )


class RenameForm(forms.Form):
    code = forms.CharField(
        label=_("Number or name"),
        max_length=MAX_NAME,
        help_text=_("A new number moves the section there, and renumbers the sections that it holds."),
    )
    title = forms.CharField(label=_("Title"), max_length=MAX_NAME, required=False)
    seen = forms.CharField(widget=forms.HiddenInput, required=False)


class MergeForm(ProjectForm):
    target = section_field()
