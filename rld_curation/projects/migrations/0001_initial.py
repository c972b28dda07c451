import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Project",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100, unique=True, verbose_name="name")),
                (
                    "language",
                    models.CharField(
                        choices=[
                            ("fr", "French"),
                            ("es", "Spanish"),
                            ("en", "English"),
                            ("de", "German"),
                            ("it", "Italian"),
                            ("nl", "Dutch"),
                            ("pt", "Portuguese"),
                            ("sv", "Swedish"),
                        ],
                        default="fr",
                        max_length=2,
                        verbose_name="language of the books",
                    ),
                ),
                (
                    "guidelines",
                    models.TextField(
                        blank=True,
                        help_text="Shown beside the typing desk.",
                        max_length=20000,
                        verbose_name="guidelines",
                    ),
                ),
                (
                    "books_complete",
                    models.BooleanField(
                        default=False,
                        help_text="Opens the dataset in which lexicon words absent from the books count as level C.",
                        verbose_name="the books are complete",
                    ),
                ),
                (
                    "self_approval",
                    models.BooleanField(
                        default=False,
                        help_text="Only for a project of one person. The history and the releases show it.",
                        verbose_name="approve my own proposals",
                    ),
                ),
                ("is_demo", models.BooleanField(default=False)),
                ("lexicon_stamp", models.UUIDField(default=uuid.uuid4)),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("role", models.PositiveSmallIntegerField(choices=[(1, "annotator"), (2, "reviewer"), (3, "lead")])),
                ("token_hash", models.CharField(max_length=64, unique=True)),
                ("expires_at", models.DateTimeField()),
                (
                    "invited_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="invitations", to="projects.project"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "verb",
                    models.CharField(
                        choices=[
                            ("project_created", "Project created"),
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
                ("subject", models.TextField(blank=True)),
                ("folded", models.TextField(blank=True)),
                ("detail", models.TextField(blank=True)),
                ("changes", models.JSONField(help_text="Field name to [before, after].", null=True)),
                ("level", models.CharField(blank=True, max_length=2)),
                ("section_id", models.BigIntegerField(null=True)),
                ("line_id", models.BigIntegerField(db_index=True, null=True)),
                ("term_id", models.BigIntegerField(null=True)),
                ("batch_id", models.BigIntegerField(help_text="The import that did it.", null=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="events", to="projects.project"
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "role",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "annotator"), (2, "reviewer"), (3, "lead")], verbose_name="role"
                    ),
                ),
                ("is_active", models.BooleanField(default=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="members", to="projects.project"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("project", "user"), name="one_membership_each")],
            },
        ),
    ]
