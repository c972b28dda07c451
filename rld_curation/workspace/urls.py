from django.urls import path

from .views import history, home

urlpatterns = [
    path("", home.home, name="home"),
    path("history/", history.history, name="history"),
]
