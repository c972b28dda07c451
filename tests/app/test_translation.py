import gettext
import os
import re
import shutil
import subprocess
import sys

import pytest
from babel.messages.pofile import read_po
from django.conf import settings

from rld_curation.accounts.models import User
from tests.app.team import opened, records

CATALOGUE = "rld_curation/locale/fr/LC_MESSAGES/django"
# What is the same in both languages.
NAMES = {
    "CEFRLex",
    "SHA-256",
    "rld-curation",
    "XLSX",
    "CSV",
    "TSV",
    "Alt",
    "Ctrl",
    "Tab",
    "Debian",
    "Ubuntu",
    "macOS",
    "Windows",
    "conda",
}


def test_every_message_is_translated_and_compiled(tmp_path):
    if not shutil.which("xgettext"):
        pytest.skip("GNU gettext is not installed")
    for folder in ("rld_curation", "templates"):
        shutil.copytree(settings.ASSETS_DIR / folder, tmp_path / folder)
    extract = [sys.executable, "-m", "rld_curation.cli", "makemessages", "--locale", "fr"]
    subprocess.run(extract, cwd=tmp_path, check=True, capture_output=True, env={**os.environ, "DATABASE_URL": ""})
    with (tmp_path / f"{CATALOGUE}.po").open("rb") as source, (tmp_path / f"{CATALOGUE}.mo").open("rb") as binary:
        messages, compiled = [each for each in read_po(source) if each.id], gettext.GNUTranslations(binary)
    assert len(messages) > 500
    assert [each.id for each in messages if each.fuzzy or compiled.gettext(each.id) != each.string] == []


def test_no_message_is_inside_an_f_string():
    """There, xgettext does not see it."""
    sources = (settings.ASSETS_DIR / "rld_curation").rglob("*.py")
    assert [path.name for path in sources if re.search(r"\{(_|gettext)\(", path.read_text(encoding="utf-8"))] == []


def test_no_template_has_unmarked_words():
    hidden = r"\{% block layout %\}\w*|\{% blocktranslate.*?endblocktranslate %\}|"
    hidden += r"\{#.*?#\}|\{%.*?%\}|\{\{.*?\}\}|<code>.*?</code>|&\w+;"
    found = {}
    for path in (settings.ASSETS_DIR / "templates").rglob("*.html"):
        html = re.sub(hidden, "", path.read_text(encoding="utf-8"), flags=re.DOTALL)
        shown = re.sub(r"<.*?>", " ", html, flags=re.DOTALL) + " ".join(
            re.findall(r'(?:title|alt|label)="(.*?)"', html)
        )
        if words := set(re.findall(r"[^\W\d][\w-]{2,}", shown)) - NAMES:
            found[path.name] = words
    assert found == {}


def test_each_person_has_their_language_in_pages_errors_and_workbooks(team):
    User.objects.filter(pk=team.lead.user_id).update(language="fr")
    assert "Prochaines étapes" in team.get("home").text
    assert "What to do next" in team.get("home", by=team.annotator).text
    assert "rien à figer" in team.post("freeze", name="v1").text
    about = records(opened(team.get("exports", what="workbook"))["about"])
    assert {"sheet": "entries", "column": "level", "explanation": "Le niveau du livre."} in about
