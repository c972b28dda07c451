from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("reconciliation", "0007_expert_levels"),
    ]

    operations = [
        migrations.AlterField(
            model_name="decision",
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
