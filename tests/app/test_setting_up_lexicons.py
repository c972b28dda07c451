"""All of a language's resources in one step. A local server stands in for every official address."""

import io
import threading
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from django.core.management import CommandError, call_command

from rld_curation.lexicons.models import Lexicon
from rld_curation.lexicons.sources import SOURCES, credit_for, usual_sources
from rld_curation.projects.models import Project
from tests.app.team import Team
from tests.language.test_lexique import OFFICIAL
from tests.lexicon import lexicon_file

FRENCH = ["flelex-tt", "lexique", "spacy-fr"]
LICENCES = ["CC BY-NC-SA 4.0", "CC BY-SA 4.0", "LGPL-LR"]


@pytest.fixture(autouse=True)
def published(db, tmp_path, monkeypatch):
    """The folder that is served, with a file named after each French source."""
    lexicon_file(tmp_path, "flelex-tt")
    (tmp_path / "lexique").write_text(OFFICIAL, encoding="utf-8")
    (tmp_path / "spacy-fr").write_text("chat 1 2\nchien 2 1")
    # The test database is migrated, and inside a transaction.
    monkeypatch.setattr("rld_curation.workspace.management.base.migrate", lambda: None)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        for key, source in SOURCES.items():
            monkeypatch.setitem(SOURCES, key, replace(source, url=f"http://127.0.0.1:{server.server_port}/{key}"))
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield tmp_path
        server.shutdown()


def in_use():
    return sorted(Lexicon.objects.filter(in_use=True).values_list("kind", flat=True))


def new_project(*arguments):
    call_command("new_project", "p", *arguments, stdout=io.StringIO(), stderr=(said := io.StringIO()))
    return said.getvalue()


def test_one_button_sets_up_french_even_if_pressed_twice():
    team = Team.empty()
    page = team.get("lexicons")
    assert list(page.context["missing"]) == FRENCH
    assert all(licence in page.text for licence in LICENCES)
    for _ in range(2):
        assert team.post("set_up_lexicons", sources=FRENCH[::-1]).text.count("<progress") == 3
    team.work()
    assert (in_use(), Lexicon.objects.count()) == (["graded", "l1", "vectors"], 3)
    assert "Set up in one step" not in team.get("lexicons").text


def test_only_what_is_ticked_is_downloaded():
    team = Team.empty()
    assert "Tick at least one" in team.post("set_up_lexicons").text
    team.post("set_up_lexicons", sources=["flelex-tt"])
    team.work()
    assert list(team.get("lexicons").context["missing"]) == ["lexique", "spacy-fr"]


def test_after_a_failure_the_button_fetches_the_rest(published):
    team = Team.empty()
    (published / "flelex-tt").unlink()
    team.post("set_up_lexicons", sources=FRENCH)
    team.work()
    page = team.get("lexicons").text
    assert ("error 404" in page, "Load the graded lexicon first" in page, in_use()) == (True, True, ["l1"])
    lexicon_file(published, "flelex-tt")
    team.post("set_up_lexicons", sources=FRENCH)
    team.work()
    assert (in_use(), Lexicon.objects.count()) == (["graded", "l1", "vectors"], 3)


def test_each_language_is_offered_its_own_resources():
    firsts = [next(iter(usual_sources(language)), None) for language in ("es", "en", "de", "nl", "sv", "it")]
    assert firsts == ["elelex", "efllex", "daflex", "nt2lex", "svalex", None]


def test_a_download_is_credited_to_its_makers():
    project = Team.empty().project
    for source in SOURCES.values():
        assert credit_for(Lexicon(project=project, kind=source.kind, name=source.name)).startswith(source.credit)


def test_the_command_prints_the_licences_and_downloads():
    said = new_project("--download")
    assert all(licence in said for licence in LICENCES)
    assert in_use() == ["graded", "l1", "vectors"]


def test_the_command_downloads_only_what_it_is_not_given(published):
    said = new_project("--download", "--lexicon", lexicon_file(published, extra=[("Paris", "1", "NAM")]))
    assert ("FLELex" in said, "“NAM” (1): Paris" in said, len(in_use())) == (False, True, 3)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "--lexicon, or --download"),
        (["--download", "--language", "it"], "none to download"),
        (["--download", "--language", "es"], "error 404.*--lexicon FILE"),
        (["--download", "--tag", "NOM"], "OLD=NEW"),
        (["--download", "--tag", "NAM=NOM"], "No row"),
    ],
)
def test_a_command_that_cannot_finish_creates_nothing(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        new_project(*arguments)
    assert not Project.objects.exists()


@pytest.mark.parametrize(("tag", "others"), [("nom", 0), ("OTHER", 2)])
def test_the_command_takes_unknown_tags_only_once_they_are_mapped(published, tag, others):
    (path := published / "own.csv").write_text("word,tag,freq_A1,freq_total\na,subst,1,1\nb,subst,1,1\nc,ADJ,1,1")
    with pytest.raises(CommandError, match="--tag OLD=NEW"):
        new_project("--lexicon", path)
    new_project("--lexicon", path, "--tag", f"subst={tag}")
    assert Lexicon.objects.get(in_use=True).other_rows == others
