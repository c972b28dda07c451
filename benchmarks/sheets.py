"""Import and export against a stock django-import-export resource, in one process and on one SQLite database.

Ours also parses, matches and records history. The stock one writes one flat table, given an index on its key.
"""

import io
import os

from .common import DATA, Result, book_times, timed, write_csv

COLUMNS = ["level", "chapter", "section", "page", "entry", "pos"]


def run(folder):
    os.environ.update(RLD_DATA_DIR=str(folder), DATABASE_URL="", DJANGO_SETTINGS_MODULE="rld_curation.settings")
    import django

    django.setup()
    result, ratios = Result(), []
    stock = stock_resource()
    for factor in (1, 10):
        file = write_csv(folder / f"book-{factor}.csv", book_times(factor))
        our_import, our_export, columns = ours(file)
        stock_import, stock_export = stock(file, columns)
        print(f"simulated book × {factor}: import {our_import:.2f} s against {stock_import:.2f} s")
        print(f"simulated book × {factor}: XLSX export {our_export:.2f} s against {stock_export:.2f} s")
        result.require(stock_import / our_import >= 3, f"import 3 times as fast at × {factor}")
        result.require(stock_export / our_export >= 2, f"export twice as fast at × {factor}")
        ratios.append(stock_import / our_import)
    result.ratio = min(ratios)
    return result


def ours(file):
    from django.core.management import call_command

    from rld_curation.exchange.exporting import tables
    from rld_curation.projects.models import Member, Project

    name, quiet = file.stem, {"stdout": io.StringIO(), "stderr": io.StringIO()}
    call_command("new_project", name, lexicon=DATA / "FleLex_TT.csv", l1=DATA / "Lexique383.txt.gz", **quiet)
    importing = timed(lambda: call_command("import_entries", name, file, **quiet))
    (table,) = tables(Member.operator(Project.objects.get(name=name)), "entries")
    return importing, timed(call_command, "export_sheet", name, "entries", file.with_suffix(".xlsx")), table


def stock_resource():
    import tablib
    from django.db import connection, models
    from import_export.resources import ModelResource

    class Flat(models.Model):
        level, chapter, section, section_title, entry, pos, context, kind, words, links, status, line_id, read_as = (
            models.TextField(blank=True) for _ in range(13)
        )
        page = models.IntegerField(null=True)

        class Meta:
            app_label = "workspace"
            indexes = [models.Index(fields=["level", "section", "entry", "pos"], name="flat_key")]

    class Importer(ModelResource):
        class Meta:
            model, fields, import_id_fields = Flat, COLUMNS, ["level", "section", "entry", "pos"]

    class Exporter(ModelResource):
        class Meta:
            model, exclude = Flat, ["id"]

    def measure(file, exported):
        with connection.schema_editor() as editor:
            editor.create_model(Flat)
        text = file.read_text(encoding="utf-8")
        importing = timed(lambda: Importer().import_data(tablib.Dataset().load(text, "csv"), raise_errors=True))
        Flat.objects.all().delete()  # It exports the very cells that we do.
        names = ["line_id" if header == "id" else header for header in exported.headers]
        Flat.objects.bulk_create(Flat(**dict(zip(names, row, strict=True))) for row in exported.rows)
        exporting = timed(lambda: Exporter().export().export("xlsx"))
        with connection.schema_editor() as editor:
            editor.delete_model(Flat)
        return importing, exporting

    return measure
