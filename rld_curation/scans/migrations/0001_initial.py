import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("entries", "0001_initial"),
        ("jobs", "0001_initial"),
        ("projects", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Scan",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=255)),
                ("file", models.FileField(upload_to="scans")),
                ("page_count", models.PositiveIntegerField()),
                (
                    "first_page",
                    models.PositiveIntegerField(help_text="The printed number of its first page.", null=True),
                ),
                (
                    "book",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT, related_name="scans", to="entries.book"
                    ),
                ),
                (
                    "job",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="jobs.job"
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="scans", to="projects.project"
                    ),
                ),
            ],
            options={
                "ordering": ["book__level", "first_page", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Page",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("index", models.PositiveIntegerField()),
                ("number", models.PositiveIntegerField(help_text="As printed.", null=True)),
                ("image", models.FileField(upload_to="pages")),
                ("width", models.PositiveIntegerField()),
                ("height", models.PositiveIntegerField()),
                ("is_read", models.BooleanField(help_text="False if it needed Tesseract, and that was missing.")),
                (
                    "scan",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="pages", to="scans.scan"
                    ),
                ),
            ],
            options={
                "ordering": ["index"],
            },
        ),
        migrations.CreateModel(
            name="ScanLine",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.PositiveIntegerField()),
                ("text", models.TextField()),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("entry", "entry"),
                            ("section", "section heading"),
                            ("pos", "part-of-speech heading"),
                            ("context", "context"),
                            ("noise", "not vocabulary"),
                        ],
                        max_length=7,
                    ),
                ),
                ("block", models.PositiveIntegerField()),
                ("is_doubtful", models.BooleanField()),
                ("left", models.IntegerField()),
                ("top", models.IntegerField()),
                ("width", models.IntegerField()),
                ("height", models.IntegerField()),
                (
                    "state",
                    models.CharField(
                        choices=[("pending", "Pending"), ("accepted", "Accepted"), ("dismissed", "Dismissed")],
                        default="pending",
                        max_length=9,
                    ),
                ),
                ("pos", models.CharField(max_length=3, null=True)),
                (
                    "line",
                    models.ForeignKey(
                        help_text="That it became or joined.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="entries.line",
                    ),
                ),
                (
                    "page",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="lines", to="scans.page"
                    ),
                ),
                (
                    "section",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="entries.section"
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.AddConstraint(
            model_name="page",
            constraint=models.UniqueConstraint(fields=("scan", "index"), name="each_page_once"),
        ),
    ]
