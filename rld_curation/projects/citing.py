"""What a citation is made of: creators, a licence, a DOI."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.utils.translation import gettext_lazy as _
from stdnum import isni

from rld_curation.language.typography import tidy


class Licence(NamedTuple):
    name: str
    url: str


_CREATIVE_COMMONS = "https://creativecommons.org"
LICENCES = {
    "CC-BY-NC-SA-4.0": Licence("CC BY-NC-SA 4.0", f"{_CREATIVE_COMMONS}/licenses/by-nc-sa/4.0/"),
    "CC-BY-NC-4.0": Licence("CC BY-NC 4.0", f"{_CREATIVE_COMMONS}/licenses/by-nc/4.0/"),
    "CC-BY-SA-4.0": Licence("CC BY-SA 4.0", f"{_CREATIVE_COMMONS}/licenses/by-sa/4.0/"),
    "CC-BY-4.0": Licence("CC BY 4.0", f"{_CREATIVE_COMMONS}/licenses/by/4.0/"),
    "CC0-1.0": Licence("CC0 1.0", f"{_CREATIVE_COMMONS}/publicdomain/zero/1.0/"),
    "etalab-2.0": Licence("Licence Ouverte 2.0", "https://spdx.org/licenses/etalab-2.0.html"),
}
"""By their SPDX identifiers."""


def licence_choices() -> dict[str, str]:
    return {key: licence.name for key, licence in LICENCES.items()}


# The signs that the Citation File Format allows.
validate_doi = RegexValidator(
    r"\A10\.[0-9]{4,9}(\.[0-9]+)?/[A-Za-z0-9:/_;.()\[\]-]+\Z", _("A DOI looks like 10.5281/zenodo.1234567.")
)

_ORCID = re.compile(r"\(?(?:\S*orcid\.org/)?((?:[0-9]{4}-){3}[0-9]{3}[0-9X])\)?")


@dataclass(frozen=True, kw_only=True)
class Creator:
    name: str
    """A person's family name, or the name of a group."""
    given_names: str = ""
    orcid: str = ""

    def __str__(self) -> str:
        return f"{self.name}, {self.given_names}" if self.given_names else self.name

    @property
    def url(self) -> str:
        return f"https://orcid.org/{self.orcid}" if self.orcid else ""


def read_creators(text: str) -> list[Creator]:
    """One a line: "Family name, given names", or a group's name, and maybe an ORCID."""
    return list(dict.fromkeys(_creator(line) for line in map(tidy, text.splitlines()) if line))


def _creator(line: str) -> Creator:
    orcid = _ORCID.search(line)
    name, _comma, given_names = _ORCID.sub("", line).strip(" ,;").partition(",")
    return Creator(name=tidy(name), given_names=tidy(given_names), orcid=orcid[1] if orcid else "")


def validate_creators(text: str) -> None:
    for creator in read_creators(text):
        if not creator.name:
            raise ValidationError(_("Each line needs a name."))
        if re.search("[,;]", creator.given_names) or ";" in creator.name:
            raise ValidationError(_("Give each person a line of their own: %(line)s"), params={"line": creator})
        if creator.orcid and not isni.is_valid(creator.orcid):
            raise ValidationError(_("This ORCID has a wrong digit: %(orcid)s."), params={"orcid": creator.orcid})
