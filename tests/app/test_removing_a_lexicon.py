import gzip
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.lexicon import lexicon_file


def upload(team, content, kind="graded"):
    team.post("upload_lexicon", kind=kind, file=SimpleUploadedFile("upload", content))


def test_the_same_lexicon_twice_gives_one_row_even_if_packed(team, tmp_path):
    first, content = team.project.lexicons.get(), lexicon_file(tmp_path).read_bytes()
    upload(team, content)
    upload(team, gzip.compress(content))
    team.work()
    assert team.project.lexicons.get() == first
    assert "given twice, kept once" in team.get("lexicons").text


def test_vectors_given_again_come_back_into_use(team):
    for numbers in (b"1 2", b"3 4", b"1 2"):
        upload(team, b"chat " + numbers, "vectors")
        team.work()
    assert [each.in_use for each in team.project.lexicons.filter(kind="vectors")] == [False, True]


def test_an_unused_lexicon_is_removed_with_its_files(team, tmp_path, django_capture_on_commit_callbacks):
    other = team.load(lexicon_file(tmp_path, "other.tsv", without=["chat"]))
    with django_capture_on_commit_callbacks(execute=True):
        team.post("remove_lexicon", other.pk)
    assert team.project.lexicons.get().in_use
    assert not any(Path(file.path).exists() for file in (other.original, other.parsed))
    assert team.project.events.get(verb="lexicon_removed").subject == "other.tsv"


def test_a_lexicon_stays_while_it_is_in_use_or_a_decision_rests_on_it(team, tmp_path):
    first = team.project.lexicons.get()
    assert "cannot be removed" in team.post("remove_lexicon", first.pk).text
    team.type("serveuse")
    team.decide("serveuse", "serveur NOM")
    team.confirm("switch_lexicon", team.load(lexicon_file(tmp_path, "other.tsv", without=["chat"])).pk)
    assert team.url("remove_lexicon", first.pk) not in team.get("lexicons").text
    assert "cannot be removed" in team.post("remove_lexicon", first.pk).text


def test_an_attempt_can_be_removed_once_it_has_failed(team):
    upload(team, b"a,b\n1,2")
    attempt = team.project.lexicons.get(parsed="")
    assert "cannot be removed" in team.post("remove_lexicon", attempt.pk).text
    team.work()
    team.post("remove_lexicon", attempt.pk)
    assert team.project.lexicons.count() == 1
