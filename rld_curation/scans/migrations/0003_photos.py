import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("entries", "0006_audits"),
        ("scans", "0002_nothing_erased"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="page",
            options={"ordering": ["index", "half"]},
        ),
        migrations.RemoveConstraint(
            model_name="page",
            name="each_page_once",
        ),
        migrations.AddField(
            model_name="page",
            name="defect",
            field=models.CharField(
                blank=True,
                choices=[
                    ("blurred", "This page is blurred. Take it again while the book is at hand."),
                    ("cut_off", "This page seems cut off. Take it again while the book is at hand."),
                ],
                max_length=7,
            ),
        ),
        migrations.AddField(
            model_name="page",
            name="half",
            field=models.PositiveSmallIntegerField(default=0, help_text="1 for the right-hand page of a spread."),
        ),
        migrations.AddField(
            model_name="scan",
            name="checksum",
            field=models.CharField(blank=True, help_text="SHA-256 of the file.", max_length=64),
        ),
        migrations.AddField(
            model_name="scanline",
            name="in_margin",
            field=models.BooleanField(default=False, help_text="It stands apart at the top or the foot of its page."),
        ),
        migrations.AddField(
            model_name="scanline",
            name="made_section",
            field=models.ForeignKey(
                help_text="That it added.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="entries.section",
            ),
        ),
        migrations.AlterField(
            model_name="page",
            name="is_read",
            field=models.BooleanField(help_text="False where the first release had nothing to read it with."),
        ),
        migrations.AddConstraint(
            model_name="page",
            constraint=models.UniqueConstraint(fields=("scan", "index", "half"), name="each_half_once"),
        ),
    ]
