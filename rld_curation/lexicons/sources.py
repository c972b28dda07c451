"""Where the lexicons are published, and on what terms."""

import re
import ssl
from dataclasses import dataclass, replace
from http.client import HTTPException, IncompleteRead
from typing import IO
from urllib.error import HTTPError
from urllib.request import urlopen

import truststore
from django.utils.translation import gettext as _

from rld_curation.jobs.running import Progress
from rld_curation.projects.models import Project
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

    @property
    def file_name(self) -> str:
        return self.url.rsplit("/", 1)[-1]


CEFRLEX = "https://cental.uclouvain.be/cefrlex"
CEFRLEX_LICENCE = "CC BY-NC-SA 4.0"
_SPACY = "https://github.com/explosion/spacy-models/releases/download/{0}-3.8.0/{0}-3.8.0-py3-none-any.whl"
_CENTAL = "CEFRLex, CENTAL, UCLouvain"
_SWEDISH = f"{_CENTAL}, with Språkbanken"


def _cefrlex(name: str, language: str, file: str, credit: str = _CENTAL) -> Source:
    url, page = f"{CEFRLEX}/static/resources/{language}/{file}", f"{CEFRLEX}/{name.lower()}/"
    return Source(name, LexiconKind.GRADED, language, url, credit, CEFRLEX_LICENCE, page)


def _flelex(name: str, file: str) -> Source:
    credit = "François, Gala, Watrin & Fairon 2014, CENTAL, UCLouvain"
    return replace(_cefrlex(name, "fr", file, credit), page=f"{CEFRLEX}/flelex/download/")


def _lexique(name: str, url: str, credit: str) -> Source:
    return Source(name, LexiconKind.L1, "fr", url, credit, "CC BY-SA 4.0", "http://www.lexique.org/")


def _spacy(pipeline: str, licence: str) -> Source:
    language = pipeline.partition("_")[0]
    url, page = _SPACY.format(pipeline), f"https://spacy.io/models/{language}"
    return Source(f"spaCy {pipeline}", LexiconKind.VECTORS, language, url, "Explosion", licence, page)


SOURCES = {
    "flelex-tt": _flelex("FLELex TreeTagger", "FleLex_TT.csv"),
    "flelex-crf": _flelex("FLELex CRF", "FleLex_CRF.csv"),
    "elelex": _cefrlex("ELELex", "es", "ELELex.tsv"),
    "efllex": _cefrlex("EFLLex", "en", "EFLLex.tsv", "Dürlich & François 2018, CENTAL, UCLouvain"),
    "daflex": _cefrlex("DAFlex", "de", "DAFlex.tsv"),
    "nt2lex": _cefrlex("NT2Lex", "nl", "NT2Lex-CGN-v01.tsv", "Tack, François, Desmet & Fairon 2018, CENTAL, UCLouvain"),
    "svalex": _cefrlex("SVALex", "sv", "SVALex_v2.tsv", _SWEDISH),
    "swellex": _cefrlex("SweLLex", "sv", "SweLLex_v2.tsv", _SWEDISH),
    "lexique": _lexique(
        "Lexique 3.83",
        "http://www.lexique.org/databases/Lexique383/Lexique383.tsv",
        "New, Pallier, Brysbaert & Ferrand",
    ),
    "lexique-4": _lexique(
        "Lexique 4",
        "https://lexique.org/databases/Lexique400/Lexique400.tsv",
        "New, Pallier, Schalchli, Bourgin & Gimenes",
    ),
    "spacy-fr": _spacy("fr_core_news_md", "LGPL-LR"),
    "spacy-es": _spacy("es_core_news_md", "GNU GPL 3.0"),
    "spacy-en": _spacy("en_core_web_md", "MIT"),
    "spacy-de": _spacy("de_core_news_md", "MIT"),
    "spacy-nl": _spacy("nl_core_news_md", "CC BY-SA 4.0"),
}
"""Of a language's sources of one kind, the first is the usual one."""


def sources_of(language: str, kind: LexiconKind) -> dict[str, Source]:
    return {key: each for key, each in SOURCES.items() if (each.language, each.kind) == (language, kind)}


def usual_sources(language: str) -> dict[str, Source]:
    """One of each kind, in the order to load them: vectors need the graded lexicon."""
    firsts = (next(iter(sources_of(language, kind)), None) for kind in LexiconKind)
    return {key: SOURCES[key] for key in firsts if key}


def missing_sources(project: Project) -> dict[str, Source]:
    """The usual sources of the kinds that the project neither has nor is loading."""
    present = {each.kind for each in project.lexicons.select_related("job") if each.parsed or each.is_loading}
    return {key: each for key, each in usual_sources(project.language).items() if each.kind not in present}


def credit_for(lexicon: Lexicon) -> str:
    """The authors and terms of a lexicon, as far as its kind and its name tell them."""
    if is_simulated(lexicon):
        return _("Simulated frequencies.")
    if source := source_of(lexicon):
        return f"{source.credit}. {source.licence}."
    return _(
        "Credit its authors, and see their terms. "
        "FLELex and the other CEFRLex lexicons (CENTAL, UCLouvain) are under CC BY-NC-SA 4.0."
    )


def is_simulated(lexicon: Lexicon) -> bool:
    return lexicon.project.is_demo and lexicon.name.lower().startswith("demo")


def source_of(lexicon: Lexicon) -> Source | None:
    name = lexicon.name.lower()
    if lexicon.kind == LexiconKind.L1:
        return SOURCES["lexique-4" if re.search(r"lexique[ _-]?4", name) else "lexique"]
    for key, source in SOURCES.items():
        sign = f"{source.language}_core" if source.kind == LexiconKind.VECTORS else key.partition("-")[0]
        if source.kind == lexicon.kind and sign in name:
            return source
    return None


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
