import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("gold", "0001_initial"),
        ("jobs", "0001_initial"),
        ("lexicons", "0001_initial"),
        ("projects", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Run",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(choices=[("retrain", "Retraining"), ("study", "The paper's study")], max_length=7),
                ),
                (
                    "dataset",
                    models.CharField(
                        choices=[("a-b2", "A1 to B2"), ("a-b2-c", "A1 to B2, plus C"), ("all", "All levels")],
                        max_length=6,
                    ),
                ),
                ("seed", models.PositiveIntegerField()),
                ("is_done", models.BooleanField(default=False)),
                ("report", models.JSONField(default=dict)),
                ("model_file", models.FileField(blank=True, upload_to="models")),
                (
                    "job",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="jobs.job"
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="runs", to="projects.project"
                    ),
                ),
                (
                    "release",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT, related_name="runs", to="gold.release"
                    ),
                ),
                (
                    "vectors",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="lexicons.lexicon"
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Prediction",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("lemma", models.TextField()),
                ("tag", models.CharField(max_length=5)),
                ("level", models.CharField(max_length=2)),
                ("probability", models.FloatField(null=True)),
                ("gold_level", models.CharField(blank=True, max_length=2)),
                (
                    "held_out_level",
                    models.CharField(blank=True, help_text="By a model that had not seen the word.", max_length=2),
                ),
                (
                    "held_out_probability",
                    models.FloatField(help_text="That such a model gave to the gold level.", null=True),
                ),
                (
                    "run",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="predictions",
                        to="training.run",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["run", "lemma"], name="prediction_by_lemma")],
            },
        ),
    ]
