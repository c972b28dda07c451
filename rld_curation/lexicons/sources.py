"""Where the lexicons are published, and on what terms."""

import ssl
from dataclasses import dataclass
from http.client import HTTPException, IncompleteRead
from typing import IO
from urllib.error import HTTPError
from urllib.request import urlopen

import truststore
from django.utils.translation import gettext as _

from rld_curation.jobs.running import Progress
from rld_curation.refusal import Refusal
from rld_curation.storage import is_disk_full
from rld_curation.tables.sheets import MEGABYTE, check_size

from .models import Lexicon, LexiconKind

MAX_DOWNLOAD_BYTES = 200 * MEGABYTE
PATIENCE_SECONDS = 30


@dataclass(frozen=True)
class Source:
    name: str
    kind: LexiconKind
    language: str
    url: str
    credit: str
    licence: str
    page: str


_CEFRLEX = "https://cental.uclouvain.be/cefrlex"
_SPACY = "https://github.com/explosion/spacy-models/releases/download/{0}-3.8.0/{0}-3.8.0-py3-none-any.whl"


def _flelex(name: str, file: str) -> Source:
    url, page = f"{_CEFRLEX}/static/resources/fr/{file}", f"{_CEFRLEX}/flelex/download/"
    credit = "François, Gala, Watrin & Fairon 2014, CENTAL, UCLouvain"
    return Source(name, LexiconKind.GRADED, "fr", url, credit, "CC BY-NC-SA 4.0", page)


def _spacy(language: str, licence: str) -> Source:
    name, page = f"{language}_core_news_md", f"https://spacy.io/models/{language}"
    return Source(f"spaCy {name}", LexiconKind.VECTORS, language, _SPACY.format(name), "Explosion", licence, page)


SOURCES = {
    "flelex-tt": _flelex("FLELex TreeTagger", "FleLex_TT.csv"),
    "flelex-crf": _flelex("FLELex CRF", "FleLex_CRF.csv"),
    "lexique": Source(
        "Lexique 3.83",
        LexiconKind.L1,
        "fr",
        "http://www.lexique.org/databases/Lexique383/Lexique383.tsv",
        "New, Pallier, Brysbaert & Ferrand",
        "CC BY-SA 4.0",
        "http://www.lexique.org/",
    ),
    "spacy-fr": _spacy("fr", "LGPL-LR"),
    "spacy-es": _spacy("es", "GNU GPL 3.0"),
}


def credit_for(lexicon: Lexicon) -> str:
    """The authors and terms of a lexicon, as far as its kind and its name tell them."""
    name = lexicon.name.lower()
    if lexicon.project.is_demo and name.startswith("demo"):
        return _("Simulated frequencies.")
    if lexicon.kind == LexiconKind.L1:
        source = SOURCES["lexique"]
    elif "flelex" in name:
        source = SOURCES["flelex-tt"]
    elif "elelex" in name:
        return "CEFRLex, CENTAL, UCLouvain. CC BY-NC-SA 4.0."
    elif spacy := [
        each for key, each in SOURCES.items() if key.startswith("spacy") and f"{each.language}_core" in name
    ]:
        source = spacy[0]
    else:
        return _(
            "Credit its authors, and see their terms. "
            "FLELex and the other CEFRLex lexicons (CENTAL, UCLouvain) are under CC BY-NC-SA 4.0."
        )
    return f"{source.credit}. {source.licence}."


def download(source: Source, file: IO[bytes], progress: Progress) -> None:
    """With the system's own certificates: python.org's Python for macOS has none."""
    try:
        with urlopen(
            source.url, timeout=PATIENCE_SECONDS, context=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        ) as response:
            size = response.length
            while chunk := response.read(MEGABYTE // 4):
                file.write(chunk)
                progress(0.8 * file.tell() / (size or MAX_DOWNLOAD_BYTES))
                check_size(file.tell(), MAX_DOWNLOAD_BYTES)
            if response.length:
                raise IncompleteRead(b"")
    except (OSError, HTTPException) as error:
        if is_disk_full(error):
            raise
        raise Refusal(
            "%(name)s could not be downloaded: %(cause)s. "
            "Get the file from %(page)s with your browser, then upload it here.",
            name=source.name,
            cause=_cause(error),
            page=source.page,
        ) from error


def _cause(error: Exception) -> str:
    if isinstance(error, HTTPError):
        return _("its server answered with error %(code)d") % {"code": error.code}
    match getattr(error, "reason", error):
        case ssl.SSLCertVerificationError():
            return _("this computer does not trust its server’s certificate")
        case TimeoutError():
            return _("its server stopped answering")
        case HTTPException() | ConnectionResetError():
            return _("the transfer was cut off")
    return _("its server cannot be reached")
