from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("training", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="run",
            name="with_combinations",
            field=models.BooleanField(default=True, help_text="Words met only in combinations are trained on."),
        ),
        migrations.AddField(
            model_name="run",
            name="with_implied",
            field=models.BooleanField(default=False),
        ),
    ]
