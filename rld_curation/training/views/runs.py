from pathlib import Path

from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect

from rld_curation.projects.models import Member, Role
from rld_curation.training import actions, figures, reports
from rld_curation.training.forms import StartForm, StudyForm
from rld_curation.training.models import Run
from rld_curation.web.access import Request, project_post, project_view
from rld_curation.web.downloads import download, download_tables
from rld_curation.web.pages import bound, page, paginate, refusal_as_error


@project_view()
def runs(request: Request, member: Member) -> HttpResponse:
    return _runs_page(request, member)


def _runs_page(request: Request, member: Member, **forms: StartForm) -> HttpResponse:
    project = member.project
    blank = {"retrain_form": StartForm(), "study_form": StudyForm(project=project, auto_id="study_%s")}
    shown = paginate(request, project.runs.select_related("job", "release"), 20)
    return page(request, "training/runs.html", runs=shown, has_releases=project.releases.exists(), **blank | forms)


@project_post(Role.REVIEWER)
def start(request: Request, member: Member) -> HttpResponse:
    if "release" in request.POST:
        return _start_study(request, member)
    form = bound(StartForm, request)
    if form.is_valid():
        with refusal_as_error(form):
            return redirect("run", member.project_id, actions.retrain(member, **form.cleaned_data).pk)
    return _runs_page(request, member, retrain_form=form)


def _start_study(request: Request, member: Member) -> HttpResponse:
    form = bound(StudyForm, request, project=member.project, auto_id="study_%s")
    if form.is_valid():
        with refusal_as_error(form):
            return redirect("run", member.project_id, actions.study(member, **form.cleaned_data).pk)
    return _runs_page(request, member, study_form=form)


@project_view()
def run(request: Request, member: Member, pk: int) -> HttpResponse:
    found = get_object_or_404(member.project.runs.select_related("job", "release"), pk=pk)
    if not found.report:
        return page(request, "training/run.html", run=found)
    earlier = member.project.runs.filter(pk__lt=pk, is_done=True, **found.setting).first()
    return page(
        request,
        "training/run.html",
        run=found,
        report=found.report,
        method=reports.method(found),
        models=reports.models_of(found.report),
        figures=figures.figure_names(found),
        formats=figures.FORMATS,
        earlier=earlier,
    )


def _finished(member: Member, pk: int) -> Run:
    return get_object_or_404(member.project.runs, pk=pk, is_done=True)


@project_view()
def tables(request: Request, member: Member, pk: int) -> HttpResponseBase:
    found = _finished(member, pk)
    if request.GET.get("export") == "tex":
        return download(request, reports.as_latex(found).encode(), f"run {pk}", "tex")
    return download_tables(request, reports.report_tables(found), f"run {pk}")


@project_view()
def figure(request: Request, member: Member, pk: int, name: str, format: str) -> HttpResponseBase:
    found = _finished(member, pk)
    if name not in figures.figure_names(found) or format not in figures.FORMATS:
        raise Http404
    return download(request, figures.drawn(found, name, format), f"run {pk} {name}", format)


@project_view()
def model(request: Request, member: Member, pk: int) -> HttpResponseBase:
    found = get_object_or_404(member.project.runs.exclude(model_file=""), pk=pk)
    return download(request, Path(found.model_file.path).read_bytes(), f"run {pk}", "skops")
