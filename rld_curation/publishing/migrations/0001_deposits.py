import django.core.validators
import django.db.models.deletion
from django.db import migrations, models

import rld_curation.projects.citing


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("gold", "0008_section_codes"),
        ("training", "0003_ranges"),
    ]

    operations = [
        migrations.CreateModel(
            name="Deposit",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "creators",
                    models.TextField(
                        blank=True,
                        help_text="One a line: “Family name, Given name”, then an ORCID if there is one. A group has no comma.",
                        max_length=5000,
                        validators=[rld_curation.projects.citing.validate_creators],
                        verbose_name="creators",
                    ),
                ),
                (
                    "licence",
                    models.CharField(
                        blank=True,
                        choices=rld_curation.projects.citing.licence_choices,
                        max_length=20,
                        verbose_name="licence",
                    ),
                ),
                (
                    "doi",
                    models.CharField(
                        blank=True,
                        help_text="A repository such as Zenodo lets you reserve one before you deposit.",
                        max_length=200,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A10\\.[0-9]{4,9}(\\.[0-9]+)?/[A-Za-z0-9:/_;.()\\[\\]-]+\\Z",
                                "A DOI looks like 10.5281/zenodo.1234567.",
                            )
                        ],
                        verbose_name="DOI",
                    ),
                ),
                ("books", models.JSONField(default=list, help_text="As it credits them.")),
                ("has_printed_text", models.BooleanField()),
                ("file", models.FileField(upload_to="deposits")),
                (
                    "release",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="deposits", to="gold.release"
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="training.run"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("release", "has_printed_text"), name="one_deposit_of_a_kind")
                ],
            },
        ),
    ]
