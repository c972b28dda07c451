import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("projects", "0004_audits"),
        ("reconciliation", "0005_readings"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="decision",
            name="amends",
            field=models.ForeignKey(
                help_text="A reviewer corrected it.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="reconciliation.decision",
            ),
        ),
        migrations.AddField(
            model_name="decision",
            name="is_audited",
            field=models.BooleanField(default=False, help_text="It was approved unread, on a clean sample."),
        ),
        migrations.AddField(
            model_name="decision",
            name="is_held",
            field=models.BooleanField(default=False, help_text="It waits for its audit, not for a reader."),
        ),
        migrations.CreateModel(
            name="Audit",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "waiting for its sample"),
                            ("sampled", "being judged"),
                            ("failed", "its sample had an error"),
                            ("approved", "approved"),
                            ("read", "sent to be read in full"),
                            ("withdrawn", "withdrawn"),
                            ("reverted", "reverted"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("proposed_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("error_rate", models.FloatField()),
                ("confidence", models.FloatField()),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="audits", to="projects.project"
                    ),
                ),
                (
                    "proposed_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.AddField(
            model_name="decision",
            name="audit",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="decisions",
                to="reconciliation.audit",
            ),
        ),
        migrations.CreateModel(
            name="Sample",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "round",
                    models.PositiveSmallIntegerField(
                        help_text="1, plus the samples drawn from any of these terms before."
                    ),
                ),
                ("population", models.PositiveIntegerField()),
                ("size", models.PositiveIntegerField()),
                (
                    "risk",
                    models.FloatField(help_text="The chance that it may take of passing a batch that is too wrong."),
                ),
                (
                    "approved",
                    models.PositiveIntegerField(help_text="How many answers it approved, if it was clean.", null=True),
                ),
                (
                    "audit",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="samples", to="reconciliation.audit"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Draw",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("is_right", models.BooleanField(null=True)),
                (
                    "decision",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="draws", to="reconciliation.decision"
                    ),
                ),
                (
                    "judged_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "sample",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="draws", to="reconciliation.sample"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="SecondLink",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("is_called_off", models.BooleanField(default=False)),
                ("answered_at", models.DateTimeField(null=True)),
                ("lemma", models.TextField(blank=True)),
                ("tag", models.CharField(blank=True, max_length=5)),
                (
                    "first_lemma",
                    models.TextField(blank=True, help_text="The decision's row, under the lexicon of that moment."),
                ),
                ("first_tag", models.CharField(blank=True, max_length=5)),
                (
                    "rank",
                    models.CharField(
                        blank=True, help_text="Which candidate the answer was: kappa's category.", max_length=250
                    ),
                ),
                ("first_rank", models.CharField(blank=True, max_length=250)),
                (
                    "is_upheld",
                    models.BooleanField(help_text="Whether the adjudicator preferred this answer.", null=True),
                ),
                (
                    "adjudicated_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "annotator",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "decision",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="second_links",
                        to="reconciliation.decision",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="second_links", to="projects.project"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
    ]
