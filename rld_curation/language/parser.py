"""A printed line read into its words: which segments are words of their own, and which belong to a neighbour."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from rld_curation.language import optional_parts
from rld_curation.language.combinations import CombinationReader
from rld_curation.language.joining import (
    with_compounds,
    with_example,
    with_one_tilde,
    without_inner_endings,
    without_quotation,
)
from rld_curation.language.leftovers import unknown_sign
from rld_curation.language.notation import COMBINES, Hint, Kind, Notation, Word, is_expression
from rld_curation.language.phrases import (
    LONGEST_WORD,
    Phrase,
    PhraseReader,
    is_hyphenated_ending,
    is_mark,
    is_register,
    key,
    words_of,
)
from rld_curation.language.segments import Segment, cut, runs
from rld_curation.language.sharing import Sharer
from rld_curation.language.tags import TAGS, parse_pos
from rld_curation.language.typography import canonical, tidy
from rld_curation.language.word_classes import WordClasses


@dataclass
class Item:
    """A stretch of the line that cannot be cut further."""

    start: int
    end: int
    phrase: Phrase
    alternatives: list[Phrase] = field(default_factory=list)
    """Other words that share its printed text."""


class Parser:
    def __init__(self, classes: WordClasses) -> None:
        self.classes = classes
        self.lexicon, self.morphology, self.profile = classes.lexicon, classes.morphology, classes.profile
        self.reader = PhraseReader(self.profile, self.lexicon)
        self.sharer = Sharer(classes, self.reader)
        self.combinations = CombinationReader(classes, self.reader, self.sharer)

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
        listed[0].notes += labels + [note for phrase in phrases if not phrase.head for note in phrase.notes]
        is_open = labels or any(phrase.open or (phrase.trails_off and len(items) > 1) for phrase in phrases)
        words = _once_each(self._word(phrase, tag) for phrase in listed)
        return Notation(Kind.OPEN if is_open else Kind.CLOSED, words, unknown_sign(line, phrases, self.classes))

    def split(self, text: str, pos: str = "") -> list[str]:
        lines = filter(None, map(tidy, text.splitlines()))
        tag = parse_pos(pos)
        texts = (line[item.start : item.end].strip(" ,;") for line in lines for item in self._items(line, tag))
        return list(filter(None, texts))

    def _word(self, phrase: Phrase, printed_tag: str) -> Word:
        tag = printed_tag or phrase.tag
        if phrase.in_combination:  # The printed part of speech is that of only some of a combination's words.
            is_that = self.classes.commonest(key(phrase.head)) == printed_tag
            tag = phrase.tag or (printed_tag if is_that else "")
        elif is_expression(phrase.head) and not printed_tag:  # It is the same with or without its article.
            tags = [row.tag for row in self.lexicon.with_lemma(phrase.head) if row.tag in TAGS]
            tag = tag if tag in tags else "".join(tags) if len(tags) == 1 else ""
        note = optional_parts.unmarked("; ".join(phrase.notes))
        return Word(phrase.head, tag, note, phrase.in_combination, str(phrase.hint))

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
        unquoted, quotation = without_quotation(optional_parts.mark(line, self.classes))
        segments = with_compounds(with_example(unquoted, list(cut(unquoted))), self.classes)
        segments = without_inner_endings(unquoted, with_one_tilde(segments), self.classes)
        segments[-1].asides += quotation
        segments[-1].end = len(line)
        items: list[Item] = []
        for is_combination, groups in groupby(runs(segments, f"/{COMBINES}"), _is_combination):
            if is_combination:
                items += map(self._combination, groups)
            else:
                items += self._listed(line, [segment for group in groups for segment in group], tag)
        return items

    def _combination(self, segments: list[Segment]) -> Item:
        first, *others = self.combinations.read(segments) or [Phrase(unread=COMBINES)]
        return Item(segments[0].start, segments[-1].end, first, others)

    def _in_full(self, line: str, segments: list[Segment]) -> list[Segment]:
        """Each segment with the words that it shares, and once for each of its spellings."""
        for left, right in pairwise(segments):
            if right.separator == "/":
                is_tight = " " not in line[right.start - 2 : right.start + 1]
                shared = self.sharer.across_slash(left.text, right.text, is_tight=is_tight)
                right.unread = "/" if not shared and self.sharer.is_ambiguous(left.text, right.text) else ""
            else:
                shared = self.sharer.across_comma(left.text, right.text) if right.separator == "," else None
            if shared:
                (left.text, right.text), right.is_shared = shared, True
        return [
            replace(segment, text=text, is_shared=segment.is_shared or place > 0)
            for segment in segments
            for place, text in enumerate(optional_parts.spellings(segment.text))
        ]

    def _listed(self, line: str, printed: list[Segment], tag: str) -> list[Item]:
        segments = self._in_full(line, printed)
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
        for verb in filter(self._is_light_verb, [*phrase.forms, *phrase.notes]) if self._takes_a_verb(phrase) else ():
            item.alternatives.append(Phrase(f"{verb} {phrase.head}"))
            phrase.in_combination = True
        for form in phrase.forms:
            if self._is_ending(form, phrase):
                _note_ending(phrase, form)
            elif self._is_pronoun_of(form, phrase):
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
        is_long = len(base.head) > 2 or bool(base.article_before)
        takes_marks = is_long and tag not in ("DET", "PRO") and key(base.head) not in self.profile.articles
        if not phrase.head:
            pass
        elif segment.is_shared and not self._is_same_but_last(phrase.head, base):
            previous.alternatives.append(phrase)
            return True
        elif segment.is_shared:
            phrase.notes.insert(0, phrase.head)
        elif is_hyphenated_ending(phrase.head):
            _note_ending(base, phrase.head)
        elif is_mark(segment.text) and (takes_marks or "." in segment.text):
            phrase.tag = parse_pos(segment.text)
        elif takes_marks and self._is_ending(phrase.head, base) and not phrase.article_before:
            _note_ending(base, phrase.head)
        elif self._is_pronoun_of(phrase.head, base) and (tag or "VER") == "VER":
            phrase = Phrase(tag="VER", notes=[phrase.head])
        elif takes_marks and key(phrase.head) in self.profile.articles and self._wants_article(previous, segment):
            phrase.tag = "NOM"
        elif is_register(segment.text) or self._is_complement(segment, base):
            phrase = Phrase(notes=[segment.text, *segment.asides])
        elif self._is_form_of(phrase.head, base):
            base.tag = phrase.tag = base.tag or phrase.tag
            _note_ending(base, phrase.head)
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

    def _takes_a_verb(self, phrase: Phrase) -> bool:
        return bool(phrase.head) and not (phrase.article_before or self.reader.is_verb(words_of(phrase.head)[0]))

    def _is_light_verb(self, aside: str) -> bool:
        """As in "peur (avoir)" and "marre (en avoir)"."""
        content = [word for word in words_of(aside) if not self.profile.is_function_word(word)]
        return len(content) == 1 and content[0] in self.profile.light_verbs

    def _is_same_but_last(self, text: str, base: Phrase) -> bool:
        """As "être contente" is, beside "être content"."""
        (stem, _, form), (base_stem, _, last) = text.rpartition(" "), base.head.rpartition(" ")
        return bool(stem) and stem == base_stem and self._is_form_of(form, Phrase(last))

    def _is_pronoun_of(self, text: str, base: Phrase) -> bool:
        if key(text) not in self.profile.detached_pronouns:
            return False
        return bool(self.profile.infinitive.fullmatch(key(base.head[:LONGEST_WORD]).partition(" ")[0]))

    def _is_ending(self, text: str, base: Phrase) -> bool:
        return is_hyphenated_ending(text) or self.classes.is_ending(key(text), key(base.head[-8:]))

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


def _note_ending(phrase: Phrase, ending: str) -> None:
    if not key(ending).endswith(("s", "x")):
        phrase.hint = phrase.hint or Hint.GENDERED


def _is_combination(segments: list[Segment]) -> bool:
    return any(segment.separator == COMBINES for segment in segments)


def _once_each(words: Iterable[Word]) -> tuple[Word, ...]:
    """A word that a line repeats is one entry, unless it has two parts of speech there."""
    kept: dict[str, list[Word]] = defaultdict(list)
    for word in words:
        same = kept[canonical(word.headword)]
        place = next((i for i, each in enumerate(same) if each.tag == word.tag or not (each.tag and word.tag)), None)
        if place is None:
            same.append(word)
            continue
        first = same[place]
        same[place] = first._replace(
            tag=first.tag or word.tag,
            note="; ".join(dict.fromkeys(filter(None, (first.note, word.note)))),
            in_combination=first.in_combination and word.in_combination,
        )
    return tuple(word for same in kept.values() for word in same)
