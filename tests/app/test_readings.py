"""Combinations, expressions, unread lines, and the ways to overrule a reading."""

import pytest

from rld_curation.entries.actions.readings import set_convention
from rld_curation.exchange.widgets import ReadingWidget
from rld_curation.gold.releases import freeze
from rld_curation.language.notation import Kind, Notation, Word, written_words
from rld_curation.reconciliation.actions.lexicon import use_lexicon
from rld_curation.reconciliation.suggesting import examine_all
from rld_curation.training.words import words_of
from tests.app.team import opened, records, saved
from tests.lexicon import lexicon_file


def words(line):
    return [(entry.term.headword, entry.link.state) for entry in line.entries.all()]


def reading_form(team, line, *rows, **more):
    page = team.get("reading", line.pk).context
    fields = {field.html_name: field.value() or "" for field in page["seen"]}
    fields |= {"form-TOTAL_FORMS": len(rows), "form-INITIAL_FORMS": 0}
    for place, (headword, tag) in enumerate(rows):
        fields |= {f"form-{place}-headword": headword, f"form-{place}-tag": tag}
    return fields | more


def test_an_expression_is_one_term_needs_no_decision_and_gives_its_parts_no_level(team):
    team.type("la table de jardin", pos="", level="A2")
    team.type("table de jardin", pos="", level="B1")
    assert (team.queued(), team.gold()) == ([], {})
    (row,) = records(opened(team.export("expressions"))["expressions"])
    assert (row["headword"], row["level"], row["status"]) == ("table de jardin", "A2", "expression")


def test_gold_says_that_a_level_stands_on_a_combination_and_a_dataset_can_leave_it_out(team):
    team.type("laver ~ la table/le chien", pos="")
    team.type("table", level="B1")
    team.type("chat")
    gold = {row["lemma"]: (row["level"], row["basis"]) for row in records(opened(team.export("gold"))["gold"])}
    assert gold == {"table": ("A1", "combination"), "chien": ("A1", "combination"), "chat": ("A1", "word")}
    trained = words_of(freeze(team.reviewer, "v1"), with_combinations=False).set_index("lemma")["usable"]
    assert (trained["table"], trained["chien"], trained["chat"]) == (True, False, True)


def test_an_unread_line_gives_no_word_and_is_counted_until_its_sign_has_a_meaning(team):
    batch = team.import_(
        "level,section,entry,pos\nA1,4.1,chat ⇒ chien,nom\nA1,4.1,lait ⇒ table,nom\nA1,4.1,ami # x,nom"
    )
    assert (batch.summary["unread"], team.gold()) == (3, {})
    assert team.get("unread").context["signs"] == {"⇒": 2, "#": 1}
    assert 3 in [step.amount for step in team.get("home").context["steps"] if step.view == "unread"]

    address, client = team.url("convention") + "?sign=⇒&meaning=separator", team.client()
    outcome = client.get(address).context["outcome"]
    assert (len(outcome.result.lines), len(outcome.changes), team.gold()) == (2, 4, {})
    client.post(address, {"fingerprint": outcome.fingerprint})
    team.type("jardin ⇒ maison")
    assert len(team.gold()) == 6

    set_convention(team.lead, "⇒", "")
    assert (team.gold(), team.project.lines.unread().count()) == ({}, 4)


def test_a_reading_is_overruled_kept_in_history_and_given_back(team):
    line = team.type("chat chien")
    team.post("reading", line.pk, by=team.annotator, **reading_form(team, line, ("chat", "NOM"), ("chien", "NOM")))
    line.refresh_from_db()
    assert (line.text, line.words, sorted(team.gold())) == ("chat chien", "chat · chien", ["chat NOM", "chien NOM"])
    assert team.project.events.first().changes == {"read_as": ["", "chat NOM | chien NOM"]}
    set_convention(team.lead, "chien", "ignore")
    assert len(team.gold()) == 2
    team.post("reading", line.pk, **reading_form(team, line, automatic=""))
    assert list(team.gold()) == ["chat NOM"]


def test_a_reading_given_on_an_older_page_is_refused(team):
    line = team.type("chat chien")
    fields = reading_form(team, line, ("chat", "NOM"))
    team.correct(line, read_as="chien NOM")
    shown = team.post("reading", line.pk, **fields).text
    assert "changed the reading" in shown
    assert "chien NOM" in shown
    assert list(team.gold()) == ["chien NOM"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("chat, lait, zèbre", "chat NOM | lait NOM"),
        ("chta, zèbre", "chta NOM"),
        ("chta, lait, zèbre, ami", "chta NOM | lait NOM | ami NOM"),
    ],
)
def test_a_persons_reading_follows_a_correction_of_the_text(team, text, expected):
    line = team.type("chta, lait, zèbre", read_as="chta NOM | lait NOM")
    team.correct(line, text=text)
    assert line.read_as == expected


@pytest.mark.parametrize(
    ("before", "read_as", "after", "expected"),
    [
        ("voiture § auto, camion", "voiture | camion", "voiture § auto, taxi, tramway", "voiture | taxi | tramway"),
        ("pain/pomme de terre", "pain | pomme de terre", "pomme de terre", "pomme de terre"),
        ("chat § chien", "chat | chien", "lapin § chat", "chat | lapin"),
        ("chat chien", "chat | chien", "chat chien lapin", "chat | chien | lapin"),
        ("chat chien lapin", "chat | chien | lapin", "chat chien", "chat | chien"),
    ],
)
def test_words_leave_and_enter_a_reading_as_they_do_its_text(team, before, read_as, after, expected):
    line = team.type(before, pos="", read_as=read_as)
    team.correct(line, text=after)
    assert line.read_as == expected


def test_a_persons_words_keep_their_contexts(team):
    line = team.type("chat (un animal), table", read_as="chat | table NOM | chien NOM")
    assert [entry.note for entry in line.entries.all()] == ["un animal", "", ""]


def test_the_guess_for_an_unread_line_is_split_at_its_signs(team):
    line = team.type("gare cf. train § quai")
    assert [row["headword"] for row in team.get("reading", line.pk).context["forms"].initial] == [
        "gare",
        "train",
        "quai",
    ]
    assert '<th scope="row">' in team.get("unread").text


def test_gold_says_that_undecided_terms_may_lower_its_levels(team):
    team.type("chat")
    assert "still undecided" not in team.get("gold").text
    team.type("chiens")
    assert "Terms still undecided: 1." in team.get("gold").text


def test_an_imported_reading_has_its_tags_in_any_case(team):
    team.import_("level,section,entry,read_as\nA1,4.1,pays étranger,pays nom | étranger adj")
    assert team.project.lines.get().read_as == "pays NOM | étranger ADJ"


@pytest.mark.parametrize(("text", "cause"), [("allemand, chinois", "several words"), ("petit nom", "part of speech")])
def test_an_unclear_reading_is_a_problem_unless_it_is_quoted_as_an_export_does(text, cause):
    with pytest.raises(ValueError, match=cause):
        ReadingWidget().clean(text, {"entry": text})
    quoted = Notation(Kind.CLOSED, (Word(text, ""),)).summary
    assert written_words(ReadingWidget().clean(quoted, {"entry": text})) == (Word(text, ""),)


def test_a_reading_goes_out_and_comes_back_through_the_entries_sheet(team):
    line = team.type("chat chien", read_as="chat NOM")
    book = opened(team.export())
    assert team.import_(saved(book)).summary["changed"] == 0
    book["entries"].cell(2, book["entries"].max_column).value = "chat NOM | ~ chien NOM"
    team.import_(saved(book))
    assert [entry.word.basis for entry in line.entries.all()] == ["word", "combination"]
    team.confirm("undo_batch", team.project.batches.first().pk)
    assert words(line) == [("chat", "exact")]


def test_the_line_then_the_section_rank_the_parts_of_speech(team, tmp_path):
    both = [("rose", "50", "NOM"), ("rose", "20", "ADJ"), ("calme", "50", "NOM"), ("calme", "20", "ADJ")]
    use_lexicon(team.lead, team.load(lexicon_file(tmp_path, "more.tsv", extra=both)))
    team.type("grand, rose", pos="")
    for text in ("vrai", "faux", "nul", "calme"):
        team.type(text, pos="", section="4.2")
    examine_all(team.project.members.get(pk=team.lead.pk))
    assert [team.link(word, "").term.suggestion.tag for word in ("rose", "calme")] == ["ADJ", "ADJ"]


def test_a_word_has_a_sense_in_each_section_and_gold_filters_by_section(team):
    team.type("table", level="A1", context="à table")
    team.type("table", level="B1", section="4.2")
    team.type("tables de jardin", level="A2")
    ((_word, senses, expressions),) = team.get("lookup", q="table").context["graded"]
    assert [(each.section.code, each.level, each.contexts) for each in senses] == [
        ("4.1", "A1", ["à table"]),
        ("4.2", "B1", []),
    ]
    assert [link.term.headword for link in expressions] == ["tables de jardin"]
    shown = team.get("gold", section=team.section("4.2").pk, level="B1").context["rows"]
    assert [row.lemma for row, *_rest in shown] == ["table"]
    assert team.get("gold", section=team.section("4").pk, level="A1").context["rows"]
    assert [row["level"] for row in records(opened(team.export("senses"))["senses"])] == ["A1", "B1"]
