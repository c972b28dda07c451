from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("exchange", "0002_nothing_erased"),
    ]

    operations = [
        migrations.AddField(
            model_name="batch",
            name="is_edit",
            field=models.BooleanField(default=False, help_text="A person made it on the Entries page."),
        ),
    ]
