"""Every URL of the site, and a project in which each of them has something to show."""

from django.core.files.base import ContentFile
from django.urls import URLResolver, get_resolver

from rld_curation.entries.actions import assignments, second_typing
from rld_curation.entries.models import Pair
from rld_curation.exchange.models import Batch
from rld_curation.gold.standard import gold_levels
from rld_curation.lexicons.loaded import lexicon_for
from rld_curation.projects.actions import invite
from rld_curation.projects.models import Role
from rld_curation.publishing.actions import publish
from rld_curation.reconciliation.actions.auditing import draw, propose_batch
from rld_curation.reconciliation.actions.expert_levels import propose_level
from rld_curation.reconciliation.actions.lexicon import propose_correction
from rld_curation.reconciliation.actions.reviewing import approve
from rld_curation.reconciliation.actions.second_linking import assign
from rld_curation.reconciliation.actions.supplements import propose_members
from rld_curation.reconciliation.queue import conflicts
from rld_curation.scans.models import Page
from rld_curation.training.actions import retrain


def patterns(resolver=None, prefix=""):
    for each in (resolver or get_resolver()).url_patterns:
        if isinstance(each, URLResolver):
            yield from patterns(each, prefix + str(each.pattern))
        else:
            yield prefix + str(each.pattern), each


PROJECT_URLS = {each.name: route for route, each in patterns() if "<int:project>" in route}
SITE_URLS = {each.name: route for route, each in patterns() if "<int:project>" not in route}


def furnish(team):
    """Add one of everything to a project that has entries, and return each URL's address there."""
    project = team.project
    book, section = project.books.first(), project.sections.filter(depth=1).first()
    line, link = project.lines.first(), project.links.in_gold().last()
    decision = team.propose(link.term.headword, f"{link.lemma} {link.lemma_tag}", link.term.tag)
    approve(team.reviewer, [decision.pk])
    propose_correction(team.annotator, link.lemma, link.lemma_tag, "", "")
    invite(team.lead, Role.ANNOTATOR)
    other = project.sections.filter(depth=1, lines__book=book).last()
    second_typing.assign_second(team.lead, book, [other], team.reviewer.user)
    for member in (team.annotator, team.reviewer):
        assignments.mark_finished(member, book, other)
    team.type("tabouret", level=book.level, section=section.code)
    place = {"level": book.level, "section": section.code}
    team.type("chat ⇒ chien", **place)
    listing = team.type("[...] noms de couleurs", **place)
    propose_members(team.annotator, listing, [link.word])
    gold = gold_levels(project.links.all())
    ungraded = next(row for row in lexicon_for(project).rows if row.word not in gold)
    propose_level(team.annotator, *ungraded.word, "B1")
    run = retrain(team.reviewer)
    team.work("default", "training")
    publish(team.reviewer, run.release)
    audit = propose_batch(team.annotator, conflicts(project))
    draw(team.reviewer, audit.pk, seen_samples=0)
    assign(team.reviewer, team.join(Role.ANNOTATOR).user, 1)
    scan = project.scans.create(book=book, name="scan", page_count=1)
    page = Page.objects.create(scan=scan, index=0, width=9, height=9, is_read=True, image=ContentFile(b"x", "x.jpg"))
    page.lines.create(position=0, text="x", role="entry", block=0, is_doubtful=True, left=0, top=0, width=5, height=5)
    Batch.objects.filter(project=project).update(user=team.lead.user)
    objects = {
        "people": team.annotator,
        "invitations": project.invitations.get(),
        "jobs": run.job,
        "lexicons": project.lexicons.used("graded"),
        "entries": line,
        "audits": audit,
        "second-links": project.second_links.get(),
        "lists": listing,
        "differences": Pair.objects.filter(assignment__book=book).first(),
        "structure": book,
        "sections": section,
        "scans": scan,
        "pages": page,
        "conflicts": conflicts(project).first() or link,
        "decisions": decision,
        "corrections": project.corrections.get(),
        "releases": run.release,
        "runs": run,
        "imports": project.batches.first(),
    }
    place = f"book={book.pk}&section={section.pk}"
    queries = {"desk_rows": place, "desk_tree": place, "desk_other_books": place, "compare": f"old={run.release_id}"}
    queries |= {"convention": "sign=%E2%87%92&meaning=separator", "members": f"examples={link.lemma}"}
    queries |= dict.fromkeys(("lookup", "lexicon", "queue_search"), f"q={link.lemma}")

    def address(name, route):
        arguments = [objects[route.split("/")[2]].pk] if "<int:pk>" in route else []
        return team.url(name, *arguments, *(["f1", "svg"] if "<slug" in route else [])) + f"?{queries.get(name, '')}"

    return {name: address(name, route) for name, route in PROJECT_URLS.items()}
