from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LogoutView
from django.urls import path
from django.views.i18n import set_language

from . import views

urlpatterns = [
    path("login/", views.Login.as_view(), name="login"),
    path("language/", login_not_required(set_language), name="set_language"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("profile/", views.profile, name="profile"),
    path("profile/password/", views.ChangePassword.as_view(), name="change_password"),
    path("reset/<uidb64>/<token>/", views.ResetPassword.as_view(), name="reset_password"),
    path("accounts/", views.accounts, name="accounts"),
]
