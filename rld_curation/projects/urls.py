from django.urls import path

from . import views

urlpatterns = [
    path("settings/", views.settings, name="settings"),
    path("people/", views.people, name="people"),
    path("people/<int:pk>/role/", views.change_role, name="change_role"),
    path("people/invite/", views.invite, name="invite"),
    path("people/<int:pk>/remove/", views.remove_member, name="remove_member"),
    path("invitations/<int:pk>/cancel/", views.cancel_invitation, name="cancel_invitation"),
]
