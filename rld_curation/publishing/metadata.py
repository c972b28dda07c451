"""A deposit's description for machines: a Frictionless data package, and a Citation File Format file."""

import json
from collections.abc import Mapping
from hashlib import sha256
from typing import Any

import yaml
from django.utils import timezone
from django.utils.text import slugify

from rld_curation.exchange.sheets.base import SheetResource
from rld_curation.gold.models import Release
from rld_curation.projects.citing import LICENCES, Creator

from .citation import creators_of, doi_url
from .contents import Contents
from .datasheet import sources, summary

KEYWORDS = ["CEFR", "vocabulary", "graded lexicon"]


def data_package(contents: Contents, files: Mapping[str, bytes]) -> str:
    release = contents.release
    licence = LICENCES.get(release.licence)
    package = {
        "profile": "tabular-data-package",
        "name": slugify(release.project_name) or "vocabulary",
        "id": doi_url(release),
        "title": release.project_name,
        "description": summary(contents),
        "version": release.name,
        "created": release.created_at.isoformat(timespec="seconds"),
        "keywords": KEYWORDS,
        "licenses": licence and [{"name": release.licence, "title": licence.name, "path": licence.url}],
        "contributors": [
            _known({"title": str(each), "path": each.url, "role": "author"}) for each in creators_of(release)
        ],
        "sources": [{"title": source} for source in sources(contents)],
        "resources": [_resource(sheet, files[f"{sheet.name}.tsv"]) for sheet in contents.sheets],
    }
    return json.dumps(_known(package), ensure_ascii=False, indent=2) + "\n"


def _resource(sheet: SheetResource, content: bytes) -> dict[str, Any]:
    fields = [
        {"name": name, "type": "number" if column.numeric else "string", "description": str(column.explanation)}
        for name, column in sheet.fields.items()
    ]
    return {
        "profile": "tabular-data-resource",
        "name": sheet.name,
        "title": str(sheet.title),
        "path": f"{sheet.name}.tsv",
        "format": "tsv",
        "mediatype": "text/tab-separated-values",
        "encoding": "utf-8",
        "bytes": len(content),
        "hash": f"sha256:{sha256(content).hexdigest()}",
        "dialect": {"delimiter": "\t", "doubleQuote": True},
        "schema": {"fields": fields},
    }


def citation_file(contents: Contents) -> str:
    release: Release = contents.release
    citation = {
        "cff-version": "1.2.0",
        "message": "If you use this dataset, please cite it, and the sources that its README lists.",
        "type": "dataset",
        "title": release.project_name,
        "version": release.name,
        "date-released": timezone.localdate(release.created_at).isoformat(),
        "authors": [_author(each) for each in creators_of(release)],
        "doi": release.doi,
        "license": release.licence,
        "abstract": summary(contents),
        "keywords": KEYWORDS,
    }
    return yaml.safe_dump(_known(citation), allow_unicode=True, sort_keys=False)


def _author(creator: Creator) -> dict[str, Any]:
    person = {"family-names": creator.name, "given-names": creator.given_names}
    return _known({**(person if creator.given_names else {"name": creator.name}), "orcid": creator.url})


def _known(fields: Mapping[str, Any]) -> dict[str, Any]:
    """Both formats want a field left out sooner than empty."""
    return {name: value for name, value in fields.items() if value}
