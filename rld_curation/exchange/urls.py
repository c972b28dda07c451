from django.urls import path

from . import views

urlpatterns = [
    path("imports/", views.imports, name="imports"),
    path("imports/<int:pk>/", views.batch, name="batch"),
    path("imports/<int:pk>/options/", views.set_options, name="batch_options"),
    path("imports/<int:pk>/apply/", views.apply, name="apply_batch"),
    path("imports/<int:pk>/undo/", views.undo, name="undo_batch"),
    path("imports/<int:pk>/to-fix/", views.to_fix, name="rows_to_fix"),
    path("exports/", views.exports, name="exports"),
]
