"""How a release is cited, and what stands in the way."""

from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from rld_curation.entries.models import Book
from rld_curation.gold.models import Release
from rld_curation.lexicons.models import Lexicon
from rld_curation.lexicons.sources import CEFRLEX_LICENCE, is_simulated, source_of
from rld_curation.projects.citing import LICENCES, Creator, read_creators
from rld_curation.projects.models import Citable


def completed(release: Release) -> Release:
    """A copy in which the details that were blank when it was frozen are today's. A DOI often comes afterwards."""
    release, project = copy(release), release.project
    for name, value in project.citation.items():
        setattr(release, name, getattr(release, name) or value)
    today = {book["level"]: book for book in project.books.values("level", *Book.DETAILS)}
    known = ({name: value for name, value in book.items() if value} for book in release.books)
    release.books = [today.get(book["level"], {}) | book for book in known]
    return release


def creators_of(release: Release) -> list[Creator]:
    """A citation needs an author, and members' names are private: without creators, it is the project."""
    return read_creators(release.creators) or [Creator(name=release.project_name)]


def doi_url(release: Release) -> str:
    return f"https://doi.org/{release.doi}" if release.doi else ""


def reference(release: Release) -> str:
    names, year = "; ".join(map(str, creators_of(release))), timezone.localdate(release.created_at).year
    return f"{names} ({year}). {release.project_name} ({release.name}). {doi_url(release)}".strip()


def cautions(cited: Citable, lexicon: Lexicon | None, books: Iterable[Mapping[str, Any]]) -> Iterator[str]:
    if anonymous := [book["level"] for book in books if not book.get("authors")]:
        yield _("These books name no authors, so nobody is credited for their levels: %(levels)s.") % {
            "levels": ", ".join(anonymous)
        }
    if not cited.creators:
        yield _("No creators are named, so a citation gives only the project’s name.")
    if not cited.licence:
        yield _("No licence is chosen, so others do not know what they may do with the data.")
    elif lexicon and (conflict := licence_conflict(cited.licence, lexicon)):
        yield conflict


def licence_conflict(licence: str, lexicon: Lexicon) -> str:
    """Gold holds the lexicon's lemmas and frequencies, which a share-alike licence follows."""
    source, chosen = source_of(lexicon), LICENCES[licence].name
    required = source.licence if source else CEFRLEX_LICENCE
    if is_simulated(lexicon) or chosen == required:
        return ""
    names = {"chosen": chosen, "required": required, "lexicon": lexicon.name}
    if source:
        return _("%(chosen)s conflicts with %(lexicon)s: what is made from it must stay under %(required)s.") % names
    return _("Check that %(lexicon)s allows %(chosen)s. The CEFRLex lexicons require %(required)s.") % names
