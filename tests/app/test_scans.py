import io
import sys
from dataclasses import replace
from itertools import permutations
from types import SimpleNamespace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from rld_curation.entries.actions import second_typing
from rld_curation.entries.actions.lines import delete_lines, restore_lines
from rld_curation.ocr.lines import LineRole, ReadLine
from rld_curation.refusal import Stale
from rld_curation.scans import checking, reader
from rld_curation.scans.filing import BookOrder
from rld_curation.scans.models import Page, Scan, ScanLine
from tests.app.team import Team

READ = [
    ("Vocabulaire 12", LineRole.NOISE),
    ("4.7 Les métiers", LineRole.SECTION),
    ("Noms", LineRole.POS),
    ("serveuse", LineRole.ENTRY),
    ("La serveuse arrive.", LineRole.CONTEXT),
    ("cuisinler", LineRole.ENTRY),
]


def image(name="page.png"):
    Image.new("RGB", (300, 400), tuple(name.encode()[:3])).save(file := io.BytesIO(), "PNG")
    return SimpleUploadedFile(name, file.getvalue())


def read_page(lines, number=None, defect=""):
    lines = [
        ReadLine(text, role, (10, 20 * i, 200, 20 * i + 18), 0, False, in_margin=text.startswith(("6. ", "Leçon")))
        for i, (text, role) in enumerate(lines)
    ]
    return SimpleNamespace(image=Image.new("RGB", (300, 400)), lines=lines, number=number, defect=defect)


@pytest.fixture
def upload(team, monkeypatch):
    """Reading has its own tests: here each file gives known pages."""

    def upload(*files, names=None, **fields):
        waiting = iter(files)
        monkeypatch.setattr(reader, "read", lambda *_: next(waiting))
        images = [image(name) for name in names or (f"{Scan.objects.count() + i}.png" for i in range(len(files)))]
        team.post("scans", by=team.annotator, book=team.book("A2").pk, file=images, **fields)
        team.work()
        return list(Page.objects.order_by("pk"))

    return upload


@pytest.fixture
def page(upload):
    return upload([read_page(READ)], [read_page(READ[3:4])], names=["10.png", "9.png"], first_page=12)[0]


def filed(team):
    return list(team.project.lines.counted().in_printed_order().values_list("section__code", "text", "pos"))


def filing(team, page):
    return BookOrder(team.project, page.scan.book_id).at(page.pk, 0)


def accept(team, page, *positions, **changes):
    for line in page.lines.filter(position__in=positions):
        fields = {"operation": "accept", "line": line.pk, "text": line.text, "role": line.role, **changes}
        assert team.post("scan_save", by=team.annotator, **fields).status_code == 200


def test_files_become_consecutive_pages_and_no_entry(team, page):
    assert list(Page.objects.order_by("number").values_list("scan__name", "number")) == [("9.png", 12), ("10.png", 13)]
    assert team.texts() == []


def test_without_the_engine_a_scan_is_refused_and_the_demo_opens(team, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    answer = team.post("scans", by=team.annotator, book=team.book("A2").pk, file=[image()])
    assert "no build for Intel Macs" in answer.text
    assert Team.on_demo().project.lines.exists()
    assert not Scan.objects.exists()


def test_headings_and_contexts_shape_the_accepted_lines(team, page):
    accept(team, page, 0, 1, 2, 3, 4)
    accept(team, page, 3)  # Sent twice.
    assert page in Page.objects.unfinished()
    accept(team, page, 5, text="cuisinier")
    assert page not in Page.objects.unfinished()
    assert list(
        team.project.lines.in_printed_order().values_list("section__title", "page", "text", "pos", "context")
    ) == [
        ("Les métiers", 12, "serveuse", "NOM", "La serveuse arrive."),
        ("Les métiers", 12, "cuisinier", "NOM", ""),
    ]
    assert filing(team, Page.objects.get(number=13)) == (team.section("4.7"), "NOM")


def test_lines_accepted_out_of_order_keep_the_pages_order_and_can_be_taken_back(team, page):
    accept(team, page, 5)
    accept(team, page, 3)
    assert team.texts() == ["serveuse", "cuisinler"]
    checking.reopen(team.annotator, page.lines.get(position=5).pk)
    assert team.texts() == ["serveuse"]


def test_the_queue_and_the_review_show_the_crop(team, page):
    accept(team, page, 2, 3)
    view_box = f'viewBox="{ScanLine.objects.get(line__isnull=False).view_box}"'
    assert view_box in team.get("queue").text
    team.propose("serveuse", "serveur NOM")
    assert view_box in team.get("review").text


def test_renumbering_a_page_corrects_its_lines(team, page):
    accept(team, page, 3)
    team.post("number_page", page.pk, number=40)
    assert team.project.lines.get().page == 40
    assert "cannot be removed" in team.post("remove_scan", page.scan_id).text


def test_a_blind_typist_gets_the_image_but_not_the_accepted_text(team, page):
    accept(team, page, 1, 3)
    second_typing.assign_second(team.lead, team.book("A2"), [team.section("4.7")], team.reviewer.user)
    assert "/desk/" in team.get("scan_page", page.pk, by=team.reviewer).url


def test_one_bad_file_refuses_the_upload(team):
    page = team.post("scans", book=team.book().pk, file=[image(), SimpleUploadedFile("z.pdf", b"not a pdf")])
    assert "because of “z.pdf”. This file is not a PDF" in page.text
    assert not team.project.scans.exists()


def test_a_corrected_heading_takes_its_entries_along_and_a_corrected_entry_keeps_its_context(team, page):
    accept(team, page, 1, 2, 3, 4)
    checking.reopen(team.annotator, page.lines.get(position=1).pk)
    accept(team, page, 1, text="4.1")
    accept(team, page, 3, text="serveur", seen="serveuse")
    line = team.project.lines.get()
    assert (line.section.code, line.text, line.pos, line.context) == ("4.1", "serveur", "NOM", "La serveuse arrive.")


def test_a_page_inherits_nothing_across_a_gap(team, page):
    accept(team, page, 1, 2)
    Page.objects.filter(number=13).update(number=80)
    assert filing(team, Page.objects.get(number=80)) == (None, "")


FIRST = [("Les bêtes", LineRole.SECTION), ("Noms", LineRole.POS), ("chat", LineRole.ENTRY)]
SECOND = [("chien", LineRole.ENTRY)]


@pytest.mark.parametrize("order", list(permutations(range(4))))
def test_entries_follow_their_heading_across_unnumbered_pages_in_any_order_of_checking(team, upload, order):
    first, second = upload([read_page(FIRST)], [read_page(SECOND)])
    for step in order:
        accept(team, *((second, 0) if step == 3 else (first, step)))
    assert filed(team) == [("Les bêtes", "chat", "NOM"), ("Les bêtes", "chien", "NOM")]
    assert not team.project.sections.tree().filter(code="0")


def test_a_heading_that_is_corrected_or_dismissed_moves_later_pages_and_leaves_no_section(team, upload):
    first, second = upload([read_page([("4.2", LineRole.SECTION), *FIRST])], [read_page(SECOND)])
    accept(team, first, 0, 1, 2, 3)
    accept(team, second, 0)
    accept(team, first, 1, text="4.1", seen="Les bêtes")
    assert {row[0] for row in filed(team)} == {"4.1"}
    team.correct(team.project.lines.get(text="chat"), section_id=team.section("4").pk)
    accept(team, first, 1, role="noise", seen="4.1", seen_role="section")
    assert [row[0] for row in filed(team)] == ["4", "4.2"]
    assert team.project.sections.tree().count() == 3
    (shown,) = team.get("scan_page", second.pk).context["state"]["scan_lines"]
    assert shown["filing"] == {"section": "4.2 Temps", "pos": "NOM"}


def test_a_new_heading_can_be_given_an_existing_section(team, upload):
    (first,) = upload([read_page(FIRST)])
    team.post("scan_save", operation="place", line=first.lines.first().pk, section=team.section("4.2").pk)
    accept(team, first, 0, 1, 2)
    assert (filed(team), team.project.sections.tree().count()) == ([("4.2", "chat", "NOM")], 3)


def test_a_spread_is_two_pages_whose_numbers_are_proposed_and_whose_defects_show(team, upload):
    pages = upload([read_page(FIRST, 20), read_page(SECOND, defect="blurred")])
    assert [(each.half, each.number) for each in pages] == [(0, 20), (1, 21)]
    assert "is blurred" in team.get("scans").text


def test_a_running_head_is_not_vocabulary_and_an_entry_is_joined_across_pages(team, upload):
    head = ("6. Notions spécifiques", LineRole.SECTION)
    upload([read_page([head, ("pomme (de", LineRole.ENTRY)])], [read_page([head, ("terre)", LineRole.ENTRY), *SECOND])])
    read = ScanLine.objects.exclude(role="noise").order_by("pk")
    assert list(read.values_list("text", "is_doubtful")) == [("pomme (de terre)", True), ("chien", False)]


def pending():
    return list(ScanLine.objects.exclude(role="noise").order_by("page__number", "pk").values_list("text", flat=True))


def entries(*texts, **page):
    return [read_page([(text, LineRole.ENTRY) for text in texts], **page)]


def test_numbered_lessons_at_the_top_of_their_pages_stay_headings(team, upload):
    upload([read_page([("Leçon 3", LineRole.SECTION)])], [read_page([("Leçon 4", LineRole.SECTION)])])
    assert pending() == ["Leçon 3", "Leçon 4"]


@pytest.mark.parametrize("first", [{"number": 12}, {"defect": "blurred"}])
def test_a_page_that_is_taken_again_keeps_its_heading(team, upload, first):
    heading = [("6. Les métiers", LineRole.SECTION)]
    upload([read_page(heading, **first)], [read_page(heading, number=12)])
    assert pending() == ["6. Les métiers"] * 2


@pytest.mark.parametrize(
    ("files", "texts"),
    [
        ([entries("vendre", number=13), entries("louer/", number=12)], ["louer/vendre"]),
        ([entries("le che-", number=12), entries("val", number=13)], ["le cheval"]),
        ([entries("le pain,", number=3), entries("courir", number=40)], ["le pain,", "courir"]),
        ([entries("paix la", "niveau le"), entries("nuit la")], ["paix la", "niveau le", "nuit la"]),
        (
            [entries("louer/", number=12), entries("vendre", "lire", number=13), entries("louer/", number=12)],
            ["louer/vendre", "louer/vendre", "lire"],
        ),
    ],
    ids=["uploaded backwards", "broken word", "pages apart", "articles after the noun", "taken again"],
)
def test_only_an_entry_that_runs_onto_the_very_next_page_is_joined(team, upload, files, texts):
    upload(*files)
    assert pending() == texts


def test_an_older_view_of_a_page_overwrites_neither_a_join_nor_a_role(team, upload):
    (page,) = upload(entries("Les métiers", "louer/", number=12))
    upload(entries("vendre", number=13))
    heading, joined = page.lines.all()
    with pytest.raises(Stale, match="louer/vendre"):
        checking.accept(team.annotator, joined.pk, "louer/", "entry", checking.Version("louer/", "entry"))
    checking.accept(team.reviewer, heading.pk, heading.text, "section")
    with pytest.raises(Stale, match="in the meantime"):
        checking.accept(team.annotator, heading.pk, heading.text, "entry", checking.Version(heading.text, "entry"))


def test_the_checker_shows_an_entry_as_it_was_corrected_or_deleted_elsewhere(team, page):
    def shown():
        line = team.get("scan_page", page.pk).context["state"]["scan_lines"][5]
        return line["text"], line["state"]

    accept(team, page, 5)
    team.correct(team.project.lines.get(), text="cuisinier")
    assert shown() == ("cuisinier", "accepted")
    accept(team, page, 5, text="le cuisinier", seen="cuisinier")
    delete_lines(team.annotator, [team.project.lines.get().pk])
    assert shown() == ("le cuisinier", "deleted")
    accept(team, page, 5, seen="le cuisinier")
    assert (shown(), team.texts()) == (("le cuisinier", "accepted"), ["le cuisinier"])


def test_undoing_the_dismissal_of_a_heading_brings_its_entries_back_under_it(team, upload):
    (page,) = upload([read_page([("4.2", LineRole.SECTION), *SECOND])])
    accept(team, page, 1)
    accept(team, page, 0, role="noise")
    team.post("scan_save", operation="reopen", line=page.lines.first().pk, text="4.2", role="section")
    assert filed(team) == [("4.2", "chien", "")]


def test_the_same_file_is_refused_and_a_scan_moves_to_another_book_with_its_lines(team, page):
    assert "same file as “9.png”" in team.post("scans", book=team.book().pk, file=[image("9.png")]).text
    accept(team, page, 1, 2, 3)
    team.post("move_scan", page.scan_id, book=team.book("B1").pk)
    assert team.project.lines.get().book == Scan.objects.get(name="9.png").book == team.book("B1")


def test_the_demo_has_a_page_to_check(demo):
    demo.work()
    assert "l'escalier (m.)" in ScanLine.objects.filter(role="entry").values_list("text", flat=True)


def test_undo_does_not_delete_what_a_colleague_has_corrected(team, page):
    accept(team, page, 5)
    accept(team, page, 5, text="cuisinier", seen="cuisinler")
    with pytest.raises(Stale, match="cuisinier"):
        checking.reopen(team.annotator, page.lines.last().pk, seen=checking.Version("cuisinler", "entry"))
    assert team.texts() == ["cuisinier"]


def test_dismissing_an_entry_tells_the_page_that_its_example_waits_again(team, page):
    accept(team, page, 3, 4)
    reply = team.post("scan_save", operation="accept", line=page.lines.get(position=3).pk, text="x", role="noise")
    assert [line["state"] for line in reply.json()["scan_lines"][3:5]] == ["dismissed", "pending"]


def test_a_correction_of_a_numbered_heading_retitles_only_the_section_that_it_added(team, upload):
    (page,) = upload([read_page([("9.1 Le tenps", LineRole.SECTION), *SECOND, ("4.2 Temps", LineRole.SECTION)])])
    accept(team, page, 0, 1, 2)
    accept(team, page, 0, text="9.1 Le temps")
    accept(team, page, 2, text="4.2 Autre chose")
    assert (team.section("9.1").title, team.section("4.2").title) == ("Le temps", "Temps")


def test_a_title_that_the_next_page_repeats_as_its_running_head_stays_a_heading(team, upload):
    first, second = (read_page([("6. Les voyages", LineRole.SECTION)]) for _ in range(2))
    first.lines[0] = replace(first.lines[0], box=(10, 0, 280, 30))
    upload([first, second])
    assert list(ScanLine.objects.order_by("pk").values_list("role", flat=True)) == ["section", "noise"]


def test_a_page_too_blurred_to_read_is_not_shown_as_finished(team, upload):
    (page,) = upload([read_page([], defect="blurred")])
    for shown in (team.get("scans"), team.get("scan", page.scan_id), team.get("scan_page", page.pk)):
        assert "is blurred" in shown.text
        assert "finished" not in shown.text


def test_a_second_picture_of_a_page_is_pointed_out_and_starts_where_the_first_did(team, upload):
    lines = [*SECOND, ("Verbes", LineRole.POS)]
    _, again = upload([read_page(lines, 43)], [read_page(lines, 43)])
    assert "Page 43 is also in “0.png”" in team.get("scans").text
    assert "Page 43 is also in “0.png”" in team.get("scan_page", again.pk).text
    assert filing(team, again) == (None, "")


def test_a_refusal_comes_with_the_line_as_it_is_now(team, page):
    accept(team, page, 5, text="cuisinier")
    fields = {"line": page.lines.last().pk, "text": "cuisinler", "seen": "cuisinler"}
    reply = team.post("scan_save", operation="accept", **fields).json()
    assert (reply["refused"], reply["scan_lines"][5]["text"]) == (fields["line"], "cuisinier")


def test_undo_does_not_delete_a_context_that_was_added_elsewhere(team, page):
    accept(team, page, 3, 4)
    team.correct(team.project.lines.get(), context="La serveuse arrive. Elle sourit.")
    with pytest.raises(Stale, match="given a context"):
        checking.reopen(team.annotator, page.lines.get(position=3).pk, seen=checking.Version("serveuse", "entry"))


def test_a_place_chosen_on_a_heading_outlasts_its_correction_and_can_be_taken_back(team, upload):
    (page,) = upload([read_page(FIRST)])
    section, pos, _ = page.lines.all()
    checking.set_place(team.annotator, pos.pk, None, "ADJ")
    accept(team, page, 0, 1, 2)
    checking.set_place(team.annotator, section.pk, team.section("4.2"), None)
    accept(team, page, 0, text="Les animaux")
    assert filed(team) == [("4.2", "chat", "ADJ")]
    for heading in (section, pos):
        checking.set_place(team.annotator, heading.pk, None, None)
    assert filed(team) == [("Les animaux", "chat", "NOM")]


def test_undoing_a_heading_and_its_entry_leaves_no_section_and_the_entry_can_be_restored(team, upload):
    (page,) = upload([read_page([("9.1 Le temps", LineRole.SECTION), *SECOND])])
    tree = list(team.project.sections.tree())
    accept(team, page, 0, 1)
    for line in page.lines.reverse():
        checking.reopen(team.annotator, line.pk)
    assert list(team.project.sections.tree()) == tree
    restore_lines(team.annotator, [team.project.lines.get().pk])
    assert filed(team) == [("9.1", "chien", "")]
