from django.urls import path

from . import views

urlpatterns = [
    path("lexicons/", views.lexicons, name="lexicons"),
    path("lexicons/upload/", views.upload, name="upload_lexicon"),
    path("lexicons/download/", views.download, name="download_lexicon"),
    path("lexicons/set-up/", views.set_up, name="set_up_lexicons"),
    path("lexicons/<int:pk>/tags/", views.tags, name="lexicon_tags"),
    path("lexicons/<int:pk>/remove/", views.remove, name="remove_lexicon"),
    path("lexicons/<int:pk>/switch/", views.switch, name="switch_lexicon"),
    path("lexicon/", views.browse, name="lexicon"),
]
