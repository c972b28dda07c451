from typing import Any

from django.db import migrations, models

NAMES = {
    "preview_in_background": "preview import",
    "apply_in_background": "apply import",
    "load_in_background": "load lexicon",
    "examine_all": "suggest",
    "read_in_background": "read scan",
    "train_in_background": "train",
}


def name_kinds(apps: Any, schema_editor: Any) -> None:
    for function, name in NAMES.items():
        apps.get_model("jobs", "Job").objects.filter(kind__endswith=f".{function}").update(kind=name)


class Migration(migrations.Migration):
    dependencies = [("jobs", "0001_initial")]

    operations = [
        migrations.RenameField("job", "work", "kind"),
        migrations.AlterField("job", "kind", models.CharField(max_length=200, help_text="One of jobs.kinds.KINDS.")),
        migrations.RunSQL("DROP TABLE IF EXISTS django_tasks_database_dbtaskresult", migrations.RunSQL.noop),
        migrations.RunPython(name_kinds, migrations.RunPython.noop),
    ]
