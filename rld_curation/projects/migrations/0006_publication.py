import django.core.validators
from django.db import migrations, models

import rld_curation.projects.citing
import rld_curation.projects.verbs


class Migration(migrations.Migration):
    dependencies = [
        ("projects", "0005_value_mappings"),
    ]

    operations = [
        migrations.AddField(
            model_name="project",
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
            model_name="project",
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
            model_name="project",
            name="licence",
            field=models.CharField(
                blank=True, choices=rld_curation.projects.citing.licence_choices, max_length=20, verbose_name="licence"
            ),
        ),
        migrations.AddField(
            model_name="project",
            name="rights_statement",
            field=models.TextField(
                blank=True,
                help_text="Such as the publisher’s written agreement. This is published with the printed text.",
                max_length=2000,
                verbose_name="why the rights allow it",
            ),
        ),
        migrations.AlterField(
            model_name="event",
            name="verb",
            field=models.CharField(choices=rld_curation.projects.verbs.verb_choices, max_length=24),
        ),
        migrations.AlterField(
            model_name="invitation",
            name="role",
            field=models.PositiveSmallIntegerField(
                choices=[(0, "reader"), (1, "annotator"), (2, "reviewer"), (3, "lead")]
            ),
        ),
        migrations.AlterField(
            model_name="member",
            name="role",
            field=models.PositiveSmallIntegerField(
                choices=[(0, "reader"), (1, "annotator"), (2, "reviewer"), (3, "lead")], verbose_name="role"
            ),
        ),
        migrations.AlterField(
            model_name="project",
            name="guidelines",
            field=models.TextField(
                blank=True,
                help_text="Shown beside the typing desk, and published in a deposit’s datasheet.",
                max_length=20000,
                verbose_name="guidelines",
            ),
        ),
    ]
