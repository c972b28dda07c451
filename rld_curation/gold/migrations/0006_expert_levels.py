from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("gold", "0005_audits"),
    ]

    operations = [
        migrations.AddField(
            model_name="release",
            name="expert_levels",
            field=models.JSONField(default=list, help_text="The lemma, tag and level of each that was in force."),
        ),
    ]
