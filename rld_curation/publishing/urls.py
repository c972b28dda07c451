from django.urls import path

from . import views

urlpatterns = [
    path("publication/", views.publication, name="publication"),
    path("releases/<int:pk>/publish/", views.publish, name="publish"),
    path("releases/<int:pk>/deposit/", views.deposit, name="deposit"),
]
