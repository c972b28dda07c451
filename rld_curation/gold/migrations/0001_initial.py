import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("lexicons", "0001_initial"),
        ("projects", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Release",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("funnel", models.JSONField()),
                ("corrections", models.JSONField(default=list)),
                ("exclusions", models.JSONField(default=list)),
                ("books_complete", models.BooleanField()),
                (
                    "self_approved",
                    models.PositiveIntegerField(help_text="Decisions in force that their own author approved."),
                ),
                (
                    "digest",
                    models.CharField(help_text="Of what training reads: equal digests, equal results.", max_length=64),
                ),
                (
                    "created_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "l1",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="lexicons.lexicon"
                    ),
                ),
                (
                    "lexicon",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="lexicons.lexicon"
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="releases", to="projects.project"
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="FrozenTerm",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("headword", models.TextField()),
                ("tag", models.CharField(blank=True, max_length=3)),
                ("level", models.CharField(max_length=2)),
                (
                    "state",
                    models.CharField(
                        choices=[("exact", "exact"), ("linked", "linked"), ("absent", "absent"), ("open", "undecided")],
                        max_length=6,
                    ),
                ),
                ("lemma", models.TextField(blank=True)),
                ("lemma_tag", models.CharField(blank=True, max_length=5)),
                ("for_training", models.BooleanField()),
                ("sections", models.TextField(help_text="All those that print it.")),
                ("term_id", models.BigIntegerField()),
                ("line_id", models.BigIntegerField()),
                ("text", models.TextField(help_text="Of that line.")),
                (
                    "release",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="terms",
                        to="gold.release",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="release",
            constraint=models.UniqueConstraint(fields=("project", "name"), name="one_release_a_name"),
        ),
        migrations.AddIndex(
            model_name="frozenterm",
            index=models.Index(fields=["release", "lemma", "lemma_tag"], name="frozen_by_lemma"),
        ),
    ]
