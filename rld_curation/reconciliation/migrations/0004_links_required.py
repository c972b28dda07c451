import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("reconciliation", "0003_recover_decisions")]

    operations = [
        migrations.AlterField(
            model_name="decision",
            name="link",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="decisions", to="entries.link"
            ),
        ),
        migrations.RemoveField(
            model_name="decision",
            name="entry",
        ),
        migrations.RemoveField(
            model_name="decision",
            name="term",
        ),
        migrations.AddConstraint(
            model_name="decision",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "proposed")), fields=("link",), name="one_proposal_a_link"
            ),
        ),
        migrations.AddConstraint(
            model_name="decision",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "approved")),
                fields=("link", "lexicon"),
                name="one_decision_a_link_and_lexicon",
            ),
        ),
    ]
