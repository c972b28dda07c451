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
        migrations.AlterField(
            model_name="event",
            name="verb",
            field=models.CharField(
                choices=[
                    ("project_created", "Project created"),
                    ("archived", "Project archived"),
                    ("unarchived", "Project reopened"),
                    ("settings_changed", "Settings changed"),
                    ("self_approval_on", "Self-approval turned on"),
                    ("self_approval_off", "Self-approval turned off"),
                    ("invited", "Invitation created"),
                    ("invitation_cancelled", "Invitation cancelled"),
                    ("role_given", "Role given"),
                    ("member_removed", "Member removed"),
                    ("lexicon_added", "Lexicon loaded"),
                    ("lexicon_used", "Lexicon put to use"),
                    ("book_saved", "Book saved"),
                    ("book_removed", "Book removed"),
                    ("section_added", "Section added"),
                    ("section_titled", "Section given a title"),
                    ("section_renamed", "Section renamed"),
                    ("section_moved", "Section moved"),
                    ("section_merged", "Section merged"),
                    ("section_removed", "Section removed"),
                    ("assigned", "Section assigned"),
                    ("second_assigned", "Second typing assigned"),
                    ("second_cancelled", "Second typing cancelled"),
                    ("finished", "Section finished"),
                    ("reopened", "Section reopened"),
                    ("signed_off", "Section signed off"),
                    ("settled", "Difference settled"),
                    ("comparison_undone", "Comparison undone"),
                    ("typed", "Line typed"),
                    ("imported", "Line imported"),
                    ("corrected", "Line corrected"),
                    ("deleted", "Line deleted"),
                    ("restored", "Line restored"),
                    ("reread", "Line read again"),
                    ("scan_added", "Scan added"),
                    ("scan_removed", "Scan removed"),
                    ("pages_numbered", "Pages numbered"),
                    ("proposed", "Decision proposed"),
                    ("withdrawn", "Proposal withdrawn"),
                    ("approved", "Proposal approved"),
                    ("self_approved", "Own proposal approved"),
                    ("rejected", "Proposal rejected"),
                    ("reverted", "Decision reverted"),
                    ("commented", "Comment"),
                    ("excluded", "Excluded from level C"),
                    ("included", "Put back in level C"),
                    ("released", "Release frozen"),
                    ("run_started", "Training started"),
                    ("file_imported", "File imported"),
                    ("import_undone", "Import undone"),
                ],
                max_length=24,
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
