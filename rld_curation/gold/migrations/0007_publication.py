import django.core.validators
from django.db import migrations, models

import rld_curation.projects.citing


class Migration(migrations.Migration):
    dependencies = [
        ("gold", "0006_expert_levels"),
    ]

    operations = [
        migrations.AddField(
            model_name="frozensense",
            name="contexts",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="release",
            name="creators",
            field=models.TextField(
                blank=True,
                help_text="One a line: “Family name, Given name”, then an ORCID if there is one. A group has no comma.",
                max_length=5000,
                validators=[rld_curation.projects.citing.validate_creators],
                verbose_name="creators",
            ),
        ),
        migrations.AddField(
            model_name="release",
            name="doi",
            field=models.CharField(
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
        migrations.AddField(
            model_name="release",
            name="guidelines",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="release",
            name="licence",
            field=models.CharField(
                blank=True, choices=rld_curation.projects.citing.licence_choices, max_length=20, verbose_name="licence"
            ),
        ),
        migrations.AlterField(
            model_name="release",
            name="books",
            field=models.JSONField(default=list, help_text="The level and the details of each."),
        ),
    ]
