"""Every reason to link a lower-case form to a row of the lexicon, each with how far it can be trusted."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from rld_curation.language.candidates import Cause
from rld_curation.language.lexicon import GradedLexicon, Row
from rld_curation.language.lexique import Analysis
from rld_curation.language.morphology import Morphology
from rld_curation.language.spelling import Speller
from rld_curation.language.tags import OTHER
from rld_curation.language.typography import canonical

# Per million words. Below RARE a row is often a tagger's slip; above COMMON every learner meets the word.
RARE, COMMON = 1.0, 10.0
# A reading this many times commoner than another leaves no real choice between them.
DOMINANT = 20
# Shares of a lemma's use.
RIVAL_FORM, USUAL_FORM = 0.24, 0.9
FORM_SHARE = 0.05  # of a lemma's use, for a form that was not counted
UNCOUNTED = 0.01  # in a million words, for a word that was not
SHORTEST_CONTENT_WORD = 2
_INFLECTING = ("NOM", "ADJ", "DET", "PRO")


class Trust(IntEnum):
    SURE = 0
    LIKELY = 1
    """Ranked before "absent"."""
    POSSIBLE = 2
    """Ranked after "absent", which it keeps from being sure."""
    REMOTE = 3
    """Shown for convenience, and casts no doubt."""


class Lead(NamedTuple):
    trust: Trust
    row: Row
    cause: Cause


def _sure_if(condition: object) -> Trust:
    return Trust.SURE if condition else Trust.LIKELY


def _likely_if(condition: object) -> Trust:
    return Trust.LIKELY if condition else Trust.POSSIBLE


class LeadFinder:
    def __init__(self, lexicon: GradedLexicon, morphology: Morphology) -> None:
        self.lexicon = lexicon
        self.morphology = morphology
        self.profile = morphology.profile
        self.speller = Speller(lexicon, self.profile)

    def find(self, form: str, tag: str) -> list[Lead]:
        """The leads for a form, best first. Among equals, the order is that of the reasons below."""
        readings = self.morphology.readings(form)
        inflections = self._trust_only_base(form, tag, readings, list(self.inflections(form, tag, readings)))
        homographs = list(self._homographs(form, tag, readings))
        same_word = inflections + homographs if tag else homographs + inflections
        leads = [*same_word, *self._variants(form, tag, readings), *self._parts(form, tag)]
        if not any(lead.trust <= Trust.LIKELY for lead in leads) or (tag and homographs):
            leads = [*self._typos(form, tag, readings), *leads]
        return sorted(leads, key=lambda lead: lead.trust)

    def is_word(self, form: str) -> bool:
        return bool(self.lexicon.with_lemma(form)) or self.morphology.knows(form)

    def frequency(self, form: str) -> float:
        reflexive = self.profile.reflexive_infinitive.fullmatch(form)
        if reflexive and self.is_word(reflexive[1]):
            return self.frequency(reflexive[1])
        readings = self.morphology.readings(form)
        as_lemma = sum(row.total for row in self.lexicon.with_lemma(form))
        as_form = sum(reading.frequency for reading in readings)
        if self.morphology.lexique is None:  # which alone counts forms
            as_form = FORM_SHARE * sum(row.total for reading in readings for row in self.rows_of(reading))
        return max(as_lemma, as_form, UNCOUNTED) if self.is_word(form) else 0

    def rows_of(self, reading: Analysis) -> list[Row]:
        """The rows that a reading may be. One without a tag is a verb's only if it looks like no noun's."""
        rows = self._rows(reading.lemma)
        if reading.tag or reading.participle:
            return [row for row in rows if row.tag == (reading.tag or "VER")]
        if reading.plural or reading.feminine:
            return [row for row in rows if row.tag in _INFLECTING]
        return rows

    def _rows(self, lemma: str) -> list[Row]:
        return [row for row in self.lexicon.with_lemma(lemma) if row.tag != OTHER]

    def inflections(self, form: str, tag: str, readings: list[Analysis]) -> Iterator[Lead]:
        """Rows of which the form is a plural, a feminine, a participle or a conjugated form."""
        attested = [(each, row) for each in readings if each.lemma != form for row in self.rows_of(each)]
        attested.sort(key=lambda pair: (pair[1].tag != tag, -pair[0].frequency, -pair[1].total))
        guessed = [(guess, row) for guess in self.morphology.guesses(form) for row in self.rows_of(guess)]
        # "cassée" is the adjective's before it is the verb's.
        bases = attested if _is_analysed(readings) else attested + guessed
        has_base = any(row.tag == (tag or "ADJ") != "VER" for _, row in bases)
        is_lemma = any((each.lemma, each.tag) == (form, tag) for each in readings)
        is_lemma |= not tag and _is_analysed(readings) and (readings[0].lemma, readings[0].tag) == (form, "NOM")
        for reading, row in attested:
            if row.tag == "VER":
                trust = Trust.REMOTE if has_base else self._trust_verb(form, tag, reading, readings)
                yield Lead(trust, row, Cause.PARTICIPLE if reading.participle else Cause.INFLECTION)
            elif row.tag == tag:
                yield Lead(self._trust_inflection(form, row, reading, readings), row, Cause.INFLECTION)
            elif not has_base or not tag:
                is_likely = not is_lemma and (tag in ("", "INT") or _are_akin(tag, row.tag))
                yield Lead(_likely_if(is_likely), row, Cause.INFLECTION)
        for guess, row in guessed:
            if guess.participle and tag in ("", "ADJ", "VER"):
                yield Lead(
                    Trust.REMOTE if has_base else self._trust_guess(form, guess, readings), row, Cause.PARTICIPLE
                )
            elif tag in ("", row.tag) and not guess.participle:
                yield Lead(self._trust_guess(form, guess, readings), row, Cause.INFLECTION)

    def _trust_guess(self, form: str, guess: Analysis, readings: list[Analysis]) -> Trust:
        if _is_analysed(readings):
            # Lexique lists all that a form can be, bar a few slips ("bijoux") that a second opinion catches.
            is_inflected = form == guess.lemma + "s" and all(each.lemma != form for each in readings)
            return _likely_if(is_inflected or self.morphology.simple_lemma(form) == guess.lemma)
        # simplemma gives one lemma for a form, and often the form itself for a participle or a feminine.
        is_lemma = any(each.lemma == form for each in readings)
        if guess.participle:
            return _likely_if(readings or form.endswith(self.profile.participle_endings))
        if guess.feminine:
            is_plain = form == guess.lemma + "e"  # Any slip can add an e. Dictionaries lack new feminines: "cheffe".
            return _likely_if(not (is_plain and (is_lemma or not readings)))
        return _likely_if(not is_lemma)

    def _trust_inflection(self, form: str, row: Row, reading: Analysis, readings: list[Analysis]) -> Trust:
        rivals = [each for each in readings if each.tag == row.tag and each.lemma != reading.lemma]
        if any(each.lemma == form and each.frequency > reading.frequency for each in rivals):
            return Trust.POSSIBLE
        if rivals or (row.tag == "ADJ" and row.total < RARE):
            return Trust.LIKELY
        if row.tag == "NOM" and not self._is_plain_plural(form, reading):
            singular = form.removesuffix("s")
            if (own := self.lexicon.get(singular, "NOM")) and own is not row:
                return _likely_if(own.total < RARE)  # "copines" is nearer to "copine" than to "copain".
            return _sure_if(reading.tag and not self.profile.thing_ending.fullmatch(singular))
        if row.tag == "NOM" and self._may_have_own_sense(form, row, reading):
            return Trust.LIKELY
        is_regular = reading.plural or (reading.feminine and row.tag == "ADJ")
        if any(each.feminine and self.lexicon.get(each.lemma, row.tag) for each in self.morphology.guesses(row.lemma)):
            is_regular = False  # The row may itself be another's feminine.
        return _sure_if(reading.tag or row.total > (RARE if is_regular else COMMON))

    def _may_have_own_sense(self, plural: str, row: Row, reading: Analysis) -> bool:
        """By how much of the lemma's use its plural makes up."""
        share = self.morphology.share(reading)
        if not share:
            return plural in self.profile.plural_words
        if share > USUAL_FORM:  # It has all but lost its singular, and may have lost its sense too: "lunettes".
            return row.total < COMMON
        # Two forms that are both in wide use are often two words: "échecs", "devoirs". Not so the commonest nouns.
        return share > RIVAL_FORM and reading.frequency < COMMON * DOMINANT

    def is_unusual_plural(self, form: str, row: Row) -> bool:
        """A book that cites a rare plural with its article means something by it: "les espèces"."""
        plurals = [each for each in self.morphology.readings(form) if each.plural and row in self.rows_of(each)]
        return any(self.morphology.share(each) < RIVAL_FORM for each in plurals)

    def _is_plain_plural(self, form: str, reading: Analysis) -> bool:
        guesses = self.morphology.guesses(form)
        return any(guess.lemma == reading.lemma and guess.plural and not guess.feminine for guess in guesses)

    def _trust_verb(self, form: str, tag: str, reading: Analysis, readings: list[Analysis]) -> Trust:
        rivals = [each for each in readings if each.tag == "VER" and each.lemma != reading.lemma]
        is_alone = all(each.frequency * DOMINANT < reading.frequency for each in rivals)
        if tag == "VER":
            is_infinitive = any(each.lemma == form and each.tag == "VER" for each in rivals)
            return Trust.POSSIBLE if is_infinitive else _sure_if(is_alone and (reading.tag or reading.participle))
        if tag == "ADJ" and (reading.participle or not reading.tag):
            # Short participles and those that are also nouns tend to hide another word: "cru", "été".
            is_noun = any(row.total > RARE for row in self._rows(form))
            is_short = len(form.removesuffix("s").removesuffix("e")) < 4
            return _sure_if(reading.participle and is_alone and not is_noun and not is_short)
        is_commonest = reading is readings[0]
        if tag in ("", "INT"):
            return _likely_if(is_commonest or (reading.participle and readings[0].tag == "ADJ"))
        has_tag = any(each.tag == tag for each in readings)
        return Trust.REMOTE if has_tag and not reading.participle and tag != "ADJ" else Trust.POSSIBLE

    def _homographs(self, form: str, tag: str, readings: list[Analysis]) -> Iterator[Lead]:
        """Rows spelt like the form, under whatever tag."""
        use = {each.tag: each.frequency for each in reversed(readings) if each.lemma == form}
        rows = sorted(self._rows(form), key=lambda row: -use.get(row.tag, 0.0))
        for row in rows:
            is_alone = all(other is row or other.total * DOMINANT < row.total for other in rows)
            if row.tag == tag:
                yield Lead(Trust.SURE, row, Cause.EXACT)
            elif not tag:
                is_alone = is_alone and (len(rows) == 1 or _is_analysed(readings) or self._are_slips(rows[1:]))
                yield Lead(self._trust_untagged(row, is_alone, readings), row, Cause.NO_POS)
            elif tag == "INT":
                # Rarer nouns are not themselves when exclaimed ("flûte !"), and some are imperatives ("écoute !").
                is_plain = row.tag in ("NOM", "ADV") and row.total > COMMON and not self._is_imperative(form, readings)
                yield Lead(_sure_if(is_alone and is_plain), row, Cause.POS)
            else:
                yield Lead(_likely_if(_are_akin(tag, row.tag)), row, Cause.POS)

    def _are_slips(self, rows: list[Row]) -> bool:
        return all(row.total < RARE for row in rows)

    def _is_imperative(self, form: str, readings: list[Analysis]) -> bool:
        return readings[0].tag == "VER" if _is_analysed(readings) else bool(self.lexicon.get(f"{form}r", "VER"))

    def _trust_untagged(self, row: Row, is_alone: bool, readings: list[Analysis]) -> Trust:
        lemma = canonical(row.lemma)
        others = [each for each in readings if each.lemma != lemma or each.tag not in ("", row.tag)]
        if row.total < RARE and any(rival.total > row.total * DOMINANT for r in others for rival in self.rows_of(r)):
            return Trust.POSSIBLE
        if not _is_analysed(readings):
            is_shadowed = any(rival.total > row.total * DOMINANT for each in others for rival in self.rows_of(each))
            return _sure_if(is_alone and readings and not is_shadowed and not self._is_also_a_form(lemma, row))
        own = max((each.frequency for each in readings if each not in others), default=0.0)
        is_alone = is_alone and all(each.frequency * DOMINANT < own for each in others)
        return _sure_if(is_alone and (own or row.total > COMMON))

    def _is_also_a_form(self, lemma: str, row: Row) -> bool:
        """Whether a row's lemma is also another row's plural or feminine, or too short for its tag to be trusted."""
        if len(lemma) <= SHORTEST_CONTENT_WORD and row.tag not in ("NOM", "VER"):
            return True
        for guess in self.morphology.guesses(lemma):
            tags = () if guess.participle else ("ADJ",) if guess.feminine else _INFLECTING
            if any(other.tag in tags for other in self._rows(guess.lemma)):
                return True
        return False

    def _trust_only_base(self, form: str, tag: str, readings: list[Analysis], leads: list[Lead]) -> list[Lead]:
        """With no tag, a regular plural that can be only one row is as sure as with that row's tag."""
        rows = {lead.row for lead in leads if lead.trust <= Trust.POSSIBLE and lead.row.tag != "VER"}
        if tag or len(rows) != 1 or self._rows(form):
            return leads
        (row,) = rows
        is_plural = any(
            each.plural and not each.feminine for each in self.morphology.guesses(form) if each.lemma == row.lemma
        )
        is_alone = all(each.lemma == row.lemma or (each.tag in ("", "VER") and each.lemma != form) for each in readings)
        tagged = [lead for lead in self.inflections(form, row.tag, readings) if lead.row == row]
        return sorted(tagged[:1] + leads, key=lambda lead: lead.trust) if is_plural and is_alone else leads

    def _variants(self, form: str, tag: str, readings: list[Analysis]) -> Iterator[Lead]:
        for row in self.speller.variants(form):
            if tag not in ("", row.tag):
                yield Lead(_likely_if(tag == "INT"), row, Cause.SPELLING)
                continue
            lemma = canonical(row.lemma)
            # A space may make another word ("petite fille"), and an accent that no reform added is a slip.
            is_respaced = re.findall("[ ']", form) != re.findall("[ ']", lemma)
            accents = self.profile.reformed_accents
            is_overdone = not readings and sum(map(form.count, accents)) > sum(map(lemma.count, accents))
            yield Lead(_sure_if(tag and not is_respaced and not is_overdone), row, Cause.SPELLING)
        for row in self.speller.compounds(form):
            if tag in ("", row.tag) and canonical(row.lemma) != form:
                yield Lead(Trust.LIKELY, row, Cause.INFLECTION)
        for base in {each.lemma for each in readings or self.morphology.guesses(form)} - {form}:
            for row in self.speller.variants(base):
                if tag in ("", row.tag) or (tag, row.tag) == ("ADJ", "VER"):
                    yield Lead(Trust.LIKELY, row, Cause.SPELLING)

    def _parts(self, form: str, tag: str) -> Iterator[Lead]:
        """The words on either side of an apostrophe, of which one stands for both if the other is grammar."""
        words = re.findall(r"[^ ']+'?", form)
        if len(words) < 2:
            return
        content = [word for word in words if not self.profile.is_function_word(word)]
        for word in content[:3]:
            for row in self._rows(self.profile.irregular.get(word, word))[:1]:
                if len(content) > 1:
                    yield Lead(Trust.REMOTE, row, Cause.MULTIWORD)
                else:
                    yield Lead(
                        _likely_if(word == words[0] and tag in ("", row.tag) and row.tag != "NOM"), row, Cause.MULTIWORD
                    )

    def _typos(self, form: str, tag: str, readings: list[Analysis]) -> Iterator[Lead]:
        parts = re.findall(r"[^- ']+'?", form)
        if self.is_word(form):
            yield from self._lookalikes(form, tag, readings)
        elif len(parts) > 1 and all(map(self.is_word, parts)):
            yield from (Lead(Trust.LIKELY, row, Cause.TYPO) for row in self.speller.reaccented(form))
        else:
            yield from self._neighbours(form, tag)

    def _lookalikes(self, form: str, tag: str, readings: list[Analysis]) -> Iterator[Lead]:
        """A real word is no typo, but one printed under a tag that it cannot have may have lost an accent."""
        for row in self.speller.reaccented(form):
            if tag in ("", row.tag):
                yield Lead(_likely_if(not can_be(tag, readings)), row, Cause.TYPO)
        if _is_analysed(readings) and not self.morphology.simple_lemma(form):
            # Lexique was drawn from subtitles, with some of their mistakes.
            for lead in self._neighbours(form, tag):
                if lead.trust is Trust.LIKELY:
                    yield lead._replace(trust=Trust.POSSIBLE)

    def _neighbours(self, form: str, tag: str) -> Iterator[Lead]:
        near = self.speller.neighbours(form, most=1 if len(form) < 6 else 2)
        for distance, row in sorted(near, key=lambda pair: pair[0] + (tag not in ("", pair[1].tag))):
            # The shorter the word, the more likely that it is another word and not a slip.
            is_close = len(form) >= (0, 5, 8 if row.total > COMMON else 9)[distance]
            yield Lead(_likely_if(is_close and (tag in ("", "INT", row.tag) or not distance)), row, Cause.TYPO)
        for guess in self.morphology.guesses(form):
            for row in self.speller.reaccented(guess.lemma):
                if tag in ("", row.tag) or (guess.participle and tag == "ADJ"):
                    yield Lead(_likely_if(not guess.feminine), row, Cause.TYPO)


def can_be(tag: str, readings: list[Analysis]) -> bool:
    """Whether a word with these readings may have this tag, as far as is known."""
    if tag not in ("NOM", "ADJ", "VER", "ADV") or not _is_analysed(readings):
        return True
    return any(each.tag == tag or (each.participle and tag == "ADJ") for each in readings)


def _is_analysed(readings: list[Analysis]) -> bool:
    """Whether the readings are Lexique's, and so the whole truth about the form."""
    return any(each.tag for each in readings)


def _are_akin(tag: str, other: str) -> bool:
    """Whether books and taggers often disagree between these tags about one and the same word."""
    pair = {tag, other}
    return "VER" not in pair and ("NOM" not in pair or pair <= {"NOM", "ADJ", "INT"})
