from django import forms
from django.utils.translation import gettext_lazy as _

from rld_curation.accounts.models import User
from rld_curation.web.forms import ProjectForm, id_field, tag_field


class AnswerForm(forms.Form):
    choice = forms.RegexField(r"^[A-Z]*:", help_text="TAG:lemma, or a lone colon for absent.")
    entry = id_field()
    amends = id_field()
    not_for_training = forms.BooleanField(required=False)


class FixForm(forms.Form):
    line = id_field(required=True)
    seen = forms.CharField()
    text = forms.CharField(label=_("Entry"))


class CorrectionForm(forms.Form):
    lemma = forms.CharField(max_length=200)
    tag = forms.CharField(max_length=5)
    new_lemma = forms.CharField(label=_("Lemma"), max_length=200)
    new_tag = tag_field()


class ExamplesForm(forms.Form):
    examples = forms.CharField(
        label=_("A few members"),
        required=False,
        max_length=500,
        widget=forms.TextInput({"autofocus": True, "autocomplete": "off"}),
        help_text=_("Three are usually enough, with commas between them."),
    )


class ExpertLevelForm(forms.Form):
    lemma = forms.CharField(label=_("Lemma"), strip=False)
    tag = forms.CharField(label=_("Part of speech"), max_length=5)
    level = forms.CharField(label=_("Level"), max_length=2)


class DrawForm(forms.Form):
    samples = forms.IntegerField(min_value=0, help_text="How many the page showed.")
    read_causes = forms.BooleanField(required=False)


class LinkerForm(ProjectForm):
    annotator = forms.ModelChoiceField(User.objects.none(), label=_("Person"), empty_label=None)
    size = forms.IntegerField(label=_("Terms"), min_value=1, max_value=2000, initial=100)
    unsure_only = forms.BooleanField(label=_("Only terms whose answer was not sure"), required=False)
