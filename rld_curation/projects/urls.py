from django.urls import path

from . import views

urlpatterns = [
    path("settings/", views.settings, name="settings"),
    path("people/", views.people, name="people"),
    path("people/role/", views.give_role, name="give_role"),
    path("people/<int:pk>/remove/", views.remove_member, name="remove_member"),
    path("invitations/<int:pk>/cancel/", views.cancel_invitation, name="cancel_invitation"),
]
