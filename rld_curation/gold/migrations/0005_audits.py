from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("gold", "0004_readings"),
    ]

    operations = [
        migrations.AddField(
            model_name="release",
            name="quality",
            field=models.JSONField(default=dict, help_text="Audits and agreement, from `reconciliation.quality`."),
        ),
    ]
