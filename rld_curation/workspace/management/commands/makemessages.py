from typing import Any

from django.core.management.commands import makemessages


class Command(makemessages.Command):
    """Also extracts the messages of refusals, and leaves out what is not the interface."""

    xgettext_options = [*makemessages.Command.xgettext_options, "--keyword=Refusal", "--keyword=Stale"]

    def handle(self, *args: Any, **options: Any) -> str | None:
        options["ignore_patterns"] += ["tests", "benchmarks", "classifier", "dist"]
        return super().handle(*args, **options | {"no_obsolete": True, "no_location": True, "no_wrap": True})
