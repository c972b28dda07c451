"""Words that are printed once for two entries: "les yeux bleus / verts", "un homme, une femme d'affaires"."""

from itertools import takewhile

from rld_curation.language.phrases import LONGEST_WORD, PhraseReader, is_hyphenated_ending, is_mark, key, tokens_of
from rld_curation.language.segments import ELLIPSIS
from rld_curation.language.word_classes import WordClasses

Pair = tuple[str, str]


class Side:
    """The text on one side of a separator."""

    def __init__(self, text: str, classes: WordClasses) -> None:
        self.text, self.tokens = text, tokens_of(f"{text} ")
        self.words = [key(token) for token in self.tokens]
        self.is_grammar = [classes.profile.is_function_word(word) for word in self.words]
        self.opening = len(list(takewhile(bool, self.is_grammar)))
        """How many articles and prepositions it starts with."""
        self.content = [word for word, is_grammar in zip(self.words, self.is_grammar, strict=True) if not is_grammar]

    def before(self, place: int) -> str:
        return "".join(self.tokens[:place])

    def after(self, place: int) -> str:
        return "".join(self.tokens[place:]).strip()


class Sharer:
    def __init__(self, classes: WordClasses, reader: PhraseReader) -> None:
        self.classes = classes
        self.reader = reader
        self.profile = classes.profile

    def across_slash(self, left_text: str, right_text: str, *, is_tight: bool) -> Pair | None:
        """Both sides in full, if they share words. A slash with no space around it binds its two neighbours."""
        left, right = Side(left_text, self.classes), Side(right_text, self.classes)
        if not self._may_share(left, right):
            return self._frame(left, right)
        return (
            self._frame(left, right)
            or self._grammar(left, right)
            or self._complement(left, right)
            or self._last_word(left, right, is_tight)
            or self._tail(left, right, is_tight)
            or (self._preposition(left, right) if is_tight else None)
        )

    def is_ambiguous(self, left_text: str, right_text: str) -> bool:
        """Whether only the sense tells if the first verb takes the second's object: "laver / ranger la vaisselle"."""
        left, right = Side(left_text, self.classes), Side(right_text, self.classes)
        if len(left.words) != 1 or len(right.words) < 3 or right.words[0] in self.profile.light_verbs:
            return False
        return (
            right.words[1] in self.profile.articles and self._starts_with_verb(left) and self._starts_with_verb(right)
        )

    def across_comma(self, left_text: str, right_text: str) -> Pair | None:
        left, right = Side(left_text, self.classes), Side(right_text, self.classes)
        return self._tail(left, right, is_tight=False) if left.opening and self._may_share(left, right) else None

    def among_alternatives(self, left_text: str, right_text: str) -> Pair | None:
        """In a combination, alternatives are mostly whole: only "el pelo largo/corto" and "hacer un/una…" share."""
        left, right = Side(left_text, self.classes), Side(right_text, self.classes)
        if not (self._may_share(left, right) and left.content):
            return None
        if self.classes.commonest(left.words[0]) == "VER" and right.opening:
            return self._complement(left, right)
        is_modified = len(left.content) > 1 and left.words[0] in self.profile.articles and not left.is_grammar[-2]
        are_adjectives = all("ADJ" in self.classes.shares(side.words[-1]) for side in (left, right))
        return self._last_word(left, right, is_tight=True) if is_modified and are_adjectives else None

    def with_preposition_of(self, left_text: str, right_text: str) -> Pair | None:
        left, right = Side(left_text, self.classes), Side(right_text, self.classes)
        return self._preposition(left, right) if self._may_share(left, right) else None

    def with_tail_of(self, left_text: str, right_text: str) -> str:
        """An alternative with the noun that only the next one prints: "con/sin gas", "buenas/malas notas"."""
        left, right = Side(left_text, self.classes), Side(right_text, self.classes)
        if len(left.words) == 1 and len(right.words) > 1 and self._may_share(left, right):
            pair = {left.words[0], right.words[0]}
            if pair <= self.profile.prepositions or (
                pair <= self.profile.leading_adjectives and not right.is_grammar[1]
            ):
                return f"{left.text} {right.after(1)}"
        return left_text

    def _frame(self, left: Side, right: Side) -> Pair | None:
        """As in "ne … pas / plus"."""
        gap = ELLIPSIS.search(left.text, 1)
        closing = left.text[gap.end() :].split() if gap else []
        if len(closing) != 1 or len(right.words) != 1 or is_mark(right.text) or is_hyphenated_ending(right.text):
            return None
        if self.classes.commonest(key(closing[0])) in ("NOM", "VER", "ADJ"):  # "avoir … ans / âge"
            return None
        return left.text, left.text.removesuffix(closing[0]) + right.text

    def _preposition(self, left: Side, right: Side) -> Pair | None:
        """As in "de cerdo/ternera", "a la derecha/izquierda"."""
        is_one_noun = left.words[0] in self.profile.prepositions and left.opening == len(left.words) - 1
        if not is_one_noun or len(right.words) != 1 or self.classes.lexicon.with_lemma(left.text):
            return None
        last, word = left.words[-1], right.words[0]
        are_nouns = "NOM" in self.classes.shares(last) and self.classes.is_plain_noun(word)
        return (left.text, left.before(-1) + right.text) if are_nouns or self._are_opposites(last, word) else None

    def _may_share(self, left: Side, right: Side) -> bool:
        is_short = max(len(left.text), len(right.text)) <= LONGEST_WORD
        if not (is_short and left.words and right.content) or len(left.words) + len(right.words) < 3:
            return False
        return not (is_mark(right.text) or is_hyphenated_ending(right.text) or is_mark(left.tokens[-1].strip()))

    def _grammar(self, left: Side, right: Side) -> Pair | None:
        """Two articles or two prepositions: "ranger sa / la chambre", "avec/sans sucre"."""
        is_one_article = len(left.words) == 1 and left.words[0] in self.profile.articles
        if not (left.is_grammar[-1] and right.opening) or is_one_article:
            return None
        kept = 1 if left.words[-1] in self.profile.prepositions else right.opening
        return left.before(len(left.words)) + right.after(kept), left.before(-1) + right.text

    def _complement(self, left: Side, right: Side) -> Pair | None:
        """As in "prendre le bus / le train", "une tasse de thé / de café"."""
        if not right.opening or left.is_grammar[-1] or self.reader.has_placeholder(right.words):
            return None
        inner = [place for place in range(left.opening + 1, len(left.words)) if left.is_grammar[place]]
        has_article = right.words[0] in self.profile.articles
        if has_article and not self._starts_with_verb(left):
            return None
        starts = [place for place in inner if not left.is_grammar[place - 1]]
        same = [place for place in starts if left.words[place] == right.words[0] and not has_article]
        if not starts or (right.words[0] in self.profile.reflexives):
            return None
        return left.text, left.before(same[-1] if same else starts[0]) + right.text

    def _last_word(self, left: Side, right: Side, is_tight: bool) -> Pair | None:
        """As in "une carte postale / routière", "site internet/web"."""
        if right.opening or len(right.content) > 1 or len(left.content) < 2 or left.is_grammar[-1]:
            return None
        last, word = left.words[-1], right.words[0]
        if not set(right.words[1:]) <= self.profile.articles:  # Only an article may follow: "web le".
            return None
        is_ending = self.profile.bare_ending.fullmatch(f"{last[-8:]},{word}")
        if is_ending or self.reader.has_placeholder(left.words) or not self.classes.are_alike(last, word):
            return None
        is_adjective = self.classes.commonest(word) == "ADJ"
        has_article = left.words[0] in self.profile.articles
        if not (is_tight or is_adjective or has_article or self._starts_with_verb(left)):
            return None  # Synonyms: "pomme de terre / patate".
        return left.text, left.before(-1) + right.text

    def _tail(self, left: Side, right: Side, is_tight: bool) -> Pair | None:
        """As in "lire/écrire une lettre", "un homme, une femme d'affaires"."""
        if len(left.content) != 1 or left.is_grammar[-1] or not any(right.content[1:]):
            return None
        word, head, tail = left.content[0], right.content[0], right.after(right.opening + 1)
        if word in right.words:
            return None
        if self.reader.has_placeholder(right.words) or self.classes.lexicon.with_lemma(right.after(right.opening)):
            return None
        is_couple = bool(left.opening and right.opening) and self.classes.are_a_couple(word, head)
        are_neighbours = not right.opening and (
            self._may_swap(word, head) if is_tight else self._are_opposites(word, head)
        )
        is_complement = right.is_grammar[right.opening + 1]
        if (is_couple and is_complement) or are_neighbours:
            return f"{left.text} {tail}", left.before(left.opening) * (not right.opening) + right.text
        return None

    def _may_swap(self, word: str, other: str) -> bool:
        """A noun's complement is mostly its own: "pain/pomme de terre" holds no "pain de terre"."""
        if self.classes.are_a_couple(word, other) or {word, other} <= self.profile.leading_adjectives:
            return True
        if self.reader.is_verb(word) and self.reader.is_verb(other):
            return True
        tags = {self.classes.commonest(word), self.classes.commonest(other)}
        return not tags & {"NOM", ""} and self.classes.are_alike(word, other)

    def _are_opposites(self, word: str, other: str) -> bool:
        return bool({(word, other), (other, word)} & set(self.profile.opposites))

    def _starts_with_verb(self, side: Side) -> bool:
        first = side.words[1] if side.words[0] in self.profile.reflexives and side.words[1:] else side.words[0]
        return self.reader.is_verb(first) or self.classes.commonest(first) == "VER"
