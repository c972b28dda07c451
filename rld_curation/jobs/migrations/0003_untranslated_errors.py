"""An error was stored as its starter read it. It becomes a message with no parameters, so a % in it is doubled."""

from typing import Any

from django.db import migrations, models
from django.db.models import Value
from django.db.models.functions import Replace


def forwards(apps: Any, schema_editor: Any) -> None:
    apps.get_model("jobs", "Job").objects.update(message=Replace("message", Value("%"), Value("%%")))


class Migration(migrations.Migration):
    dependencies = [("jobs", "0002_named_kinds")]

    operations = [
        migrations.RenameField(model_name="job", old_name="error", new_name="message"),
        migrations.AlterField(
            model_name="job",
            name="message",
            field=models.TextField(blank=True, help_text="Of the refusal that ended it, untranslated."),
        ),
        migrations.AddField(model_name="job", name="params", field=models.JSONField(default=dict)),
        migrations.RunPython(forwards, migrations.RunPython.noop),
    ]
