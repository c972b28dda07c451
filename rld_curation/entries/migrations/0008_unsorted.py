"""The section for lines without one was given a title in its maker's language. Pages now translate it."""

from typing import Any

from django.db import migrations


def forwards(apps: Any, schema_editor: Any) -> None:
    unsorted = apps.get_model("entries", "Section").objects.filter(chapter="0", code="0")
    unsorted.filter(title__in=["Unsorted", "Non classé"]).update(title="")


class Migration(migrations.Migration):
    dependencies = [("entries", "0007_publication")]

    operations = [migrations.RunPython(forwards, migrations.RunPython.noop)]
