from django.urls import path

from . import views

urlpatterns = [
    path("entries/", views.lines, name="lines"),
    path("entries/counts/", views.counts, name="line_counts"),
    path("entries/tools/", views.tools, name="line_tools"),
    path("entries/change/", views.change, name="change_lines"),
    path("entries/near-duplicates/", views.near_duplicates, name="near_duplicates"),
]
