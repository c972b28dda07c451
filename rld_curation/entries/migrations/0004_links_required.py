import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("entries", "0003_recover_lines"), ("reconciliation", "0004_links_required")]

    operations = [
        migrations.AlterField(
            model_name="entry",
            name="link",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.RESTRICT, related_name="entries", to="entries.link"
            ),
        ),
        migrations.RemoveField(
            model_name="pair",
            name="is_settled",
        ),
        migrations.RemoveField(
            model_name="term",
            name="cause",
        ),
        migrations.RemoveField(
            model_name="term",
            name="deferred_at",
        ),
        migrations.RemoveField(
            model_name="term",
            name="deferred_by",
        ),
        migrations.RemoveField(
            model_name="term",
            name="entry_count",
        ),
        migrations.RemoveField(
            model_name="term",
            name="for_training",
        ),
        migrations.RemoveField(
            model_name="term",
            name="held_by",
        ),
        migrations.RemoveField(
            model_name="term",
            name="held_until",
        ),
        migrations.RemoveField(
            model_name="term",
            name="is_contested",
        ),
        migrations.RemoveField(
            model_name="term",
            name="is_exact",
        ),
        migrations.RemoveField(
            model_name="term",
            name="is_own",
        ),
        migrations.RemoveField(
            model_name="term",
            name="lemma",
        ),
        migrations.RemoveField(
            model_name="term",
            name="lemma_tag",
        ),
        migrations.RemoveField(
            model_name="term",
            name="level",
        ),
        migrations.RemoveField(
            model_name="term",
            name="proposed",
        ),
        migrations.RemoveField(
            model_name="term",
            name="returned_to",
        ),
        migrations.RemoveField(
            model_name="term",
            name="state",
        ),
        migrations.RemoveField(
            model_name="term",
            name="suggested_lemma",
        ),
        migrations.RemoveField(
            model_name="term",
            name="suggested_tag",
        ),
        migrations.RemoveField(
            model_name="term",
            name="sure",
        ),
        migrations.AddConstraint(
            model_name="term",
            constraint=models.UniqueConstraint(fields=("project", "key", "tag"), name="one_term_a_key"),
        ),
    ]
