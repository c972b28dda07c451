"""A printed line read into its words: which segments are words of their own, and which belong to a neighbour."""

from dataclasses import dataclass, field

from rld_curation.language.lexicon import GradedLexicon
from rld_curation.language.morphology import Morphology
from rld_curation.language.notation import Kind, Notation, Word
from rld_curation.language.phrases import (
    Phrase,
    PhraseReader,
    is_hyphenated_ending,
    is_mark,
    is_register,
    key,
    words_of,
)
from rld_curation.language.segments import Segment, cut
from rld_curation.language.tags import parse_pos
from rld_curation.language.typography import tidy

# Nothing longer is a word, and comparing it with each of its neighbours would take quadratic time.
LONGEST_WORD = 60


@dataclass
class Item:
    """A stretch of the line that cannot be cut further."""

    start: int
    end: int
    phrase: Phrase
    alternatives: list[Phrase] = field(default_factory=list)
    """Other words that share its printed text."""


class Parser:
    def __init__(self, lexicon: GradedLexicon, morphology: Morphology) -> None:
        self.lexicon = lexicon
        self.morphology = morphology
        self.profile = morphology.profile
        self.reader = PhraseReader(self.profile, lexicon)

    def parse(self, text: str, pos: str = "") -> Notation:
        line, tag = tidy(text), parse_pos(pos)
        if line.isalpha() and not self.reader.without_pronoun(line, tag):
            return Notation(Kind.CLOSED, (Word(line, tag, ""),))
        items = self._items(line, tag)
        phrases = [phrase for item in items for phrase in (item.phrase, *item.alternatives)]
        listed = [phrase for phrase in phrases if phrase.head and not self._describes(phrase)]
        labels = [text for phrase in phrases if self._describes(phrase) for text in (phrase.head, *phrase.notes)]
        if not listed:
            return Notation(Kind.DESCRIPTOR, ()) if labels else self._parse_leftovers(line, tag, phrases)
        listed[0].notes += labels
        is_open = labels or any(phrase.open or (phrase.trails_off and len(items) > 1) for phrase in phrases)
        words = (Word(phrase.head, tag or phrase.tag, "; ".join(phrase.notes)) for phrase in listed)
        return Notation(Kind.OPEN if is_open else Kind.CLOSED, tuple(words))

    def split(self, text: str, pos: str = "") -> list[str]:
        lines = filter(None, map(tidy, text.splitlines()))
        tag = parse_pos(pos)
        texts = (line[item.start : item.end].strip(" ,;") for line in lines for item in self._items(line, tag))
        return list(filter(None, texts))

    def _describes(self, phrase: Phrase) -> bool:
        return bool(self.profile.descriptor.fullmatch(key(phrase.head)))

    def _parse_leftovers(self, line: str, tag: str, phrases: list[Phrase]) -> Notation:
        """A line that is all notation, such as "(voiture)" or "etc.", is taken at its word."""
        kind = Kind.OPEN if any(phrase.open or phrase.trails_off for phrase in phrases) else Kind.CLOSED
        bare = tidy(line.translate(str.maketrans("()[]{}", "      ")))
        if not any(map(str.isalnum, line)):
            return Notation(kind, () if kind is Kind.OPEN or not line else (Word(line, tag, ""),))
        if bare == line:
            return Notation(kind, (Word(line, tag, ""),))
        inner = self.parse(bare, tag)
        return inner._replace(kind=kind) if inner.kind is Kind.CLOSED else inner

    def _items(self, line: str, tag: str) -> list[Item]:
        segments = list(cut(line))
        phrases = [self.reader.read(segment, tag) for segment in segments]
        items: list[Item] = []
        waiting: Item | None = None
        for index, (segment, phrase) in enumerate(zip(segments, phrases, strict=True)):
            item = Item(segment.start, segment.end, phrase)
            self._read_brackets(item, tag)
            if waiting:
                item.start = waiting.start
                _absorb(phrase, waiting.phrase)
            following = phrases[index + 1] if index + 1 < len(phrases) else None
            opens_next = following is not None and (
                (key(phrase.head) in self.profile.articles and following.article_before)  # "le/la dentiste"
                or (not items and not phrase.head)
            )
            waiting = item if opens_next else None
            if waiting:
                continue
            if items and self._attach(items[-1], item, segment, tag):
                items[-1].end = item.end
                items[-1].alternatives += item.alternatives
            else:
                items.append(item)
        return items

    def _read_brackets(self, item: Item, tag: str) -> None:
        """Tell apart the single words in brackets: endings, articles, pronouns, full forms and context."""
        phrase = item.phrase
        for form in phrase.forms:
            if self._is_ending(form, phrase):
                continue
            if self._is_pronoun_of(form, phrase):
                phrase.tag = phrase.tag or "VER"
                phrase.notes.append(form)
            elif key(form) in self.profile.articles:
                phrase.tag = phrase.tag or "NOM"
            elif self._is_form_of(form, phrase) and self._is_listed(form, phrase, tag):
                item.alternatives.append(Phrase(form, phrase.tag))
            else:
                phrase.notes.append(form)

    def _attach(self, previous: Item, item: Item, segment: Segment, tag: str) -> bool:
        """Make the item part of the previous one if it is no word of its own, and say whether it was."""
        base, phrase = previous.phrase, item.phrase
        # In a list of letters or pronouns, "m" and "le" are words like the others.
        takes_marks = len(base.head) > 2 and tag not in ("DET", "PRO") and key(base.head) not in self.profile.articles
        if not phrase.head or is_hyphenated_ending(phrase.head):
            pass
        elif is_mark(segment.text) and (takes_marks or "." in segment.text):
            phrase.tag = parse_pos(segment.text)
        elif takes_marks and self._is_ending(phrase.head, base) and not phrase.article_before:
            pass
        elif self._is_pronoun_of(phrase.head, base) and (tag or "VER") == "VER":
            phrase = Phrase(tag="VER", notes=[phrase.head])
        elif takes_marks and key(phrase.head) in self.profile.articles and self._wants_article(previous, segment):
            phrase.tag = "NOM"
        elif is_register(segment.text) or self._is_complement(segment, base):
            phrase = Phrase(notes=[segment.text, *segment.asides])
        elif segment.separator == "/" and self._share_words(base, phrase):
            previous.alternatives.append(phrase)
            return True
        elif self._is_form_of(phrase.head, base):
            base.tag = phrase.tag = base.tag or phrase.tag
            if self._is_listed(phrase.head, base, tag):
                return False
            phrase.notes.insert(0, phrase.head)
        else:
            return False
        _absorb(base, phrase)
        return True

    def _wants_article(self, previous: Item, segment: Segment) -> bool:
        """As in "partenaire le/la" and an index's "fromage, le", but not in "zéro, un, deux"."""
        if previous.phrase.article_after:
            return True
        return (
            previous.start == 0 and segment.separator == "," and key(segment.text) not in self.profile.numeral_articles
        )

    def _is_complement(self, segment: Segment, base: Phrase) -> bool:
        """The second of two complements: "parler de qqn / de qqch"."""
        words = words_of(segment.text)
        if not base.notes or not self.reader.has_placeholder(words):
            return False
        return self.reader.complement_start(words) <= (words[0] in self.profile.pro_verbs)

    def _share_words(self, left: Phrase, right: Phrase) -> bool:
        """Complete the two sides of "faire des / les courses" or "donner/confirmer un code"."""
        if len(left.head) > LONGEST_WORD or len(right.head) > LONGEST_WORD:
            return False
        stem, _, last = left.head.rpartition(" ")
        first, _, rest = right.head.partition(" ")
        is_dangling = self.profile.is_function_word(key(last)) and key(last) not in self.profile.conjunctions
        if stem and is_dangling and key(last) not in self.profile.prepositions:
            if right.article_before:
                first, rest = right.article_before, right.head
            elif not (rest and self.profile.is_function_word(key(first))):
                return False
            left.head, right.head, right.tag = f"{left.head} {rest}", f"{stem} {first} {rest}", left.tag
            return True
        has_object = key(rest.partition(" ")[0]) in self.profile.articles | self.profile.partitives
        if has_object and not (stem or left.tag or right.tag) and all(map(self.reader.is_verb, (last, first))):
            left.head = f"{last} {rest}"
            return True
        return False

    def _is_pronoun_of(self, text: str, base: Phrase) -> bool:
        if key(text) not in self.profile.detached_pronouns:
            return False
        return bool(self.profile.infinitive.fullmatch(key(base.head[:LONGEST_WORD]).partition(" ")[0]))

    def _is_ending(self, text: str, base: Phrase) -> bool:
        if is_hyphenated_ending(text):
            return True
        return len(text) < 8 and bool(self.profile.bare_ending.fullmatch(f"{key(base.head[-8:])},{key(text)}"))

    def _is_form_of(self, form: str, base: Phrase) -> bool:
        if len(base.head) > LONGEST_WORD or base.tag == "VER":
            return False
        form, lemma = key(form), key(base.head)
        # Forms start alike, but for "yeux": the rest of a list need not load a dictionary.
        alike = form[:1] == lemma[:1] or form in self.profile.suppletive_plurals
        if not alike or form == lemma or self.profile.is_function_word(lemma):
            return False
        return self.morphology.is_form_of(form, lemma)

    def _is_listed(self, form: str, base: Phrase, tag: str) -> bool:
        """Whether the lexicon has a full form as a lemma, with the part of speech of its base."""
        tag = tag or base.tag or next((row.tag for row in self.lexicon.with_lemma(key(base.head))), "")
        return any(tag in ("", row.tag) for row in self.lexicon.with_lemma(key(form)))


def _absorb(phrase: Phrase, part: Phrase) -> None:
    phrase.tag = phrase.tag or part.tag
    phrase.notes += part.notes
    phrase.open |= part.open or (part.trails_off and not part.head)
    phrase.trails_off |= part.trails_off
