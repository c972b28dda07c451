from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils.translation import gettext_lazy as _

OPERATOR = "(operator)"  # No form accepts brackets, so nobody can take this name.


class User(AbstractUser):
    language = models.CharField(_("interface language"), max_length=2, choices=settings.LANGUAGES, blank=True)

    class Meta:
        ordering = ["username"]

    def __str__(self) -> str:
        return str(_("operator")) if self.is_operator else self.first_name or self.username

    @property
    def is_operator(self) -> bool:
        return self.username == OPERATOR

    @classmethod
    def operator(cls) -> User:
        """Who the commands act as. It cannot log in."""
        defaults = {"is_active": False, "password": make_password(None)}
        return cls.objects.get_or_create(username=OPERATOR, defaults=defaults)[0]

    @classmethod
    def administrator(cls) -> User | None:
        return cls.objects.filter(is_superuser=True).order_by("pk").first()

    @property
    def outbox_key(self) -> str:
        """Names this account's unsent rows in a browser, which other accounts and other sites may share."""
        return f"{self.pk}-{self.date_joined.timestamp():.0f}"
