from django.http import HttpResponse

from rld_curation.entries.stages import stages
from rld_curation.gold.releases import gold_digest
from rld_curation.gold.standard import FUNNEL_LABELS, funnel, gold_grades
from rld_curation.projects.models import Member, Role
from rld_curation.web.access import Request, project_view
from rld_curation.web.pages import page
from rld_curation.workspace.section_map import section_map
from rld_curation.workspace.steps import blockers, next_steps


@project_view(Role.READER)
def home(request: Request, member: Member) -> HttpResponse:
    project = member.project
    gold = gold_grades(project.links.all())
    counts, run = funnel(project, gold), project.runs.latest_model()
    is_stale = bool(run and run.release.digest != gold_digest(project, gold))
    names = ["entries", "distinct", "exact", "linked", *(["with_l1"] if counts.with_l1 else [])]
    sections = stages(project)
    return page(
        request,
        "workspace/home.html",
        funnel=counts,
        funnel_rows=[(FUNNEL_LABELS[name], getattr(counts, name)) for name in names],
        steps=next_steps(member, sections, needs_training=bool(gold) and (is_stale or not run)),
        blockers=blockers(project, sections),
        map=section_map(project, sections),
        run=run,
        is_stale=is_stale,
    )
