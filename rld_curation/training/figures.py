"""A run's figures. Each is drawn once for a language and a format, then kept in memory."""

from django.core.cache import cache
from django.utils.translation import get_language

from .models import Run
from .reports import figure_labels, models_of

FORMATS = ("svg", "pdf", "png")


def figure_names(run: Run) -> list[str]:
    return ["models", "confusion", "f1", "ablation", *(["learning_curve"] if run.report.get("learning_curve") else [])]


def drawn(run: Run, name: str, format: str) -> bytes:
    def draw() -> bytes:
        from classifier import figures  # Only a site whose figures are looked at loads matplotlib.

        return figures.draw(name, run.report | {"models": dict(models_of(run.report))}, figure_labels(), format)

    return cache.get_or_set(f"figure-{run.pk}-{run.release.digest}-{name}-{get_language()}.{format}", draw, None) or b""
