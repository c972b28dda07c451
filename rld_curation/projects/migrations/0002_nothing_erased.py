import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("projects", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="project",
            name="is_archived",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="project",
            name="is_behind",
            field=models.BooleanField(
                default=False, help_text="A migration left derived data to be brought up to date."
            ),
        ),
        migrations.CreateModel(
            name="UpgradeNote",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("decision_back", "A decision for one entry had lost that entry, and covers it again."),
                            ("decision_kept", "A decision replaced under another lexicon applies again under its own."),
                            ("line_back", "A line that had left the count by mistake counts again."),
                            (
                                "decision_lost",
                                "A decision for one entry lost that entry. Propose it again if it holds.",
                            ),
                            ("no_lexicon", "A word was called absent before there was a lexicon. Check it."),
                            (
                                "unticked",
                                "A proposal was approved after being left unticked. Revert it if that was a slip.",
                            ),
                            (
                                "line_dropped",
                                "A line was dropped with a second typing. Restore it if it is not a copy.",
                            ),
                            (
                                "file_unread",
                                "An imported file could not be read again. Check that its lines are there.",
                            ),
                            ("own_sign_off", "A section was signed off by someone who typed it."),
                            ("code_astray", "A renumbered section is not in the chapter that its number says."),
                        ],
                        max_length=16,
                    ),
                ),
                ("subject", models.TextField()),
                ("line_id", models.BigIntegerField(null=True)),
                ("term_id", models.BigIntegerField(null=True)),
                ("section_id", models.BigIntegerField(null=True)),
                ("is_read", models.BooleanField(default=False)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="upgrade_notes", to="projects.project"
                    ),
                ),
            ],
            options={
                "ordering": ["kind", "pk"],
            },
        ),
    ]
