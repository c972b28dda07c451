from pathlib import Path

from tests.app.team import Team
from tests.lexicon import lexicon_file

NAMES = [("Paris", "9", "NAM"), ("Lyon", "3", "NAM")]


def map_tags(team, lexicon, **chosen):
    form = team.get("lexicon_tags", lexicon.pk).context["form"]
    data = {field: chosen.get(each.name, each.tag) for field, each in form.source_tags.items()}
    reply = team.post("lexicon_tags", lexicon.pk, **data)
    team.work()
    return reply


def test_the_tags_that_did_not_map_are_shown_with_examples(db, tmp_path):
    team = Team.empty()
    lexicon = team.load(lexicon_file(tmp_path, extra=[*NAMES, ("", "1", "NOM")]))
    page = team.get("lexicons").text
    assert all(text in page for text in ("<b>NAM</b> (2)", "Paris, Lyon", "1 left out for having no word"))
    assert "Change at least one tag" in map_tags(team, lexicon).text


def test_a_file_of_unknown_tags_waits_until_they_are_mapped(db, tmp_path):
    team, path = Team.empty(), tmp_path / "own.csv"
    path.write_text("word,tag,freq_A1,freq_total\nchat,subst,1,1\nchien,subst,1,1\ngrand,ADJ,1,1")
    team.import_("level,entry,pos\nA1,chat,nom")
    lexicon = team.load(path)
    assert team.project.lexicons.used("graded") is None
    assert all("not understood" in page.text for page in (team.get("lexicons"), team.get("switch_lexicon", lexicon.pk)))

    map_tags(team, lexicon, subst="NOM")
    assert list(team.project.lexicons.values_list("name", "in_use")) == [("own.csv", True)]
    assert team.gold() == {"chat NOM": "A1"}


def test_mapping_a_lexicon_in_use_changes_gold_only_through_the_switch(db, tmp_path):
    team = Team.empty()
    first = team.load(lexicon_file(tmp_path, extra=[("deux", "9", "NUM"), *NAMES]))
    team.import_("level,entry,pos\nA1,deux,adjectif")
    map_tags(team, first, NUM="ADJ")
    map_tags(team, team.project.lexicons.first(), NAM="NOM")
    second, _ = team.project.lexicons.all()
    assert (second.name, second.tag_map, team.gold()) == ("lexicon.tsv (2)", {"NUM": "ADJ", "NAM": "NOM"}, {})
    team.confirm("switch_lexicon", second.pk)
    assert team.gold() == {"deux ADJ": "A1"}


def test_mapping_back_makes_no_third_version(team):
    first = team.project.lexicons.get()
    map_tags(team, first, ADJ="ADV")
    map_tags(team, team.project.lexicons.first(), ADJ="ADJ")
    assert team.project.lexicons.get() == first


def test_a_lexicon_stored_without_its_tags_has_them_read_from_its_file(team):
    team.project.lexicons.update(tags=[])
    lexicon = team.project.lexicons.get()
    assert "maison" in team.get("lexicon_tags", lexicon.pk).text
    Path(lexicon.original.path).unlink()
    assert "has lost" in team.client().get(team.url("lexicon_tags", lexicon.pk), follow=True).text
