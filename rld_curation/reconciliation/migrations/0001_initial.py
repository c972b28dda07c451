import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("entries", "0001_initial"),
        ("projects", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Comment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.TextField()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "term",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="comments", to="entries.term"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Decision",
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
                ("lemma", models.TextField(blank=True)),
                ("tag", models.CharField(blank=True, max_length=5)),
                (
                    "cause",
                    models.CharField(
                        choices=[
                            ("exact", "exact match"),
                            ("participle", "past participle"),
                            ("inflection", "feminine or plural"),
                            ("pos", "other part of speech"),
                            ("no_pos", "no part of speech given"),
                            ("capital", "capital letter"),
                            ("spelling", "spelling variant"),
                            ("typo", "probable typo"),
                            ("acronym", "acronym"),
                            ("proper_noun", "proper noun"),
                            ("multiword", "multi-word expression"),
                            ("absent", "absent from the lexicon"),
                            ("doubtful", "exact match that looks wrong"),
                            ("chosen", "found by searching"),
                        ],
                        max_length=12,
                    ),
                ),
                ("for_training", models.BooleanField(default=True)),
                ("is_set_aside", models.BooleanField(default=False)),
                ("batch_id", models.BigIntegerField(help_text="The import that proposed it.", null=True)),
                (
                    "entry",
                    models.ForeignKey(
                        help_text="If for it alone.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="entries.entry",
                    ),
                ),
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
                (
                    "term",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="decisions", to="entries.term"
                    ),
                ),
            ],
            options={
                "abstract": False,
                "indexes": [models.Index(fields=["project", "status"], name="decision_by_status")],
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
                        name="decision_approved_by_another",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("reason", ""), ("status", "rejected"), _negated=True),
                        name="decision_rejected_with_reason",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("status__in", ["proposed", "approved"])),
                        fields=("term", "status"),
                        name="one_proposal_and_one_decision_a_term",
                    ),
                ],
            },
        ),
    ]
