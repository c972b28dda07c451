from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("training", "0002_readings"),
    ]

    operations = [
        migrations.AddField(
            model_name="prediction",
            name="high",
            field=models.CharField(blank=True, max_length=2),
        ),
        migrations.AddField(
            model_name="prediction",
            name="low",
            field=models.CharField(blank=True, help_text="From here to `high` is right 80% of the time.", max_length=2),
        ),
        migrations.AddField(
            model_name="run",
            name="features_file",
            field=models.FileField(blank=True, help_text="A researcher's columns, as JSON.", upload_to="models"),
        ),
        migrations.AddField(
            model_name="run",
            name="out_of_fold_file",
            field=models.FileField(blank=True, help_text="Every model's answers, as CSV.", upload_to="models"),
        ),
    ]
