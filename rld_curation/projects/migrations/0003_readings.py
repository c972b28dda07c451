from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("projects", "0002_nothing_erased"),
    ]

    operations = [
        migrations.AddField(
            model_name="project",
            name="conventions",
            field=models.JSONField(default=dict, help_text="What each of the books' own signs means."),
        ),
    ]
