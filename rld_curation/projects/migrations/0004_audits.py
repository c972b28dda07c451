import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("projects", "0003_readings"),
    ]

    operations = [
        migrations.AddField(
            model_name="project",
            name="confidence_percent",
            field=models.FloatField(
                default=95.0,
                validators=[
                    django.core.validators.MinValueValidator(80),
                    django.core.validators.MaxValueValidator(99.9),
                ],
                verbose_name="confidence (%)",
            ),
        ),
        migrations.AddField(
            model_name="project",
            name="error_percent",
            field=models.FloatField(
                default=2.0,
                help_text="An audit approves a batch of sure answers only if its sample shows fewer errors than this.",
                validators=[
                    django.core.validators.MinValueValidator(0.1),
                    django.core.validators.MaxValueValidator(10),
                ],
                verbose_name="accepted error rate (%)",
            ),
        ),
        migrations.AddField(
            model_name="project",
            name="extra_columns",
            field=models.JSONField(default=list, help_text="The names of the columns that lines keep as extras."),
        ),
    ]
