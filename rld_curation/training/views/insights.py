from uuid import uuid4

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.utils.translation import gettext as _

from rld_curation.entries.actions.lines import type_line
from rld_curation.entries.printed import Printed
from rld_curation.lexicons.actions import toggle_exclusion
from rld_curation.lexicons.loaded import lexicon_for
from rld_curation.projects.models import Member, Role
from rld_curation.tables.writing import Table
from rld_curation.training import insights
from rld_curation.training.forms import AnomalyForm
from rld_curation.web.access import Request, project_post, project_view, shows_links
from rld_curation.web.downloads import download_tables
from rld_curation.web.pages import back, cleaned, page, paginate


@project_view(Role.REVIEWER)
@shows_links
def families(request: Request, member: Member) -> HttpResponseBase:
    found = insights.split_families(member.project)
    if "export" in request.GET:
        rows = [(number, lemma, level) for number, family in enumerate(found, 1) for level, lemma in family]
        return download_tables(request, [Table("families", ["family", "lemma", "level"], rows, ["family"])])
    return page(request, "training/families.html", shown=paginate(request, found))


@project_view(Role.REVIEWER)
@shows_links
def coverage(request: Request, member: Member) -> HttpResponseBase:
    tables = {"sections": insights.coverage_by_section(member.project), **insights.coverage_of_lexicon(member.project)}
    if "export" in request.GET:
        rows = [(by, row["name"], row["total"], row["covered"]) for by, each in tables.items() for row in each]
        return download_tables(
            request, [Table("coverage", ["by", "name", "total", "covered"], rows, ["total", "covered"])]
        )
    return page(request, "training/coverage.html", tables=tables, shown=paginate(request, tables["sections"]))


@project_view(Role.REVIEWER)
@shows_links
def anomalies(request: Request, member: Member) -> HttpResponseBase:
    project = member.project
    excluded = set(project.exclusions.values_list("lemma", "tag"))
    found = sorted(((row, row.word in excluded) for row in insights.anomalies(project)), key=lambda each: each[1])
    if "export" in request.GET:
        rows = [(row.lemma, row.tag, row.total, "yes" if is_excluded else "no") for row, is_excluded in found]
        return download_tables(
            request, [Table("anomalies", ["lemma", "tag", "freq_total", "excluded"], rows, ["freq_total"])]
        )
    return page(
        request,
        "training/anomalies.html",
        shown=paginate(request, found),
        levels=lexicon_for(project).levels,
        books=project.books.all(),
        sections=project.sections.tree(),
        place=request.session.get("anomaly_place", {}),
    )


@project_post(Role.REVIEWER)
def settle_anomaly(request: Request, member: Member) -> HttpResponse:
    data = cleaned(AnomalyForm, request, project=member.project)
    book, section = data["book"], data["section"]
    request.session["anomaly_place"] = {"book": book.pk, "section": section.pk}
    if data["add"]:
        tag, lemma = data["add"].split(":", 1)
        type_line(member, uuid4(), Printed(book_id=book.pk, section_id=section.pk, text=lemma, pos=tag))
        messages.success(
            request,
            _("“%(word)s” is added to %(book)s, %(section)s.") % {"word": lemma, "book": book, "section": section},
        )
    elif data["exclude"]:
        tag, lemma = data["exclude"].split(":", 1)
        toggle_exclusion(member, lemma, tag)
    return back(request)
