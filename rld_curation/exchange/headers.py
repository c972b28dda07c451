"""The names that people give to columns."""

import re

from django.utils.translation import gettext_lazy as _

from rld_curation.language.typography import fold

FIELD_LABELS = {
    "entry": _("Entry"),
    "level": _("Level"),
    "chapter": _("Chapter"),
    "section": _("Section"),
    "section_title": _("Section title"),
    "page": _("Page"),
    "pos": _("Part of speech"),
    "context": _("Context"),
    "kind": _("Kind of list"),
    "lemma": _("Decision: lemma"),
    "tag": _("Decision: tag"),
    "decision": _("Decision: absent"),
    "for_training": _("Decision: for training"),
    "id": _("Line identifier"),
}

# Where two columns of a file claim one field, the name listed first wins.
_NAMES = {
    "entry": "entry, entrée, mot, word, headword, mot vedette, vedette, terme, term, entrée lexicale, forme, form, "
    "vocabulaire, vocabulary, lexique, item, expression, mot ou expression, entries, palabra, entrada",
    "level": "level, niveau, niveau cecr, niveau cecrl, cefr level, level cefr, cefr, cecr, cecrl, livre, book, nivel",
    "chapter": "chapter, chapitre, chap, ch, numéro de chapitre, n° chapitre, capítulo",
    "section": "section, section code, code section, code de section, n° section, numéro de section, sous-section, "
    "subsection, sección",
    "section_title": "section title, titre de section, titre de la section, topic, thème, theme, catégorie sémantique, "
    "semantic category, champ sémantique, notion, rubrique, sujet, titre, title, tema, catégorie, category",
    "page": "page, p, pp, n° page, numéro de page, page number, página",
    "pos": "pos, part of speech, nature, catégorie grammaticale, cat gram, classe grammaticale, nature grammaticale, "
    "nature du mot, classe de mots, partie du discours, word class, grammatical category, cgram, categoría gramatical",
    "context": "context, contexte, exemple, example, contexte d'emploi, usage, emploi, contexto, ejemplo",
    "kind": "kind, kind of list, list type, type de liste",
    "lemma": "lemma, lemme, lema",
    "tag": "tag, étiquette",
    "decision": "decision, cause",
    "for_training": "for training",
    "id": "id",
}


def _key(header: str) -> str:
    """A header without case, accents, spacing, plural marks or a remark in brackets."""
    return "".join(
        word.removesuffix("s") for word in re.findall(r"[^\W_]+", re.sub(r"\(.*?\)", "", fold(header[:100])))
    )


_FIELDS = {_key(name): (rank, field) for field, names in _NAMES.items() for rank, name in enumerate(names.split(", "))}


def recognise(headers: list[str]) -> dict[str, int]:
    """The column of each field that these headers name."""
    claims = sorted((*_FIELDS[key], index) for index, key in enumerate(map(_key, headers)) if key in _FIELDS)
    columns: dict[str, int] = {}
    for _rank, field, index in claims:
        columns.setdefault(field, index)
    # A lexicon's own headers, in a file that has nothing else for the word.
    if "entry" not in columns and "lemma" in columns:
        columns["entry"] = columns.pop("lemma")
    if "lemma" not in columns and "tag" in columns:
        columns.setdefault("pos", columns.pop("tag"))
    return columns


def is_vague(header: str) -> bool:
    """Whether a header may name either the semantic or the grammatical category."""
    return _key(header) in ("categorie", "category")
