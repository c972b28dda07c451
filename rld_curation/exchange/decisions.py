"""The decisions in a file. They only ever become proposals."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from rld_curation.entries.models import LinkState
from rld_curation.entries.readings import Reader, TermKey, Wording
from rld_curation.language.profiles import cell_words
from rld_curation.language.tags import TAGS, parse_pos
from rld_curation.language.typography import canonical, fold
from rld_curation.projects.models import Project
from rld_curation.projects.proposals import Status

from .rows import FileRow, Problem

ONE_ENTRY = "one_entry"
"""Marks an exported decision that is for a single entry, which a file cannot name."""
_ABSENT, _NO = cell_words("absent"), cell_words("no")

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
    rows = [row for row in rows if row.lemma or fold(row.decision).startswith(_ABSENT)]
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
    proposed = set(general.pending().values_list("link__term__key", "link__term__tag"))

    # A workbook exported before a decision was turned down must not bring it back.
    closed = general.filter(status__in=[Status.REJECTED, Status.REVERTED, Status.REPLACED])
    turned_down = set(closed.values_list("link__term__key", "link__term__tag", "lemma", "tag"))

    links: dict[Key, Target] = {}
    unchanged, problems = 0, []
    for row in rows:
        bare = canonical(row.entry), parse_pos(row.pos)
        keys = [bare] if bare in today else terms_of(row.entry, row.pos)
        if len(keys) != 1 or keys[0] not in today:
            problems.append(row.problem(_("“%(entry)s” is not one term of the books.") % {"entry": row.entry}))
            continue
        key, tag = keys[0], parse_pos(row.tag)
        found = [each for each in matcher.lexicon.with_lemma(row.lemma) if each.tag in ([tag] if tag else TAGS)]
        found = [each for each in found if each.tag == key[1]] or found
        if row.lemma and len(found) != 1:
            cause = _("“%(lemma)s” %(tag)s is not one row of the lexicon.") % {"lemma": row.lemma, "tag": tag}
            problems.append(row.problem(cause))
            continue
        link = (found[0].lemma, found[0].tag) if row.lemma else ("", "")
        answer = Target(lemma=link[0], tag=link[1], for_training=fold(row.for_training) not in _NO)
        if (
            key in proposed
            or today[key] == link
            or (row.layout.sheet in ("merges", "absent") and (*key, *link) in turned_down)
        ):
            unchanged += 1
        elif links.setdefault(key, answer) != answer:
            problems.append(row.problem(_("An earlier row gives “%(entry)s” another decision.") % {"entry": row.entry}))
    return Proposals(links=links, unchanged=unchanged, problems=problems)
