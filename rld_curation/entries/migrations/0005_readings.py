from collections import defaultdict
from typing import Any

from django.db import migrations, models


def fill(apps: Any, schema_editor: Any) -> None:
    Entry, Line = apps.get_model("entries", "Entry"), apps.get_model("entries", "Line")
    words = defaultdict(list)
    entries = Entry.objects.filter(is_retired=False).order_by("position")
    for line, headword in entries.values_list("line", "term__headword"):
        words[line].append(headword)
    Line.objects.bulk_update([Line(pk=pk, words=" · ".join(each)) for pk, each in words.items()], ["words"], 200)
    apps.get_model("projects", "Project").objects.update(is_behind=True)


class Migration(migrations.Migration):
    dependencies = [
        ("projects", "0003_readings"),
        ("entries", "0004_links_required"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="in_combination",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="heldreading",
            name="unread",
            field=models.CharField(blank=True, max_length=20),
        ),
        migrations.AddField(
            model_name="line",
            name="read_as",
            field=models.TextField(blank=True, help_text="Its words, if a person has overruled its reading."),
        ),
        migrations.AddField(
            model_name="line",
            name="unread",
            field=models.CharField(blank=True, help_text="The sign that kept it from being read.", max_length=20),
        ),
        migrations.AddField(
            model_name="line",
            name="words",
            field=models.TextField(blank=True, help_text="The headwords of its entries, to show beside it."),
        ),
        migrations.AddField(
            model_name="link",
            name="alone_level",
            field=models.CharField(blank=True, help_text="The lowest outside combinations, if any.", max_length=2),
        ),
        migrations.AlterField(
            model_name="link",
            name="state",
            field=models.CharField(
                choices=[
                    ("exact", "exact"),
                    ("linked", "linked"),
                    ("absent", "absent"),
                    ("expression", "expression"),
                    ("open", "undecided"),
                ],
                default="open",
                max_length=10,
            ),
        ),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
