import io

import pytest
from django.core.management import CommandError, call_command

from tests.app.team import opened, records


@pytest.fixture
def books(team):
    for text, level in (("chat", "A1"), ("pomme de terre", "A1"), ("école", "B1"), ("virgule", "B2")):
        team.type(text, level=level)
    return team


def download(team, **fields):
    return records(opened(team.client().post(team.url("grade_text") + "?export=xlsx", fields)).active)


def test_a_text_loses_no_character_and_stays_text(books):
    text = "Les chats de l’e\u0301cole, 3 virgule <script>x</script> =1"
    response = books.post("grade_text", text=text)
    graded = response.context["graded"]
    assert "".join(word.before + word.text for word in graded.words) + graded.tail == text
    assert "<script>x" not in response.text


def test_only_words_above_the_level_are_marked_and_names_are_not_counted(books):
    response = books.post("grade_text", text="chat " * 18 + "école, virgule, Marie, 8h30", level="B1")
    summary = response.context["summary"]
    assert (summary.counted, summary.covering.level) == (20, "B1")
    assert [verdict.lexeme.lemma for verdict, _count in summary.above] == ["virgule"]
    assert response.text.count("data-level=") == 1


def test_no_level_covers_a_text_with_many_ungraded_words(books):
    assert "Too many words have no level" in books.post("grade_text", text="chat chien").text


def test_a_word_shows_its_source_and_other_readings(books):
    panel = books.post("grade_text", text="pommes de terre", word=0).text
    assert "By the books" in panel
    assert 'value="0:APART:"' in panel


def test_a_choice_changes_the_counts_and_the_download(books):
    fields = {"text": "chat, Virgule"}
    assert [row["level"] for row in download(books, **fields)] == ["A1", None]
    context = books.post("grade_text", **fields, choice="1:NOM:virgule").context
    assert context["summary"].above_count == 1
    assert [row["level"] for row in download(books, **fields, choices=context["choices"])] == ["A1", "B2"]


def test_the_command_prints_a_line_for_each_word_or_expression(books, tmp_path, monkeypatch):
    monkeypatch.setattr("rld_curation.workspace.management.base.require_site", lambda: None)
    monkeypatch.setattr("rld_curation.workspace.management.base.migrate", lambda: None)
    (file := tmp_path / "text.txt").write_text("Marie : 2 pommes de terre", encoding="utf-16")
    call_command("grade", books.project.name, file, stdout=(out := io.StringIO()))
    assert out.getvalue().splitlines() == [
        "text\tlemma\ttag\tlevel\tsource",
        "Marie\tMarie\tNAME\t\t",
        "pommes de terre\tpomme de terre\tNOM\tA1\tbooks",
    ]
    file.write_text("12")
    with pytest.raises(CommandError, match="no words"):
        call_command("grade", books.project.name, file)
