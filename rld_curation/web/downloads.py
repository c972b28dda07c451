from collections.abc import Sequence
from io import BytesIO

from django.http import FileResponse
from django.utils.text import slugify

from rld_curation.language.typography import fold
from rld_curation.tables.writing import FORMATS, Table, write

from .access import Request


def download(request: Request, content: bytes, name: str, extension: str) -> FileResponse:
    words = f"{request.member.project.name} {name}".replace(".", " ")  # Release 1.10 is not release 11.0.
    filename = f"{slugify(fold(words))}.{extension}"
    return FileResponse(BytesIO(content), as_attachment=True, filename=filename)


def download_tables(request: Request, tables: Sequence[Table], name: str = "") -> FileResponse:
    """The tables, in the format that the `export` parameter names."""
    format = request.GET.get("export", "xlsx")
    return download(request, write(tables, format), name or tables[0].name, FORMATS[format])
