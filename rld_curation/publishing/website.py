"""A deposit's website. Its data are scripts, since a page opened from a folder may not fetch files."""

import json
from typing import Any

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import translation

from rld_curation.labels import BASIS_LABELS, TAG_LABELS
from rld_curation.language.morphology import Morphology
from rld_curation.language.typography import canonical
from rld_curation.lexicons.loaded import corrected, lexique

from .citation import reference
from .contents import Contents
from .datasheet import sources, summary, terms_of_use
from .site_words import SiteWord, site_themes, site_words

COPIED = ("icon.svg", "css/colours.css", "deposit/site.css", "deposit/search.js", "deposit/site.js")


def website(contents: Contents) -> dict[str, bytes]:
    """Its files, by name."""
    release = contents.release
    lexicon = corrected(release.lexicon, release.corrections)
    words = site_words(contents, lexicon)
    data = {
        "words": [{name: value for name, value in vars(word).items() if value or name == "tag"} for word in words],
        "themes": [vars(theme) for theme in site_themes(contents, words)],
        "frequencyLevels": lexicon.levels,
        "openLevel": contents.run.open_level if contents.run else "",
    }
    static = settings.PACKAGE_DIR / "static"
    return {
        "index.html": _page(contents, words).encode(),
        "words.js": _script("deposit", data),
        "forms.js": _script("inflections", _forms(contents, words)),
        **{(static / name).name: (static / name).read_bytes() for name in COPIED},
    }


def _script(name: str, data: Any) -> bytes:
    return f"window.{name} = {json.dumps(data, ensure_ascii=False, separators=(',', ':'))};\n".encode()


def _forms(contents: Contents, words: list[SiteWord]) -> list[str]:
    """For each word in turn, its forms between bars."""
    release = contents.release
    morphology = Morphology(release.project.language, lexique(release.l1) if release.l1 else None)
    forms = morphology.forms_of({canonical(word.lemma) for word in words})
    return ["|".join(forms.get(canonical(word.lemma), ())) for word in words]


def _page(contents: Contents, words: list[SiteWord]) -> str:
    """It holds its text in every language, and its script shows one."""
    release, bodies = contents.release, {}
    levels = {word.level for word in words} | {word.prediction.get("level", "") for word in words}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            context = {
                "release": release,
                "has_model": contents.run is not None,
                "levels": sorted(levels - {""}),
                "labels": {name: str(label) for name, label in (TAG_LABELS | BASIS_LABELS).items()},
                "summary": summary(contents),
                "reference": reference(release),
                "terms_of_use": terms_of_use(contents),
                "sources": list(sources(contents)),
                "languages": [each for each in settings.LANGUAGES if each[0] != language],
            }
            bodies[language] = render_to_string("publishing/site_body.html", context)
    return render_to_string("publishing/site.html", {"release": release, "bodies": bodies})
