"""The Entries page: facets, bulk changes, near-duplicates and extra columns."""

import pytest

from tests.app.team import opened, records, saved

FILE = "level,section,entry,pos\nA1,4.1,le chat,n.m.\nA1,4.1,chaton,nom\nA2,4.2,manger,v.\nA2,4.1,chats,\n"


@pytest.fixture
def book(team):
    team.import_(FILE)
    team.work()
    return team


def change(team, query="", view="change_lines", between=None, **fields):
    client, address = team.client(team.annotator), f"{team.url(view)}?{query}"
    before = team.export("entries", "csv")
    outcome = client.post(address, fields).context["outcome"]
    assert team.export("entries", "csv") == before
    if between:
        between()
    return client.post(address, fields | {"fingerprint": outcome.fingerprint})


def facets(team, **chosen):
    parts = team.get("lines").context["parts"]
    return [facet for part in parts for facet in team.get("line_counts", part=part, **chosen).context["facets"]]


def undo(team):
    team.confirm("undo_batch", team.project.batches.first().pk, by=team.annotator)


def test_each_facet_counts_what_choosing_its_value_would_list(book):
    for chosen in ({}, {"pos": "NOM"}, {"state": "open", "book": book.book("A2").pk}):
        for facet, values in facets(book, **chosen):
            for each, _query, _is_chosen in values:
                listed = book.get("lines", **chosen | {facet.name: each.value}).context["lines"]
                assert len(listed) == each.lines, (chosen, facet.name, each)
    names = {facet.name for facet, _values in facets(book)}
    assert names == {"state", "cause", "pos", "kind", "book", "section", "person", "batch"}


def test_the_list_is_sorted_both_ways(book):
    texts = [[line.text for line in book.get("lines", sort=sort).context["lines"]] for sort in ("text", "text_down")]
    assert texts[0] == texts[1][::-1] == ["chaton", "chats", "le chat", "manger"]


def test_all_that_match_are_moved_and_one_undo_puts_them_back(book):
    before = book.export("entries", "csv")
    fields = {"set-book": book.book("B1").pk, "set-section": book.section("4.2").pk, "set-page": 7}
    change(book, "pos=NOM", operation="set", scope="all", **fields)
    assert book.gold() == {"chat NOM": "B1", "manger VER": "A2"}
    undo(book)
    assert book.export("entries", "csv") == before


def test_only_the_ticked_lines_change_and_not_if_someone_has_changed_one_since(book):
    line = book.project.lines.get(text="chats")
    fields = {"operation": "set", "line": [line.pk], "set-pos": "NOM"}
    assert "Nothing was done" in change(book, between=lambda: book.correct(line, pos="VER"), **fields).text
    change(book, **fields)
    assert list(book.project.lines.values_list("pos", flat=True).order_by("pk")) == ["n.m.", "nom", "v.", "NOM"]


@pytest.mark.parametrize(
    ("find", "more", "texts"),
    [
        ("chat", {}, ["le ch\\1n", "ch\\1non", "ch\\1ns", "manger"]),
        ("CHAT", {"replace-whole_words": "on", "replace-any_case": "on"}, ["le ch\\1n", "chaton", "chats", "manger"]),
        (".*", {}, ["le chat", "chaton", "chats", "manger"]),
    ],
)
def test_find_and_replace_takes_plain_text(book, find, more, texts):
    fields = {"replace-find": find, "replace-replacement": "ch\\1n", "replace-field": "text", **more}
    change(book, operation="replace", scope="all", **fields)
    assert book.texts() == texts


def test_importing_the_file_again_does_not_take_back_a_bulk_change(book):
    fields = {"replace-find": "manger", "replace-replacement": "laver", "replace-field": "text"}
    change(book, operation="replace", scope="all", **fields)
    book.import_(FILE)
    assert "manger" not in book.texts()


def test_near_duplicates_are_merged_into_the_chosen_spelling(team):
    for text in ("école", "l'ecole", "Ecole", "chat"):
        team.type(text)
    (cluster,) = team.get("near_duplicates").context["shown"]
    assert [each.headword for each in cluster] == ["école", "Ecole", "ecole"]
    change(team, view="near_duplicates", **{"keep-1": "école"})
    assert (team.texts(), team.queued()) == (["école", "l'école", "école", "chat"], [])
    undo(team)
    assert team.queued() == ["Ecole", "ecole"]


def test_extra_columns_come_in_are_shown_and_go_out_again(team):
    batch = team.import_("level,entry,pos,Gloss,Note\nA1,serveuse,nom,waitress,=p. 3\n", mapping={"Note": "extra"})
    assert all("waitress" in team.get(name).text for name in ("queue", "lines"))
    line = team.project.lines.get()
    assert team.get("desk_rows", book=line.book_id, section=line.section_id).json()["rows"][0]["gloss"]
    (conflict,) = records(opened(team.export("conflicts"))["conflicts"])
    assert (conflict["printed_line"], conflict["Gloss"], conflict["candidates"]) == (
        "serveuse",
        "waitress",
        "serveur NOM | ∅",
    )
    assert b"waitress" not in team.export("entries", "csv", public=True)

    book = opened(team.export())
    assert records(book["entries"])[0]["Note"] == "=p. 3"
    assert team.import_(team.export("entries", "csv")).summary["unchanged"] == 1
    book["entries"].cell(2, book["entries"].max_column - 1).value = "server"
    edited = team.import_(saved(book))
    assert team.project.lines.get().extra == {"Gloss": "server", "Note": "=p. 3"}
    for each in (*team.project.batches.in_force().exclude(pk__in=[batch.pk, edited.pk]), edited, batch):
        team.confirm("undo_batch", each.pk)
    assert team.project.extra_columns == []
