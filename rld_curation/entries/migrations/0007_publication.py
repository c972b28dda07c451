from django.db import migrations, models

import rld_curation.entries.models.structure


class Migration(migrations.Migration):
    dependencies = [
        ("entries", "0006_audits"),
    ]

    operations = [
        migrations.AddField(
            model_name="book",
            name="authors",
            field=models.CharField(blank=True, max_length=500, verbose_name="authors"),
        ),
        migrations.AddField(
            model_name="book",
            name="edition",
            field=models.CharField(
                blank=True, help_text="Its number or its year.", max_length=100, verbose_name="edition"
            ),
        ),
        migrations.AddField(
            model_name="book",
            name="isbn",
            field=models.CharField(
                blank=True,
                max_length=30,
                validators=[rld_curation.entries.models.structure.validate_isbn],
                verbose_name="ISBN",
            ),
        ),
        migrations.AddField(
            model_name="book",
            name="publisher",
            field=models.CharField(blank=True, max_length=200, verbose_name="publisher"),
        ),
        migrations.AlterField(
            model_name="suggestion",
            name="cause",
            field=models.CharField(
                choices=[
                    ("exact", "exact match"),
                    ("participle", "past participle"),
                    ("inflection", "inflected form"),
                    ("pos", "other part of speech"),
                    ("no_pos", "no part of speech given"),
                    ("capital", "capital letter"),
                    ("spelling", "spelling variant"),
                    ("typo", "probable typo"),
                    ("acronym", "acronym"),
                    ("proper_noun", "proper noun"),
                    ("multiword", "multi-word expression"),
                    ("absent", "absent from the lexicon"),
                    ("doubtful", "exact match that looks wrong"),
                    ("chosen", "found by searching"),
                ],
                max_length=12,
            ),
        ),
    ]
