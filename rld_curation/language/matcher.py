"""From printed text to rows of a graded lexicon."""

import re

from rld_curation.language.candidates import Candidate, Cause
from rld_curation.language.evidence import COMMON, DOMINANT, RARE, Lead, LeadFinder, Trust, can_be
from rld_curation.language.expressions import ExpressionFinder
from rld_curation.language.lexicon import GradedLexicon, Row
from rld_curation.language.lexique import Lexique
from rld_curation.language.morphology import Morphology
from rld_curation.language.notation import Hint, Notation, is_expression
from rld_curation.language.parser import Parser
from rld_curation.language.phrases import LONGEST_WORD
from rld_curation.language.spelling import is_substitution, slips
from rld_curation.language.tags import OTHER, TAGS
from rld_curation.language.typography import canonical, fold
from rld_curation.language.word_classes import WordClasses

MAX_CANDIDATES = 6
LONGEST_ACRONYM = 5
_SAME_WORD = (Cause.EXACT, Cause.INFLECTION, Cause.PARTICIPLE)
# How many times commoner another row must be for an exact match to look wrong.
_DOUBT_RATIO = 100
_ADJECTIVE_DOUBT_RATIO = 10


class Matcher:
    """Cheap to construct, since indexes are built on first use, and safe to share between threads."""

    def __init__(self, language: str, lexicon: GradedLexicon, lexique: Lexique | None = None) -> None:
        self.language = language
        self.lexicon = lexicon
        self.lexique = lexique
        self._morphology = Morphology(language, lexique)
        self.classes = WordClasses(lexicon, self._morphology)
        self._parser = Parser(self.classes)
        self._expressions = ExpressionFinder(self.classes)
        self._finder = LeadFinder(lexicon, self._morphology)

    def parse(self, text: str, pos: str = "") -> Notation:
        """The words of one printed line."""
        return self._parser.parse(text, pos)

    def split(self, text: str, pos: str = "") -> list[str]:
        """The printed text of each item of a list, an item keeping its articles, endings and marks."""
        return self._parser.split(text, pos)

    def candidates(self, headword: str, tag: str, hint: str = "") -> list[Candidate]:
        """The answers for a term, best first. "Absent" is always one of them. A `hint` is from `language.hints`."""
        written = canonical(headword)
        if len(written) > LONGEST_WORD:
            return [Candidate("", "", Cause.MULTIWORD, True) if " " in written else Candidate("", "", Cause.ABSENT)]
        if row := self.lexicon.get(written, tag):
            doubt = self.doubt(written, tag)
            exact = Candidate(row.lemma, row.tag, Cause.EXACT, sure=doubt is None)
            return [exact, *([doubt] if doubt else []), Candidate("", "", Cause.ABSENT)]

        leads = self._leads(written, tag, hint)
        links = [Candidate(lead.row.lemma, lead.row.tag, lead.cause) for lead in leads]
        likely = sum(lead.trust <= Trust.LIKELY for lead in leads)
        ranked = [*links[:likely], Candidate("", "", self._absence(written, tag)), *links[likely:]]
        if likely:
            is_sure = [lead.trust for lead in leads].count(Trust.SURE) == 1
        else:
            is_alone = all(lead.trust is Trust.REMOTE for lead in leads)
            is_sure = is_expression(written) or (is_alone and self._is_well_formed(written, tag))
        return [ranked[0]._replace(sure=is_sure), *ranked[1:]]

    def needs_no_decision(self, headword: str, tag: str) -> bool:
        """Whether this is an expression that the lexicon lacks, however it is spelt."""
        return is_expression(headword) and not self.candidates(headword, tag)[0].lemma

    def doubt(self, headword: str, tag: str) -> Candidate | None:
        """For an exact match that may be a tagger's slip, the row that the book more likely means."""
        row = self.lexicon.get(headword, tag)
        if row is None or tag not in ("NOM", "ADJ"):
            return None
        if row.total < RARE:
            form = canonical(headword)
            for lead in self._finder.inflections(form, tag, self._morphology.readings(form)):
                if lead.trust <= Trust.LIKELY and lead.row.total > max(COMMON, row.total * _DOUBT_RATIO):
                    return Candidate(lead.row.lemma, lead.row.tag, lead.cause)
        other = self.lexicon.get(headword, "NOM" if tag == "ADJ" else "ADJ")
        if other is None:
            return None
        is_stray = row.total < RARE and other.total > max(COMMON, row.total * _DOUBT_RATIO)
        # Taggers take a very common noun for an adjective often enough to give it a sizeable row.
        is_shadow = tag == "ADJ" and other.total > max(COMMON * DOMINANT, row.total * _ADJECTIVE_DOUBT_RATIO)
        return Candidate(other.lemma, other.tag, Cause.POS) if is_stray or is_shadow else None

    def lemmas_of(self, form: str) -> list[Row]:
        """The rows that a form met in a text may belong to, likeliest first."""
        written = canonical(form)
        lower = written.lower()
        readings = self._morphology.readings(lower)
        weights = dict.fromkeys(self.lexicon.with_lemma(written) + self.lexicon.with_lemma(lower), 0.0)
        for reading in readings:
            for row in self._finder.rows_of(reading):
                weights[row] = max(weights.get(row, 0.0), reading.frequency)
        if weights:
            return sorted(weights, key=lambda row: (-weights[row], -row.total))
        if not 0 < len(lower) <= LONGEST_WORD:
            return []
        # Accents are often left off capitals.
        rows = self._finder.speller.variants(lower) + (self._unaccented(written) if written != lower else [])
        rows += [lead.row for lead in self._finder.inflections(lower, "", readings) if lead.trust <= Trust.LIKELY]
        return list(dict.fromkeys(rows))

    def frequency(self, form: str) -> float:
        """About how often a form occurs in a million words, or 0 if no dictionary has it."""
        written = canonical(form)
        return max(self._finder.frequency(written.lower()), self._finder.frequency(written))

    def _leads(self, written: str, tag: str, hint: str) -> list[Lead]:
        """The best lead to each row, as many as can be shown."""
        if is_expression(written):
            leads = self._expressions.find(written, tag)
        else:
            leads = self._with_hint(self._leads_of_word(written, tag), written, tag, hint)
        best: dict[Row, Lead] = {}
        for lead in leads:
            best.setdefault(lead.row, lead)
        return list(best.values())[: MAX_CANDIDATES - 1]

    def _leads_of_word(self, written: str, tag: str) -> list[Lead]:
        leads = self._finder.find(written.lower(), tag)
        if written == written.lower():
            return leads
        own = [Lead(Trust.LIKELY, row, Cause.POS if tag else Cause.NO_POS) for row in self._capitalised(written)]
        return sorted(own + [self._weigh_capital(lead, written, tag) for lead in leads], key=lambda lead: lead.trust)

    def _with_hint(self, leads: list[Lead], written: str, tag: str, hint: str) -> list[Lead]:
        """A hint can put another answer first, or cast doubt on one. It settles only a word that has one row."""
        if hint == Hint.NAME and written.lower() not in self._morphology.profile.titles:
            return sorted((self._as_a_name(lead, written) for lead in leads), key=lambda lead: lead.trust)
        if hint == Hint.PLURAL and leads and self._finder.is_unusual_plural(written.lower(), leads[0].row):
            return [leads[0]._replace(trust=max(leads[0].trust, Trust.LIKELY)), *leads[1:]]
        if tag or hint not in TAGS or not written.islower():
            return leads
        hinted = self._finder.find(written, hint)[:1]
        if not hinted or hinted[0].trust > Trust.LIKELY or hinted[0].cause not in _SAME_WORD:
            return leads
        rivals = [lead for lead in leads if lead.row != hinted[0].row and lead.trust <= Trust.POSSIBLE]
        if hinted[0].cause != Cause.EXACT and all(lead.row.tag == "VER" != hinted[0].row.tag for lead in rivals):
            return [*hinted, *(lead._replace(trust=max(lead.trust, Trust.LIKELY)) for lead in leads)]
        if leads and leads[0].row == hinted[0].row and leads[0].trust <= Trust.LIKELY:
            return leads
        cause = Cause.NO_POS if hinted[0].cause == Cause.EXACT else hinted[0].cause
        others = [lead._replace(trust=max(lead.trust, Trust.LIKELY)) for lead in leads]
        return [Lead(Trust.LIKELY, hinted[0].row, cause), *others]

    def _as_a_name(self, lead: Lead, written: str) -> Lead:
        """A capital after an article is meant: "la Manche". It may still be a people's, as in "un Français"."""
        is_a_people = bool(self.lexicon.get(lead.row.lemma, "ADJ")) and lead.cause != Cause.TYPO
        if is_a_people or canonical(lead.row.lemma) == written:
            return lead
        return lead._replace(trust=max(lead.trust, Trust.REMOTE if lead.cause == Cause.TYPO else Trust.POSSIBLE))

    def _capitalised(self, written: str) -> list[Row]:
        return [row for row in self.lexicon.with_lemma(written) if row.tag != OTHER]

    def _unaccented(self, written: str) -> list[Row]:
        """Rows that differ from the form only by accents on its capitals: "Ecole", "HOPITAL"."""
        rows = self._finder.speller.reaccented(written.lower())
        return [row for row in rows if written.isupper() or canonical(row.lemma)[1:] == written[1:]]

    def _weigh_capital(self, lead: Lead, written: str, tag: str) -> Lead:
        """A lead for the lower-case form, now that the capital may mean a name or an acronym."""
        trust, row, cause = lead
        lower = written.lower()
        if cause in (Cause.EXACT, Cause.POS, Cause.NO_POS):
            cause = Cause.CAPITAL
        elif row in self._unaccented(written) and tag in ("", row.tag):
            return Lead(Trust.LIKELY, row, Cause.CAPITAL)
        if tag not in ("", "NOM") or lower in self._morphology.profile.titles:
            return Lead(trust, row, cause)
        if written.isupper() and len(written) > LONGEST_ACRONYM and not self._morphology.is_name(lower):
            return Lead(trust if row.total > COMMON * 5 else max(trust, Trust.LIKELY), row, cause)

        if cause is Cause.CAPITAL:
            is_likely = row.total > COMMON or not (written.isupper() or self._morphology.is_name(lower))
        elif cause is Cause.INFLECTION:
            is_likely = self._is_usual_form(lower, row) and not self._morphology.is_name(lower)
        elif cause is Cause.TYPO:
            # Names are mostly unknown to dictionaries, and often close to their adjective: Australie, australien.
            if len(written) < 8 or fold(row.lemma).startswith(fold(written)[:-1]):
                return Lead(Trust.REMOTE if len(written) < 6 else Trust.POSSIBLE, row, cause)
            # One letter for another is how names differ from words: Autriche, autruche.
            is_slip = slips(lower, row.lemma) < 2 and not is_substitution(lower, row.lemma)
            is_likely = row.total > RARE and is_slip and not self._morphology.is_name(lower)
        else:
            is_likely = cause is Cause.SPELLING
        return Lead(max(trust, Trust.LIKELY if is_likely else Trust.POSSIBLE), row, cause)

    def _is_usual_form(self, form: str, row: Row) -> bool:
        """Whether a heading would use this form: "Vacances" and "Chinoise" are words, "Tours" and "Cannes" towns."""
        readings = (each for each in self._morphology.readings(form) if each.tag == row.tag)
        return any(not each.plural or self._morphology.share(each) > 1 / 3 for each in readings)

    def _absence(self, written: str, tag: str) -> Cause:
        is_common_word = self._finder.is_word(written.lower())
        is_cryptic = len(written) <= LONGEST_ACRONYM or not is_common_word
        if written.isupper() and " " not in written and is_cryptic and not self._morphology.is_name(written):
            return Cause.ACRONYM
        if written[:1].isupper() and tag in ("", "NOM") and (" " not in written or written.split()[-1].istitle()):
            return Cause.PROPER_NOUN
        return Cause.MULTIWORD if re.search(r"[ '…]|\.\.\.", written) else Cause.ABSENT

    def _is_well_formed(self, written: str, tag: str) -> bool:
        """Whether the term can be what was meant. An unknown word may be a slip too bad to trace."""
        words = re.findall(r"[^\W\d_]+(?:'(?=\w))?", written)
        if self._finder.is_word(written):
            return can_be(tag, self._morphology.readings(written))
        return bool(words) and all(word[0].isupper() or self._finder.is_word(word.lower()) for word in words)
