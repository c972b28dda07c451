"""Split terms into links and tickets, and bring back the decisions that the first release lost.

There, an entry with a decision of its own moved to a clone of its term, and re-reading its line deleted the entry.
"""

from collections import defaultdict
from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Q, Subquery

LINK_FIELDS = ["state", "lemma", "lemma_tag", "for_training", "is_exact", "entry_count", "level"]
TICKET_FIELDS = ["is_contested", "deferred_by_id", "deferred_at", "returned_to_id"]
ONCE_APPROVED = ["approved", "replaced", "reverted"]


def forwards(apps: Any, schema_editor: Any) -> None:
    for project in apps.get_model("projects", "Project").objects.all():
        give_general_links(apps, project)
        for clone in project.terms.filter(is_own=True).order_by("pk"):
            dissolve_clone(apps, project, clone)
        name_lexicons(project)
        sort_out_decisions(project)
        name_reverters(project)


def give_general_links(apps: Any, project: Any) -> None:
    Link, Ticket = apps.get_model("entries", "Link"), apps.get_model("reconciliation", "Ticket")
    terms = list(project.terms.filter(is_own=False).order_by("pk"))
    links = Link.objects.bulk_create(Link(project=project, term=term, **values(term, LINK_FIELDS)) for term in terms)
    Ticket.objects.bulk_create(
        Ticket(link=link, **values(term, TICKET_FIELDS))
        for term, link in zip(terms, links, strict=True)
        if any(values(term, TICKET_FIELDS).values())
    )
    link = Subquery(Link.objects.filter(term=OuterRef("term"), line=None).values("pk"))
    apps.get_model("entries", "Entry").objects.filter(line__project=project).update(link=link)
    project.decisions.update(link=link)


def values(row: Any, names: list[str]) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names}


def dissolve_clone(apps: Any, project: Any, clone: Any) -> None:
    term = project.terms.get(key=clone.key, tag=clone.tag, is_own=False)
    live = clone.decisions.filter(status__in=["proposed", "approved"])
    line = line_of(clone)
    if line is None and live:
        line = lost_line_of(apps, project, clone, term)
        note(project, "decision_back" if line else "decision_lost", term, line_id=line)
    if line is None:
        clone.decisions.filter(status__in=["proposed", *ONCE_APPROVED]).update(status="lapsed")
    link, _ = project.links.get_or_create(term=term, line_id=line, defaults=values(clone, LINK_FIELDS))
    clone.entries.update(term=term, link=link)
    clone.decisions.update(term=term, link=link)
    clone.comments.update(term=term)
    project.events.filter(term_id=clone.pk).update(term_id=term.pk)
    apps.get_model("gold", "FrozenTerm").objects.filter(term_id=clone.pk).update(term_id=term.pk)
    clone.delete()


def line_of(clone: Any) -> int | None:
    lines = [*clone.entries.values_list("line", flat=True), *clone.decisions.values_list("entry__line", flat=True)]
    return next(filter(None, lines), None)


def lost_line_of(apps: Any, project: Any, clone: Any, term: Any) -> int | None:
    """The line that a release froze for it, else the only one that is as it was, yet had that word read anew."""
    frozen = apps.get_model("gold", "FrozenTerm").objects.filter(term_id=clone.pk).values("line_id")
    lines = set(project.lines.filter(pk__in=frozen).values_list("pk", flat=True))
    if not lines:
        proposed = clone.decisions.earliest("proposed_at").proposed_at
        older = project.events.filter(verb__in=["typed", "imported"], at__lt=proposed).values("line_id")
        lines = set(term.entries.filter(created_at__gt=proposed, line__in=older).values_list("line", flat=True))
        lines = {line for line in lines if is_worded_as_at(project, line, proposed)}
    return lines.pop() if len(lines) == 1 else None


def is_worded_as_at(project: Any, line: int, time: Any) -> bool:
    today = project.lines.values("text", "pos").get(pk=line)
    then = dict(today)
    for event in project.events.filter(verb="corrected", line_id=line, at__gt=time).order_by("-pk"):
        then |= {name: before for name, (before, _after) in event.changes.items() if name in then}
    return then == today


def name_lexicons(project: Any) -> None:
    """Give each decision the graded lexicon that was in use when it was approved, or else proposed."""
    files = list(project.lexicons.filter(kind="graded").exclude(parsed="").order_by("created_at"))
    uses = []
    for event in project.events.filter(verb="lexicon_used").order_by("pk"):
        if named := [file for file in files if file.name == event.subject and file.created_at <= event.at]:
            uses.append([event.at, named[-1]])
    if not uses:
        return
    uses[-1][1] = next((file for file in files if file.in_use), uses[-1][1])
    for since, file in uses:
        is_later = Q(proposed_at__gte=since) | Q(status__in=ONCE_APPROVED, reviewed_at__gte=since)
        project.decisions.filter(is_later, proposed_at__gte=uses[0][0]).update(lexicon=file)


def sort_out_decisions(project: Any) -> None:
    by_link = defaultdict(list)
    for decision in project.decisions.select_related("term").order_by("reviewed_at", "pk"):
        by_link[decision.link_id].append(decision)
    for decisions in by_link.values():
        for extra in [each for each in decisions if each.status == "proposed"][:-1]:  # For a word twice in a line.
            project.decisions.filter(pk=extra.pk).update(status="withdrawn")
        approved = [each for each in decisions if each.status in ONCE_APPROVED]
        for place, decision in enumerate(approved):
            keep_for_its_lexicon(project, decision, approved[place + 1 :])


def keep_for_its_lexicon(project: Any, decision: Any, later: list[Any]) -> None:
    stored = project.decisions.filter(pk=decision.pk)
    rivals = [each for each in later if each.lexicon_id == decision.lexicon_id]
    if decision.status == "replaced" and rivals:
        stored.update(replaced_by=rivals[0])
    elif decision.status == "replaced" and decision.lexicon_id:
        # Under another lexicon, it must not come back over a replacement that someone has reverted there.
        if decision.lexicon.in_use or any(each.status == "approved" for each in later):
            stored.update(status="approved")
            note(project, "decision_kept", decision.term)
    elif decision.status == "approved" and rivals:  # Its entry was lost, and someone decided it again.
        stored.update(status="replaced", replaced_by=next((each for each in rivals if each.status == "approved"), None))
    elif decision.status == "approved" and decision.lexicon_id is None:
        note(project, "no_lexicon", decision.term)
    elif decision.status == "approved" and decision.is_set_aside:
        note(project, "unticked", decision.term)


def name_reverters(project: Any) -> None:
    for event in project.events.filter(verb="reverted").order_by("pk"):
        if event.term_id:
            reverted = project.decisions.filter(term=event.term_id)
        else:
            reverted = project.corrections.filter(lemma=event.subject)
        unnamed = reverted.filter(status="reverted", reverted_by=None, reviewed_at__lte=event.at)
        if latest := unnamed.order_by("reviewed_at").last():
            reverted.filter(pk=latest.pk).update(reverted_by=event.user_id, reverted_at=event.at)


def note(project: Any, kind: str, term: Any, **fields: Any) -> None:
    project.upgrade_notes.create(kind=kind, subject=f"{term.headword} {term.tag}".strip(), term_id=term.pk, **fields)


class Migration(migrations.Migration):
    dependencies = [
        ("reconciliation", "0002_nothing_erased"),
        ("entries", "0003_recover_lines"),
        ("gold", "0001_initial"),
    ]

    operations = [migrations.RunPython(forwards, migrations.RunPython.noop)]
