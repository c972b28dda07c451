from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("entries", "0005_readings"),
    ]

    operations = [
        migrations.AddField(
            model_name="line",
            name="extras",
            field=models.TextField(
                blank=True, help_text="The project's own columns, as `printed.pack_extras` writes them."
            ),
        ),
    ]
