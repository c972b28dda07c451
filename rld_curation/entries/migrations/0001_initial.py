import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("projects", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Book",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "level",
                    models.CharField(
                        choices=[("A1", "A1"), ("A2", "A2"), ("B1", "B1"), ("B2", "B2"), ("C1", "C1"), ("C2", "C2")],
                        max_length=2,
                        verbose_name="level",
                    ),
                ),
                ("title", models.CharField(blank=True, max_length=200, verbose_name="title")),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="books", to="projects.project"
                    ),
                ),
            ],
            options={
                "ordering": ["level"],
            },
        ),
        migrations.CreateModel(
            name="Assignment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("is_finished", models.BooleanField(default=False)),
                ("is_second_finished", models.BooleanField(default=False)),
                ("is_compared", models.BooleanField(default=False)),
                (
                    "annotator",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "second_annotator",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "signed_off_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "book",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="assignments", to="entries.book"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Line",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "uid",
                    models.UUIDField(
                        default=uuid.uuid4, help_text="Chosen by the desk, so that a resend adds nothing.", unique=True
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                ("page", models.PositiveIntegerField(null=True)),
                ("text", models.TextField()),
                ("pos", models.TextField(blank=True, help_text="As printed.")),
                ("context", models.TextField(blank=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[("open", "open list"), ("descriptor", "list descriptor"), ("closed", "closed list")],
                        default="closed",
                        max_length=10,
                    ),
                ),
                ("folded", models.TextField(help_text="Text and context, for searching.")),
                (
                    "standing",
                    models.CharField(
                        choices=[
                            ("counted", "Counted"),
                            ("first", "First"),
                            ("second", "Second"),
                            ("dropped", "Dropped"),
                        ],
                        default="counted",
                        max_length=7,
                    ),
                ),
                ("is_deleted", models.BooleanField(default=False)),
                ("batch_id", models.BigIntegerField(help_text="The import that added it.", null=True)),
                (
                    "book",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="lines",
                        to="entries.book",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="lines", to="projects.project"
                    ),
                ),
                (
                    "typed_by",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Pair",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("first_tag", models.CharField(blank=True, max_length=3)),
                ("second_tag", models.CharField(blank=True, max_length=3)),
                (
                    "difference",
                    models.CharField(
                        choices=[
                            ("none", "identical"),
                            ("omission", "omission"),
                            ("spelling", "spelling"),
                            ("pos", "part of speech"),
                            ("context", "context or kind of list"),
                        ],
                        max_length=8,
                    ),
                ),
                ("is_settled", models.BooleanField(default=False)),
                (
                    "assignment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="pairs", to="entries.assignment"
                    ),
                ),
                (
                    "first",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="entries.line"
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="entries.line"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Section",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("chapter", models.CharField(max_length=200)),
                ("code", models.CharField(max_length=200, verbose_name="code")),
                ("title", models.CharField(blank=True, max_length=200, verbose_name="title")),
                ("position", models.PositiveIntegerField(default=0)),
                ("depth", models.PositiveSmallIntegerField(default=0)),
                (
                    "merged_into",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="entries.section"
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="sections", to="projects.project"
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.AddField(
            model_name="line",
            name="section",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.RESTRICT, related_name="lines", to="entries.section"
            ),
        ),
        migrations.AddField(
            model_name="assignment",
            name="section",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="assignments", to="entries.section"
            ),
        ),
        migrations.CreateModel(
            name="Term",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("headword", models.TextField(help_text="As first printed.")),
                ("key", models.TextField(help_text="The headword, less its typography.")),
                ("folded", models.TextField()),
                ("tag", models.CharField(blank=True, max_length=3)),
                (
                    "is_own",
                    models.BooleanField(default=False, help_text="Split off for one entry that has its own decision."),
                ),
                ("entry_count", models.PositiveIntegerField(default=0)),
                ("level", models.CharField(blank=True, help_text="The lowest.", max_length=2)),
                ("is_exact", models.BooleanField(default=False)),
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
                ("proposed", models.BooleanField(default=False)),
                (
                    "cause",
                    models.CharField(
                        blank=True,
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
                ("suggested_lemma", models.TextField(blank=True)),
                ("suggested_tag", models.CharField(blank=True, max_length=5)),
                ("sure", models.BooleanField(default=False)),
                (
                    "is_contested",
                    models.BooleanField(default=False, help_text="Someone disagreed, so it is never proposed in bulk."),
                ),
                ("held_until", models.DateTimeField(null=True)),
                ("deferred_at", models.DateTimeField(null=True)),
                (
                    "deferred_by",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "held_by",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="terms", to="projects.project"
                    ),
                ),
                (
                    "returned_to",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.PositiveSmallIntegerField()),
                (
                    "note",
                    models.TextField(
                        blank=True, help_text="The context, complement or register that its notation gives."
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "line",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="entries", to="entries.line"
                    ),
                ),
                (
                    "term",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT, related_name="entries", to="entries.term"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
                "ordering": ["position"],
            },
        ),
        migrations.AddConstraint(
            model_name="book",
            constraint=models.UniqueConstraint(fields=("project", "level"), name="one_book_a_level"),
        ),
        migrations.AddConstraint(
            model_name="section",
            constraint=models.UniqueConstraint(fields=("project", "chapter", "code"), name="one_section_a_code"),
        ),
        migrations.AddIndex(
            model_name="line",
            index=models.Index(fields=["book", "section", "position"], name="line_in_printed_order"),
        ),
        migrations.AddConstraint(
            model_name="line",
            constraint=models.CheckConstraint(condition=models.Q(("text", ""), _negated=True), name="line_has_text"),
        ),
        migrations.AddConstraint(
            model_name="assignment",
            constraint=models.UniqueConstraint(fields=("book", "section"), name="one_assignment_a_section"),
        ),
        migrations.AddConstraint(
            model_name="assignment",
            constraint=models.CheckConstraint(
                condition=models.Q(("annotator", models.F("second_annotator")), _negated=True),
                name="two_different_annotators",
            ),
        ),
        migrations.AddIndex(
            model_name="term",
            index=models.Index(fields=["project", "lemma", "lemma_tag"], name="term_by_lemma"),
        ),
        migrations.AddIndex(
            model_name="term",
            index=models.Index(fields=["project", "cause"], name="term_by_cause"),
        ),
        migrations.AddIndex(
            model_name="term",
            index=models.Index(
                condition=models.Q(("held_by__isnull", False)), fields=["project", "held_by"], name="term_by_holder"
            ),
        ),
        migrations.AddConstraint(
            model_name="term",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_own", False)), fields=("project", "key", "tag"), name="one_term_a_key"
            ),
        ),
    ]
