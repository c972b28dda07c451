import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("entries", "0002_nothing_erased"),
        ("lexicons", "0002_nothing_erased"),
        ("projects", "0002_nothing_erased"),
        ("reconciliation", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Ticket",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "is_contested",
                    models.BooleanField(default=False, help_text="Someone disagreed, so it is never proposed in bulk."),
                ),
                ("held_until", models.DateTimeField(null=True)),
                ("deferred_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Untick",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="decision",
            name="one_proposal_and_one_decision_a_term",
        ),
        migrations.AddField(
            model_name="decision",
            name="lexicon",
            field=models.ForeignKey(
                help_text="It was made for.",
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="+",
                to="lexicons.lexicon",
            ),
        ),
        migrations.AddField(
            model_name="decision",
            name="link",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="decisions", to="entries.link"
            ),
        ),
        migrations.AddField(
            model_name="decision",
            name="replaced_by",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="reconciliation.decision"
            ),
        ),
        migrations.AddField(
            model_name="decision",
            name="reverted_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="decision",
            name="reverted_by",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AlterField(
            model_name="decision",
            name="is_set_aside",
            field=models.BooleanField(default=False, help_text="Left unticked on a page that was approved."),
        ),
        migrations.AlterField(
            model_name="decision",
            name="status",
            field=models.CharField(
                choices=[
                    ("proposed", "waiting for review"),
                    ("approved", "approved"),
                    ("rejected", "rejected"),
                    ("withdrawn", "withdrawn"),
                    ("reverted", "reverted"),
                    ("replaced", "replaced"),
                    ("lapsed", "lost its entry"),
                ],
                default="proposed",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="ticket",
            name="deferred_by",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="ticket",
            name="held_by",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="ticket",
            name="link",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="ticket", to="entries.link"
            ),
        ),
        migrations.AddField(
            model_name="ticket",
            name="returned_to",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="untick",
            name="decision",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="unticks", to="reconciliation.decision"
            ),
        ),
        migrations.AddField(
            model_name="untick",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddConstraint(
            model_name="untick",
            constraint=models.UniqueConstraint(fields=("decision", "user"), name="unticked_once"),
        ),
    ]
