"""Keeping text that looks like a formula as text, reversibly."""

import re

# Text that already has the apostrophe gets one more, so that removing one always gives the original.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def escape(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def unescape(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text
