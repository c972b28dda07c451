"""What the interface calls the values that the Django-free packages define."""

from django.utils.translation import gettext_lazy as _

DEMO_NOTICE = _("This is not the Beacco text. The frequencies are simulated, and no figure here is a result.")

TAG_LABELS = {
    "NOM": _("noun"),
    "VER": _("verb"),
    "ADJ": _("adjective"),
    "ADV": _("adverb"),
    "PRP": _("preposition"),
    "PRO": _("pronoun"),
    "DET": _("determiner"),
    "KON": _("conjunction"),
    "INT": _("interjection"),
}
CAUSE_LABELS = {
    "exact": _("exact match"),
    "participle": _("past participle"),
    "inflection": _("inflected form"),
    "pos": _("other part of speech"),
    "no_pos": _("no part of speech given"),
    "capital": _("capital letter"),
    "spelling": _("spelling variant"),
    "typo": _("probable typo"),
    "acronym": _("acronym"),
    "proper_noun": _("proper noun"),
    "multiword": _("multi-word expression"),
    "absent": _("absent from the lexicon"),
    "doubtful": _("exact match that looks wrong"),
    "chosen": _("found by searching"),
}
CHANGE_LABELS = {
    "added": _("added"),
    "removed": _("removed"),
    "moved": _("moved in level"),
    "training": _("marked or unmarked for training"),
}
KIND_LABELS = {"open": _("open list"), "descriptor": _("list descriptor"), "closed": _("closed list")}
BASIS_LABELS = {
    "word": _("word"),
    "expression": _("expression"),
    "combination": _("in a combination"),
    "implied": _("implied"),
}
MEANING_LABELS = {
    "separator": _("separates two entries"),
    "combination": _("combines words, as ~ does"),
    "context": _("a context follows"),
    "antonym": _("an antonym follows"),
    "ignore": _("nothing: ignore it"),
    "register": _("a register, such as “informal”"),
    **TAG_LABELS,
}
ROLE_LABELS = {
    "entry": _("entry"),
    "section": _("section heading"),
    "pos": _("part-of-speech heading"),
    "context": _("context"),
    "noise": _("not vocabulary"),
}
DATASET_LABELS = {"a-b2": _("A1 to B2"), "a-b2-c": _("A1 to B2, plus C"), "all": _("All levels")}
MODEL_LABELS = {
    "majority": _("Majority"),
    "first_occ": _("First occ"),
    "most_freq": _("Most freq"),
    "tree": _("Tree"),
    "svm": _("SVM"),
    "boosting": _("Boosting"),
    "l1_tree": _("Tree (Lexique only)"),
    "l1_svm": _("SVM (Lexique only)"),
    "l1_boosting": _("Boosting (Lexique only)"),
    "ordinal": _("Ordinal model"),
}
LANGUAGE_LABELS = {
    "fr": _("French"),
    "es": _("Spanish"),
    "en": _("English"),
    "de": _("German"),
    "it": _("Italian"),
    "nl": _("Dutch"),
    "pt": _("Portuguese"),
    "sv": _("Swedish"),
}
GROUP_LABELS = {
    "nothing": _("Nothing: the whole model"),
    "freq": _("Frequencies in textbooks"),
    "total": _("Total frequency"),
    "docs": _("Document counts"),
    "l1": _("Frequency in Lexique"),
    "length": _("Length"),
    "tag": _("Part of speech"),
    "affixes": _("First and last letters"),
    "vectors": _("Word vectors"),
    "extra": _("Extra features"),
}
FIGURE_LABELS = {
    "models": _("Models"),
    "confusion": _("Confusion matrix"),
    "f1": _("F1 by level"),
    "ablation": _("Ablation"),
    "learning_curve": _("Learning curve"),
}
FIELD_LABELS = {
    "read_kind": _("Kind of list"),
    "words": _("Words"),
    "title": _("Title"),
    "authors": _("authors"),
    "edition": _("edition"),
    "publisher": _("publisher"),
    "isbn": "ISBN",
    "creators": _("creators"),
    "licence": _("licence"),
    "doi": "DOI",
    "rights_statement": _("right to publish the printed text"),
    "name": _("Name"),
    "guidelines": _("Guidelines"),
    "error_percent": _("accepted error rate (%)"),
    "confidence_percent": _("confidence (%)"),
    "books_complete": _("the books are complete"),
}
