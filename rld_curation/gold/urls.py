from django.urls import path

from . import views

urlpatterns = [
    path("gold/", views.gold, name="gold"),
    path("releases/", views.releases, name="releases"),
    path("releases/freeze/", views.freeze, name="freeze"),
    path("releases/compare/", views.compare, name="compare"),
    path("releases/<int:pk>/export/", views.export_release, name="export_release"),
]
