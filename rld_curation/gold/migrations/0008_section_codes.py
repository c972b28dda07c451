"""Older releases froze each section's code and title as one text."""

from typing import Any

from django.db import migrations, models


def forwards(apps: Any, schema_editor: Any) -> None:
    for release in apps.get_model("gold", "Release").objects.all():
        codes = sorted(release.project.sections.values_list("code", flat=True), key=len, reverse=True)
        for names in set(release.terms.values_list("sections", flat=True)):
            found = dict.fromkeys(code_of(name, codes) for name in names.split(" | "))
            release.terms.filter(sections=names).update(section_codes=" | ".join(filter(None, found)))


def code_of(name: str, codes: list[str]) -> str:
    """Nothing, sooner than a title, for a section without a number that has been renamed since."""
    if name[:1].isdigit():
        return name.partition(" ")[0]
    return next((code for code in codes if f"{name} ".startswith(f"{code} ")), "")


class Migration(migrations.Migration):
    dependencies = [("gold", "0007_publication"), ("entries", "0008_unsorted")]

    operations = [
        migrations.AddField(
            model_name="frozenterm",
            name="section_codes",
            field=models.TextField(default="", help_text="The same without their titles, which are not public."),
        ),
        migrations.RunPython(forwards, migrations.RunPython.noop),
    ]
