from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("projects", "0004_audits"),
    ]

    operations = [
        migrations.AddField(
            model_name="project",
            name="value_mappings",
            field=models.JSONField(default=dict, help_text="By column, what imports take unknown values for."),
        ),
    ]
