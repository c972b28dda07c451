"""A combination, such as "leer ~ un periódico/una revista": its expansions, and the words among its alternatives."""

import re
from dataclasses import replace
from itertools import product
from math import prod
from typing import NamedTuple

from rld_curation.language import optional_parts
from rld_curation.language.notation import COMBINES
from rld_curation.language.phrases import Phrase, PhraseReader, key, tokens_of, words_of
from rld_curation.language.segments import Segment, runs
from rld_curation.language.sharing import Sharer
from rld_curation.language.word_classes import WordClasses

MOST_EXPANSIONS = 200


class Alternative(NamedTuple):
    pieces: tuple[str, ...]
    """As printed. "el pelo largo/corto" has two in its first alternative, of which one is shared."""
    full: str


Slot = list[Alternative]
"""What stands between two tildes. An optional one has an empty alternative."""


class CombinationReader:
    def __init__(self, classes: WordClasses, reader: PhraseReader, sharer: Sharer) -> None:
        self.classes = classes
        self.reader = reader
        self.sharer = sharer
        self.profile = classes.profile

    def read(self, segments: list[Segment]) -> list[Phrase]:
        slots = [self._slot(run) for run in runs(segments, "/")]
        if not all(slots) or prod(map(len, slots)) > MOST_EXPANSIONS:
            text = " ".join(filter(None, (segment.text for segment in segments)))
            return [Phrase(text, notes=[aside for segment in segments for aside in segment.asides], unread=COMBINES)]
        expansions = {chosen: self._expansion(chosen) for chosen in product(*slots)}
        phrases = list(expansions.values())
        is_opening = any(phrase.open for phrase in phrases)
        for segment in segments:
            if segment.text:
                noted = self.reader.read(Segment(0, 0, "", asides=segment.asides), "")
                phrases[0].notes += noted.notes + noted.forms
                phrases[0].open |= noted.open or is_opening
        for place, slot in enumerate(slots):
            for alternative in slot:
                context = next(each.head for chosen, each in expansions.items() if chosen[place] == alternative)
                words = (self._word(piece, slots[:place], slots[place + 1 :]) for piece in alternative.pieces)
                phrases += [replace(word, notes=[context]) for word in words if word]
        return [phrase for phrase in phrases if phrase.head]

    def _slot(self, segments: list[Segment]) -> Slot:
        texts = [segment.text for segment in segments if segment.text]
        bracketed = [aside for segment in segments if not segment.text for aside in segment.asides if aside]
        texts += [text.strip() for aside in bracketed for text in aside.split("/")] + [""] * bool(bracketed)
        full = [spelling for text in texts for spelling in optional_parts.spellings(text)]
        pieces: list[tuple[str, ...]] = [(text,) for text in full]
        if len(full) <= MOST_EXPANSIONS:
            self._share_openings(full, pieces)
            self._share_tails(full, pieces)
        return list(dict.fromkeys(map(Alternative, pieces, full, strict=False)))

    def _share_openings(self, full: list[str], pieces: list[tuple[str, ...]]) -> None:
        # A slot that prints a second preposition prints all those that it means: "de familia/especialista/del seguro".
        prints_each = any(key(text.partition(" ")[0]) in self.profile.prepositions for text in full[1:])
        for place in range(1, len(full)):
            left, right = full[place - 1], full[place]
            if shared := self.sharer.among_alternatives(left, right):
                if " " not in right and pieces[place - 1] == (left,):
                    pieces[place - 1] = tuple(left.rsplit(" ", 1))
            elif not prints_each:
                shared = self.sharer.with_preposition_of(left, right)
            full[place - 1], full[place] = shared or (left, right)

    def _share_tails(self, full: list[str], pieces: list[tuple[str, ...]]) -> None:
        for place in reversed(range(1, len(full))):
            whole = self.sharer.with_tail_of(full[place - 1], full[place])
            if whole != full[place - 1] and pieces[place] == (full[place],):
                pieces[place] = tuple(full[place].split(" ", 1))
            full[place - 1] = whole

    def _expansion(self, chosen: tuple[Alternative, ...]) -> Phrase:
        text = ""
        for alternative in chosen:
            text = self._joined(text, alternative.full)
        return self.reader.read(Segment(0, 0, "", text), "")

    def _joined(self, left: str, right: str) -> str:
        (start, _, last), (first, _, rest) = left.rpartition(" "), right.partition(" ")
        if rest and (contracted := self.profile.contractions.get(f"{last} {first}")):
            return f"{start} {contracted} {rest}".strip()
        return re.sub(r"(?<=['’]) ", "", f"{left} {right}".strip())

    def _word(self, text: str, before: list[Slot], after: list[Slot]) -> Phrase | None:
        """The alternative's one content word, if it has just one."""
        profile, tokens = self.profile, tokens_of(text)
        places = [place for place, token in enumerate(tokens) if self._is_content(key(token))]
        if len(places) != 1:
            return None
        phrase = self.reader.read(Segment(0, 0, "", tokens[places[0]].strip()), "")
        word, previous = key(phrase.head), key(tokens[places[0] - 1]) if places[0] else ""
        phrase.in_combination = True
        phrase.hint = self._likely_tag(word, previous, before, after)
        if previous in profile.reflexives:
            phrase.tag = "VER"
        elif previous in profile.articles | profile.partitives and phrase.hint != "ADJ":
            phrase.tag = phrase.tag or "NOM"
        return phrase

    def _is_content(self, word: str) -> bool:
        is_filler = self.profile.is_function_word(word) or word in self.profile.placeholders or word == "etc"
        return any(map(str.isalpha, word)) and not is_filler

    def _likely_tag(self, word: str, previous: str, before: list[Slot], after: list[Slot]) -> str:
        own = self.classes.shares(word)
        if self.classes.commonest(word) == "ADV" and not previous:
            return "ADV"
        if not before and not previous and "VER" in own:
            return "VER"
        following = [words_of(each.full) for each in after[0]] if after else []
        is_before_noun = following and all(len(each) == 1 and self._is_noun(each[0]) for each in following)
        if is_before_noun and own.keys() & {"ADJ", "DET"} and not all(map(self._may_be_an_adjective, following)):
            return "ADJ"
        preceding = "".join(words_of(before[-1][0].full)[-1:]) if before and not previous else ""
        is_after_copula = preceding in self.profile.copulas or self.classes.commonest(preceding) == "ADV"
        return "ADJ" if is_after_copula or self._is_noun(preceding) else "NOM"

    def _may_be_an_adjective(self, words: list[str]) -> bool:
        return "ADJ" in self.classes.shares(words[0])

    def _is_noun(self, word: str) -> bool:
        return self._is_content(word) and self.classes.commonest(word) in ("NOM", "")
