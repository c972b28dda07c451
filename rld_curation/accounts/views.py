from typing import Any

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth import views as auth_views
from django.contrib.auth.tokens import default_token_generator
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rld_curation.web.access import Request, administrator_view
from rld_curation.web.pages import absolute_url, bound, cleaned

from .forms import AccountForm, ProfileForm
from .models import User

PASSWORD_BACKEND = "django.contrib.auth.backends.ModelBackend"
PASSWORD_CHANGED = gettext_lazy("Your password is changed.")


class Login(auth_views.LoginView):
    template_name = "accounts/login.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(needs_setup=User.administrator() is None, **kwargs)


class ChangePassword(SuccessMessageMixin, auth_views.PasswordChangeView):
    template_name = "accounts/password.html"
    success_url = reverse_lazy("profile")
    success_message = PASSWORD_CHANGED
    extra_context = {"heading": gettext_lazy("Change your password")}


class ResetPassword(SuccessMessageMixin, auth_views.PasswordResetConfirmView):
    template_name = "accounts/password.html"
    success_url = reverse_lazy("projects")
    success_message = PASSWORD_CHANGED
    post_reset_login = True
    post_reset_login_backend = PASSWORD_BACKEND
    extra_context = {"heading": gettext_lazy("Choose a new password")}


def log_in(request: HttpRequest, user: User) -> None:
    login(request, user, backend=PASSWORD_BACKEND)


def profile(request: Request) -> HttpResponse:
    form = bound(ProfileForm, request, instance=request.user)
    if form.is_valid():
        form.save()
        return redirect("projects")
    return render(request, "accounts/profile.html", {"form": form})


@administrator_view
def accounts(request: Request) -> HttpResponse:
    people = User.objects.filter(is_active=True)
    link = None
    if request.method == "POST":
        person = cleaned(AccountForm, request)["username"]
        arguments = [urlsafe_base64_encode(str(person.pk).encode()), default_token_generator.make_token(person)]
        link = absolute_url(request, reverse("reset_password", args=arguments))
        messages.success(request, _("Send this link to %(name)s. It works once, for three days.") % {"name": person})
    return render(request, "accounts/accounts.html", {"people": people, "link": link})
