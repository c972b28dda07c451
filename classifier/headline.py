"""Which of a report's scores come first. Light enough for a web page to import."""

from collections.abc import Mapping
from typing import Any

NEW_THEMES, RANDOM = "new_themes", "random"


def headline(scores: Mapping[str, Any]) -> Mapping[str, Any]:
    """A model's scores on whole themes held out, or on random folds where the run has none."""
    return scores.get(NEW_THEMES) or scores
