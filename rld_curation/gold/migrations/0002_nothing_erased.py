from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("gold", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="release",
            name="books",
            field=models.JSONField(default=list, help_text="The level and title of each."),
        ),
        migrations.AddField(
            model_name="release",
            name="project_name",
            field=models.CharField(default="", max_length=100),
            preserve_default=False,
        ),
    ]
