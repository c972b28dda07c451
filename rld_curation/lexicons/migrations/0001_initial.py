import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("jobs", "0001_initial"),
        ("projects", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Correction",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("proposed", "waiting for review"),
                            ("approved", "approved"),
                            ("rejected", "rejected"),
                            ("withdrawn", "withdrawn"),
                            ("reverted", "reverted"),
                            ("replaced", "replaced"),
                        ],
                        default="proposed",
                        max_length=10,
                    ),
                ),
                ("proposed_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("reviewed_at", models.DateTimeField(null=True)),
                ("self_approved", models.BooleanField(default=False)),
                ("reason", models.TextField(blank=True, help_text="Why it was rejected.")),
                ("lemma", models.CharField(max_length=200)),
                ("tag", models.CharField(max_length=5)),
                ("new_lemma", models.CharField(blank=True, max_length=200)),
                ("new_tag", models.CharField(blank=True, max_length=5)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="%(class)ss", to="projects.project"
                    ),
                ),
                (
                    "proposed_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "reviewed_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
                "abstract": False,
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("status", "approved"), _negated=True),
                            models.Q(("reviewed_by__isnull", False), ("self_approved", True)),
                            models.Q(
                                ("reviewed_by__isnull", False),
                                models.Q(("reviewed_by", models.F("proposed_by")), _negated=True),
                            ),
                            _connector="OR",
                        ),
                        name="correction_approved_by_another",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("reason", ""), ("status", "rejected"), _negated=True),
                        name="correction_rejected_with_reason",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Exclusion",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("lemma", models.CharField(max_length=200)),
                ("tag", models.CharField(max_length=5)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="exclusions", to="projects.project"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("project", "lemma", "tag"), name="excluded_once")],
            },
        ),
        migrations.CreateModel(
            name="Lexicon",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[("graded", "Graded lexicon"), ("l1", "Lexique"), ("vectors", "Word vectors")],
                        max_length=10,
                    ),
                ),
                ("name", models.CharField(max_length=255)),
                ("original", models.FileField(blank=True, upload_to="lexicons")),
                ("parsed", models.FileField(blank=True, upload_to="lexicons")),
                ("checksum", models.CharField(blank=True, help_text="SHA-256 of the original.", max_length=64)),
                ("rows", models.PositiveIntegerField(default=0)),
                ("other_rows", models.PositiveIntegerField(default=0, help_text="Outside the nine tags.")),
                ("in_use", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "job",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="jobs.job"
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="lexicons", to="projects.project"
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("in_use", True)),
                        fields=("project", "kind"),
                        name="one_lexicon_of_a_kind_in_use",
                    )
                ],
            },
        ),
    ]
