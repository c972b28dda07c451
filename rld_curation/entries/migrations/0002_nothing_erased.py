import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("entries", "0001_initial"),
        ("projects", "0002_nothing_erased"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="HeldReading",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.TextField()),
                ("tag", models.CharField(blank=True, max_length=3)),
                ("kind", models.CharField(blank=True, max_length=10)),
                ("read_kind", models.CharField(max_length=10)),
                ("words", models.JSONField(help_text="The fields of each Word.")),
            ],
        ),
        migrations.CreateModel(
            name="Link",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "state",
                    models.CharField(
                        choices=[("exact", "exact"), ("linked", "linked"), ("absent", "absent"), ("open", "undecided")],
                        default="open",
                        max_length=6,
                    ),
                ),
                ("lemma", models.TextField(blank=True)),
                ("lemma_tag", models.CharField(blank=True, max_length=5)),
                ("for_training", models.BooleanField(default=True)),
                (
                    "is_exact",
                    models.BooleanField(default=False, help_text="The lexicon has the term, whatever was decided."),
                ),
                ("applied_id", models.BigIntegerField(help_text="The decision that gives it its state.", null=True)),
                ("entry_count", models.PositiveIntegerField(default=0)),
                ("level", models.CharField(blank=True, help_text="The lowest of its entries.", max_length=2)),
            ],
        ),
        migrations.CreateModel(
            name="Suggestion",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "cause",
                    models.CharField(
                        choices=[
                            ("exact", "exact match"),
                            ("participle", "past participle"),
                            ("inflection", "feminine or plural"),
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
                ("lemma", models.TextField(blank=True)),
                ("tag", models.CharField(blank=True, max_length=5)),
                ("sure", models.BooleanField(default=False)),
                ("ranked", models.JSONField(help_text="The fields of each Candidate.")),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="assignment",
            name="two_different_annotators",
        ),
        migrations.RemoveConstraint(
            model_name="section",
            name="one_section_a_code",
        ),
        migrations.RemoveConstraint(
            model_name="term",
            name="one_term_a_key",
        ),
        migrations.RemoveIndex(
            model_name="term",
            name="term_by_lemma",
        ),
        migrations.RemoveIndex(
            model_name="term",
            name="term_by_cause",
        ),
        migrations.RemoveIndex(
            model_name="term",
            name="term_by_holder",
        ),
        migrations.AddField(
            model_name="book",
            name="is_removed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="entry",
            name="is_retired",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="line",
            name="read_kind",
            field=models.CharField(
                choices=[("open", "open list"), ("descriptor", "list descriptor"), ("closed", "closed list")],
                default="closed",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="pair",
            name="is_undone",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="pair",
            name="kept",
            field=models.CharField(
                blank=True,
                choices=[("first", "First"), ("second", "Second"), ("both", "Both"), ("neither", "Neither")],
                help_text="Empty until it is settled.",
                max_length=7,
            ),
        ),
        migrations.AddField(
            model_name="pair",
            name="second_rank",
            field=models.PositiveIntegerField(help_text="The second line's place in its own version.", null=True),
        ),
        migrations.AddField(
            model_name="section",
            name="former_keys",
            field=models.JSONField(default=list, help_text="Each chapter and code that it had before a renumbering."),
        ),
        migrations.AddField(
            model_name="section",
            name="is_removed",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="line",
            name="kind",
            field=models.CharField(
                blank=True,
                choices=[("open", "open list"), ("descriptor", "list descriptor"), ("closed", "closed list")],
                help_text="If a person marked one.",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="line",
            name="standing",
            field=models.CharField(
                choices=[
                    ("counted", "Counted"),
                    ("first", "First"),
                    ("second", "Second"),
                    ("dropped", "Dropped"),
                    ("undone", "Undone"),
                ],
                default="counted",
                max_length=7,
            ),
        ),
        migrations.AlterField(
            model_name="pair",
            name="difference",
            field=models.CharField(
                choices=[
                    ("none", "identical"),
                    ("omission", "omission"),
                    ("spelling", "spelling"),
                    ("pos", "part of speech"),
                    ("context", "context or kind of list"),
                    ("page", "page"),
                ],
                max_length=8,
            ),
        ),
        migrations.AlterField(
            model_name="pair",
            name="first",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="entries.line"
            ),
        ),
        migrations.AlterField(
            model_name="pair",
            name="second",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="entries.line"
            ),
        ),
        migrations.AddConstraint(
            model_name="assignment",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("is_compared", True),
                    models.Q(("annotator", models.F("second_annotator")), _negated=True),
                    _connector="OR",
                ),
                name="two_different_annotators",
            ),
        ),
        migrations.AddConstraint(
            model_name="section",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_removed", False), ("merged_into", None)),
                fields=("project", "chapter", "code"),
                name="one_section_a_code",
            ),
        ),
        migrations.AddField(
            model_name="heldreading",
            name="project",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="held_readings", to="projects.project"
            ),
        ),
        migrations.AddField(
            model_name="link",
            name="line",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="own_links", to="entries.line"
            ),
        ),
        migrations.AddField(
            model_name="link",
            name="project",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="links", to="projects.project"
            ),
        ),
        migrations.AddField(
            model_name="link",
            name="term",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="links", to="entries.term"
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="link",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.RESTRICT, related_name="entries", to="entries.link"
            ),
        ),
        migrations.AddField(
            model_name="suggestion",
            name="term",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="suggestion", to="entries.term"
            ),
        ),
        migrations.AddIndex(
            model_name="link",
            index=models.Index(fields=["project", "lemma", "lemma_tag"], name="link_by_lemma"),
        ),
        migrations.AddConstraint(
            model_name="link",
            constraint=models.UniqueConstraint(
                condition=models.Q(("line", None)), fields=("term",), name="one_general_link"
            ),
        ),
        migrations.AddConstraint(
            model_name="link",
            constraint=models.UniqueConstraint(
                condition=models.Q(("line__isnull", False)), fields=("term", "line"), name="one_link_a_line"
            ),
        ),
    ]
