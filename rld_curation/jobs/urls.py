from django.urls import path

from . import views

urlpatterns = [
    path("jobs/<int:pk>/", views.progress, name="job"),
    path("jobs/<int:pk>/cancel/", views.cancel, name="cancel_job"),
    path("jobs/<int:pk>/again/", views.start_again, name="restart_job"),
]
