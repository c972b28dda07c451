"""Have each release export what it did when it was frozen. The history gives the project's name and books then."""

from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef


def forwards(apps: Any, schema_editor: Any) -> None:
    for release in apps.get_model("gold", "Release").objects.select_related("project"):
        events = release.project.events.order_by("pk")
        renamed = events.filter(verb="settings_changed", changes__has_key="name", at__gt=release.created_at).first()
        release.project_name = renamed.changes["name"][0] if renamed else release.project.name
        titles = {}
        for event in events.filter(verb__in=["book_saved", "book_removed"], at__lte=release.created_at):
            titles[event.level] = "" if event.subject == event.level else event.subject
            if event.verb == "book_removed":
                del titles[event.level]
        release.books = [{"level": level, "title": title} for level, title in sorted(titles.items())]
        if keep_training_marks(release):
            release.digest = ""  # It is no longer today's gold, so a retraining freezes another.
        release.save(update_fields=["project_name", "books", "digest"])


def keep_training_marks(release: Any) -> int:
    """It exported a row as for training if any of its links was. Now only those that give the row its level count."""
    trainable = release.terms.filter(lemma=OuterRef("lemma"), lemma_tag=OuterRef("lemma_tag"), for_training=True)
    misread = release.terms.filter(Exists(trainable), ~Exists(trainable.filter(level__lte=OuterRef("level"))))
    return release.terms.filter(pk__in=list(misread.exclude(lemma="").values_list("pk", flat=True))).update(
        for_training=True
    )


class Migration(migrations.Migration):
    dependencies = [("gold", "0002_nothing_erased")]

    operations = [migrations.RunPython(forwards, migrations.RunPython.noop)]
