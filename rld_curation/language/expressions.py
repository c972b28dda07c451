"""Rows that an expression may be. One that has none needs no decision."""

import re
from collections import defaultdict
from functools import cached_property

from rapidfuzz import process
from rapidfuzz.distance import OSA

from rld_curation.language.candidates import Cause
from rld_curation.language.evidence import Lead, Trust
from rld_curation.language.lexicon import Row
from rld_curation.language.spelling import compound_key
from rld_curation.language.tags import OTHER
from rld_curation.language.typography import canonical, fold
from rld_curation.language.word_classes import WordClasses

SHORTEST_WITH_A_TYPO = 8
PARTS_SHOWN = 3


class ExpressionFinder:
    """Looks only at the lexicon's compounds and expressions, which is quick enough to do as lines are saved."""

    def __init__(self, classes: WordClasses) -> None:
        self.classes = classes
        self.lexicon, self.profile = classes.lexicon, classes.profile

    def find(self, written: str, tag: str) -> list[Lead]:
        """Best first."""
        leads = self._respelled(written, tag) or self._mistyped(written.lower())
        return sorted(leads + self._parts(written.lower(), tag), key=lambda lead: lead.trust)

    def _respelled(self, written: str, tag: str) -> list[Lead]:
        """The same words with other capitals, hyphens or plural marks, or written as one."""
        form = written.lower()
        rows = list(self._compounds.get(compound_key(fold(form)), ()))
        if not any(map(self.profile.is_function_word, form.split())):  # "en train" is not "entrain".
            rows += self._rows(form.replace(" ", ""))
        rows.sort(key=lambda row: (row.tag != tag, -row.total))
        return [self._weigh(written, tag, row, is_alone=len(rows) == 1) for row in rows]

    def _weigh(self, written: str, tag: str, row: Row, *, is_alone: bool) -> Lead:
        lemma, fits = canonical(row.lemma), is_alone and tag in ("", row.tag)
        if lemma == written:
            return Lead(Trust.SURE if fits else Trust.LIKELY, row, Cause.POS if tag else Cause.NO_POS)
        if lemma.lower() == written.lower():
            return Lead(Trust.SURE if fits and written[1:].islower() else Trust.LIKELY, row, Cause.CAPITAL)
        letters, theirs = (re.sub(r"[-' ]", "", text.lower()) for text in (written, lemma))
        if letters == theirs:
            return Lead(Trust.LIKELY, row, Cause.SPELLING)  # A space may make another word: "petite fille".
        return Lead(Trust.LIKELY, row, Cause.TYPO if fold(letters) == fold(theirs) else Cause.INFLECTION)

    def _mistyped(self, form: str) -> list[Lead]:
        if len(form) < SHORTEST_WITH_A_TYPO:
            return []
        near = process.extractOne(compound_key(fold(form)), self._keys, scorer=OSA.distance, score_cutoff=1)
        if not near or all(map(self.classes.is_word, re.findall(r"[^- ']+'?", form))):
            return []
        return [Lead(Trust.LIKELY, row, Cause.TYPO) for row in self._compounds[near[0]]]

    def _parts(self, form: str, tag: str) -> list[Lead]:
        """Its words, of which one stands for it only if the rest is grammar: "parce que"."""
        words = re.findall(r"[^ ']+'?", form)
        content = [word for word in words if not self.profile.is_function_word(word)]
        leads = []
        for word in content[:PARTS_SHOWN]:
            for row in self._rows(self.profile.irregular.get(word, word))[:1]:
                is_its_kind = tag == row.tag != "NOM" or (not tag and row.tag in ("PRP", "KON"))
                stands_for_it = content == words[:1] and is_its_kind
                leads.append(Lead(Trust.LIKELY if stands_for_it else Trust.REMOTE, row, Cause.MULTIWORD))
        return leads

    def _rows(self, lemma: str) -> list[Row]:
        return [row for row in self.lexicon.with_lemma(lemma) if row.tag != OTHER]

    @cached_property
    def _compounds(self) -> dict[str, list[Row]]:
        index = defaultdict(list)
        for row in self.lexicon.rows:
            if not row.lemma.isalpha() and row.tag != OTHER:
                index[compound_key(fold(row.lemma))].append(row)
        return dict(index)

    @cached_property
    def _keys(self) -> list[str]:
        return list(self._compounds)
