"""Reading a deposit, and checking it with the formats' own validators."""

import csv
import io
import subprocess
import sys
from zipfile import ZipFile

import frictionless
from openpyxl import load_workbook


def files_of(archive):
    with ZipFile(io.BytesIO(archive)) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}


def rows_of(files, table):
    return list(csv.DictReader(io.StringIO(files[f"{table}.tsv"].decode(), newline=""), delimiter="\t"))


def all_text(files):
    cells = [row for sheet in load_workbook(io.BytesIO(files["tables.xlsx"])) for row in sheet.values]
    return "\n".join([*map(str, cells), *(data.decode() for name, data in files.items() if name != "tables.xlsx")])


def assert_valid(archive, folder):
    ZipFile(io.BytesIO(archive)).extractall(folder)
    report = frictionless.validate(folder / "datapackage.json")
    assert report.valid, report.flatten(["type", "message"])[:5]
    schema = ["--builtin-schema", "vendor.citation-file-format", "--force-filetype", "yaml"]
    checked = subprocess.run(
        [sys.executable, "-m", "check_jsonschema", *schema, folder / "CITATION.cff"], capture_output=True, text=True
    )
    assert checked.returncode == 0, checked.stdout + checked.stderr
