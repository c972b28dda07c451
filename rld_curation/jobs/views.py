from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django_htmx.http import HttpResponseClientRefresh, HttpResponseStopPolling, reswap, retarget

from rld_curation.projects.models import Member, Role
from rld_curation.web.access import Request, project_post, project_view
from rld_curation.web.pages import back, page

from . import running


@project_view(Role.READER)
def progress(request: Request, member: Member, pk: int) -> HttpResponse:
    """Polled by the page that waits for a job, which reloads when the job ends unless someone is working on it."""
    jobs = member.project.jobs.filter(pk=pk)
    running.fail_abandoned(jobs)
    job = get_object_or_404(jobs)
    if job.is_unfinished:
        return page(request, "jobs/bar.html", job=job)
    if "stay" in request.GET:
        return reswap(retarget(HttpResponseStopPolling(), "closest .job"), "delete")
    return HttpResponseClientRefresh()


@project_post()
def cancel(request: Request, member: Member, pk: int) -> HttpResponse:
    running.cancel(member, get_object_or_404(member.project.jobs, pk=pk))
    return back(request)


@project_post()
def start_again(request: Request, member: Member, pk: int) -> HttpResponse:
    running.start_again(member, get_object_or_404(member.project.jobs, pk=pk))
    return back(request)
