"""Packing a deposit. The same contents give the same bytes."""

import codecs
import io
from collections.abc import Mapping
from datetime import datetime
from hashlib import sha256
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.utils import translation

from rld_curation.exchange.exporting import about
from rld_curation.projects.models import Member
from rld_curation.tables.writing import write

from .contents import Contents
from .datasheet import datasheet
from .metadata import citation_file, data_package
from .website import website

READMES = {"en": "README.md", "fr": "README.fr.md"}
UNIX, READABLE_FILE = 3, 0o100644


def archive(by: Member, contents: Contents) -> bytes:
    release, tables = contents.release, list(contents.tables.values())
    # The byte order mark is for Excel, which has the workbook here. R would read it into the first header.
    files = {f"{table.name}.tsv": write([table], "tsv").removeprefix(codecs.BOM_UTF8) for table in tables}
    files["tables.xlsx"] = write([*tables, about(by, contents.sheets, release)], "xlsx", created=release.created_at)
    files["datapackage.json"] = data_package(contents, files).encode()
    files["CITATION.cff"] = citation_file(contents).encode()
    for language, name in READMES.items():
        with translation.override(language):
            files[name] = datasheet(contents).encode()
    files |= {f"site/{name}": content for name, content in website(contents).items()}
    files["SHA256SUMS"] = "".join(f"{sha256(files[name]).hexdigest()}  {name}\n" for name in sorted(files)).encode()
    return _zipped(files, release.created_at)


def _zipped(files: Mapping[str, bytes], moment: datetime) -> bytes:
    with ZipFile(zipped := io.BytesIO(), "w") as archive:
        for name in sorted(files):
            member = ZipInfo(name, moment.timetuple()[:6])
            member.create_system, member.external_attr = UNIX, READABLE_FILE << 16
            archive.writestr(member, files[name], ZIP_DEFLATED)
    return zipped.getvalue()
