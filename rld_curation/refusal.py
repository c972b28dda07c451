"""The one exception that users are meant to read."""

from collections.abc import Callable, Mapping


class Refusal(Exception):
    """A request that changes nothing, and why.

    The message is a gettext id with its parameters kept apart, so that packages
    without Django can raise it and each reader gets it in their own language.
    """

    def __init__(self, message: str, /, **params: object) -> None:
        super().__init__(message)
        self.message = message
        self.params = params

    def translate(self, gettext: Callable[[str], str]) -> str:
        causes = {name: each.translate(gettext) for name, each in self.params.items() if isinstance(each, Refusal)}
        return gettext(self.message) % (self.params | causes)

    def __str__(self) -> str:
        return self.translate(str)


class Stale(Refusal):
    """Someone changed what this person acts on, since they last saw it."""


class Invalid(Refusal):
    """A form with wrong fields. `errors` has each one's message, by its name in the page."""

    def __init__(self, errors: Mapping[str, str]) -> None:
        super().__init__("%(errors)s", errors=" ".join(errors.values()))
        self.errors = errors
