"""The decisions in a file. They only ever become proposals."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from rld_curation.entries.models import LinkState
from rld_curation.entries.readings import Reader, TermKey, Wording
from rld_curation.language.lexicon import GradedLexicon
from rld_curation.language.profiles import cell_words
from rld_curation.language.tags import TAGS, parse_pos
from rld_curation.language.typography import canonical, fold
from rld_curation.projects.models import Project
from rld_curation.projects.proposals import Status
from rld_curation.refusal import Refusal

from .problems import Problem
from .rows import FileRow

ONE_ENTRY = "one_entry"
"""Marks an exported decision that is for a single entry, which a file cannot name."""
_ABSENT, _NO, _YES = (*cell_words("absent"), "∅"), cell_words("no"), cell_words("yes")

Key = tuple[str, str]


@dataclass(frozen=True, kw_only=True)
class Target:
    lemma: str
    """Empty for "absent", and so is the tag."""
    tag: str
    for_training: bool


@dataclass(kw_only=True)
class Proposals:
    links: dict[Key, Target] = field(default_factory=dict)
    unchanged: int = 0
    problems: list[Problem] = field(default_factory=list)


def plan_decisions(
    project: Project, reader: Reader, rows: Iterable[FileRow], incoming: Iterable[tuple[str, str]]
) -> Proposals:
    """`incoming` is the text and POS of the lines that the same import adds."""
    rows = [row for row in rows if row.layout.has_decisions and row.decision != ONE_ENTRY]
    rows = [row for row in rows if row.lemma or row.tag or row.decision]
    if not rows:
        return Proposals()
    matcher = reader.matcher
    if not len(matcher.lexicon):
        cause = _("There is nothing to propose until the lead has loaded a graded lexicon.")
        return Proposals(problems=[rows[0].problem(cause)])

    def terms_of(text: str, pos: str) -> list[Key]:
        return [TermKey.of(word) for word in reader.read(Wording.typed(text, pos)).words]

    today: dict[Key, Key | None] = {}
    for key in (key for line in incoming for key in terms_of(*line)):
        today[key] = (exact.lemma, exact.tag) if (exact := matcher.lexicon.get(*key)) else None
    for each in project.links.general().select_related("term"):
        today[each.term.key, each.term.tag] = (
            None if each.state in (LinkState.OPEN, LinkState.EXPRESSION) else each.word
        )
    general = project.decisions.filter(link__line=None)
    proposed = {(each.term.key, each.term.tag): each.word for each in general.pending().select_related("link__term")}

    # A workbook exported before a decision was turned down must not bring it back.
    closed = general.filter(status__in=[Status.REJECTED, Status.REVERTED, Status.REPLACED])
    turned_down = set(closed.values_list("link__term__key", "link__term__tag", "lemma", "tag"))
    rejected = set(
        closed.filter(status=Status.REJECTED).values_list("link__term__key", "link__term__tag", "lemma", "tag")
    )

    links: dict[Key, Target] = {}
    unchanged, problems = 0, []
    for row in rows:
        bare = canonical(row.entry), parse_pos(row.pos)
        keys = [bare] if bare in today else terms_of(row.entry, row.pos)
        if len(keys) != 1 or keys[0] not in today:
            problems.append(row.problem(_("“%(entry)s” is not one term of the books.") % {"entry": row.entry}))
            continue
        key = keys[0]
        try:
            answer = _target(row, key, matcher.lexicon)
        except Refusal as refusal:
            problems.append(row.problem(refusal.translate(_)))
            continue
        link, is_exported = (answer.lemma, answer.tag), row.layout.sheet in ("merges", "absent")
        if link in (today[key], proposed.get(key)) or (
            is_exported and (key in proposed or (*key, *link) in turned_down)
        ):
            unchanged += 1
        elif key in proposed:
            cause = _("Another answer for “%(entry)s” is waiting for review.")
            problems.append(row.problem(cause % {"entry": row.entry}))
        elif (*key, *link) in rejected:
            cause = _("This answer for “%(entry)s” was rejected. To insist, propose it from the queue.")
            problems.append(row.problem(cause % {"entry": row.entry}))
        elif links.setdefault(key, answer) != answer:
            problems.append(row.problem(_("An earlier row gives “%(entry)s” another decision.") % {"entry": row.entry}))
    return Proposals(links=links, unchanged=unchanged, problems=problems)


def _target(row: FileRow, term: Key, lexicon: GradedLexicon) -> Target:
    lemma, tag = _named(row, term)
    found = [each for each in lexicon.with_lemma(lemma) if each.tag in ([tag] if tag else TAGS)]
    found = [each for each in found if each.tag == term[1]] or found
    if lemma and len(found) != 1:
        raise Refusal("“%(lemma)s” %(tag)s is not one row of the lexicon.", lemma=lemma, tag=tag)
    lemma, tag = found[0].word if lemma else ("", "")
    return Target(lemma=lemma, tag=tag, for_training=fold(row.for_training) not in _NO)


def _named(row: FileRow, term: Key) -> Key:
    """A tag alone keeps the headword, and a yes takes the row's suggestion."""
    decision, tag = fold(row.decision), parse_pos(row.tag)
    if row.lemma == "∅" or (not row.lemma and decision.startswith(_ABSENT)):
        return "", ""
    if row.lemma or (tag and decision in ("", *_YES)):
        return row.lemma or term[0], tag
    if decision in _YES and row.suggestion:
        lemma, _space, tag = row.suggestion.rpartition(" ")
        return (lemma, tag) if lemma else ("", "")
    raise Refusal("“%(value)s” is not a decision. Give a lemma, a tag or “absent”.", value=row.decision or row.tag)
