from django.urls import path

from . import views

urlpatterns = [
    path("lexicons/", views.lexicons, name="lexicons"),
    path("lexicons/upload/", views.upload, name="upload_lexicon"),
    path("lexicons/download/", views.download, name="download_lexicon"),
    path("lexicons/<int:pk>/switch/", views.switch, name="switch_lexicon"),
    path("lexicon/", views.browse, name="lexicon"),
]
