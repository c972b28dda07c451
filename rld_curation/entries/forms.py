from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from rld_curation.accounts.models import User
from rld_curation.labels import KIND_LABELS, MEANING_LABELS, TAG_LABELS
from rld_curation.language.conventions import MAX_SIGN
from rld_curation.language.levels import LEVELS
from rld_curation.language.notation import COMBINES, NO_WORDS, Kind, Notation, Word
from rld_curation.language.typography import tidy
from rld_curation.web.forms import ProjectForm, RecordForm, book_field, id_field, page_field, section_field, tag_field

from .models import Book, Kept, Line, Section
from .outline import MAX_NAME
from .printed import COLUMNS, MAX_HEADWORD, MAX_TEXT, Printed, pack_extras, unpack_extras

MAX_PASTE = 100_000


class ExtrasField(forms.JSONField):
    def validate(self, value: Any) -> None:
        if value and not (isinstance(value, dict) and all(isinstance(each, str) for each in value.values())):
            raise forms.ValidationError(self.error_messages["invalid"])


class PrintedForm(forms.Form):
    """A line's place, and a field for each of its COLUMNS."""

    book = id_field(required=True)
    section = id_field(required=True)
    text = forms.CharField(label=_("Entry"), widget=forms.TextInput({"maxlength": MAX_TEXT, "autofocus": True}))
    page = page_field()
    kind = forms.ChoiceField(
        label=_("Kind of list"), choices={"": _("as the notation says"), **KIND_LABELS}, required=False
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, column in COLUMNS.items():
            self.fields.setdefault(name, forms.CharField(label=column.label, required=False))

    def clean_extras(self) -> str:
        return pack_extras(ExtrasField(required=False).clean(self.cleaned_data["extras"]) or {})

    @staticmethod
    def printed(data: dict[str, Any]) -> Printed:
        return Printed(book_id=data["book"], section_id=data["section"], **{name: data[name] for name in COLUMNS})

    @staticmethod
    def initial_of(line: Line) -> dict[str, Any]:
        return {"book": line.book_id, "section": line.section_id, **line.printed.cells}


class LineForm(PrintedForm):
    """The same, to correct a line on its own page."""

    def __init__(self, *args: Any, line: Line, **kwargs: Any) -> None:
        super().__init__(*args, initial=self.initial_of(line), **kwargs)
        project = line.project
        self._offer("book", _("Book"), {each.pk: str(each) for each in project.books.all()})
        self._offer("section", _("Section"), {each.pk: str(each) for each in project.sections.tree()})
        self._offer("pos", _("Part of speech"), {line.pos: line.pos} | {"": "—", **TAG_LABELS})
        self.fields["read_as"].widget = self.fields["extras"].widget = forms.HiddenInput()
        self.extra_names = {f"extra_{place}": name for place, name in enumerate(project.extra_columns)}
        for field, name in self.extra_names.items():
            self.fields[field] = forms.CharField(label=name, required=False, initial=line.extra.get(name))
        self.order_fields(["text", "context", "pos", "kind", "book", "page", "section"])

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        edited = {name: data.get(field, "") for field, name in self.extra_names.items() if field in self.data}
        return data | {"extras": pack_extras(unpack_extras(data.get("extras", "")) | edited)}

    def _offer(self, name: str, label: StrOrPromise, choices: dict[Any, Any]) -> None:
        self.fields[name].label, self.fields[name].widget = label, forms.Select(choices=choices.items())


class WordForm(forms.Form):
    """One word of a reading that a person gives."""

    headword = forms.CharField(label=_("Word or expression"), required=False, max_length=MAX_HEADWORD)
    tag = tag_field()
    in_combination = forms.BooleanField(label=_("in a combination"), required=False)

    def clean_headword(self) -> str:
        headword = tidy(self.cleaned_data["headword"])
        if {"|", COMBINES, NO_WORDS} & set(headword):
            raise forms.ValidationError(_("A word cannot hold |, ~ or ∅. Give each word its own row."))
        return headword


class ReadingFormSet(forms.BaseFormSet):
    def read_as(self) -> str:
        rows = [form.cleaned_data for form in self.forms if form not in self.deleted_forms]
        words = [
            Word(row["headword"], row["tag"], in_combination=row["in_combination"])
            for row in rows
            if row.get("headword")
        ]
        return Notation(Kind.CLOSED, tuple(words)).summary or NO_WORDS


ReadingForms = forms.formset_factory(WordForm, ReadingFormSet, extra=4, can_delete=True, max_num=220, absolute_max=220)


class ConventionForm(forms.Form):
    sign = forms.CharField(label=_("Sign or abbreviation"), max_length=MAX_SIGN, help_text=_("Exactly as printed."))
    meaning = forms.ChoiceField(label=_("Meaning"), choices={"": "—", **MEANING_LABELS}, required=False)

    def clean_sign(self) -> str:
        if sign := tidy(self.cleaned_data["sign"]):
            return sign
        raise forms.ValidationError(self.fields["sign"].error_messages["required"])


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


class BookForm(RecordForm):
    class Meta:
        model = Book
        fields = ["title", "authors", "edition", "publisher", "isbn"]

    def clean(self) -> dict[str, Any]:
        return {name: tidy(value) if name in Book.DETAILS else value for name, value in self.cleaned_data.items()}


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
    target = section_field(label=_("Merge into"), empty_label="—")

    def __init__(self, *args: Any, section: Section, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["target"].queryset = self.project.sections.tree().exclude(pk=section.pk)  # type: ignore[attr-defined]
