from django.urls import include, path

from rld_curation.projects import views as projects
from rld_curation.workspace.views import site

STEPS = [
    "workspace",
    "projects",
    "jobs",
    "lexicons",
    "entries",
    "scans",
    "reconciliation",
    "gold",
    "training",
    "exchange",
    "workbench",
    "publishing",
]

handler500 = "rld_curation.web.failures.server_error"

urlpatterns = [
    path("", projects.projects, name="projects"),
    path("health", site.health, name="health"),
    path("setup/<token>/", site.setup, name="setup"),
    path("join/<token>/", projects.join, name="join"),
    path("projects/new/", projects.new_project, name="new_project"),
    path("projects/lead/", projects.take_lead, name="take_lead"),
    path("projects/demo/", site.demo, name="demo"),
    path("", include("rld_curation.accounts.urls")),
    *(path("projects/<int:project>/", include(f"rld_curation.{step}.urls")) for step in STEPS),
]
