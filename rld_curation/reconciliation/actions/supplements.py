"""Proposing the words that the books imply without printing them."""

from collections.abc import Iterable

from rld_curation.entries.models import Line
from rld_curation.projects.models import Member, Role
from rld_curation.projects.transaction import action
from rld_curation.projects.verbs import Verb
from rld_curation.reconciliation.models import Supplement
from rld_curation.refusal import Refusal

from .word_proposals import record_proposals, required_row


@action(Role.ANNOTATOR)
def propose_members(by: Member, line: Line, words: Iterable[tuple[str, str]]) -> int:
    """Propose these rows as members of a list, but for those that it has, and say how many that is."""
    if not by.project.lines.lists().filter(pk=line.pk, text=line.text).exists():
        raise Refusal("This line has changed, or is no longer an open or described list.")
    known = members_of(line)
    rows = [required_row(by, *word) for word in dict.fromkeys(words) if word not in known]
    proposals = Supplement.objects.bulk_create(
        Supplement(project=by.project, line=line, lemma=row.lemma, tag=row.tag, proposed_by=by.user) for row in rows
    )
    record_proposals(by, Verb.PROPOSED, proposals)
    return len(proposals)


def members_of(line: Line) -> set[tuple[str, str]]:
    """The rows that a list prints, and those that are proposed or approved for it."""
    printed = line.entries.exclude(link__lemma="").values_list("link__lemma", "link__lemma_tag")
    return {*printed, *line.supplements.standing().values_list("lemma", "tag")}
