from django.urls import path

from .views import history, home, project

urlpatterns = [
    path("", home.home, name="home"),
    path("history/", history.history, name="history"),
    path("upgrade/", project.upgrade_notes, name="upgrade_notes"),
    path("archive/", project.archive, name="archive_project"),
    path("delete/", project.delete, name="delete_project"),
]
