from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def fill(apps: Any, schema_editor: Any) -> None:
    apps.get_model("gold", "FrozenTerm").objects.update(alone_level=models.F("level"))


class Migration(migrations.Migration):
    dependencies = [
        ("gold", "0003_freeze_about"),
    ]

    operations = [
        migrations.AddField(
            model_name="frozenterm",
            name="alone_level",
            field=models.CharField(blank=True, max_length=2),
        ),
        migrations.AlterField(
            model_name="frozenterm",
            name="state",
            field=models.CharField(
                choices=[
                    ("exact", "exact"),
                    ("linked", "linked"),
                    ("absent", "absent"),
                    ("expression", "expression"),
                    ("open", "undecided"),
                ],
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="FrozenSense",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("lemma", models.TextField()),
                ("tag", models.CharField(max_length=5)),
                ("section", models.CharField(help_text="Its code.", max_length=200)),
                ("section_title", models.CharField(blank=True, max_length=200)),
                ("level", models.CharField(max_length=2)),
                (
                    "basis",
                    models.CharField(
                        choices=[
                            ("word", "word"),
                            ("expression", "expression"),
                            ("combination", "in a combination"),
                            ("implied", "implied"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "release",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="senses", to="gold.release"
                    ),
                ),
            ],
        ),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
