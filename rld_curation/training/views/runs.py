from pathlib import Path

from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect

from rld_curation.projects.models import Member, Role
from rld_curation.tables.writing import Table
from rld_curation.training import actions, comparing, figures, reports
from rld_curation.training.forms import ComparisonForm, RetrainForm, StartForm, StudyForm
from rld_curation.training.models import Run
from rld_curation.web.access import Request, project_post, project_view, shows_links
from rld_curation.web.downloads import download, download_tables
from rld_curation.web.pages import bound, page, paginate, refusal_as_error

COUNTS = ("repeat", "fold")


@project_view(Role.READER)
def runs(request: Request, member: Member) -> HttpResponse:
    return _runs_page(request, member)


def _runs_page(request: Request, member: Member, **forms: StartForm) -> HttpResponse:
    project = member.project
    blank = {"retrain_form": RetrainForm(), "study_form": StudyForm(project=project, auto_id="study_%s")}
    shown = paginate(request, project.runs.select_related("job", "release"), 20)
    return page(request, "training/runs.html", runs=shown, has_releases=project.releases.exists(), **blank | forms)


@project_post(Role.REVIEWER)
def start(request: Request, member: Member) -> HttpResponse:
    if "release" in request.POST:
        return _start_study(request, member)
    form = bound(RetrainForm, request)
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


@project_view(Role.READER)
def run(request: Request, member: Member, pk: int) -> HttpResponse:
    found = get_object_or_404(member.project.runs.select_related("job", "release"), pk=pk)
    if not found.report:
        return page(request, "training/run.html", run=found)
    earlier = member.project.runs.filter(pk__lt=pk, is_done=True, **found.setting).first()
    if earlier and bool(earlier.report.get("themes")) != bool(found.report.get("themes")):
        earlier = None  # Its headline answers another question.
    return page(
        request,
        "training/run.html",
        run=found,
        report=found.report,
        method=reports.method(found),
        models=reports.models_of(found.report),
        headlines=reports.headlines_of(found.report),
        differences=reports.differences_of(found.report),
        figures=figures.figure_names(found),
        formats=figures.FORMATS,
        earlier=earlier,
    )


def _finished(member: Member, pk: int) -> Run:
    return get_object_or_404(member.project.runs, pk=pk, is_done=True)


@project_view(Role.READER)
def tables(request: Request, member: Member, pk: int) -> HttpResponseBase:
    found = _finished(member, pk)
    if request.GET.get("export") == "tex":
        return download(request, reports.as_latex(found).encode(), f"run {pk}", "tex")
    return download_tables(request, reports.report_tables(found), f"run {pk}")


@project_view(Role.READER)
@shows_links
def out_of_fold(request: Request, member: Member, pk: int) -> HttpResponseBase:
    answers = comparing.out_of_fold(get_object_or_404(member.project.runs.exclude(out_of_fold_file=""), pk=pk))
    rows = [[int(cell) if name in COUNTS else cell for name, cell in row.items()] for row in answers]
    return download_tables(request, [Table("out_of_fold", list(answers[0]), rows, COUNTS)], f"run {pk} out of fold")


@project_view(Role.READER)
@shows_links
def words(request: Request, member: Member, pk: int) -> HttpResponseBase:
    from rld_curation.training.words import words_for  # Only a site whose words are downloaded loads pandas.

    table = words_for(_finished(member, pk))
    rows = table.astype(object).where(table.notna(), "").to_numpy().tolist()
    numeric = list(table.select_dtypes("number"))
    return download_tables(request, [Table("words", list(table), rows, numeric)], f"run {pk} words")


@project_view(Role.READER)
def compare(request: Request, member: Member) -> HttpResponse:
    finished = member.project.runs.filter(is_done=True).select_related("release")
    newest = dict(zip(("new", "old"), finished.values_list("pk", flat=True), strict=False))
    form = ComparisonForm(newest | request.GET.dict(), runs=finished)
    if len(newest) < 2 or not form.is_valid():
        return page(request, "training/compare.html", form=form if len(newest) == 2 else None)
    old, new = form.cleaned_data["old"], form.cleaned_data["new"]
    return page(request, "training/compare.html", form=form, runs=[old, new], comparison=comparing.compare(old, new))


@project_view(Role.READER)
def figure(request: Request, member: Member, pk: int, name: str, format: str) -> HttpResponseBase:
    found = _finished(member, pk)
    if name not in figures.figure_names(found) or format not in figures.FORMATS:
        raise Http404
    return download(request, figures.drawn(found, name, format), f"run {pk} {name}", format)


@project_view(Role.READER)
def model(request: Request, member: Member, pk: int) -> HttpResponseBase:
    found = get_object_or_404(member.project.runs.exclude(model_file=""), pk=pk)
    return download(request, Path(found.model_file.path).read_bytes(), f"run {pk}", "skops")
