"""Give each release the project's name and books as they were when it was frozen, from the history."""

from typing import Any

from django.db import migrations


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
        release.save(update_fields=["project_name", "books"])


class Migration(migrations.Migration):
    dependencies = [("gold", "0002_nothing_erased")]

    operations = [migrations.RunPython(forwards, migrations.RunPython.noop)]
