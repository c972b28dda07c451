"""Whether a capital makes a word a name."""

from collections.abc import Sequence

from .context import Lexeme, Option, Slot
from .pieces import Joint, Piece
from .vocabulary import Vocabulary

NAME = "NAME"
"""The tag of a name, which has no level."""
# Weights against a word's own, per million words.
CERTAIN, MET_ELSEWHERE, WELL_KNOWN, POSSIBLE = 1e12, 1000.0, 100.0, 0.01


class NameFinder:
    def __init__(self, vocabulary: Vocabulary, pieces: Sequence[Piece]) -> None:
        self.vocabulary, self.profile, self.pieces = vocabulary, vocabulary.profile, pieces
        self._met = {piece.written for piece in pieces if self._has_telling_capital(piece)}

    def option(self, place: int, text: str, rivals: Sequence[Option]) -> Option | None:
        """The name that `text`, which starts with this piece, may be."""
        if not text[0].isupper():
            return None
        return Option(Lexeme(text, NAME), Slot.NAME, self._weight(place, text, rivals))

    def _weight(self, place: int, text: str, rivals: Sequence[Option]) -> float:
        piece, morphology = self.pieces[place], self.vocabulary.morphology
        if piece.form in self.profile.titles:
            return POSSIBLE
        is_known = morphology.is_name(text)
        if self._has_telling_capital(piece):
            return POSSIBLE if self._is_common_noun(place, rivals, is_known=is_known) else CERTAIN
        lemmas = [option.lexeme.lemma for option in rivals]
        if not lemmas or not (lemmas[0].islower() or text.lower() in lemmas):
            return POSSIBLE if self._is_word(text, rivals, is_known=is_known) else CERTAIN
        if self.profile.prose.capitalises_nouns or self.profile.is_function_word(piece.form):
            return POSSIBLE
        return MET_ELSEWHERE if text in self._met else WELL_KNOWN if is_known and text.istitle() else POSSIBLE

    def _is_word(self, text: str, rivals: Sequence[Option], *, is_known: bool) -> bool:
        """For one that is listed only with its capital, if at all: "CD" and "Allô" are words, and "France" is not."""
        if rivals and (text.isupper() or " " in text or self.profile.prose.capitalises_nouns):
            return True
        return not is_known and self.vocabulary.morphology.knows(text.lower())

    def _has_telling_capital(self, piece: Piece) -> bool:
        is_capitalised = piece.written[0].isupper() and not piece.written.isupper()
        return is_capitalised and piece.joint is not Joint.STOP and not self.profile.prose.capitalises_nouns

    def _is_common_noun(self, place: int, rivals: Sequence[Option], *, is_known: bool) -> bool:
        """A people or an institution, after its determiner: "les Français", "l'État", but not "la Suisse"."""
        before, profile = self.pieces[place - 1].form, self.profile
        tags = {lexeme.tag for lexeme, *_ in rivals if lexeme.lemma.islower() and self.vocabulary.is_listed(lexeme)}
        if before not in profile.prose.determiners:
            return False
        if is_known:
            return "ADJ" in tags and before in profile.plural_articles | profile.numeral_articles
        return bool(tags & {"NOM", "ADJ"})
