from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lexicons", "0003_source_tags"),
    ]

    operations = [
        migrations.AddField(
            model_name="correction",
            name="is_seen",
            field=models.BooleanField(default=False, help_text="Its author has seen that it was rejected."),
        ),
    ]
