"""One segment of a line, peeled down to its headword: marks, articles, pronoun and complements come off in turn."""

import re
from collections import deque
from dataclasses import dataclass, field

from rld_curation.language.lexicon import GradedLexicon
from rld_curation.language.notation import Hint
from rld_curation.language.profiles import any_of, pooled
from rld_curation.language.profiles.profile import Profile
from rld_curation.language.segments import ELLIPSIS, Segment
from rld_curation.language.tags import parse_pos
from rld_curation.language.typography import APOSTROPHES, canonical, fold

_TOKEN = re.compile(rf"[^\s{APOSTROPHES}]*[{APOSTROPHES}] ?|\S+ ?")
_BULLET = re.compile(r"^(?:[-–—*·►▪◦>] |\d{1,3}\. (?=\D))")
_FOOTNOTE = re.compile(r"[*†‡]|(?<=[^\W\d_]{3})[¹²³⁰⁴-⁹]+|(?<=[a-zà-ÿ]{4})\d\d?(?![\w-])")
_INCLUSIVE = "|".join(pooled(lambda profile: profile.inclusive_endings))
_INCLUSIVE_ENDING = re.compile(rf"(?<=\w\w)(?:[·⋅‧∙]\w{{1,6}}|[.-](?:{_INCLUSIVE}))(?:[·⋅‧∙.-]?s)?(?![\w-])")
_EDGES = ' .…!?¡¿"«»“”„'
_MARK = re.compile(
    rf"(?:{any_of(lambda profile: profile.marks)}\.)*"
    rf"(?:{any_of(lambda profile: profile.bare_marks)}|(?<=\.){any_of(lambda profile: profile.closing_marks)}?)"
)
_REGISTER = re.compile(
    rf"{any_of(lambda profile: profile.registers)}\.|{any_of(lambda profile: profile.bare_registers)}"
)
_ENDING = re.compile(r"-[^\W\d_]{1,8}\.?")
_ET_CETERA = re.compile(r"(?:^| )etc\b\.*…?$", re.I)
_NOT_A_MARK = re.compile(rf"\b{any_of(lambda profile: profile.not_marks)}\b")
_FORM_MARK = re.compile(rf"(?:^| ){any_of(lambda profile: profile.form_marks)}(?:\. ?| )(?::|=)? ?(?=[^\W\d_])")
_LONGEST_MARK = 40
# Nothing longer is a word, and comparing it with each of its neighbours would take quadratic time.
LONGEST_WORD = 60


@dataclass
class Phrase:
    head: str = ""
    tag: str = ""
    notes: list[str] = field(default_factory=list)
    forms: list[str] = field(default_factory=list)
    """Single words in brackets, of which only the head can tell the sense: heureux(se), laver(se), fou (folle)."""
    article_before: str = ""
    article_after: bool = False
    open: bool = False
    """It holds a sign that the list goes on."""
    trails_off: bool = False
    """It starts or ends with dots, which in a list is such a sign."""
    in_combination: bool = False
    hint: str = ""
    unread: str = ""


class PhraseReader:
    def __init__(self, profile: Profile, lexicon: GradedLexicon) -> None:
        self.profile = profile
        self.lexicon = lexicon

    def read(self, segment: Segment, printed_tag: str) -> Phrase:
        phrase = Phrase(unread=segment.unread)
        for aside in segment.asides:
            self._read_aside(aside, phrase)
        text, endings = _INCLUSIVE_ENDING.subn("", _FOOTNOTE.sub("", _BULLET.sub("", segment.text)))
        phrase.hint = Hint.GENDERED if endings else ""
        text, et_cetera = _ET_CETERA.subn("", self._without_form(text.strip(), segment, phrase))
        phrase.open |= bool(et_cetera)
        phrase.trails_off = bool(ELLIPSIS.match(text)) or text.endswith(("…", "..."))
        text, plus, construction = text.replace("+ … +", "…").partition(" + ")

        tokens = deque(_TOKEN.findall(text))
        self._take_marks(tokens, phrase)
        self._take_blank(tokens, phrase)
        for take in (self._take_article, self._take_reflexive, self._take_complement, self._take_expansion):
            if len(tokens) > 1 and not self._is_lemma(_join(tokens), printed_tag):
                take(tokens, phrase, printed_tag)
        if plus:
            phrase.notes.append(f"+ {construction}")
        phrase.head = _join(tokens)
        if verb := self.without_pronoun(phrase.head, printed_tag or phrase.tag):
            phrase.head, phrase.tag = verb, "VER"
        if text.endswith("!") and len(tokens) == 1:
            phrase.tag = phrase.tag or "INT"
        return phrase

    def without_pronoun(self, word: str, tag: str) -> str:
        """The verb of "lavarse", or "" if the word is not of that kind."""
        attached = self.profile.reflexive_infinitive.fullmatch(word)
        if not attached or tag not in ("", "VER") or self.lexicon.get(word, "VER"):
            return ""
        return attached[1]

    def is_verb(self, word: str) -> bool:
        word = key(word)
        if self.lexicon.get(word, "ADJ"):
            return False  # "fier de qqn"
        if self.lexicon.get(word, "VER"):
            return True
        return bool(self.profile.infinitive.fullmatch(word)) and not self.lexicon.with_lemma(word)

    def _is_lemma(self, text: str, tag: str) -> bool:
        if key(text) in self.profile.fixed_phrases:
            return tag != "NOM"
        return any(tag in ("", row.tag) for row in self.lexicon.with_lemma(text))

    def _read_aside(self, aside: str, phrase: Phrase) -> None:
        text = key(aside)
        parts = [part.strip() for part in re.split("[,;/]", aside)]
        if aside.startswith(("«", "+")):
            phrase.notes.append(aside.strip("«» "))
        elif ELLIPSIS.fullmatch(aside) or text == "etc":
            phrase.open = True
        elif tag := _tag_of_mark(text):
            phrase.tag = phrase.tag or tag
        elif text.isdigit() or not any(map(str.isalnum, text)) or is_mark(text):
            pass
        elif all(" " not in part for part in parts):
            for part in filter(None, parts):
                if is_mark(part):
                    phrase.tag = phrase.tag or parse_pos(part)
                else:
                    phrase.forms.append(part)
        else:
            phrase.notes.append(aside)

    def _without_form(self, text: str, segment: Segment, phrase: Phrase) -> str:
        """Another form of the word, after its mark, is a note: "le chou pl choux"."""
        found = _FORM_MARK.search(text)
        if not found or is_mark(text[found.start() :].strip()):
            return text
        word, form = words_of(text[: found.start()]), words_of(text[found.end() :])
        is_form = word and len(form) <= len(word) + 1 and not self.profile.is_function_word(word[-1])
        if not (is_form or (not word and found[0].startswith("pl") and segment.separator)):
            return text
        phrase.notes.append(text[found.start() :].strip())
        return text[: found.start()]

    def _take_blank(self, tokens: deque[str], phrase: Phrase) -> None:
        """An article before dots stands for what will follow: "né le…"."""
        if phrase.trails_off and len(tokens) > 1 and key(tokens[-1]) in self.profile.articles:
            phrase.notes.append(f"{key(tokens.pop())}…")
            phrase.trails_off = False

    def _take_marks(self, tokens: deque[str], phrase: Phrase) -> None:
        marks: deque[str] = deque()
        while len(tokens) > 1:
            last = tokens[-1].strip()
            if _REGISTER.fullmatch(last) and last.endswith("."):
                phrase.notes.append(last)
            elif is_mark(last) or (marks and last in self.profile.conjunctions):
                marks.appendleft(last)
            elif _ENDING.fullmatch(last):
                phrase.hint = Hint.GENDERED
            elif last.strip(_EDGES):
                break
            tokens.pop()
        while len(tokens) > 1 and tokens[0].endswith(". ") and is_mark(tokens[0].strip()):
            marks.append(tokens.popleft())
        while len(tokens) > 1 and not tokens[0].strip(_EDGES):
            tokens.popleft()
        if marks:
            phrase.tag = phrase.tag or parse_pos(" ".join(marks)[:_LONGEST_MARK])

    def _take_article(self, tokens: deque[str], phrase: Phrase, printed_tag: str) -> None:
        profile = self.profile
        if printed_tag not in ("", "NOM", "ADJ", "PRO"):
            return
        words = [key(token) for token in tokens]
        length = int(words[0] in profile.articles or words[0] in profile.partitives)
        if " ".join(words[:2]) in profile.partitives and words[-1] not in profile.prepositions:
            length = 2
        elif length and len(words) > 3 and words[1] in profile.conjunctions and words[2] in profile.articles:
            length = 3  # "le ou la dentiste"
        if 0 < length < len(tokens):
            is_name = " ".join(words[:2]) in profile.articled_names and tokens[0].istitle() and tokens[1].istitle()
            if not is_name and not (printed_tag == "ADJ" and words[0] not in profile.articles):
                phrase.article_before = "".join(tokens.popleft() for _ in range(length)).strip()
                phrase.hint = self._hint_of_article(phrase.article_before, tokens[0]) or phrase.hint
        elif self._ends_with_article(words) and not phrase.trails_off:
            phrase.hint = self._hint_of_article(tokens.pop().strip(), "") or phrase.hint
            phrase.article_after = True
            self._take_marks(tokens, phrase)
        if phrase.article_before or phrase.article_after:
            phrase.tag = phrase.tag or "NOM"

    def _hint_of_article(self, article: str, noun: str) -> str:
        if article.islower() and noun.istitle():
            return Hint.NAME
        return Hint.PLURAL if key(article) in self.profile.plural_articles else ""

    def _ends_with_article(self, words: list[str]) -> bool:
        """As "fromage le" does, and "vingt et un" and "quelqu'un" do not."""
        before, last = words[-2:]
        return last in self.profile.articles and not (self.profile.is_function_word(before) or before.endswith("'"))

    def _take_reflexive(self, tokens: deque[str], phrase: Phrase, printed_tag: str) -> None:
        reflexives, infinitive = self.profile.reflexives, self.profile.infinitive
        if key(tokens[0]) in reflexives and infinitive.fullmatch(key(tokens[1])):
            phrase.notes.append(tokens.popleft().strip())
        elif len(tokens) == 2 and key(tokens[1]) in reflexives and infinitive.fullmatch(key(tokens[0])):
            phrase.notes.append(tokens.pop().strip())
        else:
            return
        phrase.tag = phrase.tag or "VER"

    def _take_complement(self, tokens: deque[str], phrase: Phrase, printed_tag: str) -> None:
        words = [key(token) for token in tokens]
        start = max(self.complement_start(words), 1)
        if start == len(words):
            return
        tag = printed_tag or phrase.tag or ("VER" if self.is_verb(words[0]) else "")
        # A bare preposition is a complement after "venir", and part of the word in "près de".
        if self.has_placeholder(words[start:]) or (start == 1 and (tag in ("VER", "ADJ") or phrase.article_before)):
            complement = [tokens.pop() for _ in words[start:]]
            phrase.notes.append("".join(reversed(complement)).strip())
            phrase.tag = phrase.tag or tag

    def complement_start(self, words: list[str]) -> int:
        """Where the closing run of prepositions and placeholders ("à qqn de faire qqch") begins."""
        profile, start = self.profile, len(words)
        while start:
            word, before = words[start - 1], words[start - 2] if start > 1 else ""
            if (before, word) in profile.long_placeholders:
                start -= 2
            elif (
                not word
                or word in profile.placeholders
                or word in profile.prepositions
                or (start < len(words) and word in profile.conjunctions)
                or (start < len(words) and word in profile.pro_verbs and before in profile.prepositions)
            ):
                start -= 1
            else:
                break
        return start

    def has_placeholder(self, words: list[str]) -> bool:
        openings = {first for first, _second in self.profile.long_placeholders}
        return any(word in self.profile.placeholders or word in openings for word in words)

    def _take_expansion(self, tokens: deque[str], phrase: Phrase, printed_tag: str) -> None:
        """An acronym followed by what it stands for: "TGV train à grande vitesse"."""
        acronym, *rest = map(key, tokens)
        initials = iter(fold(word[:1]) for word in rest)
        if (
            tokens[0].isupper()
            and tokens[1].islower()
            and len(acronym) > 1
            and all(letter in initials for letter in acronym[:2])
        ):
            first = tokens.popleft()
            phrase.notes.append(_join(tokens))
            tokens.clear()
            tokens.append(first)


def key(text: str) -> str:
    """How a token is looked up in the profile."""
    return canonical(text).lower().strip(_EDGES)


def tokens_of(text: str) -> list[str]:
    """Each with the space that follows it."""
    return _TOKEN.findall(text)


def words_of(text: str) -> list[str]:
    return [key(token) for token in tokens_of(text)]


def is_mark(text: str) -> bool:
    """Whether the text is a dictionary's abbreviation for a part of speech, a gender or a number."""
    return 0 < len(text) <= _LONGEST_MARK and all(map(_MARK.fullmatch, text.split()))


def is_register(text: str) -> bool:
    return bool(_REGISTER.fullmatch(text))


def is_hyphenated_ending(text: str) -> bool:
    return bool(_ENDING.fullmatch(canonical(text)))


def _tag_of_mark(text: str) -> str:
    if len(text) > _LONGEST_MARK or _NOT_A_MARK.search(text):
        return ""
    return parse_pos(text)


def _join(tokens: deque[str]) -> str:
    text = re.sub(rf"(?<=[{APOSTROPHES}]) ", "", "".join(tokens))
    head = text.strip(_EDGES)
    is_dotted_acronym = head.isupper() and "." in head and f"{head}." in text
    return f"{head}." if is_dotted_acronym else head
