from django.contrib.auth.views import LogoutView
from django.urls import path

from . import views

urlpatterns = [
    path("login/", views.Login.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("profile/", views.profile, name="profile"),
    path("profile/password/", views.ChangePassword.as_view(), name="change_password"),
    path("reset/<uidb64>/<token>/", views.ResetPassword.as_view(), name="reset_password"),
    path("accounts/", views.accounts, name="accounts"),
]
